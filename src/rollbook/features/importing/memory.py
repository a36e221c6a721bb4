"""Remembering what a character's files said, and how people corrected them."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, ValidationError, convert, to_builtins
from msgspec.structs import replace

from rollbook.core.book import Book
from rollbook.core.names import distinct, fold
from rollbook.core.records import ImportedFile, Notes
from rollbook.core.refusal import Refusal
from rollbook.features.importing.learnt_layouts import blocks_taken
from rollbook.features.importing.readings import PASTED, Candidate, Field, Meaning
from rollbook.features.importing.values import Values, digest, in_file

_MOST_FILES = 10
_MOST_CORRECTIONS = 1_000
_MOST_BLOCKS = 50


class Said(Struct, frozen=True):
    """What remembered files said of one character, by subject, as a new file is compared."""

    by_same_text: dict[str, str]
    by_same_name: dict[str, str]  # the last file of that name, which may be an earlier version
    by_any: dict[str, set[str]]

    def marks(self, subject: str) -> set[str]:
        """The marks of the values that earlier files gave this subject.

        There may be several, since a GM's roster and a player's own sheet can disagree.
        """
        if subject in self.by_same_text:
            return {self.by_same_text[subject]}
        return self.by_any.get(subject, set())


def said_before(record: Notes, source: str, candidate: Candidate) -> Said:
    text = fingerprint(candidate)
    by_same_text: dict[str, str] = {}
    by_same_name: dict[str, str] = {}
    by_any = {f"key:{key}": {str(number)} for key, number in record.imported.items()}
    for file in record.files:
        if _is_same_text(file, source, text):
            by_same_text = file.said
        if file.source == source and source != PASTED:
            by_same_name = file.said
        for subject, mark in file.said.items():
            by_any.setdefault(subject, set()).add(mark)
    return Said(by_same_text, by_same_name, by_any)


def _is_same_text(file: ImportedFile, source: str, text: str) -> bool:
    """A request that format 2 stored has no fingerprint, so only its name can tell."""
    if text:
        return file.fingerprint == text
    return not file.fingerprint and file.source == source


def remember(record: Notes, source: str, candidate: Candidate, values: Values) -> None:
    text = fingerprint(candidate)
    marks = {subject: value.mark for subject, value in values.items()}
    said = said_before(record, source, candidate).by_same_text | marks
    others = [file for file in record.files if not _is_same_text(file, source, text)]
    record.files = [*others, ImportedFile(source, text, said)][-_MOST_FILES:]
    for key, field in _keyed(candidate):
        if field.corrected:
            record.corrections[key] = to_builtins(field.meaning)
    record.corrections = dict(list(record.corrections.items())[-_MOST_CORRECTIONS:])
    record.blocks = distinct([*record.blocks, *blocks_taken(candidate)])[-_MOST_BLOCKS:]


def corrections_in(record: Notes) -> dict[str, Meaning]:
    """Return what people said that lines mean, by each line's key."""
    try:
        return convert(record.corrections, dict[str, Meaning])
    except ValidationError as error:
        raise Refusal("damaged", f"A stored correction is damaged: {error}.") from error


def corrected_as_before(candidate: Candidate, record: Notes) -> Candidate:
    """A line that still reads as it did means what someone said that it means."""
    corrections = corrections_in(record)
    if not corrections:
        return candidate
    fields = []
    for key, field in _keyed(candidate):
        meaning = None if field.corrected else corrections.get(key)
        if meaning and "name" not in (meaning.kind, field.meaning.kind):
            fields.append(field.meant(meaning))
        else:
            fields.append(field)
    return replace(candidate, fields=tuple(fields))


def title_taken(candidate: Candidate, record: Notes) -> Field | None:
    """The title that someone took for this character's name, if they took one."""
    corrections = corrections_in(record)
    for key, field in _keyed(candidate):
        correction = corrections.get(key)
        if field.is_title and correction and correction.kind == "name":
            return field
    return None


def as_sure_as_before(candidate: Candidate, record: Notes, book: Book) -> Candidate:
    """What was left on offer in an unchanged sheet stays so, whatever the campaign has learned."""
    unchanged = fingerprint(candidate)
    earlier = [file.said for file in record.files if file.fingerprint == unchanged]
    if not earlier:
        return candidate
    fields = []
    for field in candidate.fields:
        is_a_number = field.meaning.kind in ("trait", "supply") or field.meaning.value.isdecimal()
        was_left = is_a_number and not field.corrected and not _was_said(field, earlier[-1], book)
        fields.append(field.unsure() if was_left else field)
    return Candidate(tuple(fields))


def _was_said(field: Field, said: dict[str, str], book: Book) -> bool:
    return all(subject in said for subject in in_file(book, Candidate((field,))))


def fingerprint(candidate: Candidate) -> str:
    """The same for the same words and numbers, however they were read, corrected or named."""
    text = " ".join(f"{field.column} {field.text}" for field in candidate.fields if field.id)
    words = re.findall(r"[-+]?\d+|[^\W\d_]+", fold(text))
    return digest(" ".join(words)) if words else ""


def _keyed(candidate: Candidate) -> Iterator[tuple[str, Field]]:
    """Each field with a key that stays the same when other lines come and go."""
    seen = Counter[str]()
    for field in candidate.fields:
        line = "\n".join((field.block, field.column, field.text))
        seen[line] += 1
        yield digest(f"{seen[line]} {line}"), field
