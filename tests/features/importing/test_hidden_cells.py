"""Hiding part of a workbook never makes anything public."""

from pathlib import Path

import pytest
from openpyxl import Workbook

DOWN = ["Name,Str,Hidden", "Assassin,9,yes", "Kira,3,no"]
ACROSS = ["Name,Assassin,Kira", "Str,9,3", "Hidden,yes,no"]


def imported(game, lines, *hidden):
    """Hides rows (3) and columns ("C"), and blanks cells ("C3")."""
    book = Workbook()
    sheet = book.active
    for line in lines:
        sheet.append([int(text) if text.isdigit() else text for text in line.split(",")])
    for each in hidden:
        if isinstance(each, int):
            sheet.row_dimensions[each].hidden = True
        elif each.isalpha():
            sheet.column_dimensions[each].hidden = True
        else:
            sheet[each].number_format = ";;;"
    book.save("cast.xlsx")
    return game.text("import cast.xlsx")


@pytest.mark.parametrize(
    ("lines", "hidden"),
    [
        (DOWN, ["C"]),
        (DOWN, ["C1", "C2"]),
        (["Hidden,Name,Str", "yes,Assassin,9", "no,Kira,3"], ["A"]),
        (ACROSS, [3]),
        (ACROSS, ["A3", "B3"]),
        (["Name,Assassin,Kira", "Hidden,yes,no", "Str,9,3"], [2]),
        (["First name,Luck,Hidden", "Assassin,9,yes", "Kira,3,no"], ["C"]),
        (["Name,Str,Hidden?", "Assassin,9,yes", "Kira,3,no"], ["C"]),
        (["Name,Stats,,Hidden", ",Str,Dex,GM only", "Assassin,9,1,yes", "Kira,3,1,no"], []),
        (["Name: Assassin", "Str: 9", "Hidden: yes", "Name: Kira", "Str: 3"], [3]),
    ],
)
def test_a_hidden_field_that_is_itself_hidden(force, lines, hidden):
    imported(force, lines, *hidden)
    assert force.sheet("Assassin")["hidden"]
    assert not force.sheet("Kira").get("hidden")


@pytest.mark.parametrize(
    ("lines", "hidden"),
    [
        (["Name,Str,Plot", "Kira,3,Hidden", "Vorn,2,Assassin"], ["C"]),
        (["Name,Str,Kind,Plot", "Kira,3,NPC,Hidden", "Vorn,2,PC,Assassin"], ["D"]),
        (["Status,Name,Str", "Hidden,Assassin,1", "Here,Kira,3"], [2]),
        (DOWN, ["A2", "B2", "C2"]),
        (ACROSS, ["B1", "B2", "B3"]),
        (ACROSS, ["B", 3]),
    ],
)
def test_nothing_else_that_is_hidden_comes_with_it(force, lines, hidden):
    imported(force, lines, *hidden)
    force.run("export all.json")
    assert "Assassin" not in Path("all.json").read_text("utf-8")


def test_a_hidden_row_is_no_field_where_characters_run_down(force):
    imported(force, ["Name,Str,Dex", "Hidden,7,8", "Kira,3,1"], 2)
    assert force.run("characters")["characters"] == ["Kira"]


def test_blanked_cells_are_left_out(force):
    text = imported(force, ["Name,Dex,Plot,Age", "Kira,77,traitor,24"], "B2", "C2")
    assert ("Hidden cells" in text, "77" in text) == (True, False)
    assert force.sheet("Kira")["notes"] == {"Age": "24"}
