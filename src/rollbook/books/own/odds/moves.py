"""The chance of each of a move's outcomes."""

from fractions import Fraction

from rollbook.books.own.game import Game
from rollbook.books.own.play.declarations import tell_idle_modifiers
from rollbook.books.own.play.outcomes import title_of
from rollbook.books.own.play.plays import Attempt, attempt_of
from rollbook.books.own.rules.declaring import scopes_of
from rollbook.books.own.rules.odds import outcome_odds
from rollbook.books.own.rules.requirements import require_rollable
from rollbook.books.own.verbs.moves import MakeMove
from rollbook.kit import CommandContext, bar, exact, likelihood, listed, task_sum, tell_lacking

_LONGEST_FRACTION = 15  # characters that are still worth reading


def odds_of_move(game: Game, ctx: CommandContext, command: MakeMove) -> None:
    """They are given even for someone who may not make the move yet, so that they can plan."""
    attempt = attempt_of(game, ctx, command)
    if not any(ctx.hides(sheet.name) for sheet in (attempt.actor, *attempt.targets)):
        scope = scopes_of(attempt.rules, attempt.play)[0]
        require_rollable(attempt.rules, attempt.rules.moves[command.verb()], scope)
    chances = outcome_odds(attempt.rules, attempt.play)
    at = [attempt.task.title] if attempt.task else [each.name for each in attempt.targets[:1]]
    ctx.title = f"Odds of {title_of(command.name, command.verb(), at)}"
    ctx.tell(*(bar(outcome, chance) for outcome, chance in chances.items()))
    fractions = {outcome: exact(chance) for outcome, chance in chances.items()}
    ctx.result = {"outcomes": fractions}
    if all(len(text) <= _LONGEST_FRACTION for text in fractions.values()):
        ctx.say(f"Exactly: {', '.join(map(' '.join, fractions.items()))}.", "aside")
    if left_out := 1 - sum(chances.values(), Fraction()):
        ctx.say("The longest runs of explosions are too rare to count.", "aside")
        ctx.result["cut_off"] = exact(left_out)
    _tell_assumptions(ctx, command, attempt)
    tell_idle_modifiers(ctx, attempt.rules, attempt.play)
    if task := attempt.task:
        success = sum((chances[name] for name in chances if name in task.success), Fraction())
        tell_lacking(ctx, attempt.actor, task_sum(task, attempt.actor))
        ctx.say(f"The chance of getting it done is {likelihood(success)}.")
        ctx.result["success"] = exact(success)


def _tell_assumptions(ctx: CommandContext, command: MakeMove, attempt: Attempt) -> None:
    if len(attempt.targets) > 1 or len(command.actors) > 1:
        ctx.say("These are the odds for the first who is named.", "aside")
    options = attempt.rules.file.moves[command.verb()].target_options
    undeclared = [name for name in options if name not in command.declared_for_targets]
    if undeclared and attempt.targets:
        ctx.say(f"The target may yet declare {listed(undeclared)}.", "aside")
