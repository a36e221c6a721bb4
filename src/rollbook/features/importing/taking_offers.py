"""Choosing among what a file offers, and among the numbers of lines that have several."""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.core.traits import stats_named
from rollbook.features.importing.numbers import TWO_WAYS, figures_in
from rollbook.features.importing.readings import Candidate, Field, Meaning, Reading


def taken(reading: Reading, wanted: Collection[str], stats: tuple[str, ...]) -> Reading:
    """With what `take=` lists: all, a label, a stat's short name, or a label and its number."""
    if [fold(text) for text in wanted] == ["all"]:
        return reading.taking(everything=True)
    fields = [field for candidate in reading.candidates for field in candidate.fields]
    meanings: dict[int, Meaning] = {}
    labels = []
    for text in wanted:
        if exact := _with_that_value(text, fields, stats):
            meanings |= exact
        else:
            labels.append(_as_spelt(text, fields, stats))
    return _with_meanings(reading, meanings).taking(labels=labels)


def _with_that_value(text: str, fields: list[Field], stats: tuple[str, ...]) -> dict[int, Meaning]:
    """By the id of each field that may mean this label and number."""
    label, _, number = text.rpartition(" ")
    wanted = fold(f"{_as_spelt(label, fields, stats)} {number.removeprefix('+')}")
    found = {}
    for field in fields:
        for meaning in (field.offer or field.meaning, *field.others):
            if meaning.kind not in ("name", "note", "nothing") and fold(str(meaning)) == wanted:
                found[field.id] = meaning
    return found


def _as_spelt(label: str, fields: list[Field], stats: tuple[str, ...]) -> str:
    """How the file spells a stat. Any other label stays as it is."""
    named = stats_named(label, stats) if label else []
    if len(named) != 1:
        return label
    for field in fields:
        spelling = (field.offer or field.meaning).label
        if spelling and stats_named(spelling, stats) == named:
            return spelling
    return label


def alike_doubts(candidates: Iterable[Candidate]) -> list[list[Field]]:
    """The lines of each block that have as many numbers each, so that one choice settles all."""
    groups: dict[tuple[str, int], list[Field]] = {}
    for candidate in candidates:
        given = Counter(_subject(field) for field in candidate.fields)
        for field in candidate.fields:
            if field.doubt == TWO_WAYS and not field.offer and given[_subject(field)] == 1:
                block = "" if field.column else field.block
                groups.setdefault((block, len(readings_of(field))), []).append(field)
    return [group for (_, count), group in groups.items() if count > 1 and len(group) > 1]


def _subject(field: Field) -> tuple[str, str]:
    if field.doubt and field.others:
        return field.others[0].subject
    return (field.offer or field.meaning).subject


def readings_of(field: Field) -> list[Meaning]:
    """One for each number on its line, in order."""
    figures = figures_in(field.meaning.value) if field.others else []
    return [replace(field.others[0], value=figure) for figure in figures]


def picked(reading: Reading, position: int) -> Reading:
    """With the first, second or third number taken from each line of every such block."""
    meanings = {}
    for group in alike_doubts(reading.candidates):
        for field in group:
            readings = readings_of(field)
            if not 1 <= position <= len(readings):
                cause = f"{field.place} has {len(readings)} numbers, so pick= is from 1 to that."
                raise Refusal("illegal", cause)
            meanings[field.id] = readings[position - 1]
    return _with_meanings(reading, meanings)


def _with_meanings(reading: Reading, meanings: dict[int, Meaning]) -> Reading:
    candidates = []
    for candidate in reading.candidates:
        fields = (f.meant(meanings[f.id]) if f.id in meanings else f for f in candidate.fields)
        candidates.append(Candidate(tuple(fields)))
    return replace(reading, candidates=tuple(candidates))
