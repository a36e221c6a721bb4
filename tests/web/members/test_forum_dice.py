"""With the forum's dice in use, no page rolls for a member unless the GM says so."""

from datetime import UTC, datetime, timedelta

import pytest

from rollbook.features.waits.deadline_sweep import campaigns_due, enforce_deadlines
from rollbook.referee.lobby import Lobby
from tests.support.helpers import Game
from tests.support.html_forms import Page, words_of

GUILD = [
    *(f"add {name} str=1 attack=1 defense=1" for name in ("Kira", "Tam", "Vorn", "Guard")),
    "invite starlit role=player plays=Kira link=no",
    "invite pewpew role=player plays=Tam link=no",
    "table forum-dice=yes",
]


@pytest.fixture
def gm(served):
    served.terminal("new Guild rules=force", *GUILD)
    return served.guest("Boss role=gm")


def button(page, label):
    for form in page.forms:
        for each in form.buttons:
            if words_of(each).startswith(label):
                return form, each
    raise AssertionError(f"There is no button {label}")


def press(gm, page, label, **changes):
    form, pressed = button(page, label)
    data = {}
    for name, value in form.body(pressed, {}):
        data.setdefault(name, []).append(value)
    return Page(gm.client.post(form.address(pressed), data=data | changes))


def entries(served):
    with Game(path=served.path) as game:
        return list(game.log.between(1, game.log.length()))


def check_form(gm, who):
    return Page(gm.get(f"/s/1?as={who}&do=check&who={who}&v.using=1&v.dc=10"))


def test_faces_come_first_and_an_empty_box_rolls_nothing(served, gm):
    before = len(entries(served))
    page = check_form(gm, "Kira")
    first = page.soup.select_one("#panel [data-field]")
    assert first["data-field"] == "dice"
    assert not first.find_parent("details")

    asked = press(gm, page, "Post and")
    assert "No faces were entered for Kira" in asked.cause
    assert asked.alert.find_parent(attrs={"data-field": "dice"})
    assert len(entries(served)) == before

    press(gm, asked, "Post and", **{"dice.typed": "17"})
    assert [(die.face, die.by_hand) for die in entries(served)[-1].dice] == [(17, True)]


def test_the_gm_may_choose_rollbooks_dice_and_is_not_asked_about_their_own(served, gm):
    served.faces.extend([12, 13])
    press(gm, press(gm, check_form(gm, "Kira"), "Post and"), "Let Rollbook roll")
    press(gm, check_form(gm, "Vorn"), "Post and")
    rolled = [(die.who, die.face) for entry in entries(served) for die in entry.dice]
    assert rolled == [("Kira", 12), ("Vorn", 13)]


def test_a_button_of_the_gms_own_does_not_play_a_members_standing_order(served, gm):
    served.terminal("fight Kira vs Vorn", "declare Kira until=hit")
    before = len(entries(served))
    asked = press(gm, Page(gm.get("/s/1")), "Attack Kira")
    assert "No faces were entered for Kira" in asked.cause
    assert len(entries(served)) == before
    press(gm, asked, "Let Rollbook roll")
    assert len(entries(served)) == before + 1


def test_a_declaration_without_faces_is_asked_about_though_it_rolls_later(served, gm):
    served.terminal("fight Kira vs Vorn")
    assert "No faces were entered for Kira" in Page(gm.write(lines="declare Kira")).cause
    assert gm.write(lines="declare Kira dice=3,4").is_success


def test_the_whole_round_is_the_main_button_and_asks_for_missing_faces(served, gm):
    served.terminal("fight Kira,Tam vs Vorn,Guard")
    scene = Page(gm.get("/s/1"))
    (main,) = scene.soup.select("#boards .primary, #moves .primary")
    assert words_of(main) == "Enter the whole round"
    whole = Page(gm.client.get(main["href"]))
    kira = f"{b'Kira'.hex()}.declare.dice.typed"
    asked = press(gm, whole, "Play the round", **{kira: "3, 4"})
    assert "No faces were entered for Tam," in asked.cause
    press(gm, asked, "Let Rollbook roll")
    assert {die.who for die in entries(served)[-1].dice if not die.by_hand} == {
        "Tam",
        "Vorn",
        "Guard",
    }


def test_all_attack_leaves_out_members_even_when_they_are_overdue(served, gm):
    served.terminal("table deadline=1h", "fight Kira,Tam vs Vorn,Guard")
    served.now = datetime.now(UTC) + timedelta(hours=2)
    form, _ = button(Page(gm.get("/s/1")), "All attack")
    assert form.tag.find("input", attrs={"name": "move"})["value"] == "declare Vorn also=Guard"


@pytest.mark.parametrize(
    ("lines", "played"),
    [
        ([], 0),
        (["table forum-dice=no"], 0),
        (["declare Kira until=hit"], 0),
        (["declare Kira dice=3,4"], 1),
    ],
)
def test_a_deadline_plays_a_round_only_once_the_members_faces_are_in(lines, played):
    with Game("force") as game:
        game.run(*GUILD, "table deadline=1h", "fight Kira vs Vorn", *lines)
        before = game.log.length()
        game.runtime.clock = lambda: datetime.now(UTC) + timedelta(hours=2)
        lobby = Lobby(game.database, game.runtime)
        (campaign,) = campaigns_due(lobby)
        enforce_deadlines(lobby, campaign)
        assert game.log.length() == before + played


def test_a_challenge_without_its_face_is_asked_about_in_the_other_book(served):
    served.terminal("new Guild rules=crusade", "add Sofia dex=5", "add Bram wits=4", GUILD[-1])
    served.terminal("invite sofia_d role=player plays=Sofia link=no")
    gm = served.guest("Boss role=gm")
    challenge = "contest Sofia dex against=Bram"
    assert "No faces were entered for Sofia" in Page(gm.write(lines=challenge)).cause
    assert gm.write(lines=f"{challenge} dice=4").is_success
    assert gm.write(lines="resist Bram wits").is_success
