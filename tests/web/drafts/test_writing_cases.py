"""Ways in which writing could be lost, doubled or published by surprise, in both browsers."""

import pytest

from rollbook.features.drafts.model import NARRATOR, OUT_OF_CHARACTER
from rollbook.store.model import LONGEST_PROSE
from tests.support import browsers
from tests.support.serving import eventually
from tests.support.writers import Table

pytestmark = pytest.mark.usefixtures("cached_static_files")

DICE = "[name='using.typed']"


@pytest.fixture(scope="module", params=[browsers.chromium, browsers.firefox])
def new_tab(request):
    with request.param() as opener:
        yield opener


@pytest.fixture
def table(tmp_path, new_tab):
    with Table(tmp_path / "served.db", new_tab) as table:
        yield table


@pytest.fixture
def guest(table):
    table.served.terminal(
        "new Ossus rules=force",
        "add Kira str=3 will=4 attack=str defense=str",
        "add Vorn str=3 attack=str defense=str",
    )
    return table.served.guest("Ana role=player plays=Kira")


@pytest.fixture
def ana(table, guest):
    return table.device(guest)


@pytest.fixture
def gm(table):
    return lambda: table.device(table.served.guest("Gil role=gm"))


def choose_roll(writer, dice):
    writer.press("Roll dice")
    writer.type(dice, DICE, replacing=True)
    writer.pause()


def test_back_from_an_actions_form_loses_nothing(ana):
    ana.type("She waits.")
    choose_roll(ana, "3d8")
    ana.type(" Then she leaps.")
    ana.back()
    ana.has("She waits. Then she leaps.")
    assert ana.value(DICE) is None
    ana.back(-1)
    ana.has("3d8", DICE)


def test_reloading_an_actions_form_keeps_it_and_after_the_roll_shows_the_roll(table, ana):
    ana.type("She leaps.")
    choose_roll(ana, "3d8")
    ana.reload()
    ana.has("She leaps.")
    ana.has("3d8", DICE)
    ana.press("Post and roll")
    ana.reload()
    ana.sees("Roll 3d8", ".post")
    assert (ana.texts(".alert"), ana.value(), ana.value(DICE)) == ([], "", None)
    assert table.played("roll") == ["roll 3d8"]


@pytest.mark.parametrize("go_back", [False, True])
def test_a_lost_reply_and_a_resend_roll_once(table, ana, go_back):
    ana.type("She leaps.")
    choose_roll(ana, "3d8")
    ana.line.fault = "lose replies"
    ana.press("Post and roll")
    ana.sees("No answer came", "#toast")
    assert table.played("roll") == ["roll 3d8"]
    if go_back:
        ana.back()
    ana.pause()
    ana.press("Post")
    ana.line.mend()
    ana.has("")
    ana.sees("She leaps.", ".post")
    assert (table.played("roll"), table.prose()) == (["roll 3d8"], [("Kira", "She leaps.")])


def test_an_action_whose_adding_went_unanswered_is_played_once(table, ana):
    choose_roll(ana, "3d8")
    ana.line.fault = "lose replies"
    ana.press("Add to the post")
    ana.line.mend()
    ana.reload()
    ana.sees("3d8", ".queued")
    ana.press("Post and roll")
    assert table.played("roll") == ["roll 3d8"]


def test_each_scene_and_voice_has_its_own_draft(table, ana):
    table.served.terminal('scene "The Docks"')
    ana.type("In the hall.")
    other = table.tab(ana.line, ana.guest).visit("/s/2")
    assert other.value() == ""
    other.type("At the docks.")
    other.choose_voice(OUT_OF_CHARACTER)
    other.has("")
    other.type("Back soon.")
    other.press("Post")
    other.choose_voice("Kira")
    other.has("At the docks.")
    ana.reload()
    ana.has("In the hall.")
    assert table.prose() == [("", "Back soon.")]


