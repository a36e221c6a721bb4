"""An import's preview as a form: what was made of each line, and the corrections sent back."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.names import tidy
from rollbook.core.readings import UNREAD, Candidate, Field, Meaning, Reading

MOST_LINES = 400  # past which only the doubts are shown
_RATED = re.compile(r"([^\d:]{1,80}?)[\s:.]*([+-]?\d{1,9})\b")

Sent = Callable[[str], str]


class Choice(Struct, frozen=True):
    """A line or a column, with what it may mean. The first option is what the reader made of it."""

    key: str
    field: Field
    options: list[Meaning]
    picked: int
    meaning: Meaning

    @property
    def is_column(self) -> bool:
        return self.field.place == self.field.column

    @property
    def is_changed(self) -> bool:
        return self.meaning != self.options[0]


class SheetForm(Struct, frozen=True):
    key: str
    name: str
    likely_names: list[str]
    lines: list[Choice]


class Listed(Struct, frozen=True):
    key: str
    name: str
    place: str
    is_left_out: bool


class Shown(Struct, frozen=True):
    columns: list[Choice]
    sheets: list[SheetForm]
    cast: list[Listed]  # none if there is only one, or there are too many to list
    nameless: str  # the place of the first sheet that has no name


def corrected(sent: dict[str, str], read: Reading) -> tuple[Reading, Shown]:
    form = ImportForm(read, lambda key: sent.get(key, ""))
    nameless = next(
        (candidate.place for candidate in form.reading.candidates if not candidate.name), ""
    )
    return form.reading, Shown(form.columns, form.sheets, form.cast, nameless)


class ImportForm:
    """`reading` is what the form shows, and so what is to be saved."""

    def __init__(self, read: Reading, sent: Sent) -> None:
        self._sent, self._shown = sent, count()
        self.columns = [
            self._choice(f"c{at}", *_column(heading, cells))
            for at, (heading, cells) in enumerate(read.columns().items())
        ]
        reading = read
        for column in (column for column in self.columns if column.is_changed):
            meaning = column.meaning
            reading = reading.with_column(column.field.column, meaning.kind, meaning.label)
        self.is_whole = (
            not self.columns and sum(len(d.fields) for d in read.candidates) <= MOST_LINES
        )
        self.sheets: list[SheetForm] = []
        cast = [
            Listed(f"s{at}.out", each.name, each.place, bool(sent(f"s{at}.out")))
            for at, each in enumerate(reading.candidates)
        ]
        self.cast = cast if 1 < len(cast) <= MOST_LINES else []
        candidates = (
            self._corrected(f"s{at}", candidate)
            for at, candidate in enumerate(reading.candidates)
            if not cast[at].is_left_out
        )
        left = (Field(each.place, "left out") for each in cast if each.is_left_out)
        self.reading = Reading(tuple(candidates), (*reading.skipped, *left))

    def _corrected(self, key: str, candidate: Candidate) -> Candidate:
        lines = {
            at: self._choice(f"{key}.{at}", field, _options(field))
            for at, field in enumerate(candidate.fields)
            if field.meaning.kind != "name" and (self.is_whole or field.doubt)
            if next(self._shown) < MOST_LINES
        }
        if not (lines or self.is_whole or not candidate.name):
            return candidate
        fields = list(candidate.fields)
        for at, line in lines.items():
            if line.is_changed:
                fields[at] = fields[at].meant(line.meaning)
        name, candidate = tidy(self._sent(key)) or candidate.name, Candidate(tuple(fields))
        likely = [m.value for field in fields for m in field.others if m.kind == "name"]
        self.sheets.append(SheetForm(key, name, likely, list(lines.values())))
        return candidate if name == candidate.name else candidate.named(name)

    def _choice(self, key: str, field: Field, options: list[Meaning]) -> Choice:
        places = {str(at): at for at in range(len(options))}
        if (picked := places.get(self._sent(key))) is None:
            return Choice(key, field, options, 0, options[0])
        # Without scripts, the boxes still hold the option that they were filled from.
        filled, meaning = options[places.get(self._sent(f"{key}.filled"), picked)], options[picked]
        is_cell = field.column not in ("", field.place)  # then its column gives the label
        for box in ("value",) if is_cell else ("label", "value"):
            if (text := self._sent(f"{key}.{box}").replace("\r\n", "\n")) != getattr(filled, box):
                meaning = replace(meaning, **{box: text})
        return Choice(key, field, options, picked, meaning)


def _options(field: Field) -> list[Meaning]:
    """Its likely readings, and then whichever of a trait, a note and nothing those lack."""
    now, rated = field.meaning, _RATED.match(tidy(field.text))
    trait = (rated[1], rated[2]) if rated else (tidy(field.text), "")
    if now.label not in ("", UNREAD):
        trait = (now.label, now.value)
    options = [now, *(other for other in field.others if other.kind != "name")]
    plain = (
        Meaning("trait", *trait),
        Meaning("note", now.label, now.value or field.text),
        Meaning("nothing", "", field.text),
    )
    kinds = {option.kind for option in options}
    return list(dict.fromkeys([*options, *(each for each in plain if each.kind not in kinds)]))


def _column(heading: str, cells: list[Field]) -> tuple[Field, list[Meaning]]:
    """A column stands as most of its cells were read. One that lists traits has no one label."""
    filled = [c for c in cells if c.meaning.kind != "nothing" or c.meaning.value] or cells
    kind = Counter(cell.meaning.kind for cell in filled).most_common(1)[0][0]
    labels = {cell.meaning.label for cell in filled if cell.meaning.kind == kind}
    now = Meaning(kind, labels.pop() if len(labels) == 1 else "")
    plain = (Meaning("trait", heading), Meaning("note", heading), Meaning(), Meaning("name"))
    examples = ", ".join(tidy(cell.text)[:30] for cell in filled[:3])
    options = [now, *(each for each in plain if each.kind != kind)]
    return Field(heading, examples, column=heading), options
