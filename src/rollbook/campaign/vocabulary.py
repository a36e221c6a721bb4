"""The names in a campaign, for completion."""

from msgspec import convert

from rollbook.campaign.desk import Rollbook
from rollbook.campaign.roster import Roster
from rollbook.core.names import fold
from rollbook.core.records import Character, key_of


class CampaignVocabulary:
    def __init__(self, rollbook: Rollbook) -> None:
        self._rollbook = rollbook

    def campaigns(self) -> list[str]:
        return [campaign.name for campaign in self._rollbook.campaigns()]

    def characters(self) -> list[str]:
        referee = self._rollbook.referee
        return Roster(referee.store).names() if referee else []

    def words_of(self, character: str) -> list[str]:
        referee = self._rollbook.referee
        if referee is None:
            return []
        name = Roster(referee.store).full_name(character)
        sheet = referee.store.get(key_of(Character, fold(name)))
        return convert(sheet, referee.book.sheet).vocabulary()
