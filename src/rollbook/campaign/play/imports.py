"""Putting imported sheets into a campaign, as one entry."""

from collections.abc import Callable
from itertools import count
from secrets import token_hex

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from rollbook.campaign.access.context import SeatContext
from rollbook.core.book import Book
from rollbook.core.command import Command, sheet_keys
from rollbook.core.context import CommandContext
from rollbook.core.hints import Hint
from rollbook.core.names import distinct, fold, look_of, quote, tidy
from rollbook.core.readings import (
    LONGEST_NOTES,
    MOST_CHARACTERS,
    MOST_VALUES,
    UNREAD,
    Candidate,
    Field,
    Meaning,
    Reading,
)
from rollbook.core.records import Character, Data, Notes
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact, Line
from rollbook.core.sheets import changed_rows, rated, rows_and_notes, under
from rollbook.core.slots import Slot
from rollbook.core.traits import NEW, trait_key
from rollbook.core.values import NAME, NUMBER, ListOf, Number, Text
from rollbook.core.wording import counted, listed
from rollbook.language.catalogue import verbs
from rollbook.language.general import ImportSheets
from rollbook.language.words import LONGEST_LINE

_MOST_SHOWN = 30


class _Understood(Struct):
    keys: Data = field(default_factory=dict)  # by the field of `add`
    traits: dict[str, int] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)


def import_sheets(ctx: SeatContext, command: ImportSheets) -> None:
    book, kinds, names, shown, unlisted = ctx.book, verbs(ctx.store.campaign.book), [], [], []
    reserved = _reserved(kinds["add"])
    _require_names(command)
    for candidate in command.reading.candidates:
        sheet = _understood(book, reserved, candidate)
        if "hidden" in sheet.keys and not ctx.by_gm:
            raise Refusal("forbidden", f"{candidate.place}: only the GM hides or reveals a sheet.")
        known = ctx.namesake(book.sheet, tidy(candidate.name))
        names.append(name := known.name if known else tidy(candidate.name))
        before = rows_and_notes(ctx, known) if known else []
        kept = _keep_progress(book, ctx, name, sheet, known)
        traits = tuple((NEW + trait, value) for trait, value in sheet.traits.items())
        writing: Callable[..., Command] = kinds["set" if known else "add"]
        try:
            order = writing(name=name, traits=traits, **sheet.keys)
            book.handlers[type(order)](ctx, order)
        except Refusal as refusal:
            raise refusal.at(f"{candidate.place}, {name}") from None
        ctx.blocks.clear()
        ctx.progress(len(names) / len(command.reading.candidates))
        rows = changed_rows(before, rows_and_notes(ctx, known)) + kept if known else []
        if rows:
            shown += under(f"{name} (updated)", name, rows)
        elif len(names) > _MOST_SHOWN:
            unlisted.append(name)
        elif known:
            shown += under(f"{name} (unchanged)", name, [])
        else:
            shown += under(name, name, _facts(sheet, reserved))
    ctx.title = f"Import of {counted(len(names), 'character')}"
    ctx.plain_title = "An import"
    ctx.blocks = shown
    if unlisted:
        ctx.say(f"New or unchanged: {listed(unlisted)}.")
    ctx.result = {"characters": names} | _tell_what_is_left(ctx, command.reading, names)


def tried(ctx: SeatContext, reading: Reading) -> Reading:
    """With a doubt on each free text that the book turns down, such as a sum of unknown traits.

    Only the book can tell, so each is tried on a spare sheet. `ctx` must be thrown away after.
    """
    add: Callable[..., Command] = (kind := verbs(ctx.store.campaign.book)["add"])
    texts = {key: s.field for key, s in _reserved(kind).items() if isinstance(s.spec.value, Text)}
    spare = count()

    def checked(each: Field, candidate: Candidate) -> Field:
        if each.meaning.kind != "key" or each.meaning.label not in texts:
            return each
        known = ctx.namesake(ctx.book.sheet, candidate.name) if candidate.name else None
        traits = known.traits if known and (ctx.by_gm or ctx.seat.acts_for(known.name)) else {}
        own = {m.label: int(m.value) for f in candidate.fields if (m := f.meaning).kind == "trait"}
        both = {
            trait_key(name, ctx.book.sheet.stats): (NEW + name, n)
            for name, n in (own | traits).items()
        }
        given = {texts[each.meaning.label]: each.meaning.value}
        order = add(name=f"{token}{next(spare)}", traits=tuple(both.values()), **given)
        try:
            ctx.book.handlers[type(order)](ctx, order)
        except Refusal:
            doubted = each.doubted("the rules cannot use it", each.meaning.label.capitalize())
            return replace(doubted, others=())
        return each

    token = token_hex(8)
    candidates = (
        Candidate(tuple(checked(f, candidate) for f in candidate.fields))
        for candidate in reading.candidates
    )
    return replace(reading, candidates=tuple(candidates))


