"""Pasting a forum's page, as a GM does with scripts off."""

import re

import pytest

from rollbook.books import open_book
from rollbook.features.catching_up import teaching
from rollbook.features.catching_up.model import LONGEST_PAGE
from tests.support.helpers import BOOKS, ROOT
from tests.support.html_forms import Page, words_of

CHECK = "Tam: check Intelligence + Slicing 5 vs 15, rolled 8"
DUEL = (
    "Kira: attack Strength + Ataru, defense Strength, rolled 17, 9",
    "Vorn: attack Strength, defense Strength, rolled 3, 5",
)
SHEETS = {
    "force": "str=3 int=2 Ataru=5 Slicing=3",
    "crusade": "dex=5 sneak=4 wits=4 observe=3 blessings=Keen-eyed curses=Short",
}
PLAYERS = {"Kira": "starlit", "Vorn": "muffin", "Tam": "pewpew"}


def thread(*lines):
    """A page with a post for each line, by its character's player."""
    posts = []
    for number, line in enumerate(lines):
        player = PLAYERS[re.search("|".join(PLAYERS), line)[0]]
        prose = f"The story goes on for the {number}th time, and the lamps burn low."
        posts.append(f"{player}\nPosts: 12\n\n{prose}\n\n{line}\nTop\n")
    return "\n".join(posts)


class Gm:
    def __init__(self, served):
        self.served = served
        self.client = served.guest().client
        self.page = Page(self.client.get(served.host_link))

    def open(self, address):
        self.page = Page(self.client.get(address))

    def sender(self, label, **boxes):
        """Fill in a form, and return a function that presses its button, as often as wanted."""
        for form in self.page.forms:
            for button in form.buttons:
                if (button.get("aria-label") or words_of(button)).startswith(label):
                    return lambda: self._send(form, button, boxes)
        raise AssertionError(f"No button is {label}: {self.text}")

    def _send(self, form, button, boxes):
        data = {}
        for name, value in form.body(button, {}):
            data.setdefault(name, []).append(value)
        data |= {name.replace("_", "."): value for name, value in boxes.items()}
        if form.method == "GET":
            self.open(form.address(button))
        else:
            self.page = Page(self.client.post(form.address(button), data=data))

    def press(self, label, **boxes):
        self.sender(label, **boxes)()

    def paste(self, text):
        self.open(self.scene)
        self.press("Read the page", page=text)

    @property
    def text(self):
        return words_of(self.page.soup.main)

    @property
    def states(self):
        return [words_of(tag) for tag in self.page.soup.select(".row-state")]

    def stamina(self, name):
        return self.served.terminal(f"sheet {name}")["stamina"]


@pytest.fixture
def gm(served):
    gm = Gm(served)
    gm.press("Start it", name="Ossus", book="force", forum="yes")
    gm.scene = gm.page.url.removesuffix("/catch-up")
    served.terminal(
        "add Kira str=3 Ataru=5",
        "add Vorn str=4",
        "add Tam int=2 Slicing=3",
        *(f"invite {name} role=player plays={who} link=no" for who, name in PLAYERS.items()),
    )
    return gm


def test_a_forum_campaign_starts_at_its_set_up_whose_links_all_open(gm):
    assert "To begin" in gm.text
    assert "Members roll on the forum" in gm.text
    for link in gm.page.soup.main.select("a"):
        assert gm.client.get(link["href"]).status_code == 200
    gm.press("Copy the guide")
    assert "rolled" in gm.page.soup.find(id="copy").text


def test_the_box_is_the_gms_and_is_folded_away_at_other_tables(served):
    served.terminal("new Ossus rules=force")
    ana = served.guest("Ana role=player")
    assert 'name="page"' not in ana.get("/s/1").text
    assert ana.get("/s/1/catch-up").status_code == 403
    assert ana.post("/s/1/catch-up", page=None, press="forget").status_code == 403
    gm = Gm(served)
    gm.open(f"{ana.table}/s/1")
    assert gm.page.soup.select("details .paste")
    served.terminal("invite Ben role=player link=no")
    gm.open(f"{ana.table}/s/1")
    assert gm.page.soup.select(".paste")
    assert not gm.page.soup.select("details .paste")


def test_a_page_is_previewed_played_and_answered_and_then_known(gm):
    gm.served.terminal("fight Kira vs Vorn")
    page = thread(*DUEL, CHECK)
    gm.paste(page)
    assert gm.states == ["ready"] * 3
    assert "17, 9" in gm.text
    assert "Tam gave Slicing as 5, and the sheet has 3" in gm.text
    assert gm.stamina("Tam") == 0
    gm.press("Play them all")
    assert "Played 3 actions." in gm.text
    assert gm.stamina("Tam") == -1
    gm.press("Copy the reply")
    assert "Kira hits Vorn" in gm.page.soup.find(id="copy").text
    gm.paste(page)
    assert "No action line on this page is new" in gm.text
    assert len(gm.page.soup.select("#folded li")) == 3


