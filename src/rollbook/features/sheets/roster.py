"""The guild's roster, as one post. It is the same for every seat: what a spectator may see."""

from rollbook.core.names import fold, pick, tidy
from rollbook.core.records import Character, Notes
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact
from rollbook.core.sheets import upkeep_rows
from rollbook.core.wording import listed
from rollbook.features.seats.storage import Seats
from rollbook.features.sheets.handlers import visible_sheets
from rollbook.features.sheets.verbs import Roster
from rollbook.referee.context import SeatContext
from rollbook.referee.seat import Seat
from rollbook.referee.secrecy import public_sheets
from rollbook.referee.session import Session

LONGEST_ROSTER = 50_000  # characters; phpBB takes 60,000 in a post

Cells = dict[str, str]


def roster(ctx: SeatContext, command: Roster) -> None:
    members = _members(ctx)
    cells = _cells_by_character(ctx)
    offered = _labels(cells)
    columns = [pick(typed, offered, "The roster has no column") for typed in command.columns]
    columns = list(dict.fromkeys(columns))
    ctx.title = f"The roster of {ctx.store.campaign.name}"
    rows = []
    facts = []
    for name, own in cells.items():
        players = [seat.person for seat in members if name in seat.plays]
        by_label = {fold(label): text for label, text in own.items()}
        shown = {label: by_label[fold(label)] for label in columns if fold(label) in by_label}
        parts = [f"played by {listed(players)}"]
        parts += [f"{label}: {text}" for label, text in shown.items()]
        facts.append(Fact(name, " · ".join(parts)))
        rows.append({"name": name, "players": players, "columns": shown})
    if sum(len(fact.label) + len(fact.text) for fact in facts) > LONGEST_ROSTER:
        cause = f"That is over {LONGEST_ROSTER:,} characters, too long for a post."
        raise Refusal("limit", f"{cause} Pick fewer or shorter columns.")
    ctx.tell(*facts)
    # Someone whose character is hidden must look like someone who has none.
    others = [seat.person for seat in members if cells.keys().isdisjoint(seat.plays)]
    if others:
        ctx.tell(Fact("Other members", ", ".join(others)))
    if not members:
        ctx.say("There are no members yet.")
    ctx.result = {"roster": rows, "others": others}


def roster_columns(session: Session) -> list[str]:
    """The columns to pick from: the notes, and then what the book has on a sheet."""
    return _labels(_cells_by_character(session.context()))


def _members(ctx: SeatContext) -> list[Seat]:
    return [seat for seat in ctx.store.rows(Seats).taken() if seat.role == "player"]


def _cells_by_character(ctx: SeatContext) -> dict[str, Cells]:
    """All that could be shown of each member's character whose sheet is open to everyone."""
    played = ctx.store.rows(Seats).played()
    sheets = [sheet for sheet in public_sheets(visible_sheets(ctx)) if sheet.name in played]
    return {sheet.name: _cells(ctx, sheet) for sheet in sheets}


def _cells(ctx: SeatContext, sheet: Character) -> Cells:
    record = ctx.find(Notes, sheet.id)
    cells = {
        **(record.notes if record else {}),
        "State": ctx.book.condition(sheet),
        **ctx.book.columns(sheet),
        **upkeep_rows(sheet),
    }
    return {label: tidy(str(cell)) for label, cell in cells.items() if cell != ""}


def _labels(cells: dict[str, Cells]) -> list[str]:
    """Each label once, though sheets may differ in their capitals."""
    labels: dict[str, str] = {}
    for own in cells.values():
        for label in own:
            labels.setdefault(fold(label), label)
    return list(labels.values())
