"""Light against dark."""

from msgspec import Struct

TAINT_DIE = 100


class Points(Struct, frozen=True):
    light: int = 0
    dark: int = 0

    def __add__(self, other: "Points") -> "Points":
        return Points(self.light + other.light, self.dark + other.dark)

    @property
    def total(self) -> int:
        return self.light + self.dark

    @property
    def sides(self) -> set[str]:
        """The side that one is on; with a tie, either."""
        if self.light == self.dark:
            return {"light", "dark"}
        return {"light" if self.light > self.dark else "dark"}

    def only(self, side: str, share: int = 1) -> "Points":
        return Points(self.light // share) if side == "light" else Points(0, self.dark // share)


def bonded_help(tempted: Points, helper: Points) -> Points | None:
    """All the helper's points on the side that the two share; None if they share none."""
    shared = tempted.sides & helper.sides
    if not shared:
        return None
    return helper.only("light" if "light" in shared else "dark")


def influence(helper: Points, side: str) -> Points:
    return helper.only(side, share=2)


def lowest_pass(points: Points) -> int:
    """A roll of 1 to the total passes from here up, and its margin is measured from here."""
    return points.dark
