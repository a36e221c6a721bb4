"""Sheets written as text: forum posts, and MUSH sheets with several traits a line."""

import re

from msgspec.structs import replace

from rollbook.core.names import LONGEST_NAME, tidy
from rollbook.core.refusal import Refusal
from rollbook.importing import labels
from rollbook.importing.drafts import Draft, Item, Reading
from rollbook.importing.labels import bare
from rollbook.importing.markup import plain_lines
from rollbook.importing.numbers import FIGURE, REMARK, SECOND, SIGN

_LONGEST_ROW = 1_000  # any longer line is prose
_MOST_WORDS = 5  # in a trait's name

_RULE = r"[-=~#*+_.<>|\[\]─━═ ]"
_BANNER = re.compile(rf"(?:#{{1,6}} |[-=~#*+_.<─━═]{{2}}){_RULE}*+(.*?){_RULE}*")
_LABELLED = re.compile(r"([^\W\d_][^:=|]{0,60}?)\s*(?::|=|\||\.{2,}|\s[-–—]\s)[\s.]*(.*)")
_KNOWN = "|".join(map(re.escape, sorted(labels.KNOWN - labels.SECTIONS, key=len, reverse=True)))
# Between two fields of a line: before a label that has room or a mark before it, or is well known.
_GAP = re.compile(
    r"(?:\s\s|\t|[|;])\s*+(?=[^\W\d_][^:|\d]{0,40}(?::|\.\.))"
    rf"|(?<=[\d,])\s++(?=(?:{_KNOWN})(?::|[ .]+{FIGURE}))",
    re.IGNORECASE,
)
_PAIR = re.compile(
    rf"[\s,;|/]*+(?P<label>[^\W\d_][^,;|]{{0,{LONGEST_NAME}}}?)"
    rf"(?:\s*(?:[:=|]|\.{{2,}}|[-_]{{2,}}|\s[-–—]\s|—)[\s.]*|\s+|(?=\+))"
    rf"(?:\((?P<bracketed>{FIGURE})\)|(?P<value>{SIGN}? ?{FIGURE}(?:{SECOND})*(?:{REMARK})?))"
    r"(?=[\s,;|]|\.?$)(?!\s*:)"
)
_NUMBER_FIRST = re.compile(rf"({SIGN}\d+) ([^\W\d_][^\d:]*)")


def read_pasted(text: str, reading: Reading) -> None:
    reader = _Reader(reading)
    for number, line in plain_lines(text):
        reader.read(line, f"Line {number}")
    reader.finish()


