"""What the campaign adds to a fresh reading, before anyone is shown it."""

from collections.abc import Callable
from secrets import token_hex

from msgspec import to_builtins
from msgspec.structs import replace

from rollbook.core.command import Command
from rollbook.core.names import exactly, tidy
from rollbook.core.records import Character, Notes
from rollbook.core.refusal import Refusal
from rollbook.core.traits import NEW, trait_key
from rollbook.core.value_kinds import Text
from rollbook.features.importing.former_names import FormerNames
from rollbook.features.importing.memory import (
    as_sure_as_before,
    corrected_as_before,
    fingerprint,
    title_taken,
)
from rollbook.features.importing.readings import PASTED, RENAMED, Candidate, Field, Meaning, Reading
from rollbook.features.importing.values import keys_of
from rollbook.features.importing.verbs import ImportSheets
from rollbook.referee.context import SeatContext


def reviewed(ctx: SeatContext, reading: Reading, source: str) -> Reading:
    """With earlier corrections made again, and a doubt on each text that the book turns down.

    Spare sheets are made in `ctx`, so it must be thrown away after.
    """
    recall = _Recall(ctx, reading, source)
    candidates = []
    for whole in reading.candidates:
        for part in recall.split(whole):
            candidate = recall.corrected(recall.followed(recall.named(part)))
            fields = tuple(_tried(ctx, field, candidate) for field in candidate.fields)
            candidates.append(replace(candidate, fields=fields))
    return replace(reading, candidates=tuple(candidates))


class _Recall:
    """Only the sender's own characters are remembered, so nothing tells of a hidden one."""

    def __init__(self, ctx: SeatContext, reading: Reading, source: str) -> None:
        self._ctx = ctx
        self._former = FormerNames(ctx.store)
        self._own_line = None if source == PASTED else str(ImportSheets(source, reading))
        self._in_file = {candidate.name for candidate in reading.candidates}
        self._made_from: dict[str, set[str]] = {}  # names, by the fingerprint of a sheet
        for record in ctx.every(Notes):
            for file in record.files:
                if file.fingerprint and ctx.seat.acts_for(record.name):
                    self._made_from.setdefault(file.fingerprint, set()).add(record.name)

    def split(self, whole: Candidate) -> list[Candidate]:
        """At each second name that has been taken to start a character before."""
        ids = []
        for field in whole.fields:
            if field.starts and field.offer:
                record = self._record(field.offer.value)
                if record and to_builtins(field.offer) in record.corrections.values():
                    ids.append(field.id)
        return list(whole.split_at(ids))

    def named(self, candidate: Candidate) -> Candidate:
        """A sheet that is word for word what one character was imported from is theirs.

        That holds though their name was a title, was corrected, or has been changed in play.
        """
        names = self._made_from.get(fingerprint(candidate), set())
        if len(names) != 1 or exactly(candidate.name, names):
            return candidate
        (name,) = names
        if name in self._in_file:
            return candidate
        self._in_file.add(name)
        naming = _naming_field(candidate, self._record(name))
        if naming is None:
            return candidate.named(name)
        fields = []
        for field in candidate.fields:
            if field is naming:
                fields.append(field.meant(Meaning("name", "", name)))
            elif field.is_title:
                fields.append(field.meant(field.meaning))
            else:
                fields.append(field)
        return replace(candidate, fields=tuple(fields))

    def followed(self, candidate: Candidate) -> Candidate:
        """The candidate under today's name, if they were renamed after an earlier import."""
        if exactly(candidate.name, self._made_from.get(fingerprint(candidate), set())):
            return candidate
        return Candidate(tuple(map(self._followed, candidate.fields)))

    def _followed(self, field: Field) -> Field:
        written = field.offer or field.meaning
        if written.kind != "name" or field.starts:
            return field
        renamed = self._imported_as(written.value)
        if not renamed:
            return field
        today = [Meaning("name", "", name) for name in renamed]
        is_same_file = all(self._own_line in lines for lines in renamed.values())
        if len(today) > 1 or not is_same_file or self._own_sheet(written.value):
            others = (written, *today)
            return replace(field, meaning=Meaning(), offer=None, others=others, doubt=RENAMED)
        if field.offer:
            return replace(field, offer=today[0])
        return field.meant(today[0])

    def _imported_as(self, name: str) -> dict[str, list[str]]:
        """The imports of those who once had this name and are not in the file, by today's name."""
        found = {}
        for bearer in self._former.bearers(name):
            sheet = self._own_sheet(bearer)
            if sheet is None or exactly(sheet.name, self._in_file):
                continue
            lines = list(self._former.imports(bearer, name))
            if lines:
                found[sheet.name] = lines
        return found

    def corrected(self, candidate: Candidate) -> Candidate:
        record = self._record(candidate.name)
        if record is None:
            return candidate
        return as_sure_as_before(corrected_as_before(candidate, record), record, self._ctx.book)

    def _record(self, name: str) -> Notes | None:
        sheet = self._own_sheet(name)
        return self._ctx.find(Notes, sheet.id) if sheet else None

    def _own_sheet(self, name: str) -> Character | None:
        ctx = self._ctx
        sheet = ctx.namesake(ctx.book.sheet, tidy(name)) if name else None
        return sheet if sheet and ctx.seat.acts_for(sheet.name) else None


def _naming_field(candidate: Candidate, record: Notes | None) -> Field | None:
    """The line that gives a sheet's name, or else the title that was taken for it."""
    for field in candidate.fields:
        if field.meaning.kind == "name":
            return field
    return title_taken(candidate, record) if record else None


def _tried(ctx: SeatContext, field: Field, candidate: Candidate) -> Field:
    """Only the book can tell whether it can use a text, such as a sum of traits."""
    meaning = field.meaning
    slot = keys_of(ctx.book).get(meaning.label) if meaning.kind == "key" else None
    if slot is None or not isinstance(slot.spec.value, Text):
        return field
    add: Callable[..., Command] = ctx.catalogue.verbs["add"]
    spare = add(name=token_hex(8), traits=_traits(ctx, candidate), **{slot.field: meaning.value})
    try:
        ctx.book.handlers[type(spare)](ctx, spare)
    except Refusal:
        doubted = field.doubted("the rules cannot use it", meaning.label.capitalize())
        return replace(doubted, others=())
    return field


def _traits(ctx: SeatContext, candidate: Candidate) -> tuple[tuple[str, int], ...]:
    """Those that a sum may name. Their values make no difference."""
    labels = [field.meaning.label for field in candidate.fields if field.meaning.kind == "trait"]
    known = ctx.namesake(ctx.book.sheet, candidate.name) if candidate.name else None
    if known and ctx.seat.acts_for(known.name):
        labels += known.traits
    spellings = {trait_key(label, ctx.book.sheet.stats): label for label in labels}
    return tuple((NEW + label, 0) for label in spellings.values())
