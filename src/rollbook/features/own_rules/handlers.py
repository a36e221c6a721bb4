"""Giving a campaign its own rules."""

from rollbook.core.records import RulesText
from rollbook.features.own_rules.verbs import ChangeRules
from rollbook.referee.judging import JudgingContext, sum_up


def change(ctx: JudgingContext, command: ChangeRules) -> None:
    ctx.put(RulesText(command.text))
    ctx.play_under(command.text)
    ctx.title = f"New rules: {ctx.book.title}"
    ctx.rests_on = ctx.reads()
    sum_up(ctx, [])
