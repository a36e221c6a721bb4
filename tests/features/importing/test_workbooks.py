"""What a workbook hides stays out of the campaign."""

import pytest
from openpyxl import Workbook

ROWS = [
    ["Name", "Str", "Plot", "Treason", "Dex"],
    ["Kira", 3, "a spy", 9, 1],
    ["Shade", 5, "a ghost", "=1+1", 2],
    ["Vorn", 4, "a fool", 8, 0],
]


def by_flag(sheet):
    sheet.row_dimensions[3].hidden = True
    sheet.column_dimensions["C"].hidden = sheet.column_dimensions["D"].hidden = True


def by_group(sheet):
    sheet.row_dimensions.group(3, 3, hidden=True)
    sheet.column_dimensions.group("C", "D", hidden=True)


def by_size(sheet):
    sheet.row_dimensions[3].height = 0.1  # openpyxl does not write a height of 0
    sheet.sheet_format.defaultColWidth = 0
    for column in "ABE":
        sheet.column_dimensions[column].width = 9


def by_filter(sheet):
    by_flag(sheet)
    sheet.auto_filter.ref = "A1:E4"
    sheet.auto_filter.add_filter_column(0, ["Kira", "Vorn"])


@pytest.mark.parametrize("hide", [by_flag, by_group, by_size, by_filter])
@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_hidden_rows_columns_and_tabs_are_left_out(force, hide, state):
    book = Workbook()
    for row in ROWS:
        book.active.append(row)
    hide(book.active)
    book.create_sheet("Traitors").sheet_state = state
    book.save("roster.xlsx")
    skipped = force.run("import roster.xlsx")["skipped"]
    assert skipped == [f"Hidden {kind}: left out" for kind in ("columns", "rows", "tabs")]
    assert sorted(force.sheet("Kira")["traits"].values()) == [1, 3]
    assert sorted(force.sheet("Vorn")["traits"].values()) == [0, 4]
    stored = "".join(force.database._connection.iterdump()).casefold()
    assert not any(word in stored for word in ("shade", "treason", "a spy", "traitors"))
