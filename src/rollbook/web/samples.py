"""Sample campaigns, which stop where someone has a move to make."""

from msgspec import Struct

from rollbook.campaign.play.submissions import Submission
from rollbook.campaign.storage import campaigns
from rollbook.campaign.storage.campaigns import Campaign
from rollbook.campaign.storage.database import Database
from rollbook.campaign.storage.seats import OWNER
from rollbook.web.site import Site


class Sample(Struct, frozen=True):
    name: str
    pitch: str
    posts: list[tuple[str, str, list[str]]]  # speaker, prose, lines


SAMPLES = {
    "force": Sample(
        "The Ruins of Ossus (sample)",
        "A duel in a ruined library.",
        [
            (
                "",
                "",
                [
                    "add Kira str=3 dex=2 will=4 Ataru=5 Soresu=4 attunement=10 light=60 dark=20"
                    " attack=str+ataru defense=str",
                    "add Vorn str=4 dex=1 will=2 Juyo=3 attunement=8 light=5 dark=150"
                    " attack=str+juyo defense=str auto=yes",
                ],
            ),
            (
                "Kira",
                "The library door has lain across the stair for a thousand years. Kira sets her "
                "shoulder under it and *pushes*.",
                ['check Kira str dc=8 for="heave the door aside"'],
            ),
            (
                "",
                "Dust sifts down through the dark. Somewhere among the shelves, a red blade "
                "wakes.\n\n“You came alone,” says Vorn. “**Good.**”",
                ["fight Kira vs Vorn"],
            ),
        ],
    ),
    "crusade": Sample(
        "The Stolen Letter (sample)",
        "A theft from a Hawkwood manor.",
        [
            (
                "",
                "",
                [
                    'add Sofia Dexterity=6 Presence=5 Charm=6 Sneak=5 "Cultures (Hawkwood)"=5'
                    " blessings=Seductive curses=Short",
                    "add Steward Wits=5 Observe=5 Etiquette=7 blessings=Keen-eared",
                ],
            ),
            (
                "Sofia",
                "Sofia praises the doorman's livery in the *old* Delphian manner, and waits.",
                ['check Sofia presence+charm vs=moderate plus=Cultures for="get inside"'],
            ),
            (
                "Sofia",
                "Midnight. The study is twelve steps down the hall, and one of the boards creaks.",
                ["contest Sofia dex+sneak against=Steward plus=Darkness tie=defender"],
            ),
        ],
    ),
}


def open_sample(site: Site, database: Database, book: str) -> Campaign:
    """The sample for a book, which is made the first time."""
    sample = SAMPLES[book]
    with database.transaction(write=True):
        if made := next((c for c in campaigns.every(database) if c.name == sample.name), None):
            return made
        referee = site.referee(database, campaigns.create(database, sample.name, book))
    for speaker, prose, lines in sample.posts:
        referee.post(Submission([*map(referee.read, lines)], prose, speaker), OWNER)
    return referee.campaign
