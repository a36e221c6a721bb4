"""Reading a group of dice with its modifiers: `4d6kh3`, `(Skill)d10>=7`, `d(Combat)!`."""

from collections.abc import Callable

from msgspec.structs import replace

from rollbook.books.own.formulas.dice import MOST_DICE, MOST_SIDES, Dice
from rollbook.books.own.formulas.numbers import Exact
from rollbook.books.own.formulas.text import END_OF_WORD, BadFormula, FormulaText, PastLimit
from rollbook.books.own.formulas.tree import Constant, Node

STARTS_DICE = r"d(?=[\d(%]|f(?:[kd][hl]|(?![^\W\d])))"
_FATE_SIDES = 3
_RULES = {"k": "kh", "d": "dl", "ph": "dh", "pl": "dl"}
_ONE = Constant(1)

Operand = Callable[[], Node]
"""Reads a number, a name or a formula in brackets."""


def read_dice(text: FormulaText, count: Node, operand: Operand, *, counts: bool) -> Dice:
    """Read the dice whose d has just been taken. `counts` says whether `>=` belongs to them."""
    if text.take("f"):
        dice = Dice(count, Constant(_FATE_SIDES), fate=True)
    elif text.take("%"):
        dice = Dice(count, Constant(100))
    else:
        dice = Dice(count, operand())
    if counts:
        dice = _counting(text, dice, operand)
    dice = _exploding(text, dice, operand, counts=counts)
    if not dice.compare:
        dice = _keeping(text, dice, operand)
    if counts and not dice.compare:
        dice = _counting(text, dice, operand)
    _require_sense(dice)
    if counts and not dice.compare and _is_several(dice) and text.sees(r" ?[<>=]"):
        raise BadFormula(
            "This could test each die or their total. To count dice, write 3d6>=5 or "
            "count(3d6 == 6). To test the total, put the dice in brackets."
        )
    return dice


def _is_several(dice: Dice) -> bool:
    return dice.count != _ONE and dice.some != _ONE


def _counting(text: FormulaText, dice: Dice, operand: Operand) -> Dice:
    # After a space, a test of a single die is an ordinary comparison, as in d20 >= 10 + Guard.
    space = " ?" if _is_several(dice) else ""
    match = text.take(rf"{space}([<>]=) ?|t(?=\d)")
    if not match:
        return dice
    return replace(dice, compare=match[1] or ">=", target=operand())


def _exploding(text: FormulaText, dice: Dice, operand: Operand, *, counts: bool) -> Dice:
    if dice.fate:
        return dice
    if text.take(r"x>=| ?ie(?=\d)"):
        return replace(dice, explodes=True, explodes_from=operand())
    if text.take(rf"!(?!=[^=])|x{END_OF_WORD}(?! ?[\w(])| ?ie{END_OF_WORD}"):
        if counts and not dice.compare and text.sees(r"[<>]"):
            raise BadFormula(
                "This could count dice or explode them. To count successes, write 3d6>=5!. "
                "To explode from a face up, write 3d6x>=5."
            )
        return replace(dice, explodes=True)
    return dice


def _keeping(text: FormulaText, dice: Dice, operand: Operand) -> Dice:
    if match := text.take(rf" (?:with )?(?:(adv)|dis(?:adv)?)(?:antage)?{END_OF_WORD}"):
        if dice.count != _ONE:
            raise BadFormula("adv or dis goes after a single die, as in d20 adv.")
        return replace(dice, count=Constant(2), rule="kh" if match[1] else "kl", some=_ONE)
    match = text.take(r" ?(?:kh|kl|dh|dl)|ph|pl|k|d(?=\d)")
    if not match:
        return dice
    rule = match[0].strip().lower()
    some = operand() if text.sees(r"[\d(]") else _ONE
    return replace(dice, rule=_RULES.get(rule, rule), some=some)


def _number(node: Node | None) -> Exact | None:
    return node.number if isinstance(node, Constant) else None


def _require_sense(dice: Dice) -> None:
    """Refuse what is wrong whatever the sheets say."""
    count = _number(dice.count)
    sides = _number(dice.sides)
    if count is not None and count > MOST_DICE:
        raise PastLimit(f"A group has at most {MOST_DICE} dice.")
    if sides is not None and sides > MOST_SIDES:
        raise PastLimit(f"A die has at most {MOST_SIDES:,} sides.")
    if any(number is not None and (number < 1 or number % 1) for number in (count, sides)):
        raise BadFormula("Dice need a whole count and a whole number of sides, of 1 or more.")
    if dice.compare and dice.rule:
        raise BadFormula(
            "Dice are either kept or counted. To test the kept dice's total, put them in brackets."
        )
    some = _number(dice.some)
    if count is not None and some is not None:
        kept = some if dice.rule.startswith("k") else count - some
        if not 1 <= kept <= count:
            raise BadFormula(f"Of {count} dice, from 1 to {count} can be kept.")
    if sides is not None:
        _require_faces(dice, sides)


def _require_faces(dice: Dice, sides: Exact) -> None:
    lowest = sides if dice.explodes_from is None else _number(dice.explodes_from)
    if dice.explodes and lowest is not None and not 1 < lowest <= sides:
        raise BadFormula("Dice must explode on some of their faces, but not on all.")
    target = _number(dice.target)
    if target is not None and target > sides:
        raise BadFormula(
            f"{dice.compare}{target} counts single dice, and none of these shows {target}. "
            "To test their total, put the dice in brackets."
        )
