"""The BBCode that Markdown has its own way to say: lists and links."""

import re

_DEEPEST = 5  # lists within lists; any deeper are not indented further
# An item's words may start on the next line, unless a whisper's gap does.
_LIST_TAG = re.compile(
    r"""(?<!\\)(?:
        \[(?P<opens>list|ul|ol)(?:=(?P<kind>[^\[\]\n]{0,20}))?\]
        | \[/(?P<closes>list|ul|ol)\]
        | (?P<item>\[(?:\*|li)\])(?:\s(?!\ufdd1))*+
        | \[/(?:\*|li)\]
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_ADDRESS = r"https?://[^\s<>\[\]\"]{1,2000}"
_IMAGE = rf"\[img(?:[= ][^\[\]\n]{{0,100}})?\](?P<image>{_ADDRESS})\[/img\]"
_LINK = re.compile(
    rf"""(?<!\\)(?:
        \[url\](?P<bare>{_ADDRESS})\[/url\]
        | \[url=["']?(?P<address>{_ADDRESS}?)["']?\]
          (?P<words>[^\[\]\n]*+|\[img[^\[\]\n]*+\][^\[\]\n]*+\[/img\])\[/url\]
        | {_IMAGE}
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def with_markdown_lists(prose: str) -> str:
    """The tags of a list that is never closed stay as text."""
    tags = list(_LIST_TAG.finditer(prose))
    paired = _paired(tags)
    lists: list[int | None] = []  # for each open list, its last number, or None for bullets
    written = []
    end = 0
    for tag in tags:
        before = prose[end : tag.start()]
        end = tag.end()
        if tag.start() in paired and tag["opens"]:
            written += [before, "" if lists else "\n\n"]
            is_numbered = tag["opens"].lower() == "ol" or tag["kind"] in ("1", "a", "A", "i", "I")
            lists.append(0 if is_numbered else None)
        elif tag.start() in paired:
            lists.pop()
            written += [before, "" if lists else "\n\n"]
        elif not lists:
            written += [before, tag[0].replace("*", "\\*")]
        elif tag["item"]:
            before = before.rstrip(" \t")
            written += [before, "" if before.endswith("\n") else "\n", _next_bullet(lists)]
        else:
            written.append(before)
    return "".join([*written, prose[end:]])


def _paired(tags: list[re.Match[str]]) -> set[int]:
    """Where each tag starts that opens or closes a whole list."""
    paired = set()
    unclosed = []
    for tag in tags:
        if tag["opens"]:
            unclosed.append(tag.start())
        elif tag["closes"] and unclosed:
            paired |= {unclosed.pop(), tag.start()}
    return paired


def _next_bullet(lists: list[int | None]) -> str:
    indent = "    " * min(len(lists) - 1, _DEEPEST)
    last = lists[-1]
    if last is None:
        return f"{indent}* "
    lists[-1] = last + 1
    return f"{indent}{last + 1}. "


def with_markdown_links(prose: str) -> str:
    """An image becomes a link too, so that no reader's browser calls on another site."""
    return _LINK.sub(_as_link, prose)


def _as_link(found: re.Match[str]) -> str:
    """A link with no words shows its address."""
    address = found["bare"] or found["image"] or found["address"]
    words = found["words"] or ""
    if words.startswith("["):
        return f"{with_markdown_links(words)} [](<{address}>)"
    return f"[{words}](<{address}>)"


def without_list_tags(prose: str) -> str:
    """For an excerpt: a space stands for each tag that a post shows as part of a list."""
    paired = _paired(list(_LIST_TAG.finditer(prose)))
    depth = 0

    def replacement(tag: re.Match[str]) -> str:
        nonlocal depth
        if tag.start() in paired:
            depth += 1 if tag["opens"] else -1
            return " "
        return " " if depth else tag[0]

    return _LIST_TAG.sub(replacement, prose)


def without_link_tags(prose: str) -> str:
    """For an excerpt: each link's words, or its address if it has none."""
    return _LINK.sub(_as_words, prose)


def _as_words(found: re.Match[str]) -> str:
    address = found["bare"] or found["image"] or found["address"]
    return without_link_tags(found["words"] or "") or address
