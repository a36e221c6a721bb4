"""The readings of Force d20 that tables differ on."""

from collections.abc import Callable

from rollbook.kit import AMOUNT, LABELS, Choice, HouseRules, exactly, fitting, option

WILLPOWER = "Willpower"
STATS = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma", WILLPOWER)


class House(HouseRules):
    past_25: str = option(
        Choice("extend", "cap"),
        "extend: damage goes on growing past 25; cap: it stops at that row",
        default="extend",
        label="Hits by more than 25",
    )
    attunement_hit: str = option(
        Choice("drain", "gain"),
        "drain: an attunement hit takes from the victim; "
        "gain: the attacker gains it, up to their maximum, "
        "and the victim loses none",
        default="drain",
        label="A hit for attunement",
    )
    dire_stamina: int = option(
        AMOUNT,
        "the stamina that a dire result costs",
        default=0,
        label="Stamina lost to a dire failure",
    )
    given_up_attack: str = option(
        Choice("harmless", "hurts"),
        "harmless: a given-up attack cannot hit; hurts: it can, with no d20",
        default="harmless",
        label="A given-up attack",
    )
    meditation_over: str = option(
        Choice("ten", "dc"),
        "ten: extra recovery counts from 10; dc: it counts from the DC",
        default="ten",
        label="What meditation recovers",
    )
    taint: str = option(
        Choice("temporary", "permanent"),
        "temporary: the d100s count for one check; permanent: they stay as dark points",
        default="temporary",
    )
    declarations: str = option(
        Choice("sealed", "open"),
        "sealed: nothing is shown until all have declared; "
        "open: each is rolled and shown as it is posted",
        default="sealed",
    )
    posts_a_rank: int = option(
        AMOUNT,
        "the posts of practice that raise a technique by 1; 0 leaves that to the GM",
        default=0,
        label="Posts of practice for a rank",
    )
    start_health: int = option(
        AMOUNT, "the full health of a new sheet that gives none", default=0, label="Starting health"
    )
    start_stamina: int = option(
        AMOUNT,
        "the full stamina of a new sheet that gives none",
        default=0,
        label="Starting stamina",
    )
    defense_only: tuple[str, ...] = option(
        LABELS,
        "the techniques that forbid delivering an attack",
        default=("Soresu",),
        label="Defense-only techniques",
    )
    stats: tuple[str, ...] = option(LABELS, "the traits that are not techniques", default=STATS)

    def spell_out(self, rules: set[str], spelt: Callable[[str], str]) -> None:
        if "defense-only" in rules:
            self.defense_only = tuple(map(spelt, self.defense_only))
        if "stats" in rules:
            self.stats = tuple(spelt(self.full_name(name)) for name in self.stats)

    def full_name(self, trait: str) -> str:
        """A stat's name for three or more of its first letters; any other trait as it is."""
        if len(trait) < 3:
            return trait
        for stats in (STATS, self.stats):
            found = fitting(trait, stats)
            if len(found) == 1:
                return found[0]
        return trait

    def is_technique(self, trait: str) -> bool:
        return exactly(trait, map(self.full_name, self.stats)) is None

    def defensive(self, traits: list[str]) -> str | None:
        """The first of these traits that is for defense only."""
        for trait in traits:
            if exactly(trait, self.defense_only):
                return trait
        return None
