"""Telling what an import saved, what it offers, and what it left out."""

from msgspec import Struct, field
from msgspec.structs import asdict

from rollbook.core.book import Book
from rollbook.core.hints import Hint
from rollbook.core.names import quote, tidy
from rollbook.core.records import Data, Supply
from rollbook.core.report import Fact, Line
from rollbook.core.sheets import rated, under
from rollbook.core.value_kinds import Text
from rollbook.core.wording import counted, listed
from rollbook.features.importing.phrases import note_labels, says_more, worded
from rollbook.features.importing.readings import Candidate, Field, Meaning, Reading
from rollbook.features.importing.taking_offers import alike_doubts
from rollbook.features.importing.values import SheetValue, Values, keys_of, of_kind
from rollbook.features.importing.verbs import ImportSheets
from rollbook.referee.context import SeatContext

_MOST_SHOWN = 30
MOST_OFFERS_LISTED = 5_000  # the result is stored, and is read whenever its entry is shown
_LONGEST_QUOTE = 80


class Outcome(Struct):
    """What came of one sheet in a file."""

    name: str
    candidate: Candidate
    is_new: bool
    saved: Values = field(default_factory=dict)
    held: Values = field(default_factory=dict)  # what the sheet had before
    stale: Values = field(default_factory=dict)  # the file's, where the sheet keeps its own
    for_gm: list[SheetValue] = field(default_factory=list)  # left out of a player's import
    changes: list[Fact] = field(default_factory=list)


def report(ctx: SeatContext, command: ImportSheets, outcomes: list[Outcome]) -> None:
    ctx.title = f"Import of {counted(len(outcomes), 'character')}"
    ctx.plain_title = "An import"
    updated = [each.name for each in outcomes if each.changes]
    if ctx.preview and updated:
        _warn_of_changes(ctx, updated)
    _tell_saved(ctx, outcomes)
    again = command.typed_as or quote(command.source)
    ctx.result = {
        "characters": [each.name for each in outcomes],
        "new": [each.name for each in outcomes if each.is_new],
        "updated": updated,
        "unchanged": [each.name for each in outcomes if not (each.is_new or each.changes)],
        "kept": [kept for each in outcomes for kept in _kept(ctx.book, each)],
        "offered": _tell_offers(ctx, again, outcomes),
        "doubts": _tell_doubts(ctx, again, outcomes),
        "skipped": _tell_skipped(ctx, command.reading, outcomes),
    }


def _warn_of_changes(ctx: SeatContext, names: list[str]) -> None:
    if len(names) == 1:
        ctx.say(f"{names[0]} is already in the campaign. Saving changes that sheet.", "bad")
    else:
        ctx.say(f"{listed(names)} are already in the campaign. Saving changes their sheets.", "bad")


def _tell_saved(ctx: SeatContext, outcomes: list[Outcome]) -> None:
    """Every change to a sheet is shown, however long the roster is."""
    unlisted = []
    for number, outcome in enumerate(outcomes, 1):
        name = outcome.name
        kept = _kept_row(_kept(ctx.book, outcome))
        if outcome.changes:
            ctx.tell(*under(f"{name} (updated)", name, outcome.changes + kept))
        elif number > _MOST_SHOWN and not kept:
            unlisted.append(name)
        elif outcome.is_new:
            ctx.tell(*under(name, name, _new_rows(ctx.book, outcome.saved)))
        else:
            ctx.tell(*under(f"{name} (unchanged)", name, kept))
    if unlisted:
        ctx.say(f"New or unchanged: {listed(unlisted)}.")


def _new_rows(book: Book, saved: Values) -> list[Fact]:
    keys = of_kind("key", saved)
    for item in saved.values():
        if item.kind == "item":
            keys[item.label] = (*keys.get(item.label, ()), item.content)
    written = [
        f"{slot.key} {slot.spec.value.write(keys[slot.field])}"
        for slot in keys_of(book).values()
        if slot.field in keys
    ]
    maximums = of_kind("maximum", saved)
    amounts = of_kind("supply", saved)
    supplies = {label: Supply(amount, maximums.get(label)) for label, amount in amounts.items()}
    rows = {
        "Traits": rated(of_kind("trait", saved)),
        "Also": "; ".join(written),
        "Costs": rated(of_kind("cost", saved)),
        "Supplies": rated(supplies),
        "Conditions": rated(of_kind("condition", saved)),
        "Notes": note_labels(of_kind("note", saved)),
    }
    return [Fact(label, text) for label, text in rows.items() if text]


def _kept(book: Book, outcome: Outcome) -> list[Data]:
    """Where the sheet stays as play left it. Its value is None if play removed it."""
    kept = []
    for subject, stale in outcome.stale.items():
        if _is_respelt(book, stale):
            continue
        held = outcome.held.get(subject)
        kept.append(
            {
                "character": outcome.name,
                "label": _called(stale),
                "value": _shown(held) if held else None,
                "in_file": _shown(stale),
            }
        )
    return kept


def _is_respelt(book: Book, value: SheetValue) -> bool:
    """A book writes a sum in its own way, so a difference from the file's may mean nothing."""
    texts = (slot.field for slot in keys_of(book).values() if isinstance(slot.spec.value, Text))
    return value.kind == "key" and value.label in texts


