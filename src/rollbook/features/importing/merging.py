"""Which of a file's values go onto a sheet in play: only those that the file has changed."""

from functools import cached_property

from rollbook.core.names import look_of
from rollbook.core.records import Character
from rollbook.features.importing.logged_values import Past, SheetPast
from rollbook.features.importing.memory import Said
from rollbook.features.importing.readings import UNREAD, Candidate
from rollbook.features.importing.values import HIDDEN, SheetValue, Values


class Merge:
    """`held` is what the sheet and its notes have, and `said` what files said before."""

    def __init__(self, sheet: Character, held: Values, said: Said, past: Past) -> None:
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
        if self._undoes_own_change(subject):
            return True
        marks = self._said.marks(subject)
        if value.mark in marks:
            return False
        if subject == HIDDEN and not value.content:
            # Only a file that itself hid someone may reveal them.
            return subject in self._said.by_same_text or subject in self._said.by_same_name
        was_played = subject in self._past.played
        imported = self._past.imported.get(subject)
        if marks:  # The log knows of files that are too old to be remembered.
            return not (was_played and imported == value.mark)
        if isinstance(value.content, str):  # The log need not have a text as the file wrote it.
            return not was_played
        if imported is not None:
            return imported != value.mark
        return not was_played

    def _undoes_own_change(self, subject: str) -> bool:
        """Whether the sheet's value is one that the last version of this file wrote there."""
        held = self._held.get(subject)
        if held is None or self._said.by_same_name.get(subject) != held.mark:
            return False
        return self._past.imported.get(subject) == held.mark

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
        if subject in self._said.by_any:
            return note.mark in self._said.by_any[subject]
        return subject not in self._past.played
