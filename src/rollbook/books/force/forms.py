"""What Force d20's forms offer, start with and warn of."""

from collections.abc import Sequence

from msgspec.structs import asdict

from rollbook.books.force.commands import Amputate, Check, Declare, Meditate
from rollbook.books.force.house import House
from rollbook.books.force.play import guards
from rollbook.books.force.play.checks import attempt_of
from rollbook.books.force.play.fights import opponents
from rollbook.books.force.play.pacing import Timed
from rollbook.books.force.play.stances import ACTIONS, applied, withheld_by_tactics
from rollbook.books.force.rules.body import FALLEN
from rollbook.books.force.rules.checks import CATASTROPHE, outcome_of
from rollbook.books.force.sheet import Sheet
from rollbook.kit import Blank, Command, CommandContext, Data, Hint, Prefill, Side, slots, total_of


def declaring(ctx: CommandContext, sheet: Sheet) -> Prefill:
    """Only the choices that this fighter has, starting from any that they have already made."""
    enemies, starts, note = opponents(ctx, sheet), asdict(sheet.tactics), ""
    only = {"target": enemies if enemies[1:] else []}
    fighters = guards.fight_of(ctx, sheet).side_of(sheet.name) if enemies else []
    only["also"] = [name for name in fighters if name != sheet.name]
    if not sheet.bonus:
        only["bonus"] = []
    made = guards.fight_of(ctx, sheet).declarations.get(sheet.name) if enemies else None
    if made and made.repeated:
        note = f"{sheet.name} has a standing order. Sending this replaces it."
    elif made and ctx.sealed_by_sender(sheet.name) and isinstance(order := made.order, Declare):
        starts = {slot.key: getattr(order, slot.field) for slot in slots(Declare)}
        starts |= asdict(applied(sheet, order, made.tactics))
        note = "This is what you declared. Sending it again replaces that."
    elif made:
        note = f"{sheet.name} has already declared. Sending this replaces that."
    elif why := withheld_by_tactics(sheet, ctx.rules(House)):
        note = f"These tactics deliver no attack: {why}."
    aimed = bool(enemies) and sheet.name in guards.fight_of(ctx, sheet).targets
    resets = {"attack": {"arms": "lethal", "cost": "0"}}
    return Prefill(starts, only, resets, note, no_blank=() if aimed else ("target",))


def checking(ctx: CommandContext, sheet: Sheet) -> Prefill:
    """Only a peril can set the DC, so with nobody in one the form asks for it."""
    trapped = [
        other.name
        for other in ctx.every(Sheet)
        if other.peril and not (other.retired or ctx.hides(other.name))
    ]
    return Prefill(only={"frees": trapped}, no_blank=() if trapped else ("dc",))


def openings(sheet: Sheet, present: list[Sheet]) -> list[Hint]:
    return [
        Check(sheet.name, Blank("SUM"), frees=other.name).hint(f"Free {other.name}")
        for other in present
        if other.peril and other.state != "dead" and sheet.state == "up"
    ]


def warning(ctx: CommandContext, sheet: Sheet, post: Sequence[Command]) -> str:
    """Blows are left out, since any round of a fight may bring one."""
    own = [command for command in post if sheet.name in command.actors]
    crushed = sheet.peril is not None and sheet.peril.kind != "pinned"
    ends_a_post = not own or any(isinstance(command, Timed | Declare) for command in own)
    loss = int(crushed and ends_a_post and not any(isinstance(c, Amputate) for c in own))
    for check in (command for command in own if isinstance(command, Check)):
        attempt = attempt_of(ctx, check)
        lead = total_of(attempt.terms) - attempt.dc
        loss += attempt.hurt * any(outcome_of(face + lead) is CATASTROPHE for face in range(1, 21))
    return (
        f"This post can kill {sheet.name}." if sheet.health - loss <= FALLEN < sheet.health else ""
    )


def sides(command: Command, result: Data) -> dict[str, Side]:
    return {
        name: Side(Meditate if name in result.get("meditations", ()) else Declare, {}, ACTIONS)
        for name in result.get("strikes", ())
    } or {"": Side(type(command), {}, ACTIONS, settled=_settled(command))}


def _settled(command: Command) -> tuple[str, ...]:
    """A check has its DC from one place, and the form cannot move it to another."""
    if not isinstance(command, Check) or command.task:
        return ()
    return ("task", "dc", "carrying", "lifting") if command.frees else ("task", "frees")
