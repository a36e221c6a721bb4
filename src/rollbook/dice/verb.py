"""The verb that rolls free dice."""

from rollbook.core.command import Menu, Rolling
from rollbook.core.slots import option, word
from rollbook.core.value_kinds import CHARACTER, Text

DICE = Text("DICE", spaced=True)


class FreeRoll(Rolling, frozen=True, tag="roll"):
    """Roll any dice. kh and kl keep, dh and dl drop, ! explodes, and >= counts successes."""

    examples = (
        "roll 2d6+3",
        "roll d20+4 adv climb the wall",
        'roll 6x 4d6kh3 for="new stats"',
        "roll 6d10>=7 secret=yes",
        "roll (3d6!+4dF)*2",
        "roll d20+will as=Kira",
    )
    slow_odds = True
    menu = Menu("Roll dice", "Roll", ("for",), bool, slash=True)
    using: str = word(DICE, "such as 2d6+3, 4d6kh3 or d100", label="Dice", start="d20")
    name: str | None = option(CHARACTER, "whose traits to add", key="as", typed_only=True)
