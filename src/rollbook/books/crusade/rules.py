"""Star Crusade's rules, as functions from numbers to outcomes."""

from msgspec import Struct

DIFFICULTIES = {"hard": 20, "moderate": 15, "easy": 10}
USUAL_DIFFICULTY = "hard"
CRITICAL = 20
MISHAP = 1
MISHAP_GIFT = 4
CLEAR_LINK = 5
DISTANT_LINK = 7


class Outcome(Struct, frozen=True):
    total: int
    success: bool
    margin: int
    vp: int  # before negative synergy
    critical: bool
    mishap: bool

    @property
    def score(self) -> tuple[bool, int]:
        """What a contest compares."""
        return self.success, self.vp


def judge(face: int, modifier: int, difficulty: int, doubled: bool, mishap_fails: bool) -> Outcome:
    total = face + modifier
    critical = face == CRITICAL
    mishap = face == MISHAP
    fails_outright = mishap and mishap_fails
    success = critical or (total >= difficulty and not fails_outright)
    margin = max(0, total - difficulty) if critical else total - difficulty
    vp = margin // 3 if success else 0
    if critical:
        vp *= 2
    if doubled:
        vp *= 2
    return Outcome(total, success, margin, vp, critical, mishap)


def synergy_bonus(net: int) -> int:
    return 2 * min(max(net, 0), 2)


def after_negative_synergy(vp: int, net: int) -> int:
    return max(0, vp + min(net, 0))


def synergy_threshold(main_skill: int | None, helper: str) -> int:
    """The lowest rating at which a skill could give synergy, were the link clear."""
    novice = main_skill is not None and main_skill <= 2
    speciality = any(mark in helper for mark in ":([")
    return CLEAR_LINK - 2 if novice or speciality else CLEAR_LINK


def link_needed(rating: int, helper: str) -> str | None:
    """How closely a skill must bear on a task to give synergy; None if it is too low."""
    allowance = CLEAR_LINK - synergy_threshold(None, helper)
    if rating + allowance >= DISTANT_LINK:
        return "distant"
    return "clear" if rating + allowance >= CLEAR_LINK else None


def contest_bonus(net: int, other_net: int, by_difference: bool) -> int:
    """What synergy adds in a contest. Only the side with more of it gets a bonus."""
    if net <= other_net:
        return 0
    return synergy_bonus(net - other_net if by_difference else net)


class Verdict(Struct, frozen=True):
    winners: tuple[int, ...]  # 0 is the active side, 1 the defender
    net_vp: int = 0
    lost_vp: int = 0  # to the winner's negative synergy
    tie: bool = False


TIES = {"active": (0,), "defender": (1,), "both": (0, 1), "neither": ()}


def decide(
    sides: tuple[Outcome, Outcome], nets: tuple[int, int], tie: str, by_difference: bool
) -> Verdict:
    active = sides[0].score
    defender = sides[1].score
    if active == defender:
        return Verdict(TIES[tie], tie=True) if sides[0].success else Verdict(())
    winner = 0 if active > defender else 1
    lead = sides[winner].vp - sides[1 - winner].vp
    net_vp = lead if by_difference else after_negative_synergy(lead, nets[winner])
    return Verdict((winner,), net_vp, lead - net_vp)
