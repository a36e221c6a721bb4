"""Digests of pasted text, which is all that is kept of it."""

import re
from hashlib import blake2b

from rollbook.core.names import MINUS_SIGNS

_DASHES = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))


def digest(*texts: str) -> str:
    return blake2b("\n".join(texts).encode(errors="replace"), digest_size=8).hexdigest()


def wording(text: str) -> str:
    """A digest that is the same whatever the case, spacing and punctuation."""
    if not text:
        return ""
    return digest(*re.findall(r"\w+|[-+?]", text.casefold().translate(_DASHES)))
