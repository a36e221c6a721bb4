"""The verbs that start and choose campaigns."""

from rollbook.core.slots import required, word
from rollbook.language.verbs import BOOK, CAMPAIGN, OwnerCommand


class New(OwnerCommand, frozen=True):
    """Start a campaign, and use it."""

    examples = ('new "The Long Night" rules=BOOK',)
    campaign: str = word(CAMPAIGN)
    rules: str = required(BOOK, "the rulebook")


class Use(OwnerCommand, frozen=True):
    """Go on with another campaign."""

    examples = ('use "The Long Night"',)
    campaign: str = word(CAMPAIGN)


class Campaigns(OwnerCommand, frozen=True):
    """List the campaigns."""

    examples = ("campaigns",)
