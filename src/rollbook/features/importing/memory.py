"""Remembering what a character's files said, and how people corrected them."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rollbook.core.names import distinct
from rollbook.core.readings import Candidate, Field
from rollbook.core.records import ImportedFile, Notes
from rollbook.features.importing.values import Values, digest

_MOST_FILES = 5
_MOST_CORRECTIONS = 1_000
_MOST_HEADINGS = 50


def last_said(record: Notes, source: str) -> dict[str, str]:
    """By subject, what the file of this name last said, or else what any file did.

    A GM's roster and a player's own sheet may disagree, and neither has changed for that.
    """
    said = {f"key:{key}": str(number) for key, number in record.imported.items()}
    if record.files:
        said |= record.files[-1].said
    for file in record.files:
        if file.source == source:
            said |= file.said
    return said


def remember(record: Notes, source: str, candidate: Candidate, values: Values) -> None:
    said = last_said(record, source) | {subject: value.mark for subject, value in values.items()}
    others = [file for file in record.files if file.source != source]
    record.files = [*others, ImportedFile(source, fingerprint(candidate), said)][-_MOST_FILES:]
    record.imported = {}
    for key, field in _keyed(candidate):
        if field.corrected:
            record.corrections[key] = field.meaning
    record.corrections = dict(list(record.corrections.items())[-_MOST_CORRECTIONS:])
    record.headings = distinct([*record.headings, *_taken_from(candidate)])[-_MOST_HEADINGS:]


def _taken_from(candidate: Candidate) -> Iterator[str]:
    """The headings under which someone took a number as the character's own."""
    for field in candidate.fields:
        is_taken = field.corrected and field.meaning.kind in ("trait", "key", "supply")
        if is_taken and field.block and not field.column:
            yield field.block


def corrected_as_before(candidate: Candidate, record: Notes) -> Candidate:
    """A line that still reads as it did means what someone said that it means."""
    if not record.corrections:
        return candidate
    fields = []
    for key, field in _keyed(candidate):
        meaning = None if field.corrected else record.corrections.get(key)
        if meaning and "name" not in (meaning.kind, field.meaning.kind):
            fields.append(field.meant(meaning))
        else:
            fields.append(field)
    return replace(candidate, fields=tuple(fields))


def fingerprint(candidate: Candidate) -> str:
    """The same for the same words and numbers, however they were read, corrected or named."""
    text = "".join(field.text for field in candidate.fields if field.id)
    letters = "".join(filter(str.isalnum, text))
    return digest(letters) if letters else ""


def _keyed(candidate: Candidate) -> Iterator[tuple[str, Field]]:
    """Each field with a key that stays the same when other lines come and go."""
    seen = Counter[str]()
    for field in candidate.fields:
        line = "\n".join((field.block, field.column, field.text))
        seen[line] += 1
        yield digest(f"{seen[line]} {line}"), field