def test_two_tabs_on_one_draft_keep_both_writings(table, ana):
    other = table.tab(ana.line, ana.guest).visit()
    ana.line.fault = "lose replies"
    ana.type("One.")
    eventually(lambda: table.drafts("Ana"))
    other.type("Two.")
    eventually(lambda: "Two." in table.drafts("Ana")[0].prose)
    ana.type(" Three.")
    ana.line.mend()
    ana.reload()
    eventually(lambda: sorted(ana.value().split()) == ["One.", "Three.", "Two."])


def test_hamper_them_leaves_the_gms_narration_unposted(table, gm):
    table.served.terminal(
        "new Letter rules=crusade", "add Sofia dex=6 sneak=5", "check Sofia dex+sneak vs=20 dice=1"
    )
    gil = gm()
    gil.type("The steward is really")
    gil.press("Hamper them")
    assert (table.played("mishap"), table.prose()) == (["mishap Sofia hamper"], [])
    gil.has("The steward is really")


def test_acting_for_a_player_posts_no_narration_and_keeps_the_gms_voice(table, guest, gm):
    table.served.terminal("fight Kira vs Vorn")
    gil = gm()
    gil.type("The roof is about to")
    gil.press("Act for them")
    gil.pause()
    gil.press("Declare")
    assert (len(table.played("declare Kira")), table.prose()) == (1, [])
    gil.reload()
    assert (gil.voice, gil.value()) == (NARRATOR, "The roof is about to")
    gil.press("Post")
    assert table.prose() == [("", "The roof is about to")]


def test_attack_keeps_the_actions_in_the_composer(table, ana):
    table.served.terminal("fight Kira vs Vorn")
    ana.reload()
    choose_roll(ana, "3d8")
    ana.press("Add to the post")
    ana.pause()
    ana.press("Attack Vorn")
    assert (len(table.played("declare")), table.played("roll")) == (1, [])
    ana.pause()
    ana.press("Post")
    assert table.played("roll") == ["roll 3d8"]


def test_two_taps_declare_one_round(table, ana):
    # The other side has declared, so the first tap ends the round and brings the button back.
    table.served.terminal("fight Kira vs Vorn", "declare Vorn")
    ana.reload()
    ana.press("Attack Vorn", again_after=300)
    assert len(table.played("declare Kira")) == 1


def test_a_second_tap_never_lands_on_post(table, ana):
    ana.type("Not ready")
    choose_roll(ana, "3d8")
    # Wherever the layout puts it, Post is now what the finger meets once the panel has closed.
    cover = """() => document.addEventListener("updated", () => {
      document.querySelector("#actions button").style.cssText = "position: fixed; inset: 0";
    })"""
    ana.run(cover)
    ana.press("Add to the post", again_after=300)
    assert table.prose() == []


def test_the_voice_shown_is_the_voice_posted_in(ana):
    ana.line.fault = "hold replies"
    ana.press("Roll dice")
    ana.choose_voice(OUT_OF_CHARACTER)
    ana.line.mend()
    assert ana.settle().voice == ana.value("[name='draft.voice']")


def test_an_ooc_line_is_shown_and_passes_no_time(table, ana):
    table.served.terminal("adjust Kira stamina=-3")
    before = table.served.terminal("sheet Kira")
    ana.type("[OOC]: brb")
    ana.press("Post")
    ana.sees("[OOC]: brb", ".post.ooc")
    assert table.served.terminal("sheet Kira") == before


def test_indented_paragraphs_stay_prose(ana):
    ana.type("    She *waits*.\n\n    He does not.")
    ana.press("Preview")
    ana.sees("waits", "#preview em")
    ana.press("Post")
    assert ana.texts(".post .prose p") == ["She waits.", "He does not."]
    assert ana.texts(".post .prose code") == []


