"""Reading a free roll: repeats, then arithmetic on dice, numbers and traits, then a label."""

import re
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.hints import Blank
from rollbook.core.names import LONGEST_NAME, exactly
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.core.traits import trait_meant, traits_meant
from rollbook.dice.formulas import MOST_DICE, Amount, Formula, Pool, Series, pools_in, reach
from rollbook.dice.labels import has_dice, read_label
from rollbook.dice.pool_notation import read_pool
from rollbook.dice.scanner import DiceText
from rollbook.dice.verb import FreeRoll

DEEPEST = 20
LARGEST_PRODUCT = 10**15

_EDGE = r" ?(?:with )?(?:(adv)|dis(?:adv)?)(?:antage)?(?![\w'-]\D|\w)"
_SIGNED_DIE = r"(?P<brackets>[( ]*)(?P<sign>[-+]) ?d(?P<sides>\d+|%)(?![\w!])"
_D20 = Pool(1, 20)


class Notation(Struct, frozen=True):
    """A free roll, once it has been read."""

    formula: Series  # a sum
    repeats: int | None
    written: str  # as it was typed, without the label
    label: str

    @property
    def spare_dice(self) -> int:
        """How many dice explosions may add before the roll reaches its limit."""
        times = self.repeats or 1
        return MOST_DICE - times * sum(pool.count for pool in pools_in(self.formula))


def read_roll(command: FreeRoll, sheet: Character | None) -> Notation:
    """Read the command's dice. Any traits in them take their values from the sheet."""
    text = DiceText(command)
    _refuse_leading_edge(text, sheet)
    repeats = _repeats(text)
    reader = _Reader(text, sheet)
    if signed := text.sees(_SIGNED_DIE):
        raise _signed_die(text, signed, sheet)
    formula = reader.sum()
    if not any(pools_in(formula)):
        if text.rest:
            raise text.unreadable()
        raise Refusal("malformed", f'"{text.done}" has no dice in it.', text.hint("", "d20"))
    if reader.edges:
        formula = _with_edge(text, formula, reader.edges)
    times = repeats or 1
    if times * sum(pool.expected_dice for pool in pools_in(formula)) > MOST_DICE:
        raise Refusal(
            "limit", f"A roll has at most {MOST_DICE:,} dice, counting repeats and explosions."
        )
    return Notation(formula, repeats, text.done, read_label(text))


def _refuse_leading_edge(text: DiceText, sheet: Character | None) -> None:
    """Refuse `adv d20`, and offer `d20 adv`."""
    match = text.sees(rf"{_EDGE} (.+)")
    if not match or not has_dice(match[2]):
        return
    meant = read_roll(replace(text.command, using=match[2]), sheet)
    edge = "adv" if match[1] else "dis"
    mended = text.hint("", f"{meant.written} {edge} {meant.label}".strip())
    raise Refusal("malformed", "adv or dis goes after the dice.", mended)


def _signed_die(text: DiceText, match: re.Match[str], sheet: Character | None) -> Refusal:
    """The refusal of a roll that starts with a signed die, with a line for each reading.

    On Dice Maiden, +d20 is advantage and -d20 disadvantage. With d%, low rolls are good.
    """
    sides = match["sides"]
    is_plus = match["sign"] == "+"
    edge = "advantage" if is_plus else "disadvantage"
    if sides == "%":
        doubled = f"((2d10{'kl' if is_plus else 'kh'}1-1)*10+d10)"
    else:
        doubled = f"2d{sides}{'kh' if is_plus else 'kl'}1"
    readings = {f"For {edge}": doubled}
    if is_plus:
        readings["For one die"] = f"d{sides}"
    else:
        readings["To subtract one die"] = f"0-d{sides}"
    hints = []
    for why, dice in readings.items():
        using = text.text[: match.end("brackets")] + dice + text.text[match.end() :]
        with suppress(Refusal):  # a line that would be refused in its turn is not offered
            meant = read_roll(replace(text.command, using=using), sheet)
            needed = MOST_DICE - meant.spare_dice
            faces = text.command.dice if len(text.command.dice) == needed else ()
            hints.append(text.hint(why, using, dice=faces))
    cause = f'"{match["sign"]}d{sides}" is {edge} on some dice rollers, and one die on others.'
    return Refusal("ambiguous", cause, *hints)


def _repeats(text: DiceText) -> int | None:
    """Read how often the roll is made, as in `3x d20`, if the text says."""
    if match := text.take(r"(\d+)(?:x | ?# ?| (?=\d+d))"):
        if not int(match[1]):
            raise text.choices(match, "A roll is made at least once.", ("", ""))
        return int(match[1])
    if match := text.sees(r"(\d+)( ?x ?| (?=d[\d%f]))"):
        number = match[1]
        other = ("To multiply", f"{number}*") if match[2] != " " else ("For one total", number)
        cause = f'"{match[0].strip()}" before dice can be read in two ways.'
        raise text.choices(match, cause, ("To repeat the roll", f"{number}x "), other)
    return None