def _reserved(add: type[Command]) -> dict[str, Slot]:
    return {slot.key: slot for slot in sheet_keys(add)}


def _require_names(command: ImportSheets) -> None:
    if not 0 < len(command.reading.candidates) <= MOST_CHARACTERS:
        raise Refusal("limit", f"A file has from 1 to {MOST_CHARACTERS:,} characters.")
    first: dict[str, Candidate] = {}
    for candidate in command.reading.candidates:
        if not candidate.name:
            likely = [m.value for f in candidate.fields for m in f.others if m.kind == "name"]
            guess = f" It may be {listed(distinct(likely), 'or', most=4)}." if likely else ""
            raise Refusal(
                "ambiguous",
                f'{candidate.place}: whose sheet is this?{guess} Put "Name: ..." above it.',
                Hint("import", f"{quote(command.source)} name=NAME", "Or, on the terminal"),
            )
        if sum(each.meaning.kind == "name" for each in candidate.fields) > 1:
            raise Refusal(
                "ambiguous", f"{candidate.place}: {candidate.name} has two names. Choose one."
            )
        try:
            NAME.read(tidy(candidate.name))
        except Refusal as refusal:
            raise refusal.at(candidate.place) from None
        if (twin := first.setdefault(look_of(candidate.name), candidate)) is not candidate:
            raise Refusal(
                "ambiguous",
                f"{candidate.place}: {candidate.name} is there twice, "
                f"first at {twin.place.lower()}. Leave one out, or give it another name.",
            )


def _understood(book: Book, reserved: dict[str, Slot], candidate: Candidate) -> _Understood:
    """Nothing is read again here, and nothing is trusted: a form may have sent it."""
    sheet, spellings, notes = _Understood(), dict[str, str](), dict[str, list[str]]()
    for each in candidate.fields:
        meaning = each.meaning
        try:
            if meaning.kind == "note":
                notes.setdefault(tidy(meaning.label) or UNREAD, []).append(meaning.value)
            elif meaning.kind == "trait":
                label = NAME.read(tidy(meaning.label))
                label = spellings.setdefault(trait_key(label, book.sheet.stats), label)
                _settle(sheet.traits, label, NUMBER.read(_short(meaning)))
            elif meaning.kind == "key":
                _take_key(reserved, meaning, sheet)
        except Refusal as refusal:
            raise refusal.at(f"{each.place}, {candidate.name}'s {meaning.label[:80]}") from None
    sheet.notes = {label: "\n".join(lines) for label, lines in notes.items()}
    if len(sheet.traits) + len(notes) > MOST_VALUES:
        raise Refusal("limit", f"{candidate.place}: a sheet has at most {MOST_VALUES} values.")
    if sum(len(label) + len(text) for label, text in sheet.notes.items()) > LONGEST_NOTES:
        raise Refusal("limit", f"{candidate.name}'s notes are over {LONGEST_NOTES:,} characters.")
    return sheet


def _short(meaning: Meaning) -> str:
    if len(meaning.value) > LONGEST_LINE:
        raise Refusal("limit", "the value is too long.")
    return tidy(meaning.value)


def _take_key(reserved: dict[str, Slot], meaning: Meaning, sheet: _Understood) -> None:
    if (slot := reserved.get(fold(meaning.label))) is None:
        raise Refusal("unknown", f"the keys are {listed(reserved)}.")
    value = slot.spec.value.read(_short(meaning))
    if isinstance(slot.spec.value, ListOf):
        sheet.keys[slot.field] = tuple(distinct([*sheet.keys.get(slot.field, ()), *value]))
    else:
        _settle(
            sheet.keys, slot.field, int(value) if isinstance(slot.spec.value, Number) else value
        )


