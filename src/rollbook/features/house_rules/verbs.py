"""The verbs for house rules."""

from rollbook.core.command import Command, Menu
from rollbook.core.slots import pairs
from rollbook.core.value_kinds import VERBATIM
from rollbook.language.verbs import Query


class Rule(Command, frozen=True):
    """Set a house rule, from now on."""

    examples = ("rule RULE=VALUE",)
    menu = Menu("House rules", "Save the rules")
    sets_house_rules = True
    bookkeeping = True
    gm_only = True
    changes: tuple[tuple[str, str], ...] = pairs(VERBATIM, "a rule that `rules` lists", key="RULE")


class Rules(Query, frozen=True):
    """List the house rules."""

    examples = ("rules",)
