"""Starting, entering, leaving and ending fights, and moving them on from turn to turn."""

from rollbook.books.own import turns
from rollbook.books.own.game import Game
from rollbook.books.own.play import guards
from rollbook.books.own.play.dice import entered_dice, referee_dice
from rollbook.books.own.play.plays import fight_of
from rollbook.books.own.play.telling import (
    announce,
    include,
    say,
    tell_order_roll,
    tell_out,
    tell_steps,
)
from rollbook.books.own.records import Challenge, Fight, Sheet
from rollbook.books.own.rules.results import Step
from rollbook.books.own.rules.standing import Standing
from rollbook.books.own.standings import sheet_of, store, store_all
from rollbook.books.own.turns import Ended, Fallen, LostTurn, NewRound, Progress
from rollbook.books.own.verbs.fights import Join, Leave, StartFight
from rollbook.kit import EVERYONE, CommandContext, Line, Refusal, listed

MOST_FIGHTERS = 50
_ROUNDS_KEPT = 12


def sides_of(ctx: CommandContext, command: StartFight) -> list[list[Sheet]]:
    """The sheets on each side of the fight that a command asks for."""
    names = [*command.side, *command.enemies]
    _require_room(len(names))
    for name in names:
        if names.count(name) > 1:
            raise Refusal("illegal", f"{name} is named twice.")
    return [[sheet_of(ctx, name) for name in side] for side in (command.side, command.enemies)]


def start(game: Game, ctx: CommandContext, command: StartFight) -> None:
    if command.moves or command.enemy_moves:
        cause = "Fighters choose their moves turn by turn. Moves are named here only for odds."
        raise Refusal("malformed", cause)
    sides = sides_of(ctx, command)
    for side in sides:
        for sheet in side:
            _enter(ctx, sheet, ctx.entry)
    standings = [[sheet.standing for sheet in side] for side in sides]
    progress = turns.begin(game.rules, standings, referee_dice(ctx), entered_dice(ctx))
    fight = Fight(ctx.entry, progress.bout, ctx.entry, [])
    ctx.put(fight)
    ctx.title = f"A fight begins: {fight}"
    _apply(ctx, fight, progress)


def _enter(ctx: CommandContext, sheet: Sheet, fight: int) -> None:
    if sheet.fight is not None:
        hint = Leave(sheet.name).hint("To quit it")
        raise Refusal("illegal", f"{sheet.name} is already in a fight.", hint)
    # Anyone could see that a hidden character is out.
    guards.require_ready(ctx, sheet)
    sheet.fight = fight


def _require_room(fighters: int) -> None:
    if fighters > MOST_FIGHTERS:
        raise Refusal("limit", f"A fight has at most {MOST_FIGHTERS} fighters, not {fighters}.")


def _fight_in(ctx: CommandContext, sheet: Sheet) -> Fight:
    fight = fight_of(ctx, sheet)
    if fight is None:
        raise Refusal("illegal", f"{sheet.name} is in no fight.")
    return fight


def _standings(ctx: CommandContext, fight: Fight) -> dict[str, Standing]:
    return {name: sheet_of(ctx, name).standing for name in fight.bout.names}


def join(game: Game, ctx: CommandContext, command: Join) -> None:
    fight = _fight_in(ctx, sheet_of(ctx, command.ally))
    ctx.require_open_scene(fight.began)
    _require_room(len(fight.bout.names) + 1)
    sheet = sheet_of(ctx, command.name)
    _enter(ctx, sheet, fight.began)
    standings = _standings(ctx, fight)
    dice = referee_dice(ctx)
    progress = turns.joined(game.rules, fight.bout, standings, sheet.standing, command.ally, dice)
    _apply(ctx, fight, progress)
    ctx.title = f"{sheet.name} joins the fight: {fight}"


def is_held(ctx: CommandContext, sheet: Sheet) -> bool:
    """Whether a roll by or at a fighter is unanswered. Leaving would be a way to drop it."""
    challenges = guards.challenges_of(ctx, sheet)
    return any(ctx.by_gm or not challenge.secret for challenge in challenges)


def leave(game: Game, ctx: CommandContext, command: Leave) -> None:
    sheet = sheet_of(ctx, command.name)
    fight = _fight_in(ctx, sheet)
    if is_held(ctx, sheet):
        raise Refusal("waiting", f"{sheet.name} can leave once the open move has been answered.")
    ctx.title = f"{sheet.name} leaves the fight"
    _close_challenges(ctx, sheet)
    standings = _standings(ctx, fight)
    _apply(ctx, fight, turns.left(game.rules, fight.bout, standings, sheet.name, referee_dice(ctx)))


def stop(ctx: CommandContext, sheet: Sheet) -> None:
    fight = _fight_in(ctx, sheet)
    ctx.title = f"The GM stops the fight: {fight}"
    standings = _standings(ctx, fight)
    _apply(ctx, fight, turns.stopped(sheet.rules, fight.bout, standings, referee_dice(ctx)))


