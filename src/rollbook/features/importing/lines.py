"""One line of a sheet, cut into labels and their values."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.names import tidy
from rollbook.features.importing.known_labels import Known
from rollbook.features.importing.markup import LONGEST_ROW
from rollbook.features.importing.numbers import FIGURE, RANK, REMARK, SECOND, SIGN, looks_numeric

MOST_WORDS = 5  # in a label
LITTLE_WORDS = {"a", "an", "and", "at", "by", "for", "in", "of", "on", "the", "to", "with"}

_LABEL = r"[^\W\d_](?:\([^()]*+\)|(?<=[^\W\d])\d++|(?!\s\s|\t)[^,;|:=\d(]){0,80}?"
_MARK = r":-\s|[:=]|\.{2,}|[-_]{2,}|[-–]\s|—"
_FILLER = r"[\s.:|>]*+"
# A label and a number: "Dex: +3", "Climb 5", "Wits..... 6", "Charm (4)".
_RATED = re.compile(
    rf"(?P<label>{_LABEL})"
    rf"(?:\s*+(?P<mark>{_MARK}|\||\.(?=\d)){_FILLER}|\s++|(?=[+(\[]))"
    rf"(?:[(\[]{RANK}?(?P<bracketed>{FIGURE})[)\]](?!{SECOND}):?"
    rf"|{RANK}?(?P<value>{SIGN}? ?{FIGURE}(?:{SECOND})*+(?:{REMARK})?))"
    r"(?=[\s,;|]|/[^\W\d_]|\.?$)(?!\s*:)"
)
_NUMBER_FIRST = re.compile(rf"(?P<value>{SIGN}\d++) ++(?P<label>[^\W\d_][^\d:,;|+\t]*+)(?![\d:])")
# A label and whatever follows it. Without a mark, the label has to be a known one.
_MARKED = re.compile(rf"(?P<label>{_LABEL}(?: #?\d\d?)?)\s*+(?P<mark>{_MARK})[.:>]*+")
_UNMARKED = re.compile(rf"(?P<label>{_LABEL})(?P<mark>(?= ?\||\s\s|\t| \d)|(?<=[Nn]ame) is\b)")
_BETWEEN = re.compile(r"(?:[\s,;|/&]|[-–—]\s|and\s|\.$)*+")
_ENDS_A_NUMBER = re.compile(r"\.?$|\s*+[,;|/&]|\s\s|\t|\s[-–—]\s")
_GAP = re.compile(r"(?:(?P<wide>\s*+\||\t|\s\s)|[,;]|\s[-–—/]\s|(?<=\d)\s)[\s|]*+(?![^()]*+\))")
_SCRAP = re.compile(r"(?:\([^()]*+\)|(?!\s\s)[^,;|\t])++")


class Pair(Struct, frozen=True):
    """A label and its value. A scrap, which is neither, has only its text."""

    text: str
    label: str = ""
    value: str = ""
    is_rated: bool = False  # whether the value is written as a number
    is_marked: bool = False  # whether a colon or the like follows the label
    lead: str = ""  # the label of the list that it is in, as in "Sword: Reach 2, Edge 5"
    is_clear: bool = True  # whether everything before it on its line is known
    joiner: str = ""  # what stands between it and the pair before, such as a comma and a space


def cells_of(text: str) -> list[str]:
    if "|" not in text:
        return re.split(r"\s\s+|\t", text.strip())
    return [cell.strip() for cell in text.strip().removeprefix("|").removesuffix("|").split("|")]


def pairs_in(text: str, known: Known) -> list[Pair]:
    """Everything on the line, in order. Nothing after an unknown label or a scrap is clear."""
    pairs = []
    is_clear = True
    for pair, following in pairwise([*_cut(text.strip(" \t|"), known), Pair("")]):
        if pair.is_rated and not following.label and following.text[:1].isdigit():
            is_clear = False  # The stray number may be its second value.
        if pair.lead and not known(pair.lead).is_heading and not known(pair.lead).is_slot:
            is_clear = False
        for part in unpaired(pair, known):
            pairs.append(replace(part, is_clear=is_clear and part.is_clear))
            is_clear = is_clear and known(part.label or part.text).is_known
    return pairs


def _cut(text: str, known: Known) -> Iterator[Pair]:
    if len(text) > LONGEST_ROW:
        start = _MARKED.match(text[:LONGEST_ROW])
        yield _worded(text, start, len(text)) if start else Pair(tidy(text))
        return
    lead = ""
    joiner = ""
    at = _skip(text, 0)
    while at < len(text):
        start = _start(text, at, known)
        if found := _rated(text, at, known, start):
            pair, at = found
        elif start and _opens_a_list(text, start, known):
            lead = tidy(start["label"])
            joiner = ""
            at = _skip(text, start.end())
            continue
        elif start:
            at = _end_of_words(text, start, known)
            pair = _worded(text, start, at)
        else:
            scrap = _SCRAP.match(text, at)
            end = scrap.end() if scrap else len(text)
            pair = Pair(tidy(text[at:end]))
            at = end
        yield replace(pair, lead=lead, joiner=joiner)
        following = _skip(text, at)
        joiner = re.sub(r"\s+", " ", text[at:following])
        at = following


def _skip(text: str, at: int) -> int:
    between = _BETWEEN.match(text, at)
    return between.end() if between else at


def _start(text: str, at: int, known: Known) -> re.Match[str] | None:
    """The label that starts here, if one does."""
    unmarked = _UNMARKED.match(text, at)
    marked = _MARKED.match(text, at)
    if marked and len(marked["label"].split()) <= MOST_WORDS:
        return marked
    if unmarked:
        label = known(unmarked["label"])
        if label.is_name or label.is_note or label.is_list or label.is_hidden:
            return unmarked
    return None


def _rated(
    text: str, at: int, known: Known, start: re.Match[str] | None = None
) -> tuple[Pair, int] | None:
    """The label and number that start here, and where they end."""
    if turned := _NUMBER_FIRST.match(text, at):
        label = tidy(turned["label"]).rstrip(".")
        pair = Pair(tidy(turned[0]), label, turned["value"], is_rated=True, is_clear=False)
        return (pair, turned.end()) if _is_a_label(label) else None
    if start and known(start["label"]).is_slot and text[start.end() :].lstrip()[:1].isalpha():
        return None  # The number in "Skill 2 - Sneak 3" only counts the skills.
    family = ""
    begins = at
    rated = _RATED.match(text, at)
    if start and (rated is None or rated.end("label") > start.end("label")):
        # The first mark is not this number's, so it may be within a name: "Lore: Stars 2".
        at = _skip(text, start.end())
        rated = _RATED.match(text, at) if start["mark"] == ":" else None
        family = f"{tidy(start['label'])}: "
        if rated is None or not _is_one_name(start["label"], rated["label"], known):
            return None
    if rated is None or not _ends_well(text, rated.end()):
        return None
    label = family + tidy(rated["label"]).strip(" .")
    value = tidy(rated["bracketed"] or rated["value"])
    is_marked = bool(rated["mark"]) or not value[0].isdigit()
    first, _, rest = label.partition(" ")
    if rest[:1].isupper() and known(first.removesuffix("s")).is_slot and first.endswith("s"):
        label = rest  # as in "Skills Climb 4"
    fits = len(label.split()) <= MOST_WORDS if is_marked else _is_a_label(label)
    if not (fits or known(label).is_known):
        return None
    written = tidy(text[begins : rated.end()])
    return Pair(written, label, value, is_rated=True, is_marked=is_marked), rated.end()


def _is_one_name(first: str, second: str, known: Known) -> bool:
    return known(first).is_family or known(f"{first}: {second}").is_number


def _ends_well(text: str, end: int) -> bool:
    """Whether the number stands alone, unlike the one in "Strength 2 parts patience"."""
    if _ENDS_A_NUMBER.match(text, end):
        return True
    at = _skip(text, end)
    following = _RATED.match(text, at) or _MARKED.match(text, at)
    if following is None:
        return False
    return text[at].isupper() or not text[0].isupper()


def _is_a_label(text: str) -> bool:
    """Whether it is no sentence, such as "She was born in" or "Her squad was Rogue"."""
    words = re.sub(r"\([^()]*\)", "", text).split()
    if not 0 < len(words) <= MOST_WORDS or words[-1] in LITTLE_WORDS:
        return False
    small = [word for word in words[1:] if word.islower() and word not in LITTLE_WORDS]
    return len(words) < 3 or not small


def _opens_a_list(text: str, start: re.Match[str], known: Known) -> bool:
    """Whether rated things follow this label, as after "Skills:" or "Sword:"."""
    label = known(start["label"])
    if label.is_name or label.is_note or label.is_list or (label.target and not label.is_heading):
        return False
    at = _skip(text, start.end())
    if label.is_heading and re.search(r"[^\W\d_].*\d", text[at:]):
        return True
    return _rated(text, at, known, _start(text, at, known)) is not None


def _end_of_words(text: str, start: re.Match[str], known: Known) -> int:
    """A value in words runs up to the next label."""
    is_story = known(start["label"]).is_story
    for gap in _GAP.finditer(text, start.end()):
        value = text[start.end() : gap.start()].strip(" \t|")
        following = _start(text, gap.end(), known)
        is_marked = following is not None and following["mark"][:1] in (":", ".", "=")
        is_known = following is not None and known(following["label"]).is_known
        rated = _rated(text, gap.end(), known)
        if not value:
            ends = bool(gap["wide"]) and is_marked and is_known
        elif is_story:
            is_a_number = rated is not None and known(rated[0].label).is_number
            ends = bool(gap["wide"]) and ((is_marked and is_known) or is_a_number)
        elif gap["wide"] or looks_numeric(value):
            ends = is_marked or is_known or rated is not None
        else:
            ends = is_marked and is_known
        if ends:
            return gap.start()
    return len(text)


def _worded(text: str, start: re.Match[str], end: int) -> Pair:
    value = text[start.end() : end].strip(" \t|,")
    written = tidy(text[start.start() : end])
    return Pair(written, tidy(start["label"]), value, is_marked=bool(start["mark"]))


def unpaired(pair: Pair, known: Known) -> list[Pair]:
    """Two for "Str/Dex: 3/1", though not for "HP/Max: 8/10"."""
    labels = [tidy(label) for label in pair.label.split("/")]
    values = [value.strip() for value in pair.value.split("/")]
    if len(labels) != len(values) or not all(known(label).is_number for label in labels):
        return [pair]
    both = zip(labels, values, strict=True)
    return [replace(pair, label=label, value=value) for label, value in both]
