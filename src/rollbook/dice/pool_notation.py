"""Reading one group of dice with its modifiers: `4d6kh3`, `3d6!`, `6d10>=7`, `4dF`."""

import re

from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.dice.formulas import FATE_SIDES, Pool
from rollbook.dice.scanner import DiceText

MOST_SIDES = 1_000_000
DICE = r"(\d*)d(\d+|%|f(?![a-z]{3}))"

# After a space, only what could be neither a label nor more dice.
_KEEP = r"(kh|kl|dh|dl|ph|pl|k|d(?=\d))(\d*+)| (kh|kl|dh|dl|k(?=\d))(\d*)\b"
_RULES = {"k": "kh", "d": "dl", "ph": "dh", "pl": "dl"}
_DIFFERS = "Dice rollers disagree on what"


def read_pool(text: DiceText) -> Pool | None:
    """Read a group of dice, if one comes next."""
    match = text.take(DICE)
    if not match:
        return None
    kind = match[2].lower()
    sides = {"%": 100, "f": FATE_SIDES}.get(kind) or int(kind)
    pool = Pool(int(match[1] or 1), sides, fate=kind == "f")
    if sides > MOST_SIDES:
        raise Refusal("limit", f"A die has at most {MOST_SIDES:,} sides.")
    if not pool.count or not sides:
        raise Refusal("malformed", "A roll needs at least one die, with at least one side.")
    # Rollers disagree on any other order, as on whether dropped dice explode.
    pool = _counting(text, pool) or pool
    pool = _exploding(text, pool)
    if not pool.compare:
        pool = _counting(text, pool) or _keeping(text, pool)
    _refuse_doubtful(text, pool)
    return pool


def _counting(text: DiceText, pool: Pool) -> Pool | None:
    """Read the target for counting successes, as in `>=7`, if one comes next."""
    match = text.take(r" ?(?:([<>]=) ?|t)(\d+)")
    if not match:
        return None
    pool = replace(pool, compare=match[1] or ">=", target=int(match[2]))
    if pool.target not in pool.faces:
        cause = f"{match[0].strip()} counts single dice, and none of these shows {pool.target}."
        raise text.choices(match, cause, ("For the total", ""))
    return pool


def _exploding(text: DiceText, pool: Pool) -> Pool:
    """Read the faces on which the dice explode, as in `!` or `x>=5`, if that comes next."""
    match = text.sees(r"!!?(>=?) ?(\d+)")
    if match and not pool.compare:
        mends = ("To count successes", f">={match[2]}!"), ("To explode on those", f"x>={match[2]}")
        raise text.choices(match, f'"{match[0]}" could count dice or explode them.', *mends)
    if pool.fate:
        return pool
    # Compounding differs from exploding only where single dice are then kept or counted.
    compounding = "" if pool.compare else r"|!!(?! ?(?:[<>=!]|[kdtp][hl]?\d|[kd][hl]\b))"
    plain = rf"(?:!(?!!){compounding}|x(?! ?[\d(]))(?![\dpo=<>])|[!]{pool.sides}(?!\d)"
    match = text.take(rf"(?:x>=| ?ie)(\d+)| ?ie\b|{plain}")
    if not match:
        return pool
    lowest = int(match[1] or pool.sides)
    if not 1 < lowest <= pool.sides:
        raise Refusal("malformed", "Dice must explode on some of their faces, but not on all.")
    return replace(pool, explodes=lowest)


def _keeping(text: DiceText, pool: Pool) -> Pool:
    """Read which dice are kept or dropped, as in `kh3`, if that comes next."""
    match = text.take(rf"(?:{_KEEP})(?![<>=]\d)")
    if not match:
        return pool
    rule = (match[1] or match[3]).lower()
    pool = replace(pool, rule=_RULES.get(rule, rule), some=int(match[2] or match[4] or 1))
    if not 1 <= pool.keep(pool.count) <= pool.count:
        dice = f"{pool.count}d{pool.sides}"
        raise Refusal("malformed", f"{dice} can keep from 1 to {pool.count} of its dice.")
    return pool


def _refuse_doubtful(text: DiceText, pool: Pool) -> None:
    """Notations that mean different things elsewhere are never guessed."""

    def differs(match: re.Match[str], *mends: tuple[str, str]) -> Refusal:
        return text.choices(match, f'{_DIFFERS} "{match[0].strip()}" means.', *mends)

    if pool.rule or pool.compare:
        return
    if match := text.sees(r" ?(?:cs)?([<>]) ?(\d+)"):
        sign = match[1]
        number = int(match[2])
        way = "more" if sign == ">" else "less"
        past = number + 1 if sign == ">" else number - 1
        shown = [n for n in (number, past) if n in pool.faces]
        counts = [(f"To count dice of {n} or {way}", f"{sign}={n}") for n in shown]
        raise differs(match, *counts or [("For the total", "")])
    if match := text.sees(r" ?(?:cs([<>]=)|cs=?|= ?)(\d+)"):
        raise differs(match, ("To count successes", f"{match[1] or '>='}{match[2]}"))
    match = text.sees(r"-([lh])\b")
    if match and pool.count > 1:
        raise differs(match, ("To drop that die", f"d{match[1].lower()}1"))
    if pool.explodes or pool.fate:
        return
    if match := text.sees(r" ?x ?(\d+)"):
        mends = [("To multiply", f"*{match[1]}")]
        if 1 < int(match[1]) <= pool.sides:
            mends.append(("To explode", f"x>={match[1]}"))
        raise differs(match, *mends)
    if match := text.sees(r"(?: ?e|!)(\d+)| ?e\b|!!?p|!!|xo\d*| !(?!\S)"):
        exploding = f"x>={match[1]}" if match[1] and int(match[1]) != pool.sides else "!"
        raise differs(match, ("For extra dice that may explode again", exploding))
