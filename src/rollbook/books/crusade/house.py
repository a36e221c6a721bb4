"""The readings of Star Crusade that tables differ on."""

from rollbook.kit import Choice, HouseRules, option, switch


class House(HouseRules):
    mishap_fails: bool = switch(
        "no: the total decides even a Mishap; yes: a natural 1 always fails",
        label="A Mishap always fails",
    )
    contest_synergy: str = option(
        Choice("own", "difference"),
        "own: the side with more synergy gets the bonus of its own; "
        "difference: it gets +2 for each point of its lead, "
        "at most +4, and no VPs are taken off",
        default="own",
    )

    @property
    def synergy_by_difference(self) -> bool:
        return self.contest_synergy == "difference"
