"""What formulas come to, and what is said of those that cannot be read."""

import pytest

from rollbook.books.own.rules.loading import load_rules, mistakes_in
from rollbook.books.own.rules.standing import Standing
from tests.books.own.playing import ANA, play_of, played

BO = Standing("Bo", {"Magic Defence": 7}, {"Rank": "High Warden"}, {"HP": 4})


def rules_with(formula):
    return {
        "title": "Test",
        "stats": {"Magic": 2, "Magic Defence": 5, "SP-ATK": 9, "DF": 4, "Zero": 0, "Öl": 3},
        "choices": {"Rank": {"Novice": 1, "Member": 1, "High Warden": 4}},
        "pools": {"HP": {"full": 10}},
        "tables": {
            "Band": {"-3--1": 7, "2 or less": 1, "5 or less": 2, "9+": "d4"},
            "Gap": {"Novice": {"High Warden": 8}, "Member": {"else": 6}, "else": 5},
        },
        "moves": {"go": {"values": {"it": formula}, "outcomes": [{"name": "Done"}]}},
    }


@pytest.mark.parametrize(
    ("formula", "faces", "value"),
    [
        ("1 + 2 * 3 - (4 - 1)", [], 4),
        ("-7 // 2", [], -4),
        ("0 - 7 // 2", [], -3),
        ("7 / 2 + 0.1 * 5", [], 4),
        ("round(2.5) + ceil(0.1) + floor(1.9) + abs(-2)", [], 7),
        ("5 // Zero + 5 / Zero + 5 % Zero", [], 0),
        ("1000000000 * 1000000000", [], 10**9),
        ("magic defence - MAGIC + öl", [], 6),
        ("SP-ATK-Magic-1", [], 6),
        ("DF + 2dF", [-1, 0], 3),
        ("target.Magic Defence + target’s HP + full(target.HP)", [], 21),
        ("3 × 2 − 1 ≥ 5", [], 1),
        ("Magic = 2 and not Zero", [], 1),
        ("1 < Magic < 2 or Zero", [], 0),
        ("Rank == Novice and Rank != “member” and Rank == 1", [], 1),
        ("target.Rank == High Warden and Rank != target.Rank", [], 1),
        ("Band(-2) * 100 + Band(2.5) * 10 + Band(3) + Band(7)", [], 712),
        ("Band(9)", [3], 3),
        ("Gap(Rank, target.Rank) * 10 + Gap(Rank, Rank)", [], 85),
        ("(1 + SP-ATK // 9)d6kh1", [2, 5], 5),
        ("d(Magic Defence)", [5], 5),
        ("d(Zero) + (Zero)d6 + (Zero - 1)d6", [], 0),
        ("d(Zero + 1)!", [1], 1),
        ("4d6dl1 + d%", [1, 2, 3, 4, 100], 109),
        ("d20 dis + 1", [4, 17], 5),
        ("2d6!", [6, 1, 6, 2], 15),
        ("d10x>=9", [9, 2], 11),
        ("3d6 >= Magic Defence", [5, 6, 4], 2),
        ("(3d6) >= 5", [5, 6, 4], 1),
        ("d20 >= 10 + Magic", [11], 0),
        ("count(d6!>4) + count(d6!==6)", [6, 5, 6, 1], 3),
        ("d6!=6", [6], 0),
        ("d6 != 6", [6], 0),
        ("count(3d6 == 6) - count(3d6>=2)", [6, 6, 1, 1, 1, 2], 1),
        ("matches(4d6) * 10 + highest(2d6kl1)", [2, 3, 2, 2, 1, 5], 35),
        ("if(Zero, d6, d8)", [8], 8),
        ("digit(472, 3) * 10 + digit(472, 4)", [], 40),
    ],
)
def test_what_a_formula_comes_to(formula, faces, value):
    result = played(load_rules(rules_with(formula)), play_of("go", ANA, BO), *faces)
    (total,) = result.moves[0].totals
    assert total.value == value
    assert sum(item.value for item in total.items) == value


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("", "empty"),
        ("Magik + 1", "Did you mean Magic?"),
        ("Magic Defense", "Did you mean Magic Defence"),
        ("target.PH2", 'The target has nothing called "PH2"'),
        ("target HP", "Did you mean target.HP"),
        ("Rank == Novise", "Did you mean Novice?"),
        ("maxx(1, 2)", "Did you mean max"),
        ("max(1)", "max is written like this"),
        ("(1 + 2", "never closed"),
        ("1 + 2)", "never opened"),
        ("1 +", "stops short"),
        ("2 x Magic", "write *"),
        ("Magic d6", "(Skill)d6"),
        ("5 // 0", "divided by 0"),
        ("d0", "1 or more"),
        ("101d6", "at most 100 dice"),
        ("d1!", "not on all"),
        ("2d6kh3", "from 1 to 2"),
        ("2d6 >= 7", "put the dice in brackets"),
        ("3d6 > 4", "each die or their total"),
        ("highest(Magic)", "reads dice"),
        ("full(Magic)", "not a pool"),
        ("Band", "is a table"),
        ("Gap(Rank)", "two keys"),
        ("Gap(1, 2)", "by a choice"),
        ("margin", "only where the roll has an against"),
        ("it + 1", "circle"),
        ("__import__('os')", "Nothing here is called"),
        ("2 ** 9", "cannot be read"),
        ("(" * 13 + "1" + ")" * 13, "12 deep"),
        ("1*" * 100 + "1", "60 steps"),
        ("1+" * 300 + "1", "500 characters"),
        ("9" * 20, "at most 1,000,000,000"),
    ],
    ids=lambda each: each[:20],
)
def test_a_formula_that_cannot_be_read(formula, cause):
    (mistake,) = mistakes_in(rules_with(formula))
    assert mistake.path == "moves/go/values/it"
    assert cause in mistake.cause