def test_the_first_game_pastes_as_its_guide_says(served):
    guide = (ROOT / "docs" / "first-game.md").read_text("utf-8")
    gm = Gm(served)
    gm.press("Start it", name="Ossus", book="force")
    gm.scene = gm.page.url
    served.terminal("add Kira str=5", "invite Ana role=player plays=Kira link=no")
    gm.paste(re.search(r"```forum\n(.*?)```", guide, re.DOTALL)[1])
    gm.press("Play them all")
    assert "Played 1 action." in gm.text


def test_the_gm_is_told_what_was_held_back_and_what_their_own_characters_owe(gm):
    gm.served.terminal("add Droid str=1", "fight Kira vs Droid")
    gm.paste(thread(DUEL[0], "Tam: check Intelligence vs 15"))
    gm.press("Play what is ready")
    assert "Played 1 action. Held back 1." in gm.text
    assert "Droid" in words_of(gm.page.soup.select_one(".your-move"))
    gm.press("Enter the faces")
    gm.press("Put it in the list", dice_typed="9")
    gm.press("Play them all")
    assert "Played 1 action." in gm.text
    assert gm.served.terminal("show")["total"] == 11


def test_a_row_is_corrected_in_its_usual_form_which_keeps_what_was_typed(gm):
    gm.paste(thread(CHECK))
    gm.press("Correct")
    ticked = gm.page.soup.select("input[checked]")
    assert {"Intelligence", "Slicing"} <= {tag["value"] for tag in ticked}
    gm.press("Put it in the list", dice_typed="(many")
    assert gm.page.soup.select_one("[data-field=dice] [role=alert]")
    assert gm.page.soup.select_one("[name='dice.typed']")["value"] == "(many"
    gm.press("Put it in the list", dice_typed="12")
    assert gm.states == ["ready, corrected"]
    gm.press("Play them all")
    assert gm.served.terminal("show")["total"] == 17
    gm.paste(thread(CHECK))
    assert gm.states == ["entered before"]


def test_a_row_that_waits_on_earlier_ones_can_be_corrected(gm):
    gm.served.terminal("fight Kira vs Vorn")
    gm.paste(thread(*DUEL, "Kira: deal stamina"))
    for line in (*DUEL, "Kira: deal"):
        gm.press(f"Correct: {line}")
        gm.press("Put it in the list")
    assert gm.states == ["ready, corrected"] * 3
    gm.press("Play them all")
    assert gm.stamina("Vorn") == -3


@pytest.mark.parametrize("book", BOOKS)
def test_the_form_of_each_kind_of_line_starts_as_the_line_was_read(served, book):
    gm = Gm(served)
    gm.press("Start it", name="Ossus", book=book, forum="yes")
    gm.scene = gm.page.url.removesuffix("/catch-up")
    for who in ("Kira", "Vorn"):
        served.terminal(
            f"add {who} {SHEETS[book]}", f"invite {PLAYERS[who]} role=player plays={who} link=no"
        )
    for _, words in teaching.examples(open_book(book)):
        gm.paste(thread("Kira: " + words.replace("NAME", "Vorn")))
        read = _details(gm)
        gm.press("Enter the faces" if "Enter the faces" in gm.text else "Correct")
        gm.press("Put it in the list")
        assert "corrected" in "".join(gm.states), gm.text
        assert read <= _details(gm)


def _details(gm):
    row = gm.page.soup.select_one(".pasted-rows li")
    return set(words_of(row.select("p")[2]).lower().split(" · ")) - {""}


def test_dropping_an_added_row_lets_rollbook_roll_for_no_other(gm):
    gm.paste("Nothing but talk.")
    for who in ("Tam", "Kira"):
        gm.press("Add a row")
        gm.press("Meditate", row_who=who)
        gm.press("Put it in the list")
    gm.press("Roll it here: meditate Tam")
    assert gm.states == ["ready, added by you", "unsure, added by you"]
    gm.press("Drop: meditate Tam")
    assert gm.states == ["unsure, added by you"]


def test_a_line_that_cannot_be_read_is_given_an_action(gm):
    gm.paste(thread("Tam: check the door, or else = the window"))
    assert gm.states == ["unsure"]
    gm.press("Correct")
    gm.press("Make a check")
    gm.press("Put it in the list", using_picked="Slicing", dc_picked="15", dice_typed="2")
    assert gm.states == ["ready, corrected"]


def test_a_dropped_row_can_be_put_back_and_stays_dropped_once_played(gm):
    gm.paste(thread(CHECK))
    gm.press("Drop")
    assert gm.states == ["dropped"]
    gm.press("Put it back")
    assert gm.states == ["ready"]
    gm.press("Drop")
    gm.press("Play")
    gm.paste(thread(CHECK))
    assert gm.states == ["dropped"]
    assert gm.stamina("Tam") == 0


