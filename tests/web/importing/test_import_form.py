"""The import's preview is a form, and what it shows is what is saved."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from rollbook.referee.seat import PUBLIC
from tests.support.helpers import Game
from tests.support.import_preview import Preview

GUILD = "{}\nStr: {}\n\nSkills\nKnot Lore: 2\nKite Flying: 3\n\nPurse\nCredits: 900"


@pytest.fixture
def gm(served):
    served.terminal("new Ossus rules=force", "add Kira str=3 light=10")
    return served.guest("Cy role=gm")


def traits(served, name):
    return served.terminal(f"sheet {name}")["traits"]


def cast(served):
    return served.terminal("characters")["characters"]


def test_the_summary_comes_first_and_only_what_is_ticked_is_taken(served, gm):
    page = Preview.of(gm, GUILD.format("Name: Ash", 2))
    parts = [part["id"] for part in page.soup.select("#summary, #offered, details[id]:not([open])")]
    assert parts == ["summary", "offered", "corrections"]
    assert "Traits Strength 2" in page.summary
    assert page.tick("Knot Lore 2").tick("Credits 900").press("Save it").is_saved
    sheet = served.terminal("sheet Ash")
    assert sheet["traits"] == {"Strength": 2, "Knot Lore": 2}
    assert sheet["supplies"] == {"Credits": 900}
    assert sheet["notes"]["Kite Flying"] == "3"


def test_a_blocks_tick_is_shown_as_its_own_ticks_which_can_be_unticked(served, gm):
    page = Preview.of(gm, GUILD.format("Name: Ash", 2)).tick("All 2").press("Check it again")
    page.untick("Knot Lore 2").press("Save it")
    assert traits(served, "Ash") == {"Strength": 2, "Kite Flying": 3}


def test_a_blocks_tick_leaves_what_clashes(served, gm):
    page = Preview.of(gm, "Name: Ash\nKnot Lore: 1\nKnot Lore: 2\nKites: 3\nWhittling: 4")
    page.tick("All 3").press("Save it")
    assert traits(served, "Ash") == {"Knot Lore": 1, "Kites": 3, "Whittling": 4}


@pytest.mark.parametrize("heading", ["Name: {}", "{}"])
def test_a_guilds_sheets_after_the_first_take_two_taps_each(served, gm, heading):
    names = ["Ash", "Bo", "Cato", "Dov", "Eni", "Fen", "Gil", "Hale", "Ira", "Jun"]
    page = Preview.start(gm)
    for number, name in enumerate(names):
        page.taps = 0
        page.paste(GUILD.format(heading.format(name), number)).press("Read it")
        if number == 0:
            page.tick("All 2").tick("Credits 900")
        assert page.press(page.soup.select_one(".send .primary").text).is_saved
        assert page.taps == (4 if number == 0 else 2)
        sheet = served.terminal(f"sheet {name}")
        assert sheet["traits"] == {"Strength": number, "Knot Lore": 2, "Kite Flying": 3}
        assert sheet["supplies"] == {"Credits": 900}


def test_a_correction_is_shown_before_it_is_saved(served, gm):
    page = Preview.of(gm, "Str: 14 (+2)\nDex: 2\nWill: 1\nBio: Born.\nLived.")
    assert page.reply.is_success
    assert "Give it a name" in page.press("Save it").text
    assert "name=NAME" not in page.text
    page.name("Ash").tick("Strength 2").correct("Line 2", value="5").correct("Line 3", "Nothing")
    assert "Traits Dexterity 5" in page.press("Save it").summary
    assert cast(served) == ["Kira"]
    assert page.press("Save it").is_saved
    assert traits(served, "Ash") == {"Strength": 2, "Dexterity": 5}


def test_an_offer_that_is_corrected_is_taken_as_corrected(served, gm):
    page = Preview.of(gm, "Name: Ash\nKnot Lore: 2").correct("Line 2", label="Knots")
    assert "Traits Knots 2" in page.press("Save it").summary
    page.press("Save it")
    assert traits(served, "Ash") == {"Knots": 2}


def test_a_double_press_saves_once(served, gm):
    form = Preview.of(gm, "Name: Ash\nStr: 2").sent("Save it")
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: gm.post("/import", form), range(2)))
    replies.append(gm.post("/import", form))
    assert [reply.url.params.get("saved") for reply in replies] == ["2"] * 3
    assert len(served.terminal("log")["entries"]) == 2


def test_a_sheet_can_be_saved_again_after_an_undo(served, gm):
    for _ in range(2):
        Preview.of(gm, "Name: Ash\nStr: 2").press("Save it")
        assert traits(served, "Ash") == {"Strength": 2}
        served.terminal("undo")


def test_a_bad_correction_is_refused_and_kept(served, gm):
    page = Preview.of(gm, "Name: Ash\nDex: 2").correct("Line 2", value="<lots>").press("Save it")
    assert page.reply.is_client_error
    assert "<lots>" in page.sent("Save it").values()


def test_edited_text_is_shown_afresh_without_the_old_answers(served, gm):
    page = Preview.of(gm, "Name: Kira\nStr: 4\nKnot Lore: 2")
    page.tick("Knot Lore 2").correct("Line 2", value="9").name("Ash")
    page.paste("Name: Kira\r\nStr: 6\r\nKnot Lore: 2").press("Save it")
    assert traits(served, "Kira") == {"Strength": 3}
    assert "Strength 6 (was Strength 3)" in page.summary
    page.press("Save it")
    assert traits(served, "Kira") == {"Strength": 6}


@pytest.mark.parametrize(
    ("name", "meanwhile", "says"),
    [
        ("Ash", "add Ash str=1", "Ash is already here"),
        ("Ash", "set Kira +Kites=1", "Kites 2"),
        ("Kira", "set Kira str=1", "Strength 1 (the file has 4)"),
    ],
)
def test_a_change_in_the_campaign_is_shown_before_saving(served, gm, name, meanwhile, says):
    page = Preview.of(gm, f"Name: {name}\nStr: 4\nKites: 2\nWhittling: 3").tick("Whittling 3")
    served.terminal(meanwhile)
    assert not page.press("Save it").is_saved
    assert says in page.summary
    assert page.press("Save it").is_saved
    assert traits(served, name)["Whittling"] == 3


def test_play_that_has_nothing_to_do_with_it_does_not_stop_a_save(served, gm):
    page = Preview.of(gm, "Name: Ash\nStr: 4")
    served.terminal("roll d6", "add Bo str=1")
    assert page.press("Save it").is_saved


@pytest.mark.parametrize("meanwhile", ["roll d6", "retire Kira"])
@pytest.mark.parametrize("heading", ["Name: Ash", "kira"])
def test_giving_an_existing_name_needs_a_confirmation(served, gm, heading, meanwhile):
    served.terminal(meanwhile)
    page = Preview.of(gm, f"{heading}\nStr: 9").name("KIRA")
    for _ in range(2):
        assert "Kira is already here, so this will change" in page.press("Save it").summary
        assert traits(served, "Kira") == {"Strength": 3}
    assert page.tick("Yes, change Kira's sheet").press("Save it").is_saved


def test_a_confirmation_is_for_one_character(served, gm):
    served.terminal("add Bo str=1")
    page = Preview.of(gm, "Name: Ash\nStr: 9").name("Kira").press("Save it")
    page.tick("Yes, change Kira's sheet").name("Bo").press("Save it").press("Save it")
    assert traits(served, "Bo") == {"Strength": 1}


def test_a_name_that_was_rubbed_out_is_not_saved(served, gm):
    assert not Preview.of(gm, "Name: Ash\nStr: 9").name("").press("Save it").is_saved


@pytest.mark.parametrize(
    ("button", "name"), [("Read the file, a.txt", "Bo"), ("Read the pasted text", "Ash")]
)
def test_with_both_text_and_a_file_it_asks_which(served, gm, button, name):
    page = Preview.of_file(gm, "a.txt", "Name: Bo\nStr: 1", text="Name: Ash\nStr: 2")
    page.press(button).press("Save it")
    assert set(cast(served)) == {"Kira", name}


def test_a_roster_is_corrected_by_column(served, gm):
    blank = gm.get("/roster.csv").content
    assert blank.decode("utf-8-sig").startswith('"Name","Strength"')
    page = Preview.of_file(gm, "a.csv", "Name,Str,Dex,Age,Seat\nAsh,1,2,30,7\nBo,3,4 (+1),40,8\n")
    page.correct("Age", "Trait").correct("Seat", "Nothing").correct("Str", label="Might")
    page.tick("Dexterity 4").press("Save it").press("Save it")
    assert traits(served, "Ash") == {"Might": 1, "Dexterity": 2, "Age": 30}
    assert traits(served, "Bo") == {"Might": 3, "Dexterity": 4, "Age": 40}


@pytest.mark.parametrize(
    ("rows", "tick", "ticks"), [(3, "All 3", 8), (300, "Kites on 300 sheets", 2)]
)
def test_a_whole_column_is_one_tick(served, gm, rows, tick, ticks):
    roster = "".join(f"N{row}x,1,{row % 9},2\n" for row in range(rows))
    page = Preview.of_file(gm, "a.csv", f"Name,Str,Kites,Whittling\n{roster}")
    assert len(page.soup.select("#offered input")) == ticks
    page.tick(tick).press("Save it")
    assert traits(served, f"N{rows - 1}x") == {"Strength": 1, "Kites": (rows - 1) % 9}


def test_a_sparse_column_shows_as_what_is_saved_and_can_be_dropped(served, gm):
    page = Preview.of(gm, "Name,Str,Ataru\nAsh,1,4\nBo,2,-\nCy,3,-")
    assert page.line("Ataru").find(checked=True)["data-kind"] == "trait"
    page.correct("Ataru", "Nothing").press("Save it").press("Save it")
    assert traits(served, "Ash") == {"Strength": 1}


def test_a_row_that_was_sent_in_twice_can_be_left_out(served, gm):
    page = Preview.of(gm, "Name,Str,Dex\nAsh,1,4\nBo,2,1\nAsh,3,4")
    assert "Ash is there twice" in page.text
    assert "Row 2: left out" in page.tick("Ash (row 2)").press("Check it again").summary
    page.press("Save it")
    assert traits(served, "Ash") == {"Strength": 3, "Dexterity": 4}


def test_what_blessings_do_is_a_column_of_its_own(served):
    served.terminal("new Manor rules=crusade")
    gm = served.guest("Cy role=gm")
    page = Preview.of(gm, "Name,Wits,Blessings\nAsh,4,Bold (+2 Passion)\nBo,3,Tall")
    page.correct("About the blessings", "Nothing").press("Save it").press("Save it")
    assert served.terminal("sheet Ash")["notes"] == {}


def test_only_the_sender_and_the_gm_see_what_was_skipped(served, gm):
    ana, bo = served.guest("Ana role=player"), served.guest("Bo role=player")
    for sender, text in ((gm, "Ash,3,no\nVex,5,a traitor,yes"), (ana, "Dov,3\nTotal,333")):
        Preview.of(sender, f"Name,Str,Hidden\n{text}").press("Save it")

    def seen_by(guest):
        paths = ("/s/1", "/log", "/log/2", "/log/3", "/import?saved=2", "/import?saved=3")
        pages = "".join(guest.get(path).text for path in paths)
        return "traitor" in pages, "Total 333" in pages

    assert [*map(seen_by, (gm, ana, bo))] == [(True, True), (False, True), (False, False)]
    with Game(path=served.path) as game:
        assert "Vex" not in str(game.sit(PUBLIC).result(2))


def test_a_player_is_told_that_conditions_are_left_out(served, gm):
    ana = served.guest("Ana role=player")
    copy = gm.api("sheet Kira").json()["text"].replace("Kira", "Ash")
    copy = copy.replace("\nState", "\nConditions  Dazed -2\nState")
    assert "Conditions Dazed -2" in Preview.of(gm, copy).summary
    summary = Preview.of(ana, copy).summary
    assert "Dazed" not in summary
    assert "only the GM" in summary


def test_a_second_name_starts_a_character_once_that_is_shown(served, gm):
    page = Preview.of(gm, "Name: Ash\nStr: 2\n\nCompanion\nName: Bo\nStr: 1")
    assert "2 characters" in page.tick("Bo is another character").press("Save it").summary
    page.tick("Strength 1").press("Save it")
    assert [traits(served, name) for name in ("Ash", "Bo")] == [{"Strength": 2}, {"Strength": 1}]


def test_a_cells_correction_outlasts_a_change_of_its_column(served, gm):
    page = Preview.of(gm, "Name,Str,Dex\nAsh,1,2\nBo,3/5,4\nCy,2,2\n")
    page.correct("Row 3", "Strength 3").correct("Str", label="Wisdom")
    page.press("Save it").press("Save it")
    assert traits(served, "Bo") == {"Wisdom": 3, "Dexterity": 4}


@pytest.mark.parametrize(
    "lines",
    [
        "Con: [s]5[/s]",
        "~~Ataru 3~~",
        "\nGoals:\nSoresu 4",
        "\nWishlist\nAtaru 3",
        "Next level:\nDex: 3",
    ],
)
def test_what_is_struck_out_or_wished_for_is_no_trait(served, tmp_path, lines):
    (tmp_path / "a.txt").write_text(f"Name: Ash\nStr: 1\n{lines}")
    result = served.terminal("new A rules=force", "import a.txt")
    assert result["doubts"] or result["offered"]
    assert served.terminal("sheet Ash")["traits"] == {"Strength": 1}


def test_one_tap_picks_the_same_number_on_each_line(served, gm):
    page = Preview.of(gm, "Name: Ash\nStr 12 (+1)\nDex 14 (+2)").tick("Strength 1, Dexterity 2")
    assert page.press("Save it").is_saved
    assert traits(served, "Ash") == {"Strength": 1, "Dexterity": 2}
