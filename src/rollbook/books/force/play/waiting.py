"""What follows any command, and who is awaited afterwards."""

from msgspec.structs import replace

from rollbook.books.force.commands import Advance, Advise, Declare, Meditate, Waive
from rollbook.books.force.fight import Fight
from rollbook.books.force.house import House
from rollbook.books.force.open_questions import Hit, OwedCheck
from rollbook.books.force.play import guards
from rollbook.books.force.play.fight_progress import settle
from rollbook.books.force.play.offers import can_be_forecast
from rollbook.books.force.play.rounds import undeclared
from rollbook.books.force.play.stances import UNPAID, withheld_by_tactics
from rollbook.books.force.play.wording import tactics_in_words, unasked
from rollbook.books.force.sheet import Sheet
from rollbook.books.force.task import Task
from rollbook.kit import Blank, Button, CommandContext, Move, Refusal, called_rolls


def waive(ctx: CommandContext, command: Waive) -> None:
    sheet = ctx.character(Sheet, command.name)
    if not sheet.questions:
        raise Refusal("illegal", f"{sheet.name} has no open question.")
    ctx.title = f"The GM waives {sheet.name}'s open question"
    ctx.say(f"No longer awaited: {sheet.questions[0].move(sheet.name).what}.")
    guards.close(ctx, sheet, sheet.questions[0])


def follow_up(ctx: CommandContext) -> None:
    """After any command, move on the fights that it touched, and tell who has fallen."""
    changed = [sheet for sheet in ctx.in_hand(Sheet) if ctx.changed(sheet)]
    fights = {fight.id: fight for fight in ctx.in_hand(Fight)} | fights_of(ctx, changed)
    for fight in fights.values():
        settle(ctx, fight)
    for sheet in ctx.in_hand(Sheet):
        was = ctx.as_stored(sheet)
        if was and was.fight is None and sheet.state not in (was.state, "up"):
            ctx.say(f"{sheet.name} is {sheet.state}.", "bad", sheet.name)
        if sheet.state == "dead":
            sheet.questions = [asked for asked in sheet.questions if isinstance(asked, Hit)]


def awaited(ctx: CommandContext, cast: list[Sheet]) -> list[Move]:
    """Every move that these characters, and those in their fights, are waited on for."""
    calls = called_rolls(ctx, Task, cast)
    busy = {sheet.name for sheet in cast if guards.questions(ctx, sheet)}
    calls = [replace(call, held_up=call.who in busy) for call in calls]
    return _questions_and_declarations(ctx, cast) + calls


def _questions_and_declarations(ctx: CommandContext, cast: list[Sheet]) -> list[Move]:
    fights = fights_of(ctx, cast).values()
    fighters = [sheet for fight in fights for sheet in guards.fighters(ctx, fight)]
    sheets = {sheet.name: sheet for sheet in fighters + sorted(cast, key=_place)}
    moves = [question.move(name) for name, sheet in sheets.items() for question in sheet.questions]
    moves += [move for fight in fights if not fight.rolled for move in _moves(ctx, fight)]
    moves = [replace(move, encounter=sheets[move.who].fight) for move in moves]
    unforeseeable = {fight.started for fight in fights if not can_be_forecast(ctx, fight)}
    moves = [_unadvised(move) if move.encounter in unforeseeable else move for move in moves]
    places = {name: place for place, name in enumerate(sheets)}
    return sorted(moves, key=lambda move: places[move.who])


def _unadvised(move: Move) -> Move:
    """The move without any advice that rests on a forecast of its fight."""
    return replace(move, advice=None) if isinstance(move.advice, Advise) else move


def _place(sheet: Sheet) -> tuple[int, int]:
    """A sort key that keeps victors who owe a check in the order of their fight."""
    owed = sheet.question(OwedCheck)
    return (owed.entry, owed.place) if owed else (0, 0)


def fights_of(ctx: CommandContext, sheets: list[Sheet]) -> dict[str, Fight]:
    fights = (guards.fight_of(ctx, sheet) for sheet in sheets if sheet.fight is not None)
    return {fight.id: fight for fight in fights}


def _moves(ctx: CommandContext, fight: Fight) -> list[Move]:
    """The declarations that a round waits for, or else the GM's move to roll it."""
    if sheets := undeclared(ctx, fight):
        can_advance = all(_can_be_played_for(ctx, sheet) for sheet in sheets)
        return [_declaring(ctx, fight, sheet, can_advance) for sheet in sheets]
    advance = Advance(fight.fighters[0])
    return [
        Move(
            who=advance.fighter,
            what=f"The GM moves {fight} on to round {fight.round}",
            answer=advance,
            since=fight.since,
            optional=True,
            for_gm=True,
            routine=True,
            buttons=(
                Button(f"Roll round {fight.round}", advance),
                Button("Roll until a hit", replace(advance, until="hit")),
            ),
        )
    ]


