import pytest

from rollbook.books.force.rules.combat import damage_options

# margin: stamina, health, attunement, as the rulebook prints them
PRINTED = {
    10: (0, 0, 0), 11: (1, 0, 0), 12: (1, 0, 0), 13: (2, 1, 1), 14: (2, 2, 2), 15: (3, 2, 3),
    16: (3, 3, 4), 17: (4, 3, 5), 18: (4, 4, 6), 19: (5, 4, 7), 20: (5, 5, 8), 21: (6, 5, 9),
    22: (6, 6, 10), 23: (7, 6, 11), 24: (7, 7, 12), 25: (8, 7, 13),
}  # fmt: skip


@pytest.mark.parametrize(("margin", "row"), PRINTED.items())
def test_the_formulas_give_the_printed_row(margin, row, duel):
    printed = dict(zip(("stamina", "health", "attunement"), row, strict=True))
    expected = {name: n for name, n in (printed | {"weapon": int(margin >= 16)}).items() if n}
    assert damage_options(margin, armed=True, capped=False) == expected
    result = duel.run(f"declare Kira attack={margin} dice=10,10", "declare Vorn dice=10,10")
    assert result["strikes"]["Kira"]["options"] == expected
