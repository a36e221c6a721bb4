"""The kinds of value that Force d20's verbs take, and the options that several of them share."""

import re
from typing import Any

from rollbook.books.force.rules.checks import BANDS
from rollbook.kit import (
    AMOUNT,
    SUM,
    Choice,
    Name,
    Number,
    Pick,
    Refusal,
    SignDoubt,
    distinct,
    fold,
    needless_sign,
    option,
    switch,
)

ALL_BANDS = ", ".join(f"{band.name} {band.range}" for band in BANDS)


class Difficulty(Number):
    """A DC. A band is a range, so typing its name would leave the number to a guess."""

    def read(self, text: str) -> int:
        for band in BANDS:
            if len(text) > 2 and band.name.startswith(fold(text).replace("-", " ")):
                raise Refusal("malformed", f"{band.name} means {band.range}. Give the number.")
        if text.isalpha():
            raise Refusal("malformed", f'"{text}" is not a number. The bands are {ALL_BANDS}.')
        return super().read(text)

    def sign_doubt(self, text: str) -> SignDoubt | None:
        """A DC may be below 0, but +2 can only be meant to raise one."""
        return needless_sign(text) if text.startswith("+") else None

    def picks(self, sheet: Any) -> list[Pick]:
        picks = []
        for band in BANDS:
            if band.highest is None:
                dcs = [21, 23, 25, 30]
            else:
                dcs = list(range(band.lowest or 0, band.highest + 1))
            picks += [Pick(str(dc), f"DC {dc}", band.example, band.name) for dc in dcs]
        return picks

    def _runs_on(self, left: str, right: str) -> bool:
        return left.isalpha() or super()._runs_on(left, right)


class Percentage(Number):
    def read(self, text: str) -> int:
        return super().read(text.removesuffix("%"))


class HalfPosts(Number):
    """Posts, counted in halves, since practising while meditating earns half of one."""

    def read(self, text: str) -> int:
        if and_a_half := re.fullmatch(r"(\d+)\.5", text):
            return 2 * super().read(and_a_half[1]) + 1
        return 2 * super().read(text)

    def write(self, value: int) -> str:
        posts, half = divmod(value, 2)
        return f"{posts}.5" if half else str(posts)


class PowerName(Name):
    def picks(self, sheet: Any) -> list[Pick]:
        costs = sheet.costs if sheet else {}
        return [Pick(power, power, f"costs {cost}") for power, cost in costs.items()]


class TechniqueName(Name):
    def picks(self, sheet: Any) -> list[Pick]:
        known = [*sheet.practice_halves, *sheet.traits, *sheet.costs] if sheet else []
        return [Pick(name, name) for name in distinct(known) if name not in sheet.stats]


MOST_POSTS = 50  # in one entry
DC = Difficulty()
POWER = PowerName("POWER", spaced=True)
TECHNIQUE = TechniqueName("TECHNIQUE", spaced=True)
DAMAGE = ("stamina", "health", "attunement", "weapon")
SIDE = Choice("light", "dark")

EXTRA = switch("part of a post already counted: no time passes", typed_only=True)
EXERTED = switch("stamina was paid earlier in this post: none returns", typed_only=True)
POSTS = option(
    Number(least=1, most=MOST_POSTS),
    "GM: this many posts in one entry",
    default=1,
    label="How many posts?",
    for_gm=True,
)
ATTACK = option(SUM, "the traits to attack with")
DEFENSE = option(SUM, "the traits to defend with")
ARMS = option(Choice("lethal", "unarmed", "force"), "what the attack uses", blank="")
COST = option(AMOUNT, "the attunement that a delivered attack costs")
DEALING = option(
    Choice("ask", *DAMAGE), "what a hit deals without asking", label="On a hit, deal", blank=""
)
