"""The plain forms in which players state their techniques in a post."""

import re
from collections.abc import Collection

from rollbook.books.force.commands import Check, Deal, Declare, Meditate, Tempt
from rollbook.books.force.house import House
from rollbook.books.force.play.stances import GIVEN_UP, ROLLS
from rollbook.books.force.rules.alignment import TAINT_DIE
from rollbook.books.force.sheet import Sheet
from rollbook.kit import (
    ActionLines,
    Command,
    CommandContext,
    Data,
    Move,
    Refusal,
    Rolling,
    by_whole_words,
    clauses,
    exactly,
    fold,
    quote,
)

_ATTACKING = ("attack", "attacks")
_DEFENDING = ("defense", "defence", "defend", "defends")
_RESTING = ("rest", "rests")

_FIRST_WORD = re.compile(r"(\w*):? ?(.*)")
_BEFORE_DEFENSE = re.compile(r"(?<!\bup)(?<!\bbonus) (?:and |[/|] )?(?=defen(?:se|ce|ds?)\b)", re.I)
_OPTION = re.compile(r"(target|arms|cost|deal|give[ -]up|bonus|until|less|maim):? (.+)", re.I)
_UNTIL = re.compile(r"(?:^| )until:? (?:(?:a )?(hit)|(?:I am |I['’]m )?(hurt))$", re.I)
_AGAINST = re.compile(r"(?:^| )(?:vs\.?|against|at|on) ", re.I)
_WITH = re.compile(r"(?:^| )with ", re.I)


class Lines(ActionLines):
    openers = (*_ATTACKING, *_DEFENDING, *_RESTING)
    die = "d20"
    other_dice = (
        "Temptation is the exception: its die has as many sides as your light and dark points "
        "together, and the GM's reply names it."
    )
    examples = (
        ("A round of a fight", "attack Strength + Ataru, defense Strength, rolled 17, 9"),
        (
            "With a target",
            "attack NAME with Strength + Ataru, defense Strength, rolled 4, 12",
        ),
        ("A standing order", "attack NAME with Strength + Ataru until hurt, deal stamina"),
        ("After a hit", "deal stamina"),
        ("A check", "check Intelligence + Slicing vs 15, rolled 8"),
        ("Meditation", "meditate, rolled 14"),
        ("A post of rest", "rest"),
    )

    def read(self, words: str, sheet: Sheet, names: Collection[str]) -> str | None:
        first, rest = _opening(words.removesuffix("."))
        if first in _RESTING:
            if rest:
                raise Refusal("malformed", "A line that rests says nothing more.")
            return "post"
        if first in _ATTACKING + _DEFENDING:
            return _declaration(words, names)
        if first in ("check", "deal", "choose", "meditate", "tempt", "heal") and "=" not in words:
            return " ".join([first, *map(_as_option, clauses(rest))])
        if first == "train":
            _require_known_technique(rest, sheet)
        return None

    def write(self, move: Move, sheet: Sheet | None) -> str:
        if isinstance(move.answer, Declare):
            return _next_round(move.answer, sheet)
        if isinstance(move.answer, Deal):
            return f"deal {move.answer.damage.replace('|', ' or ')}"
        return super().write(move, sheet).replace("light|dark", "light or dark")

    def caution(self, ctx: CommandContext, command: Command) -> str:
        if not (isinstance(command, Declare) and command.attack and command.defense):
            return ""
        sheet = ctx.find(Sheet, fold(command.name))
        defense = sheet.sum(command.defense).traits if sheet else []
        if technique := ctx.rules(House).defensive(defense):
            return f"{technique} is for defense only, so this attack is not delivered."
        return ""

    def faces(self, command: Command) -> int:
        if isinstance(command, Declare):
            return len(ROLLS) - len(GIVEN_UP[command.give_up])
        if isinstance(command, Check | Meditate | Tempt):
            return 1
        # The other verbs roll only for a character who is being crushed.
        return len(command.dice) if isinstance(command, Rolling) else 0

    def faces_to_teach(self, move: Move, sheet: Sheet | None) -> int:
        if isinstance(move.answer, Tempt):
            return len(_temptation_dice(sheet))
        return super().faces_to_teach(move, sheet)

    def dice_to_teach(self, move: Move, sheet: Sheet | None) -> list[str]:
        if isinstance(move.answer, Tempt):
            return _temptation_dice(sheet)
        return super().dice_to_teach(move, sheet)

    def was_done(self, command: Command, result: Data) -> bool:
        """A hit that offers nothing but stamina is dealt with its round."""
        if not isinstance(command, Deal) or command.less or command.maim:
            return False
        strike = result.get("strikes", {}).get(command.name, {})
        return list(strike.get("options", ())) == [command.damage]


