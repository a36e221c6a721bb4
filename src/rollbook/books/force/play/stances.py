"""A stance: what a declaration comes to, given the fighter's sheet and the house rules."""

from msgspec import Struct
from msgspec.structs import replace

from rollbook.books.force.commands import Declare, Meditate, Set
from rollbook.books.force.fight import Declaration, Fight
from rollbook.books.force.house import House
from rollbook.books.force.play.meditation import Trance, practice_cost, trance_of, with_full_name
from rollbook.books.force.play.targets import likely_target, own_target
from rollbook.books.force.rules import combat
from rollbook.books.force.sheet import Sheet, Tactics
from rollbook.kit import Blank, Refusal, Sum, Term, listed, modifier, require_whole_sum

ACTIONS = {"attack": "attacks", "defense": "defends"}  # how each roll is reported
ROLLS = tuple(ACTIONS)
UNPAID = "too little attunement"
GIVEN_UP: dict[str | None, tuple[str, ...]] = {
    None: (),
    "attack": ("attack",),
    "defense": ("defense",),
    "both": ROLLS,
}


class Stance(Struct, frozen=True, kw_only=True):
    sheet: Sheet
    target: str
    aimed: bool = True  # or else the target depends on whom the others attack
    tactics: Tactics
    next_tactics: Tactics  # differs only if the sheet was changed after declaring
    terms: dict[str, list[Term]]  # of each roll, but for its d20
    given_up: tuple[str, ...] = ()
    rolled: tuple[str, ...] = ()  # the rolls whose d20 is among the terms already
    withheld: str | None = None  # why the attack is not delivered
    restraint: int | None = 0
    less: int = 0
    trance: Trance | None = None

    @property
    def dice(self) -> list[str]:
        """The purposes of its d20s, in the order in which they are entered."""
        rolls = [roll for roll in ROLLS if roll not in self.given_up + self.rolled]
        return ["meditation"] if self.trance else rolls

    @property
    def armed(self) -> bool:
        return not self.sheet.disarmed and self.tactics.arms != "unarmed"

    @property
    def arms(self) -> str:
        return _arms(self.sheet, self.tactics)

    def options_against(self, target: "Stance", margin: int, house: House) -> dict[str, int]:
        """What a strike by this margin may deal; empty if it does not hit."""
        if self.withheld:
            return {}
        return combat.damage_options(margin, armed=target.armed, capped=house.past_25 == "cap")


def stance_of(sheet: Sheet, fight: Fight, declaration: Declaration, house: House) -> Stance:
    """The declaration's stance. An attack that cannot be paid for is given up, without asking."""
    order = declaration.order
    if isinstance(order, Meditate):
        if not sheet.can_pay(practice_cost(sheet, order)):
            order = replace(order, practice=None, cost=None)
        trance = trance_of(sheet, order, house)
        return Stance(
            sheet=sheet,
            target=likely_target(fight, order),
            tactics=sheet.tactics,
            next_tactics=sheet.tactics,
            terms={roll: trance.terms_as(roll) for roll in ROLLS},
            withheld="meditating",
            trance=trance,
        )
    tactics = _filled_in(sheet, order, declaration.tactics)
    attack, defense = map(sheet.sum, tactics.sums, ROLLS)
    given_up = GIVEN_UP[order.give_up]
    withheld = _withheld(attack, defense, given_up, house)
    if not withheld and not _affordable(sheet, tactics):
        given_up = tuple(roll for roll in ROLLS if roll == "attack" or roll in given_up)
        withheld = UNPAID
    terms = {"attack": attack.terms, "defense": defense.terms}
    usual_place = "defense" if withheld else "attack"
    terms[order.bonus or usual_place] += modifier("counter", sheet.bonus)
    techniques = [
        addend.size
        for addend in attack.addends
        if addend.trait and addend.sign > 0 and house.is_technique(addend.trait)
    ]
    return Stance(
        sheet=sheet,
        target=likely_target(fight, order),
        aimed=own_target(fight, order) is not None,
        tactics=tactics,
        next_tactics=applied(sheet, order, sheet.tactics),
        terms={roll: [*terms[roll], *sheet.wounds] for roll in ROLLS},
        given_up=given_up,
        withheld=withheld,
        restraint=combat.restraint(_arms(sheet, tactics), techniques),
        less=order.less,
    )


def require_whole_sums(command: Declare | Set, tactics: Tactics) -> None:
    require_whole_sum(
        command.attack, tactics.attack, lambda text, why: replace(command, attack=text).hint(why)
    )
    require_whole_sum(
        command.defense, tactics.defense, lambda text, why: replace(command, defense=text).hint(why)
    )


