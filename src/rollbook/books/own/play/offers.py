"""Which verbs a character could use now, and how their forms start, so that none is refused."""

from rollbook.books.own.formulas.text import key_for
from rollbook.books.own.game import Game
from rollbook.books.own.play import guards
from rollbook.books.own.play.challenges import to_answer
from rollbook.books.own.play.fights import is_held
from rollbook.books.own.play.plays import fight_of, still_up
from rollbook.books.own.play.waiting import likely_targets
from rollbook.books.own.records import Fight, Sheet
from rollbook.books.own.verbs.fights import Join, Leave, Pass, StartFight, Stop
from rollbook.books.own.verbs.moves import MakeMove, Respond, may_be_own_target
from rollbook.kit import Command, CommandContext, Prefill, Refusal


def allows(ctx: CommandContext, sheet: Sheet, verb: type[Command]) -> bool:
    """Whether there is any way to fill in the verb's form that the rules would accept."""
    if issubclass(verb, MakeMove):
        return _has_the_turn(ctx, sheet) and guards.could_make(ctx, sheet, verb.verb())
    if issubclass(verb, Respond):
        return bool(to_answer(ctx, sheet))
    if verb is Pass:
        return guards.has_turns_to_pass(sheet) and _has_the_turn(ctx, sheet)
    if verb is StartFight:
        return _is_free(ctx, sheet)
    if verb is Join:
        return _is_free(ctx, sheet) and bool(_open_fights(ctx))
    if verb is Leave:
        return sheet.fight is not None and not is_held(ctx, sheet)
    if verb is Stop:
        return bool(sheet.fight or sheet.challenges)
    return True


def _has_the_turn(ctx: CommandContext, sheet: Sheet) -> bool:
    try:
        guards.require_ready(ctx, sheet)
        guards.require_turn(ctx, sheet)
    except Refusal:
        return False
    return True


def _is_free(ctx: CommandContext, sheet: Sheet) -> bool:
    return sheet.fight is None and sheet.is_up and not guards.own_challenge(ctx, sheet)


def _open_fights(ctx: CommandContext) -> list[Fight]:
    return [fight for fight in ctx.every(Fight) if not ctx.closed_scene(fight.began)]


def moving(game: Game, verb: str, ctx: CommandContext, sheet: Sheet) -> Prefill:
    """A move's form offers those in the same fight, or else those who are in none."""
    kind = game.moves[verb]
    if not kind.most_targets:
        return Prefill()
    fight = fight_of(ctx, sheet)
    if fight is None:
        fighting = [name for each in ctx.every(Fight) for name in each.bout.names]
        return Prefill(no_blank=["target"], barred={"target": fighting})
    likely = [name for name in likely_targets(game, ctx, fight, sheet, verb) if name]
    others = list(fight.bout.names)
    if not may_be_own_target(game.rules, verb):
        others = [name for name in still_up(ctx, others) if name != sheet.name]
    start = (likely[0],) if kind.most_targets > 1 else likely[0]
    return Prefill(
        starts={"target": start},
        only={"target": list(dict.fromkeys([*likely, *others]))},
        no_blank=["target"],
    )


def responding(game: Game, ctx: CommandContext, sheet: Sheet) -> Prefill:
    """The form has only the options of the moves that wait, and asks whose only if it must."""
    challenges = to_answer(ctx, sheet)
    names = [each.actor for each in challenges if ctx.by_gm or not each.secret]
    only: dict[str, list[str]] = {"to": names if len(challenges) > 1 else []}
    moves = [game.rules.file.moves[each.verb] for each in challenges]
    for key in map(key_for, game.respond.keys):
        if not any(key in map(key_for, move.target_options) for move in moves):
            only[key] = []
    counts = {game.rules.moves[each.verb].target_counts for each in challenges}
    if counts == {"nowhere"} and hasattr(game.respond(sheet.name), "roll_bonus"):
        only["bonus"] = []
    return Prefill(only=only)


def joining(ctx: CommandContext, sheet: Sheet) -> Prefill:
    return Prefill(only={"with": [name for each in _open_fights(ctx) for name in each.bout.names]})