def test_a_press_that_is_sent_again_plays_nothing_again_and_says_what_was_played(gm):
    gm.served.terminal("adjust Kira stamina=-3")
    gm.paste(thread(CHECK, "Kira watches the stair."))
    gm.press("Add a row")
    gm.press("Make a check", row_who="Tam")
    gm.press("Put it in the list", using_picked="Slicing", dc_picked="15", dice_typed="12")
    assert gm.states == ["ready", "ready, added by you"]
    play = gm.sender("Play them all", posts_who="Kira", posts_count="2")
    for _ in range(2):
        play()
        assert "Played 2 actions" in gm.text
        assert (gm.stamina("Tam"), gm.stamina("Kira")) == (-2, -1)


def test_a_preview_that_was_left_open_plays_only_what_it_showed(gm):
    gm.paste(thread(CHECK))
    gm.served.terminal("set Tam Slicing=4")
    gm.press("Play them all")
    assert gm.page.reply.status_code == 409
    assert "the sheet has 4" in gm.text
    assert gm.stamina("Tam") == 0
    gm.served.terminal("set Kira Ataru=6")
    gm.press("Play them all")
    assert gm.stamina("Tam") == -1


def test_a_dice_line_is_learnt_shown_and_forgotten(gm):
    gm.paste(thread("Tam: check Intelligence vs 15\nRolled 1d20 : 14, total 14"))
    assert gm.states == ["unsure"]
    gm.press("Show Rollbook")
    gm.press("Learn it", faces="13", side="below")
    assert "is not the faces 13" in gm.page.cause
    gm.press("Learn it", faces="14")
    assert gm.states == ["ready"]
    assert "The faces are from Rolled 1d20 : 14, total 14" in gm.text
    gm.open(f"{gm.scene}/catch-up")
    gm.press("Forget it")
    assert "Forget it" not in gm.text


def test_a_page_with_no_action_line_says_what_one_looks_like(gm):
    gm.paste("Nothing but talk.")
    assert "a colon" in gm.text


def test_a_page_may_be_long_but_one_past_the_limit_is_refused(gm):
    prose = "\n".join(["Ещё одна длинная строка, " * 20] * 18)
    gm.paste(thread(*[f"Tam: check Intelligence vs {dc}, rolled 8\n{prose}" for dc in range(50)]))
    assert len(gm.states) == 50
    for length in (LONGEST_PAGE + 1, LONGEST_PAGE * 14):
        gm.paste("x" * length)
        assert gm.page.is_refusal
        assert "500,000 characters" in gm.text


def test_pasted_text_stays_text_and_is_not_stored(gm):
    markup = '"><img src=x onerror=zebra> %41 </textarea>'
    page = thread(f"Tam: check {markup}", f"Kira waits. {markup}", "Vorn: check Strength vs 5")
    gm.paste(page)
    gm.press("Drop")
    assert not gm.page.soup.main.select("img")
    assert gm.page.soup.select_one("[name=page]")["value"] == page
    gm.press("Play")
    for file in gm.served.path.parent.glob("served.db*"):
        assert b"zebra" not in file.read_bytes()
        assert b"lamps burn" not in file.read_bytes()


@pytest.mark.parametrize(
    "sent",
    [
        {"decided": "[" * 5000},
        {"decided": '{"replaced": {"1": "dance"}}'},
        {"press": "drop:x"},
        {"press": "save"},
        {"posts_who": "Tam", "posts_count": "-1"},
    ],
)
def test_a_damaged_form_is_refused(gm, sent):
    gm.paste(thread(CHECK))
    gm.press("Play", **sent)
    assert 400 <= gm.page.reply.status_code < 500
    assert gm.stamina("Tam") == 0


def test_plain_posts_do_not_make_a_preview_stale(gm):
    gm.served.terminal("adjust Kira stamina=-3")
    gm.paste(thread("Kira watches the stair.", "Kira: deal stamina", CHECK))
    assert gm.states == ["refused", "ready"]
    gm.press("Play what is ready")
    assert "Played 1 action and 1 plain post." in gm.text


def test_a_misspelt_name_is_one_press(gm):
    gm.paste(thread("Tam kneels.\n" + CHECK.replace("Tam", "Tma")))
    gm.press("Yes, play that")
    gm.press("Play them all")
    assert gm.served.terminal("show")["total"] == 13


def test_a_row_is_corrected_by_editing_its_text(gm):
    gm.paste(thread("Tam: Slicing check, 14"))
    gm.press("Correct")
    gm.press("Read this instead", row_reworded="Tam: check Slycing vs 15, rolled many")
    assert gm.page.soup.select_one("[role=alert]")
    assert "Slycing" in gm.page.soup.select_one("[name='row.reworded']")["value"]
    gm.press("Read this instead", row_reworded="Tam: check Slicing vs 15, rolled 14")
    assert gm.states == ["ready, corrected"]
    gm.press("Play them all")
    assert gm.served.terminal("show")["total"] == 17