def _temptation_dice(sheet: Sheet | None) -> list[str]:
    """Any taint is rolled first, and makes the last die larger, as a helper's points do."""
    if sheet is None:
        return ["die with as many sides as your light and dark points and any help"]
    points = sheet.light + sheet.dark
    if sheet.taint:
        last = f"die of {points} sides plus the taint that you rolled and any help"
        return [*[f"d{TAINT_DIE}"] * sheet.taint, last]
    return [f"d{points} (larger if anyone helps)"] if points else []


def _opening(clause: str) -> tuple[str, str]:
    """The first word in lower case, and what follows it."""
    found = _FIRST_WORD.fullmatch(clause)
    assert found is not None
    return fold(found[1]), found[2]


def _as_option(clause: str) -> str:
    """Turn a clause such as "cost 3" into its option, and leave any other as it is."""
    found = _OPTION.fullmatch(clause)
    if found is None:
        return clause
    key = fold(found[1]).replace(" ", "-")
    return f"{key}={quote(found[2])}"


def _declaration(words: str, names: Collection[str]) -> str:
    options = []
    parts = [part for clause in clauses(words) for part in _BEFORE_DEFENSE.split(clause)]
    for part in parts:
        if until := _UNTIL.search(part):
            options.append(f"until={until[1] or until[2]}")
            part = part[: until.start()]
            if not part:
                continue
        first, rest = _opening(part)
        if "=" in part and not _is_a_roll(first, rest):
            options.append(part)
        elif first in _ATTACKING:
            options += _attack(rest, names)
        elif first in _DEFENDING and rest:
            options.append(f"defense={quote(_WITH.sub('', rest, count=1))}")
        elif _OPTION.fullmatch(part):
            options.append(_as_option(part))
        else:
            raise Refusal("malformed", f'"{part}" is no part of an attack or a defense.')
    return " ".join(["declare", *options])


def _is_a_roll(first: str, rest: str) -> bool:
    """Whether a clause starts as "attack Strength" does, and not as the option `attack=`."""
    return first in _ATTACKING + _DEFENDING and not rest.startswith("=")


def _attack(words: str, names: Collection[str]) -> list[str]:
    """The options for "NAME with SUM", "SUM against NAME", or either half alone."""
    if _WITH.search(words):
        target, using = _WITH.split(words, maxsplit=1)
    elif exactly(by_whole_words(words, names), names):
        target = words
        using = ""
    else:
        target = ""
        using = words
    if not target and _AGAINST.search(using):
        using, target = _AGAINST.split(using, maxsplit=1)
    given = {"attack": using, "target": target}
    return [f"{key}={quote(value)}" for key, value in given.items() if value]


def _require_known_technique(words: str, sheet: Sheet) -> None:
    """Any words could name a new technique, so "Train harder" must not pass for an action."""
    known = [*sheet.traits, *sheet.practice_halves, *sheet.costs]
    is_typed_with_care = "=" in words or words.endswith(('"', "”"))
    if not is_typed_with_care and not exactly(by_whole_words(words, known), known):
        raise Refusal("unknown", f'{sheet.name} has no technique "{words}" yet.')


def _next_round(answer: Declare, sheet: Sheet | None) -> str:
    """A declaration that spells out the fighter's tactics, so that they are easy to change."""
    target = "NAME with " if answer.target else ""
    if sheet is None or not sheet.tactics.complete:
        return f"attack {target}TRAITS, defense TRAITS"
    tactics = sheet.tactics
    attack, defense = map(sheet.sum, tactics.sums)
    parts = [f"attack {target}{attack}", f"defense {defense}"]
    # Naming an attack drops the arms and cost of the last one.
    if tactics.arms != "lethal":
        parts.append(f"arms {tactics.arms}")
    if tactics.cost:
        parts.append(f"cost {tactics.cost}")
    return ", ".join(parts)
