"""What a Force d20 sheet takes into a scene apart, and what comes back."""

from copy import deepcopy

from rollbook.books.force.house import House
from rollbook.books.force.rules import meditation
from rollbook.books.force.rules.body import VITALS
from rollbook.books.force.sheet import Sheet
from rollbook.kit import CommandContext, Refusal, SheetCopies, exactly

_NEVER_NEGATIVE = (
    *("full_health", "full_stamina", "health_lost", "stamina_lost"),
    *("base_attunement", "attunement", "light", "dark", "taint"),
)


class ForceCopies(SheetCopies):
    wounds = (
        *("health_lost", "stamina_lost", "droid_posts"),
        *("lost", "permanent_loss", "peril", "disarmed"),
    )
    rested = ("attunement", "surplus_posts")
    passing = ("fight", "questions", "bonus", "offers", "offered")
    replaced = ("costs", "tactics", "droid_posts", "surplus_posts")
    together = (
        ("traits", "practice_halves"),
        ("trained", "training_halves"),
        ("health_lost", "droid_posts"),
        ("lost", "permanent_loss"),
        ("attunement", "surplus_posts"),
    )

    def make_fresh(self, sheet: Sheet) -> None:
        """No healing brings back a limb, so a copy lacks the same ones. The dead live there."""
        limbs = tuple(part for part in sheet.lost if part not in VITALS)
        permanent_loss = sheet.permanent_loss
        super().make_fresh(sheet)
        sheet.lost = limbs
        sheet.permanent_loss = permanent_loss

    def add(self, ctx: CommandContext, sheet: Sheet, origin: Sheet, copy: Sheet) -> None:
        before = deepcopy(sheet)
        super().add(ctx, sheet, origin, copy)
        for field in _NEVER_NEGATIVE:
            setattr(sheet, field, max(0, getattr(sheet, field)))
        if sheet.lost == before.lost:  # A limb that both lost costs its attunement once.
            sheet.permanent_loss = before.permanent_loss
        _add_training(sheet, before, origin, copy)
        _settle_practice(sheet, before, ctx.rules(House).posts_a_rank)
        _settle_attunement(sheet, before, origin, copy)
        _keep_traits_in_use(sheet, before)


def _add_training(sheet: Sheet, before: Sheet, origin: Sheet, copy: Sheet) -> None:
    """Later points cost more, so it is the posts that are added."""
    gained = _half_posts(copy) - _half_posts(origin)
    if gained:
        total = max(0, _half_posts(before) + gained)
        sheet.trained, sheet.training_halves = meditation.bought_with(total)


def _half_posts(sheet: Sheet) -> int:
    return meditation.half_posts_for(sheet.trained) + sheet.training_halves


def _settle_practice(sheet: Sheet, before: Sheet, price: int) -> None:
    """Two tallies may buy a rank between them, or may both have spent the same posts on one."""
    for technique, halves in sheet.practice_halves.items():
        if halves == before.practice_halves.get(technique):
            continue
        ranks = 0
        if price:
            ranks, halves = divmod(halves, 2 * price)
        sheet.practice_halves[technique] = max(0, halves)
        if ranks:
            trait = exactly(technique, sheet.traits) or technique
            sheet.traits[trait] = sheet.traits.get(trait, 0) + ranks


def _settle_attunement(sheet: Sheet, before: Sheet, origin: Sheet, copy: Sheet) -> None:
    """What was regained on both sheets makes no surplus that neither of them had."""
    is_carried = copy.attunement != origin.attunement
    if is_carried:
        surplus = max(each.attunement - each.attunement_max for each in (before, copy))
        sheet.attunement = min(sheet.attunement, sheet.attunement_max + max(0, surplus))
    else:
        sheet.change_attunement(max(0, sheet.base_attunement - before.base_attunement))
    if sheet.attunement_max < before.attunement_max:
        sheet.drop_surplus()


def _keep_traits_in_use(sheet: Sheet, before: Sheet) -> None:
    """As with `set`, no trait goes that a fight, a question, a tactic or a peril may need."""
    if not _can_read(sheet, sheet.tactics.attack, sheet.tactics.defense):
        sheet.tactics = before.tactics
    if sheet.peril and sheet.peril != before.peril and not _can_read(sheet, sheet.peril.using):
        cause = f"{sheet.name}'s peril needs {sheet.peril.using}, which the real sheet lacks."
        raise Refusal("illegal", cause)
    saves = sheet.peril.using if sheet.peril else None
    is_busy = sheet.fight is not None or sheet.questions
    if is_busy or not _can_read(sheet, sheet.tactics.attack, sheet.tactics.defense, saves):
        sheet.traits = before.traits | sheet.traits


def _can_read(sheet: Sheet, *sums: str | None) -> bool:
    try:
        for text in filter(None, sums):
            sheet.sum(text)
    except Refusal:
        return False
    return True
