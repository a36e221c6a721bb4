"""Strikes: what a margin earns either side."""

GRAY_AREA = 10
LAST_ROW = 25


def counter_bonus(margin: int) -> int:
    """What an attack that falls this short earns the defender."""
    return max(0, -margin - GRAY_AREA)


def damage_options(margin: int, *, armed: bool, capped: bool) -> dict[str, int]:
    """What a delivered attack may deal to a target; empty if it does not hit."""
    if capped:
        margin = min(margin, LAST_ROW)
    options = {}
    if margin > GRAY_AREA:
        options["stamina"] = (margin - 9) // 2
    if margin >= 13:
        options["health"] = (margin - 10) // 2
        options["attunement"] = margin - 12
    if margin >= 16 and armed:
        options["weapon"] = 1
    return options


def restraint(arms: str, techniques: list[int]) -> int | None:
    """How much less an attacker may deal; None for as little as they like."""
    return None if arms == "unarmed" else max([0, *techniques]) // 2


def attunement_for_giving_up(willpower: int, rolls: int) -> int:
    return max(0, willpower * rolls // 2)
