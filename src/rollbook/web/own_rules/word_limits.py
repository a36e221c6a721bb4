"""A move's `requires`, as ticks for the words of choices and a box for anything else."""

from itertools import accumulate

from msgspec import Struct

from rollbook.books.own.formulas.text import key_of
from rollbook.books.own.rules.mistakes import Place
from rollbook.web.own_rules.boxes import Boxes
from rollbook.web.own_rules.fields import Data, Names, as_formula, one_line
from rollbook.web.own_rules.typed import Typed

_IS = " == "


class Requires:
    """Each row of the list `only` is a tick, whose value is a test such as `Class == 'Mender'`."""

    def show(self, data: Data, names: Names) -> Typed:
        formula = one_line(data.get("requires"))
        pieces = formula.split(" and ")
        tests: list[str] = []
        while pieces and (group := _word_tests(pieces[0], names)):
            tests += group
            del pieces[0]
        rest = " and ".join(pieces)
        for text in (_unbracketed(rest), rest):
            if _joined(tests, text) == formula:
                return Typed.of(requires=text) | Typed({}, {"only": _rows(tests)})
        return Typed.of(requires=formula) | Typed({}, {"only": []})

    def read(self, boxes: Boxes, place: Place) -> Data:
        boxes.fills((*place, "requires"), "requires")
        tests = [row.text("name") for row in boxes.rows("only") if row.text("name")]
        return {"requires": as_formula(_joined(tests, boxes.text("requires")))}


def _unbracketed(formula: str) -> str:
    """The formula without a pair of brackets that goes round all of it."""
    depths = accumulate({"(": 1, ")": -1}.get(sign, 0) for sign in formula[:-1])
    return formula[1:-1] if formula.startswith("(") and all(depths) else formula


def _rows(tests: list[str]) -> list[Typed]:
    return [Typed.of(name=test) for test in tests]


def _choice_and_word(test: str) -> tuple[str, str]:
    """The word is given as its key, since it may have been typed in several ways."""
    choice, _, word = test.partition(_IS)
    return choice, key_of(word.removeprefix("'").removesuffix("'"))


def _word_tests(piece: str, names: Names) -> list[str]:
    tests = _unbracketed(piece).split(" or ")
    for choice, word in map(_choice_and_word, tests):
        if word not in map(key_of, names.get(choice, ())):
            return []
    return tests


def _joined(tests: list[str], rest: str) -> str:
    """Any ticked word of a choice will do, and every choice that has a tick must fit."""
    by_choice: dict[str, list[str]] = {}
    for test in tests:
        by_choice.setdefault(test.partition(_IS)[0], []).append(test)
    pieces = [" or ".join(group) for group in by_choice.values()]
    if rest:
        pieces.append(rest)
    if len(pieces) == 1:
        return pieces[0]
    return " and ".join(f"({piece})" if _has_or(piece) else piece for piece in pieces)


def _has_or(formula: str) -> bool:
    return "||" in formula or "or" in formula.lower().replace("(", " ").replace(")", " ").split()


class Tick(Struct, frozen=True):
    choice: str
    word: str
    box: str
    test: str
    is_ticked: bool


def ticks(boxes: Boxes, choices: Data) -> list[Tick]:
    """A tick for every word. Those that are ticked keep their order and their spelling."""
    rows = boxes.rows("only")
    ticked = {_choice_and_word(row.text("name")): row for row in rows if row.text("name")}
    offered: list[Tick] = []
    for choice, words in choices.items():
        for word in words:
            if row := ticked.pop((choice, key_of(word)), None):
                offered.append(Tick(choice, word, row.name("name"), row.text("name"), True))
            else:
                box = f"only.{len(rows) + len(offered)}.name"
                offered.append(Tick(choice, word, box, f"{choice}{_IS}'{word}'", False))
    # A word that was removed while the page was open stays, so that a save can say so.
    for (choice, word), row in ticked.items():
        offered.append(Tick(choice, word, row.name("name"), row.text("name"), True))
    return offered
