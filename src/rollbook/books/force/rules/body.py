"""Wounds, lost parts and recovery."""

from collections.abc import Collection

from msgspec import Struct

FALLEN = -5  # the health at which one dies, and the stamina at which one passes out
AMPUTATION_COST = 2
DROID_POSTS_A_POINT = 2
DROID_POINTS = 2

LIMBS = ("left-arm", "right-arm", "left-leg", "right-leg")
EXTREMITIES = ("left-hand", "right-hand", "left-foot", "right-foot")
VITALS = ("torso", "head")
PARTS = EXTREMITIES + LIMBS + VITALS
_LIMB_OF = dict(zip(EXTREMITIES, LIMBS, strict=True))


class Maiming(Struct, frozen=True):
    health: int  # the least that the hit must deal
    attunement: int  # lost for good


_ROWS = {  # by (hands and feet, limbs)
    (1, 0): Maiming(3, 1),
    (2, 0): Maiming(4, 2),
    (0, 1): Maiming(4, 2),
    (0, 2): Maiming(5, 4),
    (0, 3): Maiming(6, 6),
    (0, 4): Maiming(7, 8),
}
_FATAL = Maiming(8, 10)


def maiming(parts: Collection[str]) -> Maiming | None:
    """The row that destroys just these parts, if the table has one."""
    named = set(parts)
    if named & set(VITALS):
        is_fatal_row = named == {"torso"} or named - set(LIMBS) == {"head"}
        return _FATAL if is_fatal_row else None
    return _ROWS.get((len(named & set(EXTREMITIES)), len(named & set(LIMBS))))


def is_gone(part: str, lost: Collection[str]) -> bool:
    return part in lost or _LIMB_OF.get(part) in lost
