"""What a Star Crusade campaign keeps."""

from rollbook.books.crusade.commands import Contest
from rollbook.kit import Character, Die, Record

CHARACTERISTICS = (
    "Strength", "Dexterity", "Endurance", "Wits", "Perception", "Tech", "Presence", "Resolve",
    "Intuition", "Intelligence", "Introvert", "Extrovert", "Willpower", "Passion", "Faith",
)  # fmt: skip


class Sheet(Character):
    stats = CHARACTERISTICS
    own_words = (*Character.own_words, "blessings", "curses")

    blessings: tuple[str, ...] = ()
    curses: tuple[str, ...] = ()
    hampered: bool = False
    mishap: int | None = None  # the entry of a natural 1 that has had no consequence yet
    gift_bonus: bool = False
    gift_double: bool = False
    contests: tuple[int | str, ...] = ()  # the numbers of those that are open, on either side

    def vocabulary(self) -> list[str]:
        return [*self.traits, *self.blessings, *self.curses]


class OpenContest(Record):
    kind = "contest"

    opened: int
    challenge: Contest
    die: Die | None = None  # if it was entered by hand
    place: int = 0  # among those that one entry opened, each against one defender

    @property
    def number(self) -> int | str:
        return f"{self.opened}.{self.place}" if self.place else self.opened

    @property
    def id(self) -> str:
        return str(self.number)

    @property
    def defender(self) -> str:
        return self.challenge.against[0]