def well_formed(
    sheet: Sheet, fight: Fight, order: Declare | Meditate, tactics: Tactics, house: House
) -> Declaration:
    """Refuse what the rules forbid, and spell the sums out."""
    if isinstance(order, Meditate):
        order = with_full_name(sheet, order, house)
        trance_of(sheet, order, house)
        return Declaration(order, tactics)
    require_whole_sums(order, tactics)
    filled = _filled_in(sheet, order, tactics)
    attack = attack_sum(sheet, filled.sums[0], house)
    defense = sheet.sum(filled.sums[1])
    kept = tactics.defense if "defense" in GIVEN_UP[order.give_up] else None
    if kept and not defense.same_as(sheet.sum(kept)):
        raise Refusal("illegal", f"A defense that is given up stays as it was: {kept}.")
    enemies = fight.enemies_of(order.name)
    if order.target is not None and order.target not in enemies:
        raise Refusal(
            "illegal", f"{order.name} can attack {listed(enemies, 'or')}, not {order.target}."
        )
    spelt_out = replace(
        order, attack=order.attack and str(attack), defense=order.defense and str(defense)
    )
    return Declaration(spelt_out, tactics)


def vetted(
    sheet: Sheet, fight: Fight, order: Declare | Meditate, tactics: Tactics, house: House
) -> Declaration:
    """As `well_formed`, for a player who can be asked: nothing is left to be decided for them."""
    declaration = well_formed(sheet, fight, order, tactics, house)
    if isinstance(order, Meditate):
        return declaration
    stance = stance_of(sheet, fight, declaration, house)
    enemies = fight.enemies_of(order.name)
    if stance.withheld == UNPAID:
        or_else = ", or give it up" if house.given_up_attack == "harmless" else ""
        raise Refusal(
            "illegal",
            f"{sheet.name} has {sheet.attunement} attunement, and this attack needs "
            f"{max(1, stance.tactics.cost)}. Choose another attack{or_else}.",
        )
    if order.target is None and order.name not in fight.targets and len(enemies) > 1:
        raise Refusal(
            "ambiguous",
            f"{order.name} can attack {listed(enemies, 'or')}. Pick one as the target.",
            replace(order, target=enemies[0]).hint("To say which"),
        )
    return declaration


def attack_sum(sheet: Sheet, text: str, house: House) -> Sum:
    attack = sheet.sum(text)
    if technique := house.defensive(attack.traits):
        raise Refusal("illegal", f"{technique} is for defense only, and cannot be in an attack.")
    return attack


def _is_new_attack(sheet: Sheet, order: Declare, tactics: Tactics) -> bool:
    """Whether the order brings a new attack. An amendment that only adds to the tactic does not."""
    if order.attack and order.mends_tactic and tactics.attack:
        return not set(sheet.sum(tactics.attack).traits) <= set(sheet.sum(order.attack).traits)
    return order.attack is not None


def applied(sheet: Sheet, order: Declare, tactics: Tactics) -> Tactics:
    """The tactics with the order's choices in them. A new attack drops the old arms and cost."""
    if _is_new_attack(sheet, order, tactics):
        tactics = Tactics(defense=tactics.defense, deal=tactics.deal)
    return Tactics(
        order.attack or tactics.attack,
        order.defense or tactics.defense,
        order.arms or tactics.arms,
        tactics.cost if order.cost is None else order.cost,
        order.deal or tactics.deal,
    )


def _filled_in(sheet: Sheet, order: Declare, tactics: Tactics) -> Tactics:
    filled = applied(sheet, order, tactics)
    if not filled.complete:
        line = Declare(sheet.name, filled.attack or Blank("SUM"), filled.defense or Blank("SUM"))
        raise Refusal(
            "illegal", f"{sheet.name} has no tactics yet.", line.hint("To name both sums")
        )
    return filled


def withheld_by_tactics(sheet: Sheet, house: House) -> str | None:
    """Why a round on the stored tactics would deliver no attack."""
    if not sheet.tactics.complete:
        return None
    attack, defense = map(sheet.sum, sheet.tactics.sums)
    unpaid = None if _affordable(sheet, sheet.tactics) else UNPAID
    return _withheld(attack, defense, (), house) or unpaid


def _withheld(attack: Sum, defense: Sum, given_up: tuple[str, ...], house: House) -> str | None:
    """Why the attack is not delivered, if it is not."""
    # The attack can hold such a technique only if a house rule came after the tactic.
    if technique := house.defensive(defense.traits + attack.traits):
        return f"{technique} is for defense only"
    return "given up" if "attack" in given_up and house.given_up_attack == "harmless" else None


def _affordable(sheet: Sheet, tactics: Tactics) -> bool:
    needs_attunement = tactics.cost or tactics.arms == "force"
    return not needs_attunement or sheet.can_pay(tactics.cost)


def _arms(sheet: Sheet, tactics: Tactics) -> str:
    return "unarmed" if tactics.arms == "lethal" and sheet.disarmed else tactics.arms
