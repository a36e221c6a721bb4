"""The chances of Star Crusade's rolls: every face, put to the rules that judge a real one."""

from collections import Counter
from collections.abc import Mapping

from rollbook.books.crusade import rules
from rollbook.books.crusade.commands import Check, Contest, Resist
from rollbook.books.crusade.contests import bonus_against, contest_to_resist
from rollbook.books.crusade.efforts import Effort, effort_of, tell_synergy
from rollbook.kit import (
    D20,
    Chances,
    Command,
    CommandContext,
    Handler,
    Hint,
    bar,
    counted,
    exact,
    likelihood,
    percent,
    tell_lacking,
)


def victory_points(effort: Effort) -> Chances[int | None]:
    """The chance of each number of Victory Points. None stands for a failure."""
    return Chances(
        rules.after_negative_synergy(outcome.vp, effort.net) if outcome.success else None
        for outcome in effort.judge(D20, rules.synergy_bonus(effort.net))
    )


def verdicts(active: Effort, defender: Effort, tie: str) -> Chances[rules.Verdict]:
    """The chance of each way in which a contest can end."""
    nets = (active.net, defender.net)
    by_difference = active.house.synergy_by_difference
    ways = Counter[rules.Verdict]()
    answers = _distinct(defender, active)
    for first, first_ways in _distinct(active, defender):
        for second, second_ways in answers:
            verdict = rules.decide((first, second), nets, tie, by_difference)
            ways[verdict] += first_ways * second_ways
    return Chances(ways)


def _distinct(side: Effort, other: Effort) -> list[tuple[rules.Outcome, int]]:
    """One outcome for each score, with the number of faces that give it."""
    by_score: dict[tuple[bool, int], list[rules.Outcome]] = {}
    for outcome in side.judge(D20, bonus_against(side, other)):
        by_score.setdefault(outcome.score, []).append(outcome)
    return [(alike[0], len(alike)) for alike in by_score.values()]


def check(ctx: CommandContext, command: Check | Contest) -> None:
    effort = effort_of(ctx, command)
    name = effort.sheet.name
    chances = victory_points(effort)
    ctx.title = f"Odds: {name} rolls {effort.goal}"
    ctx.show_modifiers(name, effort.terms(rules.synergy_bonus(effort.net)), effort.difficulty)
    tell_lacking(ctx, effort.sheet, effort.goal)
    points = sorted(vp for vp in chances.ways if vp is not None)
    ctx.tell(bar("failure", chances[None]))
    ctx.tell(*(bar(f"success with {counted(vp, 'VP')}", chances[vp]) for vp in points))
    ctx.say(f"The chance that {name} succeeds: {likelihood(1 - chances[None])}.")
    tell_synergy(ctx, effort)
    if isinstance(command, Contest):
        ctx.say(
            f"That is {name}'s roll alone.",
            "aside",
            hint=Hint("odds", str(Resist(command.against[0], "SUM")), "Once the contest is open"),
        )
    ctx.result = {
        "success": exact(1 - chances[None]),
        "vp": {str(vp): exact(chances[vp]) for vp in points},
        "claimed": effort.synergy.claimed,
        "advice": effort.synergy.advice,
    }


def resist(ctx: CommandContext, command: Resist) -> None:
    challenge = contest_to_resist(ctx, command).challenge
    ctx.secret_from_sender = challenge.secret
    active = effort_of(ctx, challenge)
    defender = effort_of(ctx, command)
    chances = verdicts(active, defender, challenge.tie)
    ctx.title = f"Odds: {challenge.name} vs {command.name}"
    for side, other in ((active, defender), (defender, active)):
        terms = side.terms(bonus_against(side, other))
        ctx.show_modifiers(side.sheet.name, terms, side.difficulty)
        tell_synergy(ctx, side)
    wins = {
        challenge.name: chances.that(lambda verdict: 0 in verdict.winners),
        command.name: chances.that(lambda verdict: 1 in verdict.winners),
    }
    nobody = chances.that(lambda v: not v.winners)
    tie = chances.that(lambda v: v.tie)
    ctx.tell(*(bar(f"{name} wins", chance) for name, chance in wins.items()))
    ctx.tell(bar("nobody wins", nobody))
    ctx.say(f"The chance that {command.name} wins: {likelihood(wins[command.name])}.")
    ctx.say(f"That counts ties ({percent(tie)}) as going to {challenge.tie}.", "aside")
    ctx.result = {
        "wins": {name: exact(chance) for name, chance in wins.items()},
        "nobody": exact(nobody),
        "tie": exact(tie),
    }


ODDS: Mapping[type[Command], Handler] = {Check: check, Contest: check, Resist: resist}