class _Reader:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._draft = Draft("", "Line 1")
        self._named = False  # by a label, which outranks a title
        self._under = ""  # the note or list that unlabelled lines belong to
        self._since = ""
        self._story: list[str] = []

    def read(self, line: str, place: str) -> None:
        short = len(line) <= _LONGEST_ROW
        banner = _BANNER.fullmatch(line) if short else None
        text = banner[1] if banner else line.strip("| ")
        if bare(text) in labels.SECTIONS | labels.STORIES | labels.LISTS:
            self._open(text.rstrip(": "), place)
        elif banner and not _LABELLED.match(text):
            self._title(text, place, starts_a_sheet=line.startswith(("==", "# ", "══")))
        else:
            while text:
                opening = _LABELLED.match(text[:_LONGEST_ROW])
                whole = not short or (opening and bare(opening[1]) in labels.STORIES)
                field, *rest = [text] if whole else _GAP.split(text, maxsplit=1)
                self._field(field.strip(), place)
                text = "".join(rest)

    def finish(self) -> None:
        self._open("", "")
        if self._draft.items and not self._draft.name:
            raise Refusal(
                "malformed",
                f'{self._draft.items[0].place}: whose sheet is this? Put "Name: ..." above it.',
            )
        if self._draft.items or self._named:
            self._reading.keep(self._draft)
        self._draft, self._named = Draft("", ""), False

    def _open(self, heading: str, place: str) -> None:
        if self._story:
            joint = "," if bare(self._under) in labels.LISTS else "\n"
            self._draft.add(Item(self._under, joint.join(self._story), self._since))
        self._under = "" if bare(heading) in labels.SECTIONS else heading
        self._story, self._since = [], place

    def _title(self, text: str, place: str, *, starts_a_sheet: bool) -> None:
        if starts_a_sheet and self._draft.items and self._draft.name and not self._named:
            self.finish()
        self._open("", place)
        if self._draft.name or self._draft.items or len(text) > LONGEST_NAME:
            self._reading.skip(place, text)
        else:
            name = re.sub(
                r"(?i)^(?:character )?sheet (?:for|of) |(?:'s|’s)? (?:character )?sheet$", "", text
            )
            self._draft = Draft(name, place)

    def _field(self, text: str, place: str) -> None:
        match = _LABELLED.match(text[:_LONGEST_ROW])
        label, value = (tidy(match[1]), text[match.start(2) :].strip(" ,|")) if match else ("", "")
        kind = bare(label)
        if kind in labels.NAMES or (kind in ("sheet", "character sheet") and value):
            self._name(value, place)
        elif kind in labels.STORIES or kind in labels.LISTS:
            self._open(label, place)
            self._story += [value] * bool(value)
        elif self._in_a_story and not (kind in labels.NUMBERS | labels.SECTIONS and _pairs(text)):
            self._story.append(text)
        elif kind in labels.PARTICULARS:
            self._draft.add(Item(label, value, place))
        elif pairs := (kind in labels.SECTIONS and _pairs(value)) or _pairs(text):
            self._open("", place)
            for trait, number in pairs:
                self._draft.add(Item(trait, number, place, numeric=True))
        else:
            self._other(text, label, value, place)

    @property
    def _in_a_story(self) -> bool:
        return bare(self._under) in labels.STORIES

    def _name(self, name: str, place: str) -> None:
        if self._named:
            self.finish()
        elif self._draft.name and self._draft.name != name:
            self._reading.skip(self._draft.place, self._draft.name)
        self._open("", place)
        self._draft, self._named = replace(self._draft, name=name, place=place), True

    def _other(self, text: str, label: str, value: str, place: str) -> None:
        first, _, rest = text.partition(" ")
        if len(text) <= _LONGEST_ROW and re.search(
            r"(?:^|[,;] ?)[^\W\d_][^\d,;]{0,40}[-–]\d+(?:$|[,;])", text
        ):
            raise Refusal(
                "ambiguous", f'{place}: in "{text[:80]}", is the dash a minus sign? Use a colon.'
            )
        if bare(first) in labels.PARTICULARS and rest[:1].isdigit():
            self._draft.add(Item(first, rest, place))
        elif label and value:
            self._open("", place)
            self._draft.add(Item(label, value, place, numeric=bare(label) in labels.NUMBERS))
        elif self._under and not label:
            self._story.append(text)
        elif not label and not any(map(str.isdigit, text)) and len(text.split()) <= _MOST_WORDS:
            self._title(text, place, starts_a_sheet=False)
        else:
            self._reading.skip(place, text)


def _pairs(text: str) -> list[tuple[str, str]]:
    """The traits on a line, if it is nothing but traits."""
    if len(text) > _LONGEST_ROW:
        return []
    if turned := _NUMBER_FIRST.fullmatch(text):
        return [(turned[2], turned[1])]
    pairs, at, text = [], 0, text.rstrip(" ,;|.")
    while at < len(text):
        pair = _PAIR.match(text, at)
        label = tidy(pair["label"]).strip(" .:") if pair else ""
        if pair is None or len(label.split()) > _MOST_WORDS:
            return []
        pairs.append((label, tidy(pair["bracketed"] or pair["value"])))
        at = pair.end()
    return pairs
