"""Starting a campaign with its own rules, from the front page."""

from functools import cache

from rollbook.books.own.rules.file import RulesFile
from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.starting import PLAIN, starters
from rollbook.core.refusal import Refusal
from rollbook.features.starting.beginning import start_with
from rollbook.store.campaigns import Campaign
from rollbook.web.common.page_requests import PageRequest
from rollbook.web.own_rules.uploads import uploaded_rules

_PLAIN = RulesFile("Plain", "Sheets and free dice, with no moves yet.")


@cache
def starter_files() -> dict[str, RulesFile]:
    return {name: load_rules(text).file if text else _PLAIN for name, text in starters().items()}


def start_with_own_rules(visit: PageRequest, name: str, group: str) -> Campaign:
    """A file, if one was chosen, is taken in the place of a starter."""
    text = uploaded_rules(visit)
    if text is None:
        text = starters().get(visit.value("starter") or PLAIN)
    if text is None:
        raise Refusal("unknown", "There is no such starter.")
    return start_with(visit.lobby, name, text, group)
