"""The corrections under an import's preview: what each line or column may mean, and does."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from hashlib import sha256

from msgspec import Struct, json
from msgspec.structs import replace

from rollbook.core.names import tidy
from rollbook.features.importing.readings import UNREAD, Candidate, Field, Meaning

_RATED = re.compile(r"([^\d:]{1,80}?)[\s:.]*([+-]?\d{1,9})\b")

Answers = Mapping[str, str]  # what a preview's form sent back


def digest_of(*parts: object) -> str:
    return sha256(json.encode(parts)).hexdigest()[:16]


def key_of(*parts: object) -> str:
    """A control's name. It comes from the file's text, so an answer never lands on another line."""
    return f"a.{digest_of(*parts)}"


def field_key(field: Field) -> str:
    """A power's cost comes from the same text as the power, and needs a key of its own."""
    is_cost = (field.offer or field.meaning).kind == "cost"
    return key_of(field.place, field.column, field.text, is_cost)


def options_for(field: Field, meanings: Iterable[Meaning]) -> dict[str, Meaning]:
    """The meanings, by each radio button's value. A cell's value ignores its column's label."""
    options: dict[str, Meaning] = {}
    for meaning in meanings:
        label = "" if field.column else meaning.label
        options.setdefault(digest_of(meaning.kind, label, meaning.value), meaning)
    return options


class Choice(Struct, frozen=True):
    """A line or a column, with what it may mean."""

    key: str
    field: Field
    options: dict[str, Meaning]  # by each radio button's value; the first is the reader's own
    picked: str
    meaning: Meaning

    @property
    def is_column(self) -> bool:
        return self.field.place == self.field.column

    @property
    def is_changed(self) -> bool:
        as_read, *_ = self.options.values()
        return self.meaning != as_read


def line_choices(candidate: Candidate, answers: Answers, *, only_doubts: bool) -> dict[int, Choice]:
    """A choice for each field, by its id. The name is left out, since it has its own box."""
    choices = {}
    seen = Counter[str]()
    for field in candidate.fields:
        if field.meaning.kind == "name" or (only_doubts and not field.doubt):
            continue
        if field.offer and field.offer.kind == "name":
            continue
        key = field_key(field)
        seen[key] += 1
        choices[field.id] = _choice(f"{key}.{seen[key]}", field, _line_options(field), answers)
    return choices


def with_corrections(candidate: Candidate, choices: Mapping[int, Choice]) -> Candidate:
    meanings = {id_: choice.meaning for id_, choice in choices.items() if choice.is_changed}
    return with_meanings(candidate, meanings)


def with_meanings(candidate: Candidate, meanings: Mapping[int, Meaning]) -> Candidate:
    if not meanings:
        return candidate
    fields = (f.meant(meanings[f.id]) if f.id in meanings else f for f in candidate.fields)
    return Candidate(tuple(fields))


def column_choice(heading: str, cells: list[Field], answers: Answers) -> Choice:
    """A column stands as most of its cells were read. One that lists traits has no one label."""
    filled = [cell for cell in cells if cell.meaning.kind != "nothing" or cell.meaning.value]
    filled = filled or cells
    kinds = Counter(cell.meaning.kind for cell in filled)
    kind = max(kinds, key=lambda each: kinds[each])
    labels = {cell.meaning.label for cell in filled if cell.meaning.kind == kind}
    as_read = Meaning(kind, labels.pop() if len(labels) == 1 else "")
    plain = (
        Meaning("trait", heading),
        Meaning("supply", heading),
        Meaning("note", heading),
        Meaning("nothing"),
        Meaning("name"),
    )
    options = [as_read, *(each for each in plain if each.kind != kind)]
    examples = ", ".join(tidy(cell.text)[:30] for cell in filled[:3])
    field = Field(heading, examples, column=heading)
    return _choice(key_of("column", heading), field, options, answers)


def _choice(key: str, field: Field, meanings: list[Meaning], answers: Answers) -> Choice:
    options = options_for(field, meanings)
    picked = answers.get(key, "")
    if picked not in options:
        first, *_ = options
        return Choice(key, field, options, first, meanings[0])
    meaning = options[picked]
    # Without scripts, the boxes still hold the option that they were filled from.
    filled = options.get(answers.get(f"{key}.filled", ""), meaning)
    for box in ("label", "value"):
        untouched = getattr(filled, box)
        typed = answers.get(f"{key}.{box}", untouched).replace("\r\n", "\n")
        if typed != untouched:
            meaning = replace(meaning, **{box: typed})
    return Choice(key, field, options, picked, meaning)


def _line_options(field: Field) -> list[Meaning]:
    """Its likely readings, and then whichever of the plain kinds those lack."""
    as_read = field.offer or field.meaning
    options = [as_read, *(other for other in field.others if other.kind != "name")]
    kinds = {option.kind for option in options}
    note = Meaning("note", field.meaning.label, field.meaning.value or field.text)
    plain = (
        Meaning("trait", *_label_and_number(field)),
        Meaning("supply", *_label_and_number(field)),
        note,
        Meaning("nothing", "", field.text),
    )
    return [*options, *(each for each in plain if each.kind not in kinds)]


def _label_and_number(field: Field) -> tuple[str, str]:
    as_read = field.offer or field.meaning
    if as_read.label not in ("", UNREAD):
        return as_read.label, as_read.value
    if rated := _RATED.match(tidy(field.text)):
        return rated[1], rated[2]
    return tidy(field.text), ""
