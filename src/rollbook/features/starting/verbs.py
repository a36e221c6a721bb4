"""The verb that starts a campaign."""

from rollbook.core.command import Command
from rollbook.core.slots import required, word
from rollbook.language.verbs import BOOK, CAMPAIGN, OwnerCommand


class New(OwnerCommand, frozen=True):
    """Start a campaign, and use it."""

    examples = (
        'new "The Long Night" rules=BOOK',
        "new Marsh rules=plain",
        "new Marsh rules=ours.toml",
    )
    campaign: str = word(CAMPAIGN)
    rules: str = required(
        BOOK, "the rulebook; or, for rules of your own, plain, a starter's name or a .toml file"
    )


class FirstRules(Command, frozen=True, tag="load-rules"):
    """Give a new campaign a starter of an installed book, whose rules Rollbook cannot read."""

    typed = False
    gm_only = True
    judges_another = True  # No book's verb is judged.
    too_large_to_store = True
    text: str
