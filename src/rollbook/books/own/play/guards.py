"""Whether a character may act now. Playing refuses by these, and the table offers by them."""

from collections.abc import Sequence

from msgspec.structs import replace

from rollbook.books.own.play.crossings import crosses
from rollbook.books.own.play.days import has_a_move_today
from rollbook.books.own.play.plays import Attempt, fight_of
from rollbook.books.own.records import Challenge, Sheet
from rollbook.books.own.rules.requirements import require_playable, why_not
from rollbook.books.own.rules.standing import Party, Standing
from rollbook.books.own.verbs.fights import Join
from rollbook.kit import CommandContext, Move, Refusal, listed


def challenges_of(ctx: CommandContext, sheet: Sheet) -> list[Challenge]:
    """The open challenges that a character made or faces, the oldest first."""
    return [ctx.get(Challenge, str(number)) for number in sheet.challenges]


def known_challenges(ctx: CommandContext, sheet: Sheet) -> list[Challenge]:
    """Those of `challenges_of` that no private scene keeps from the sender."""

    def is_known(number: int) -> bool:
        move = Move(who=sheet.name, what="", answer=None, since=number)
        return ctx.reads_scene_of(number) or not ctx.keeps_secret(move)

    return [ctx.get(Challenge, str(number)) for number in sheet.challenges if is_known(number)]


def own_challenge(ctx: CommandContext, sheet: Sheet) -> Challenge | None:
    """The move of theirs that awaits an answer, unless it is a secret from the sender."""
    for challenge in known_challenges(ctx, sheet):
        if challenge.actor == sheet.name and (ctx.by_gm or not challenge.secret):
            return challenge
    return None


def require_ready(ctx: CommandContext, sheet: Sheet) -> None:
    if not sheet.is_up:
        raise Refusal("illegal", f"{sheet.name} is out, and so cannot act.")
    if challenge := own_challenge(ctx, sheet):
        others = listed(challenge.unanswered)
        cause = f"{sheet.name}'s last move still waits for {others}."
        raise Refusal("waiting", cause, held_by=challenge.opened)


def require_turn(ctx: CommandContext, sheet: Sheet) -> None:
    """Refuse a fighter whose turn it is not. Outside a fight, it is always one's turn."""
    fight = fight_of(ctx, sheet)
    if fight is None:
        return
    ctx.require_open_scene(fight.began)
    if fight.bout.acting not in ("", sheet.name):
        cause = f"It is {fight.bout.acting}'s turn, and not {sheet.name}'s."
        raise Refusal("waiting", cause, held_by=fight.began)
    if any(each.actor == sheet.name and each.takes_turn for each in challenges_of(ctx, sheet)):
        cause = f"{sheet.name} has already moved in this turn."
        raise Refusal("waiting", cause, held_by=fight.began)


def could_make(ctx: CommandContext, sheet: Sheet, verb: str) -> bool:
    """Whether the rules allow a move, as far as is known without its target and options."""
    return has_a_move_today(ctx, sheet) and why_not(sheet.rules, sheet.standing, verb) is None


def has_turns_to_pass(sheet: Sheet) -> bool:
    return bool(sheet.fight or sheet.lasting or sheet.cooldowns)


def require_same_fight(actor: Sheet, targets: Sequence[Sheet]) -> None:
    for target in targets:
        if target.fight == actor.fight:
            continue
        if actor.fight:
            raise Refusal("illegal", f"{target.name} is not in {actor.name}'s fight.")
        hint = Join(actor.name, ally=target.name).hint("To join on their side")
        raise Refusal("illegal", f"{target.name} is in a fight, and {actor.name} is not.", hint)


def is_possible(ctx: CommandContext, attempt: Attempt) -> bool:
    """Refuse what the rules forbid. If a hidden sheet may be the cause, return False instead.

    A refusal costs nothing, so it would be a free look at that sheet.
    """
    rules = attempt.rules
    play = attempt.play
    if not any(target.hidden and ctx.hides(target.name) for target in attempt.targets):
        require_playable(rules, play)
        return True
    if cause := why_not(rules, play.actor.standing, play.verb):
        raise Refusal("illegal", cause)
    if not crosses(rules, "move", play.verb, "requires"):
        strangers = tuple(Party(Standing(each.name)) for each in attempt.targets)
        require_playable(rules, replace(play, targets=strangers))
    try:
        require_playable(rules, play)
    except Refusal:
        return False
    return True
