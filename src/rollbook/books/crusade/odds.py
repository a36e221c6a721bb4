"""The chances of Star Crusade's rolls: every face, put to the rules that judge a real one."""

from collections import Counter
from collections.abc import Mapping

from rollbook.books.crusade import rules
from rollbook.books.crusade.commands import Check, Contest, Resist
from rollbook.books.crusade.contests import bonus_against, contest_to_resist
from rollbook.books.crusade.efforts import Effort, effort_of
from rollbook.core.book import Handler
from rollbook.core.chances import D20, Chances, bar, exact, likelihood, percent
from rollbook.core.command import Command
from rollbook.core.table import Table
from rollbook.core.wording import counted


def victory_points(effort: Effort) -> Chances[int | None]:
    """None is a failure."""
    return Chances(
        rules.after_negative_synergy(outcome.vp, effort.net) if outcome.success else None
        for outcome in effort.judge(D20, rules.synergy_bonus(effort.net))
    )


def verdicts(active: Effort, defender: Effort, tie: str) -> Chances[rules.Verdict]:
    nets, by_difference = (active.net, defender.net), active.house.synergy_by_difference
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


def check(table: Table, command: Check | Contest) -> None:
    effort = effort_of(table, command)
    name, chances = effort.sheet.name, victory_points(effort)
    table.title = f"Odds: {name} rolls {effort.goal}"
    table.show_modifiers(name, effort.terms(rules.synergy_bonus(effort.net)), effort.difficulty)
    points = sorted(vp for vp in chances.ways if vp is not None)
    table.tell(bar("failure", chances[None]))
    table.tell(*(bar(f"success with {counted(vp, 'VP')}", chances[vp]) for vp in points))
    table.say(f"The chance that {name} succeeds: {likelihood(1 - chances[None])}.")
    for note in effort.advice():
        table.say(note, "aside")
    if isinstance(command, Contest):
        table.say(
            f"That is {name}'s roll alone. Once the contest is open, compare both sides with: "
            f"odds {Resist(command.against, 'SUM')}",
            "aside",
        )
    table.result = {
        "success": exact(1 - chances[None]),
        "vp": {str(vp): exact(chances[vp]) for vp in points},
        "advice": effort.advice(),
    }


def resist(table: Table, command: Resist) -> None:
    challenge = contest_to_resist(table, command.name).challenge
    table.in_confidence = challenge.secret
    active, defender = effort_of(table, challenge), effort_of(table, command)
    chances = verdicts(active, defender, challenge.tie)
    table.title = f"Odds: {challenge.name} vs {command.name}"
    for side, other in ((active, defender), (defender, active)):
        terms = side.terms(bonus_against(side, other))
        table.show_modifiers(side.sheet.name, terms, side.difficulty)
    wins = {
        challenge.name: chances.that(lambda verdict: 0 in verdict.winners),
        command.name: chances.that(lambda verdict: 1 in verdict.winners),
    }
    nobody, tie = chances.that(lambda v: not v.winners), chances.that(lambda v: v.tie)
    table.tell(*(bar(f"{name} wins", chance) for name, chance in wins.items()))
    table.tell(bar("nobody wins", nobody))
    table.say(f"The chance that {command.name} wins: {likelihood(wins[command.name])}.")
    table.say(f"That counts ties ({percent(tie)}) as going to {challenge.tie}.", "aside")
    table.result = {
        "wins": {name: exact(chance) for name, chance in wins.items()},
        "nobody": exact(nobody),
        "tie": exact(tie),
    }


ODDS: Mapping[type[Command], Handler] = {Check: check, Contest: check, Resist: resist}
