"""Plays tests/cases/*.toml.

A step is [line], [line, "refused", its kind] or [line, {part of the result}]. The kind may be
left out. $HERE stands for the folder of the cases.
"""

import tomllib

import pytest

from rollbook.books import open_book
from rollbook.core.slots import slots
from tests.support.helpers import BOOKS, TESTS, Game

HERE = (TESTS / "cases").as_posix()
CASES = [
    pytest.param(case, id=f"{file.stem}: {case['name']}")
    for file in sorted((TESTS / "cases").glob("*.toml"))
    for case in tomllib.loads(file.read_text("utf-8").replace("$HERE", HERE))["case"]
]


def part_of(actual, expected, key=""):
    """The actual result, cut down to the keys that are expected of it."""
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return list(map(part_of, actual, expected))
    if isinstance(expected, float) and actual == pytest.approx(expected, abs=1e-12):
        return expected  # A sum of chances may differ in its last digit.
    if not (isinstance(expected, dict) and isinstance(actual, dict)) or key == "options":
        return actual
    return {name: part_of(actual.get(name), value, name) for name, value in expected.items()}


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    # The rules may be a file, and $HERE is the folder of the cases.
    with Game(case["rules"].replace("$HERE", str(TESTS / "cases"))) as game:
        for line, *expected in case["steps"]:
            if expected == ["refused"]:
                game.refusal(line)
            elif expected[:1] == ["refused"]:
                assert ["refused", game.refusal(line).kind] == expected, line
            else:
                wanted = expected[0] if expected else {}
                assert part_of(game.run(line), wanted) == wanted, line


@pytest.mark.parametrize("book", BOOKS)
def test_every_house_rule_and_verb_has_a_case(book):
    cases = [param.values[0] for param in CASES]
    lines = [step[0] for case in cases if case["rules"] == book for step in case["steps"]]
    rules = {line.split()[1].split("=")[0] for line in lines if line.startswith("rule ")}
    assert rules >= {slot.key for slot in slots(open_book(book).house_rules)}
    assert {line.split()[0] for line in lines} >= {kind.verb() for kind in open_book(book).handlers}