def _with_edge(text: DiceText, formula: Series, edges: list[str]) -> Series:
    """Advantage doubles the roll's one d20."""
    parts = [part for _, part in formula.parts]
    twenty_sided = [pool for pool in pools_in(formula) if pool.sides == 20]
    adds_one_d20 = parts.count(_D20) == 1 and len(twenty_sided) == 1
    if len(edges) > 1 or not adds_one_d20:
        raise Refusal(
            "malformed",
            "adv or dis is given once, for a roll that adds a single d20.",
            text.hint("To keep the higher of two dice", f"2d{next(pools_in(formula)).sides}kh1"),
        )
    two = replace(_D20, count=2, rule=edges[0], some=1)
    return Series(tuple((sign, two if part == _D20 else part) for sign, part in formula.parts))


class _Reader:
    """Reads arithmetic: a sum of products of dice, brackets, numbers and traits."""

    def __init__(self, text: DiceText, sheet: Character | None) -> None:
        self._text = text
        self._sheet = sheet
        self.edges: list[str] = []  # kh for each adv, and kl for each dis

    def sum(self, depth: int = 0) -> Series:
        parts: list[tuple[str, Formula]] = []
        while True:
            signs = self._text.take(r" ?[-+][-+ ]*")
            if parts and not signs:
                return Series(tuple(parts))
            minuses = signs[0].count("-") if signs else 0
            operator = "-" if minuses % 2 else "+"
            parts.append((operator, self._product(depth)))

    def _product(self, depth: int) -> Formula:
        text = self._text
        parts = [("*", self._operand(depth))]
        while match := text.take(r" ?(?:\*|//(?= ?[1-9]\d*(?![\dd]))) ?"):
            parts.append((match[0].strip(), self._operand(depth)))
            if reach(Series(tuple(parts))) > LARGEST_PRODUCT:
                raise Refusal("limit", f"A product may come to at most {LARGEST_PRODUCT:,}.")
        if match := text.sees(r" ?/ ?(?=[1-9])"):
            cause = "Dice rollers disagree on how / rounds."
            raise text.choices(match, cause, ("To round down", "//"))
        return Series(tuple(parts)) if len(parts) > 1 else parts[0][1]

    def _operand(self, depth: int) -> Formula:
        text = self._text
        operand = read_pool(text) or self._bracket(depth) or self._amount()
        # A note such as [fire] changes nothing, and stays in the title.
        note = text.sees(r" ?\[[^\W\d][^\[\]=+]*\](?= ?[-+*/)]|$)|\[[^\W\d][\w ]*\]")
        if note and not has_dice(note[0]):
            text.at = note.end()
        while match := text.take(_EDGE):
            self.edges.append("kh" if match[1] else "kl")
        return operand

    def _bracket(self, depth: int) -> Series | None:
        if not self._text.take(r"\( ?"):
            return None
        if depth == DEEPEST:
            raise Refusal("limit", f"Brackets go at most {DEEPEST} deep.")
        inner = self.sum(depth + 1)
        if not self._text.take(r" ?\)"):
            raise self._text.unreadable()
        return inner

    def _amount(self) -> Amount:
        text = self._text
        sheet = self._sheet
        if match := text.take(r"\d+"):
            return Amount(int(match[0]))
        run = text.sees(rf"[^\W\d][^+*]{{0,{LONGEST_NAME}}}")
        if not run:
            raise text.unreadable()
        if sheet is None:
            if not has_dice(text.text) or text.sees(r"\w+\("):
                raise text.unreadable()
            whose = text.hint("If it is a trait", text.text, name=Blank("NAME"))
            raise Refusal("malformed", f'"{run[0].strip()}" is neither dice nor a number.', whose)
        return self._trait(run[0], sheet)

    def _trait(self, words: str, sheet: Character) -> Amount:
        """Read the longest start of these words that names a trait."""
        text = self._text
        # Only the sheet can tell where a name with spaces or hyphens ends.
        names = [words[: end.end()] for end in re.finditer(r"\w+|\)", words)]
        typed = next((name for name in reversed(names) if traits_meant(name, sheet)), names[0])
        trait = trait_meant(typed, sheet)
        text.at += len(typed)
        # Beside Sword Drill, "sword dance" is another trait, and not that one with a label.
        cut_short = not exactly(typed, [trait]) and re.search(r"[ -]", trait[len(typed) :])
        if cut_short and not text.sees(_EDGE):
            more = text.sees(r" \w+|-\d+")
            if more:
                trait_meant(typed + more[0], sheet)  # It refuses a trait that the sheet lacks.
        return Amount(sheet.traits[trait], trait)
