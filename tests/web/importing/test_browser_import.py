"""What only a browser can show of an import's preview: its height, its ticks and its memory."""

import pytest
from playwright.sync_api import expect

SHEET = """Mira Voss
Species: Twi'lek
Age: 24
Height: 170 cm
Homeworld: Ryloth
Rank: Padawan

Stats
Strength: 2
Dexterity: 3
Constitution: 1
Intelligence: 1
Willpower: 2
Attunement: 10

Techniques
Soresu: 5
Shii-Cho: 2

Skills
Knot Lore: 2
Kite Flying: 3
Whittling: 1
Bird Calls: 4

Gear
Credits: 900
Ration Packs: 3
Cloak: HP 2

Light side points: 60
Dark side points: 15

Personality: Quiet, and stubborn.
Bio: Left the temple young.
She has two brothers."""


@pytest.fixture
def gm(arrive, served):
    served.terminal("new Ossus rules=force")
    token = served.terminal("invite Cy role=gm")["token"]
    gm = arrive(f"{served.url}/join/{token}")
    gm.page.set_viewport_size({"width": 390, "height": 844})
    gm.follow("Import sheets")
    return gm


def read(gm, text):
    gm.fill(Paste=text)
    gm.press("Read it")


def test_a_sheet_of_36_lines_is_one_screen_and_a_few_taps(served, gm):
    assert len(SHEET.splitlines()) == 36
    read(gm, SHEET)
    expect(gm.page.get_by_text("Correct it line by line")).to_be_in_viewport()
    gm.pick("Skills", "All 4")
    gm.page.get_by_label("Whittling 1").uncheck()
    expect(gm.page.get_by_label("All 4").first).not_to_be_checked()
    gm.inspect("import-offers")
    gm.press("Save as Mira Voss")
    traits = served.terminal("sheet Mira")["traits"]
    assert traits["Bird Calls"] == 4
    assert "Whittling" not in traits
    expect(gm.page.get_by_label("Paste a sheet")).to_be_focused()
    expect(gm.page.get_by_label("Paste a sheet")).to_have_value("")
    gm.inspect("import-saved")


def test_no_answer_comes_back_after_it_was_given_up(served, gm):
    text = "Name: Ash\nStr: 2\nKnot Lore: 3"
    read(gm, text)
    for give_up in (lambda: gm.follow("Start over"), gm.page.go_back, gm.page.reload):
        gm.page.get_by_label("Knot Lore 3").check()
        gm.unfold("Correct it line by line")
        gm.page.get_by_label("Value").first.fill("9")
        gm.fill(Name="Bo")
        give_up()
        read(gm, text)
        expect(gm.page.get_by_label("Knot Lore 3")).not_to_be_checked()
        expect(gm.page.get_by_label("Value").first).to_have_value("2")
    gm.press("Save it")
    assert served.terminal("sheet Ash")["traits"] == {"Strength": 2}