def finish_turn(ctx: CommandContext, sheet: Sheet) -> None:
    """Go on from a character's move or pass. Outside a fight, it only counts things down."""
    fight = fight_of(ctx, sheet)
    if fight is None:
        if sheet.lasting or sheet.cooldowns:
            played = turns.count_down(sheet.rules, sheet.standing, referee_dice(ctx))
            store(sheet, played.standings[sheet.name])
            tell_steps(ctx, played.steps)
        return
    if fight.bout.acting not in ("", sheet.name):  # The turn went on while a target was awaited.
        return
    standings = _standings(ctx, fight)
    progress = turns.after_turn(sheet.rules, fight.bout, standings, sheet.name, referee_dice(ctx))
    if progress.bout.acting:
        fight.since = ctx.entry
    _apply(ctx, fight, progress)


def settle(game: Game, ctx: CommandContext, fight: Fight) -> None:
    """Move a fight on if what happened outside its turns has left it with nobody to await."""
    standings = _standings(ctx, fight)
    dice = referee_dice(ctx)
    if not game.moves:
        _apply(ctx, fight, turns.stopped(game.rules, fight.bout, standings, dice))
        return
    progress = turns.settled(game.rules, fight.bout, standings, dice)
    if progress.happenings or progress.bout != fight.bout:
        _apply(ctx, fight, progress)


def _apply(ctx: CommandContext, fight: Fight, progress: Progress) -> None:
    before = fight.bout
    fight.bout = progress.bout
    if (before.acting, before.round) != (fight.bout.acting, fight.bout.round):
        fight.since = ctx.entry
    if not fight.rounds or before.round != fight.bout.round:
        fight.rounds = [*fight.rounds[1 - _ROUNDS_KEPT :], (fight.bout.round, ctx.entry)]
    for name in progress.standings:
        if progress.is_over or name not in fight.bout.names:
            sheet = sheet_of(ctx, name)
            sheet.fight = None
            _close_challenges(ctx, sheet)
    store_all(ctx, progress.standings)
    _tell_all(ctx, fight, progress.happenings)
    ctx.result["round"] = fight.bout.round
    if progress.is_over:
        ctx.drop(fight)
    # Whoever is awaited next is among the cast, so that their page is told of it.
    include(ctx, [fight.bout.acting])


def _close_challenges(ctx: CommandContext, sheet: Sheet) -> None:
    for challenge in guards.challenges_of(ctx, sheet):
        close_challenge(ctx, challenge)


def close_challenge(ctx: CommandContext, challenge: Challenge) -> None:
    for name in (challenge.actor, *challenge.targets):
        sheet = sheet_of(ctx, name)
        sheet.challenges = tuple(each for each in sheet.challenges if each != challenge.opened)
    ctx.drop(challenge)


def _tell_all(ctx: CommandContext, fight: Fight, happenings: list[turns.Happening]) -> None:
    """Steps in a row are told together, since each telling looks over every sheet."""
    steps: list[Step] = []
    for happening in happenings:
        if isinstance(happening, Step):
            steps.append(happening)
            continue
        if steps:
            tell_steps(ctx, steps)
            steps = []
        _tell(ctx, fight, happening)
    if steps:
        tell_steps(ctx, steps)


def _tell(
    ctx: CommandContext, fight: Fight, happening: NewRound | LostTurn | Fallen | Ended
) -> None:
    match happening:
        case NewRound():
            for total in happening.totals:
                tell_order_roll(ctx, total)
            is_ordered = happening.number == 1 or bool(happening.totals)
            order = f": {', '.join(happening.order)}" if is_ordered and fight.bout.acting else ""
            announce(ctx, f"Round {happening.number}{order}.")
            include(ctx, (total.who for total in happening.totals))
        case LostTurn():
            announce(ctx, f"{happening.name} loses the turn.")
            ctx.say(f"{happening.name} is {happening.condition}.", "aside", happening.name)
            include(ctx, [happening.name])
        case Fallen():
            tell_out(ctx, happening.name)
        case Ended():
            _tell_ending(ctx, fight, happening)


def _tell_ending(ctx: CommandContext, fight: Fight, ending: Ended) -> None:
    winners = () if ending.winner is None else fight.bout.sides[ending.winner]
    opening = "The last round is over" if ending.on_points else "The fight is over"
    if winners:
        text = f"{opening}, and {listed(winners)} {'wins' if len(winners) == 1 else 'win'}."
    else:
        text = f"{opening}, with no winner."
    say(ctx, Line(text, "good" if winners else "plain", EVERYONE))
    ctx.result["winners"] = list(winners)


def opponents(ctx: CommandContext, sheet: Sheet) -> list[str]:
    fight = fight_of(ctx, sheet)
    return list(fight.bout.enemies_of(sheet.name)) if fight else []
