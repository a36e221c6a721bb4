"""A declaration in a player's words, for a button or the board."""

from msgspec.structs import replace

from rollbook.books.force.commands import Declare, Meditate
from rollbook.books.force.fight import Declaration
from rollbook.books.force.play.stances import applied
from rollbook.books.force.sheet import Sheet, Tactics

GIVING_UP = {
    "attack": "the attack roll",
    "defense": "the defense roll",
    "both": "the attack and defense rolls",
}
_UNTIL = {"hit": "until a hit", "hurt": "until hurt or the target falls"}
_ARMS = {"lethal": "", "unarmed": ", unarmed", "force": ", with the Force"}


def tactics_in_words(tactics: Tactics, *, delivered: bool = True) -> str:
    """The traits and the cost of a round. An attack that is not delivered costs nothing."""
    defense = f"defend with {tactics.defense}"
    if not delivered:
        return f"{defense} · no cost"
    parts = [f"{tactics.attack}{_ARMS[tactics.arms]}", defense]
    parts.append(f"costs {tactics.cost} attunement" if tactics.cost else "no cost")
    if tactics.deal != "ask":
        parts.append(f"a hit takes {tactics.deal}")
    return " · ".join(parts)


def unasked(tactics: Tactics) -> Tactics:
    """The tactics as they are played for a fighter who is not asked about their hits."""
    return replace(tactics, deal="stamina") if tactics.deal == "ask" else tactics


def declaration_in_words(sheet: Sheet, declaration: Declaration) -> str:
    order = declaration.order
    if isinstance(order, Meditate):
        return f"Meditate, practising {order.practice}" if order.practice else "Meditate"
    tactics = applied(sheet, order, declaration.tactics)
    if not declaration.asks_about_hits:
        tactics = unasked(tactics)
    return f"{_action(order)}: {tactics_in_words(tactics)}"


def _action(order: Declare) -> str:
    action = f"Attack {order.target}" if order.target else "Attack"
    if order.until:
        action += f" {_UNTIL[order.until]}"
    if order.give_up:
        action += f", giving up {GIVING_UP[order.give_up]}"
    return action
