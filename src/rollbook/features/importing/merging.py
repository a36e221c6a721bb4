"""Which of a file's values go onto a sheet in play: only those that the file has changed."""

from functools import cached_property

from rollbook.core.names import look_of
from rollbook.core.records import Character
from rollbook.features.importing.logged_values import Past, SheetPast
from rollbook.features.importing.readings import UNREAD, Candidate
from rollbook.features.importing.values import HIDDEN, SheetValue, Values


class Merge:
    """`held` is what the sheet and its notes have, and `said` what the file said last time."""

    def __init__(self, sheet: Character, held: Values, said: dict[str, str], past: Past) -> None:
        self._sheet = sheet
        self._held = held
        self._said = said
        self._log = past

    @cached_property
    def _past(self) -> SheetPast:
        return self._log.of(self._sheet)

    def split(self, values: Values) -> tuple[Values, Values]:
        """Of the values that differ from the sheet's: those to write, and those to pass over."""
        news: Values = {}
        stale: Values = {}
        for subject, value in values.items():
            if subject in self._held and self._held[subject].mark == value.mark:
                continue
            if self._is_news(subject, value):
                news[subject] = value
            else:
                stale[subject] = value
        return news, stale

    def _is_news(self, subject: str, value: SheetValue) -> bool:
        if subject in self._said:
            return self._said[subject] != value.mark
        was_played = subject in self._past.played
        if isinstance(value.content, str):  # The log need not have a text as the file wrote it.
            return not was_played
        if subject in self._past.imported:
            return self._past.imported[subject] != value.mark
        reveals = subject == HIDDEN and not value.content
        return not (was_played or reveals)

    def outdated_notes(self, candidate: Candidate, values: Values) -> list[str]:
        """The labels of notes that only kept what an earlier import could not place."""
        placed = [field for field in candidate.fields if field.meaning.kind != "note"]
        taken = [field for field in placed if field.corrected and field.meaning.label]
        lines = {field.text for field in placed}
        labels = {look_of(field.meaning.label) for field in placed if field.meaning.value}

        def is_placed(note: SheetValue) -> bool:
            has_number = any(map(str.isdigit, note.content))
            is_a_value = has_number and look_of(note.label) in labels
            is_taken = any(
                field.meaning.label in note.label and note.content in field.text for field in taken
            )
            return is_a_value or is_taken or lines.issuperset(note.content.split("\n"))

        return [
            note.label
            for subject, note in self._held.items()
            if note.kind == "note" and subject not in values
            if note.label == UNREAD or is_placed(note)
            if self._is_as_imported(subject, note)
        ]

    def _is_as_imported(self, subject: str, note: SheetValue) -> bool:
        if subject in self._said:
            return self._said[subject] == note.mark
        return subject not in self._past.played
