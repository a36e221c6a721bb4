"""A Star Crusade character in words, and as data."""

from rollbook.books.crusade.records import Sheet
from rollbook.books.crusade.rules import MISHAP_GIFT
from rollbook.kit import Card, Fact, Tag, rated


def condition(sheet: Sheet) -> str:
    marks = {
        "hampered": sheet.hampered,
        f"+{MISHAP_GIFT} to the next roll": sheet.gift_bonus,
        "double VPs on the next roll": sheet.gift_double,
    }
    return ", ".join(mark for mark, held in marks.items() if held) or "unhindered"


def card(sheet: Sheet) -> Card:
    gifts = {
        f"+{MISHAP_GIFT} next roll": sheet.gift_bonus,
        "double VPs next roll": sheet.gift_double,
    }
    good = [*(gift for gift, held in gifts.items() if held), *sheet.blessings]
    bad = ["hampered"] if sheet.hampered else []
    bad += sheet.curses
    return Card(tags=[*(Tag(text, "good") for text in good), *(Tag(text, "bad") for text in bad)])


def columns(sheet: Sheet) -> dict[str, str]:
    return {"Blessings": ", ".join(sheet.blessings), "Curses": ", ".join(sheet.curses)}


def facts(sheet: Sheet) -> list[Fact]:
    rows = {
        "Traits": rated(sheet.traits),
        "Blessings": ", ".join(sheet.blessings),
        "Curses": ", ".join(sheet.curses),
        "Hidden": "yes" if sheet.hidden else "",
    }
    return [Fact(label, text) for label, text in rows.items() if text]


def describe(sheet: Sheet) -> dict[str, object]:
    return {
        "name": sheet.name,
        "traits": sheet.traits,
        "blessings": list(sheet.blessings),
        "curses": list(sheet.curses),
        "hidden": sheet.hidden,
        "hampered": sheet.hampered,
        "gift_bonus": sheet.gift_bonus,
        "gift_double": sheet.gift_double,
    }
