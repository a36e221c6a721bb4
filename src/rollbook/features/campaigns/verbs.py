"""The verbs that choose and list campaigns."""

from rollbook.core.slots import word
from rollbook.language.verbs import CAMPAIGN, OwnerCommand


class Use(OwnerCommand, frozen=True):
    """Go on with another campaign."""

    examples = ('use "The Long Night"',)
    campaign: str = word(CAMPAIGN)


class Campaigns(OwnerCommand, frozen=True):
    """List the campaigns."""

    examples = ("campaigns",)