def _can_be_played_for(ctx: CommandContext, sheet: Sheet) -> bool:
    return sheet.tactics.complete and not guards.questions(ctx, sheet)


def _declaring(ctx: CommandContext, fight: Fight, sheet: Sheet, can_advance: bool) -> Move:
    name = sheet.name
    tactics = sheet.tactics
    enemies = fight.enemies_of(sheet.name)
    line = Declare(
        name,
        attack=None if tactics.attack else Blank("SUM"),
        defense=None if tactics.defense else Blank("SUM"),
        target=Blank("NAME") if name not in fight.targets and len(enemies) > 1 else None,
    )
    house = ctx.rules(House)
    last_target = guards.known_target(ctx, fight, name)
    played = f"Plays the usual tactics for {name}, and for anyone else who has not declared."
    return Move(
        who=name,
        what=f"{name} declares round {fight.round}",
        answer=line,
        since=fight.since,
        held_up=bool(guards.questions(ctx, sheet)),
        buttons=_on_tactics(fight, sheet, house, last_target),
        shared=_as_one_of_a_squad(fight, sheet, house, last_target),
        other_ways="Change tactics",
        other_verbs=(Meditate,),
        advice=Advise(name),
        overdue=Button("Advance the round", Advance(name), played) if can_advance else None,
        routine=True,
    )


def _on_tactics(
    fight: Fight, sheet: Sheet, house: House, last_target: str | None
) -> tuple[Button, ...]:
    """Buttons that declare on the stored tactics. Tactics that would be refused get none."""
    name = sheet.name
    enemies = fight.enemies_of(sheet.name)
    withheld = withheld_by_tactics(sheet, house)
    if not sheet.tactics.complete or withheld == UNPAID:
        return ()
    act = "Only defend against" if withheld else "Attack"
    why = f": {withheld}" if withheld else ""
    detail = tactics_in_words(sheet.tactics, delivered=not withheld)
    usual = last_target or enemies[0]
    usual_first = sorted(enemies, key=lambda enemy: enemy != usual)
    first, *others = (
        Button(f"{act} {enemy}", Declare(name, target=enemy), detail) for enemy in usual_first
    )
    standing = Declare(name, target=usual, until="hit")
    repeating = [Button(f"{act} {usual} until a hit", standing, detail)]
    if _is_a_group_fight(fight):
        dealing = tactics_in_words(unasked(sheet.tactics), delivered=not withheld)
        target = last_target or _opposite(fight, name)
        lasting = Declare(name, target=target, until="hurt")
        repeating.append(Button(f"{act} {target} until hurt", lasting, dealing))
    return replace(first, label=first.label + why), *repeating, *others


def _opposite(fight: Fight, name: str) -> str:
    """The enemy across from a fighter, so that one fall does not end all of a side's orders."""
    enemies = fight.enemies_of(name)
    return enemies[fight.side_of(name).index(name) % len(enemies)]


def _is_a_group_fight(fight: Fight) -> bool:
    return len(fight.fighters) > 2


def _as_one_of_a_squad(
    fight: Fight, sheet: Sheet, house: House, last_target: str | None
) -> tuple[Button, ...]:
    """This fighter's part of the buttons that declare for several."""
    if not sheet.tactics.complete:
        return ()
    enemies = fight.enemies_of(sheet.name)
    if len(enemies) == 1:
        target = enemies[0]
    elif sheet.name in fight.targets:
        target = last_target or "their last target"
    else:
        target = "whoever is least attacked"
    delivered = not withheld_by_tactics(sheet, house)
    detail = f"against {target} · {tactics_in_words(sheet.tactics, delivered=delivered)}"
    dealing = f"against {target} · {tactics_in_words(unasked(sheet.tactics), delivered=delivered)}"
    return (
        Button("All attack", Declare(sheet.name), detail),
        Button("All attack until a hit", Declare(sheet.name, until="hit"), detail),
        Button("All attack until hurt", Declare(sheet.name, until="hurt"), dealing),
    )


def under_way(ctx: CommandContext) -> dict[int, str]:
    """A title for each fight, by the entry that started it."""
    titles = {}
    for fight in ctx.every(Fight):
        title = f"Round {fight.round}: {fight}"
        if guards.has_secret_hit(ctx, fight):
            title += ", held up by a secret roll"
        titles[fight.started] = title
    return titles