def _called(value: SheetValue) -> str:
    match value.kind:
        case "item":
            return str(value.content)
        case "maximum" | "cost":
            return f"{value.label} {value.kind}"
        case "note":
            return f"the note {value.label}"
    return value.label


def _shown(value: SheetValue) -> str:
    if isinstance(value.content, bool):
        return "yes" if value.content else "no"
    return _cut(str(value.content))


def _kept_row(kept: list[Data]) -> list[Fact]:
    parts = []
    for each in kept:
        if each["value"] is None:
            parts.append(f"{each['label']} stays removed")
        else:
            parts.append(f"{each['label']} {each['value']} (the file has {each['in_file']})")
    return [Fact("Kept from play", "; ".join(parts))] if parts else []


def _tell_offers(ctx: SeatContext, again: str, outcomes: list[Outcome]) -> list[Data]:
    offered: list[Data] = []
    lines = []
    total = 0
    for number, outcome in enumerate(outcomes, 1):
        fields = [(each, each.offer) for each in outcome.candidate.fields if each.offer]
        total += len(fields)
        room = MOST_OFFERS_LISTED - len(offered)
        for each, offer in fields[:room]:
            offered.append(
                {
                    "character": outcome.name,
                    "place": each.place,
                    "kind": offer.kind,
                    "label": offer.label,
                    "value": offer.value,
                    "text": each.text,
                }
            )
        if fields and number <= _MOST_SHOWN:
            worded = "; ".join(f"{_worded(offer)} ({_setting(each)})" for each, offer in fields)
            lines.append(Line(f"{outcome.name}: {worded}", about=outcome.name))
    if offered:
        ctx.say(f"Offered, and kept as notes until someone takes them ({total}):", "aside")
        ctx.tell(*lines)
        if hints := _ways_to_take(again, outcomes):
            ctx.tell(Line("", "aside", hints=hints, for_sender=True))
    return offered


def _ways_to_take(again: str, outcomes: list[Outcome]) -> tuple[Hint, ...]:
    """An offer that contradicts a sure value cannot be taken, so there may be none."""
    for outcome in outcomes:
        with_all = outcome.candidate.taking((), lambda _: True)
        left = {each.id for each in with_all.fields if each.offer and not each.starts}
        for each in outcome.candidate.fields:
            if each.offer and each.id not in left and not each.is_title:
                label = quote(each.offer.label or each.offer.value)
                return (
                    Hint("import", f"{again} take=all", "To take them all on the terminal"),
                    Hint("import", f"{again} take={label}", "To take one, or a list with commas"),
                )
    return ()


def _worded(offer: Meaning) -> str:
    if offer.kind in ("name", "supply", "condition"):
        return f"{offer} as a {offer.kind}"
    return worded(offer)


def _setting(field: Field) -> str:
    """Where an offer stands, and its words if the label and number alone would mislead."""
    setting = field.place.lower()
    if field.block and not field.column and not field.starts:
        setting += f", under {_cut(field.block)}"
    if says_more(field):
        setting += f': "{_cut(field.text)}"'
    return setting


def _tell_doubts(ctx: SeatContext, again: str, outcomes: list[Outcome]) -> list[Data]:
    doubts = [
        (outcome.name, each)
        for outcome in outcomes
        for each in outcome.candidate.fields
        if each.doubt and not each.offer
    ]
    if doubts:
        ctx.say("Not sure of these, so they are kept as notes:", "aside")
    for name, each in doubts:
        where = _where(each, name if len(outcomes) > 1 else "")
        likely = f" It may be {listed(map(str, each.others), 'or')}." if each.others else ""
        ctx.tell(Line(f'{where}: "{_cut(each.text)}": {each.doubt}.{likely}', about=name))
    if alike_doubts(outcome.candidate for outcome in outcomes):
        pick = Hint("import", f"{again} pick=1", "For the first number of each, on the terminal")
        ctx.tell(Line("", "aside", hints=(pick,), for_sender=True))
    return [
        {
            "character": name,
            "place": each.place,
            "label": each.meaning.label,
            "text": each.text,
            "why": each.doubt,
            "readings": [asdict(other) for other in each.others],
        }
        for name, each in doubts
    ]


def _tell_skipped(ctx: SeatContext, reading: Reading, outcomes: list[Outcome]) -> list[str]:
    skipped = [f"{_where(each)}: {_cut(each.text)}" for each in reading.skipped]
    for outcome in outcomes:
        for each in outcome.candidate.fields:
            if each.meaning.kind == "nothing" and each.meaning.value:
                skipped.append(f"{_where(each)}: {_cut(each.text)}")
        for value in outcome.for_gm:
            skipped.append(f"{value.label} {value.content} (only the GM sets a {value.kind})")
    if skipped:
        ctx.tell(Line(f"Skipped: {listed(skipped, most=_MOST_SHOWN)}", "aside", for_sender=True))
    return skipped


def _where(field: Field, name: str = "") -> str:
    return ", ".join(part for part in (field.place, name, field.column) if part)


def _cut(text: str) -> str:
    text = tidy(text)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 3]}..."
