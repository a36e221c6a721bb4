"""Starting a campaign, for whoever holds the file."""

from rollbook.books import beginning, book_made_from
from rollbook.core.names import fold
from rollbook.core.records import RulesText
from rollbook.core.report import Answer
from rollbook.features.campaigns.handlers import start_using
from rollbook.features.campaigns.owner import FileOwner
from rollbook.features.own_rules.model import BOOK_ID
from rollbook.features.starting.beginning import start_with
from rollbook.features.starting.verbs import FirstRules, New
from rollbook.referee.judging import JudgingContext, sum_up
from rollbook.referee.lobby import Lobby


def new(owner: FileOwner, command: New, public: bool) -> Answer:
    id, text = _rules_meant(command.rules)
    book = book_made_from(id, text)  # Bad rules are refused before any file is made.
    example = owner.runtime.features.catalogue_of(book).verbs["add"].examples[0]
    campaign = start_with(Lobby(owner.database, owner.runtime), command.campaign, text, book=id)
    return start_using(owner, campaign, "A new campaign", f"Add someone: {example}")


def _rules_meant(typed: str) -> tuple[str, str]:
    if not typed.casefold().endswith(".toml"):
        return beginning(fold(typed))
    from rollbook.features.own_rules.reading import read_rules_file  # the loader is slow to import

    return BOOK_ID, read_rules_file(typed)


def first_rules(ctx: JudgingContext, command: FirstRules) -> None:
    ctx.put(RulesText(command.text))
    ctx.play_under(command.text)
    ctx.title = f"New rules: {ctx.book.title}"
    ctx.rests_on = ctx.reads()
    sum_up(ctx, [])
