"""Reading a link that is pasted. An iPhone's home-screen app has no other way to be given one."""

import re

from rollbook.core.refusal import Refusal

_LONGEST = 2_000  # characters
# A path never starts with two slashes, which would lead to another site.
_PATH = r"/(?!/)[\w.~%/?=&+#-]*"


def path_in(text: str, hosts: list[str]) -> str:
    """Where a link to one of these hosts leads. Words and punctuation may have come with it."""
    if len(text) > _LONGEST:
        raise Refusal("limit", "That is too long to be a link. Paste the link alone.")
    any_host = "|".join(map(re.escape, hosts))
    found = re.search(rf"(?<![\w.@-])(?:{any_host})({_PATH})", text, re.ASCII | re.IGNORECASE)
    if found is None:
        raise Refusal(
            "malformed",
            f"That is not a link to this site. Paste all of one that has {hosts[0]}/ in it.",
        )
    path = found[1].rstrip(".?")
    if path.startswith("/feed/"):
        raise Refusal("malformed", "That link is for a feed reader. It does not give a seat.")
    return path
