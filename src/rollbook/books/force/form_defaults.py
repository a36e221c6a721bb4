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
from rollbook.books.force.play.wording import unasked
from rollbook.books.force.rules.body import FALLEN
from rollbook.books.force.rules.checks import CATASTROPHE, outcome_of
from rollbook.books.force.sheet import Sheet
from rollbook.kit import Blank, Command, CommandContext, Data, Hint, Prefill, Side, slots, total_of

_NEW_ATTACK = {"attack": {"arms": "lethal", "cost": "0"}}


def declaring(ctx: CommandContext, sheet: Sheet) -> Prefill:
    """The form for a round: only this fighter's choices, starting from any already made."""
    enemies = opponents(ctx, sheet)
    allies = []
    made = None
    last_target = None
    if enemies:
        fight = guards.fight_of(ctx, sheet)
        allies = [name for name in fight.side_of(sheet.name) if name != sheet.name]
        made = fight.declarations.get(sheet.name)
        last_target = guards.known_target(ctx, fight, sheet.name)

    only = {"target": enemies if len(enemies) > 1 else [], "also": allies}
    if not sheet.bonus:
        only["bonus"] = []

    starts = asdict(sheet.tactics)
    note = ""
    is_unshown = made is not None
    if made and made.repeated:
        note = f"{sheet.name} has a standing order. Sending this replaces it."
    elif made and ctx.sealed_by_sender(sheet.name) and isinstance(made.order, Declare):
        order = made.order
        is_unshown = False
        starts = {slot.key: getattr(order, slot.field) for slot in slots(Declare)}
        tactics = applied(sheet, order, made.tactics)
        starts |= asdict(tactics if made.asks_about_hits else unasked(tactics))
        note = "This is what you declared. Sending it again replaces that."
    elif made:
        note = f"{sheet.name} has already declared. Sending this replaces that."
    elif why := withheld_by_tactics(sheet, ctx.rules(House)):
        note = f"These tactics deliver no attack: {why}."
    if not starts.get("target") and last_target in enemies:
        starts["target"] = last_target
    no_blank = ("attack", "defense", "target")
    return Prefill(starts, only, _NEW_ATTACK, note, no_blank, has_unshown_choice=is_unshown)


def editing(ctx: CommandContext, sheet: Sheet) -> Prefill:
    """The form for a sheet, on which a new attack drops the old arms and cost too."""
    return Prefill(resets=_NEW_ATTACK)


def checking(ctx: CommandContext, sheet: Sheet) -> Prefill:
    """The form for a check. A player may carry only their own, and those who are down."""
    everyone = [other for other in ctx.every(Sheet) if not (other.retired or ctx.hides(other.name))]
    trapped = [other.name for other in everyone if other.peril]
    standing = {other.name for other in everyone if other.state == "up"}
    barred = {"carrying": {name for name in standing if not ctx.plays(name)}}
    return Prefill(only={"frees": trapped}, no_blank=("dc",), barred=barred)


def joining(ctx: CommandContext, sheet: Sheet) -> Prefill:
    """The form for joining a fight, which offers nobody who is known to be in none."""
    at_peace = (other.name for other in ctx.every(Sheet) if other.fight is None)
    return Prefill(barred={"with": {name for name in at_peace if not ctx.hides(name)}})


def tempting(ctx: CommandContext, sheet: Sheet) -> Prefill:
    """The form for a temptation. Other players' characters help only by their own offer."""
    others = {other.name for other in ctx.every(Sheet) if not ctx.plays(other.name)}
    return Prefill(barred=dict.fromkeys(("bonded", "light", "dark"), others))


def openings(sheet: Sheet, present: list[Sheet]) -> list[Hint]:
    """An offer to free each character who is present and trapped."""
    return [
        Check(sheet.name, Blank("SUM"), frees=other.name).hint(f"Free {other.name}")
        for other in present
        if other.peril and other.state != "dead" and sheet.state == "up"
    ]


def warning(ctx: CommandContext, sheet: Sheet, post: Sequence[Command]) -> str:
    """A warning if this post can kill its writer. Blows are left out: any round may bring one."""
    own = [command for command in post if sheet.name in command.actors]
    crushed = sheet.peril is not None and sheet.peril.kind != "pinned"
    ends_a_post = not own or any(isinstance(command, Timed | Declare) for command in own)
    cuts_free = any(isinstance(command, Amputate) for command in own)
    loss = 1 if crushed and ends_a_post and not cuts_free else 0
    for command in own:
        if isinstance(command, Check):
            loss += _health_at_stake(ctx, command)
    can_kill = sheet.health - loss <= FALLEN < sheet.health
    return f"This post can kill {sheet.name}." if can_kill else ""


def _health_at_stake(ctx: CommandContext, check: Check) -> int:
    attempt = attempt_of(ctx, check)
    lead = total_of(attempt.terms) - attempt.dc
    risks_catastrophe = any(outcome_of(face + lead) is CATASTROPHE for face in range(1, 21))
    return attempt.hurt if risks_catastrophe else 0


def sides(command: Command, result: Data) -> dict[str, Side]:
    """Each fighter's side of a round, by name. Any other entry has one side, with no name."""
    fighters = result.get("strikes")
    if not fighters:
        return {"": Side(type(command), {}, ACTIONS, settled=_settled(command))}
    meditating = result.get("meditations", ())
    return {
        name: Side(Meditate if name in meditating else Declare, {}, ACTIONS) for name in fighters
    }


def _settled(command: Command) -> tuple[str, ...]:
    """The options that an amendment's form leaves out, since a check's DC has only one source."""
    if not isinstance(command, Check) or command.task:
        return ()
    return ("task", "dc", "carrying", "lifting") if command.frees else ("task", "frees")