@pytest.mark.parametrize("length", [LONGEST_PROSE + 10, 6 * LONGEST_PROSE])
def test_a_long_paste_is_kept_whole_and_says_that_it_is_too_long(table, ana, length):
    paste = "word " * (length // 5) + "end"
    ana.type("word")
    ana.run("(text) => document.execCommand('insertText', false, text)", paste[4:])
    ana.sees("too long", "#saved")
    ana.press("Post")
    ana.sees("at most", "#notice")
    ana.reload()
    ana.has(paste)
    assert table.prose() == []


def test_a_draft_outlasts_a_restart_and_follows_to_another_device(table, ana):
    ana.type("Before.")
    choose_roll(ana, "3d8")
    ana.press("Add to the post")
    ana.line.fault = "lose requests"
    ana.type(" During.")
    ana.sees("No connection", "#saved")
    table.restart()
    ana.line.mend()
    ana.sees("Saved", "#saved")
    phone = table.device(ana.guest)
    phone.has("Before. During.")
    phone.press("Post")
    assert (table.played("roll"), table.prose()) == (["roll 3d8"], [("Kira", "Before. During.")])
    ana.has("")


def test_what_a_reload_could_not_hand_over_comes_back_with_the_line(ana):
    ana.line.fault = "lose requests"
    ana.type("Unsaved.")
    ana.reload()
    ana.line.mend()
    ana.has("Unsaved.")


@pytest.mark.parametrize("watched", ["#prose", "#post-8"])
def test_an_arriving_post_moves_nothing_that_is_being_read_or_typed(table, guest, watched):
    ben = table.served.guest("Ben role=player plays=Vorn")
    for number in range(18):
        ben.write(f"Post {number}.\n\nIt goes on.\n\nAnd on.")
    ana = table.device(guest)
    if watched == "#prose":
        ana.type("Half a")
    ana.run("(node) => document.querySelector(node).scrollIntoView({ block: 'center' })", watched)
    top = "(node) => document.querySelector(node).getBoundingClientRect().top"
    before = ana.run(top, watched)
    ben.write("An arrival.\n\nA long one.")
    ana.sees("1 new post", "#news")
    assert ana.run(top, watched) == pytest.approx(before, abs=1)
    ana.sees("Post 0.", ".post")
    if watched == "#prose":
        ana.tab.keys(" thought")
        ana.has("Half a thought")


@pytest.mark.parametrize("fault", ["lose requests", "lose replies", "hold replies"])
def test_the_odds_of_the_previous_choice_never_stay_up(ana, fault):
    choose_roll(ana, "3d8")
    ana.press("All the odds")
    ana.sees("3d8", "#odds")
    ana.line.fault = fault
    ana.type("2d6", DICE, replacing=True)
    eventually(lambda: ana.line.faulted)
    assert ana.settle().texts("#odds") == [""]
    assert ana.texts("#chance")[0][:18] in ("", "The odds could not")
    ana.line.mend()
    ana.sees("2d6", "#odds")


def test_a_rename_leaves_the_open_draft_to_be_posted_under_the_new_name(table, ana):
    ana.type("She waits.")
    ana.sees("Saved", "#saved")
    table.served.terminal("rename Kira Ash")
    ana.has("Ash", "[name='draft.voice']")
    ana.has("She waits.")
    ana.type(" She leaps.")
    ana.press("Post")
    ana.has("")
    assert table.prose() == [("Ash", "She waits. She leaps.")]


def test_a_typo_fixed_after_a_lost_reply_corrects_the_post(table, ana):
    ana.type("She opens teh door.")
    ana.line.fault = "lose replies"
    ana.press("Post")
    ana.sees("No answer came", "#toast")
    ana.type("She opens the door.", replacing=True)
    ana.line.mend()
    ana.sees("already posted", "#saved")
    ana.has("She opens the door.")
    ana.pause()
    ana.press("Post")
    ana.sees("She opens the door.", ".post")
    ana.has("")
    assert table.prose() == [("Kira", "She opens the door.")]