def _settle(values: Data, key: str, value: object) -> None:
    if values.setdefault(key, value) != value:
        raise Refusal("ambiguous", "it is given twice, with different values.")


def _tell_what_is_left(ctx: SeatContext, reading: Reading, names: list[str]) -> Data:
    fields = [
        (n, f)
        for n, candidate in zip(names, reading.candidates, strict=True)
        for f in candidate.fields
    ]
    doubts = [(name, each) for name, each in fields if each.doubt]
    left = [f for _, f in fields if f.meaning.kind == "nothing" and f.meaning.value]
    skipped = [
        f"{', '.join(filter(None, (each.place, each.column)))}: {_cut(each.text)}"
        for each in (*reading.skipped, *left)
    ]
    if doubts:
        ctx.say("Not sure of these, so they are kept as notes:", "aside")
    for name, each in doubts:
        where = ", ".join(filter(None, (each.place, name * (len(names) > 1), each.column)))
        likely = f" It may be {listed(map(str, each.others), 'or')}." if each.others else ""
        ctx.tell(Line(f'{where}: "{_cut(each.text)}": {each.doubt}.{likely}', about=name))
    if skipped:
        ctx.tell(Line(f"Skipped: {listed(skipped, most=_MOST_SHOWN)}", "aside", for_sender=True))
    asked = [
        {"character": name, "place": f.place, "label": f.meaning.label, "text": f.text}
        | {"why": f.doubt, "readings": [asdict(other) for other in f.others]}
        for name, f in doubts
    ]
    return {"skipped": skipped, "doubts": asked}


def _cut(text: str) -> str:
    text = tidy(text)
    return text if len(text) <= 80 else f"{text[:77]}..."


def _keep_progress(
    book: Book, ctx: CommandContext, name: str, sheet: _Understood, known: Character | None
) -> list[Fact]:
    """Leave out of `sheet` what would undo play, and say what was kept."""
    notes = ctx.find(Notes, fold(name)) or Notes(name)
    earned = {key: sheet.keys[key] for key in book.earned if key in sheet.keys}
    now, kept = book.as_written(known) if known else {}, []
    for key, value in earned.items():
        if known is None or value == now[key]:
            continue
        if key in notes.imported:
            stale = notes.imported[key] == value
        else:
            stale = now[key] != book.as_written(ctx.as_made(known))[key]
        if stale:
            del sheet.keys[key]
            kept.append(f"{key} {now[key]} (the file has {value})")
    for key, value in sheet.keys.items():
        if known and isinstance(value, tuple):  # like traits, those that the file lacks stay
            sheet.keys[key] = tuple(distinct([*now[key], *value]))
    notes.imported |= earned
    had = bool(notes.notes)
    notes.notes = _merged_notes(notes.notes, sheet)
    if had or notes.imported or notes.notes:
        ctx.put(notes)
    return [Fact("Kept from play", listed(kept))] if kept else []


def _merged_notes(old: dict[str, str], sheet: _Understood) -> dict[str, str]:
    """What an earlier import could not read goes, since this file may be its correction."""
    rated = sheet.traits | sheet.keys
    notes = {
        label: text
        for label, text in old.items()
        if label != UNREAD and not (label in rated and any(map(str.isdigit, text)))
    }
    # A sheet shows a note without its line breaks, and reading that back must not lose them.
    return notes | {k: text for k, text in sheet.notes.items() if tidy(notes.get(k, "")) != text}


def _facts(sheet: _Understood, reserved: dict[str, Slot]) -> list[Fact]:
    written = (
        f"{key} {slot.spec.value.write(sheet.keys[slot.field])}"
        for key, slot in reserved.items()
        if slot.field in sheet.keys
    )
    rows = {
        "Traits": rated(sheet.traits),
        "Also": "; ".join(written),
        "Notes": ", ".join(sheet.notes),
    }
    return [Fact(label, text) for label, text in rows.items() if text]
