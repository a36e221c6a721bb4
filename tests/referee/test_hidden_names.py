"""A hidden character's name is shown to everyone only once its keeper has said so."""

import pytest

from rollbook import Refusal
from tests.support.seating import send, table_of


@pytest.fixture
def gm(served):
    served.terminal("new Test rules=force", "add Kira", "add Shade str=1 hidden=yes")
    return served.guest("Cy role=gm")


@pytest.fixture
def ana(served, gm):
    return served.guest("Ana role=player plays=Kira")


@pytest.mark.parametrize(
    ("voice", "lines"), [("Shade", ""), ("", "check Shade str dc=1"), ("", "fight Shade vs Kira")]
)
def test_a_first_post_asks_before_it_shows_the_name(gm, ana, voice, lines):
    at = f"/s/1?as={voice}"
    asked = gm.write("A step in the dark.", lines, at=at)
    assert "This would show everyone the name" in asked.text
    assert 'value="post:confirmed"' in asked.text
    assert "A step in the dark.</textarea>" in asked.text
    assert "Shade" not in ana.get("/s/1").text
    assert gm.write("A step in the dark.", lines, press="post:confirmed", at=at).is_success
    assert "Shade" in ana.get("/s/1").text
    assert gm.write("Another.", at="/s/1?as=Shade").is_success


def test_a_post_under_a_new_name_asks_again(served, gm):
    gm.write("A step.", press="post:confirmed", at="/s/1?as=Shade")
    served.terminal("rename Shade Tov")
    assert "do not know of Tov" in gm.write("Another.", at="/s/1?as=Tov").text


def test_a_secret_roll_does_not_ask(gm, ana):
    assert gm.write(lines="check Shade str dc=1 secret=yes").is_success
    assert "Shade" not in ana.get("/s/1").text


def test_a_button_asks_too(served, gm, ana):
    served.terminal("task Vault using=str dc=1", "call Shade task=Vault")
    move = {"move": "check Shade task=Vault"}
    assert 'name="_confirmed"' in gm.post("/s/1", **move).text
    assert "Shade" not in ana.get("/s/1").text
    assert gm.post("/s/1", **move, _confirmed="").is_success


def test_the_rename_form_asks_before_it_shows_a_new_name(served, gm, ana):
    served.terminal("fight Shade vs Kira")
    form = "/do/rename?who=Shade"
    assert (
        "they would all see the new name"
        in gm.post(form, gm.load(form), **{"to.typed": "Tov"}).text
    )
    assert "Tov" not in ana.get("/s/1").text
    gm.post(form, gm.load(form), _confirmed="", **{"to.typed": "Tov"})
    assert "Tov" in ana.get("/s/1").text


def test_a_typed_rename_asks_only_if_the_old_name_is_known():
    with table_of(
        "force", "add Shade hidden=yes", "rename Shade Mask", "fight Mask vs Kira"
    ) as game:
        (hint,) = game.refusal("rename Mask Tov").hints
        assert hint.line == "rename Mask Tov reveal=yes"
        game.run(hint.line)
        assert "Tov" in send(game, "own", "status").result["waiting_on"]


@pytest.mark.parametrize("cast", ["Kira,Tam", "none"])
def test_a_player_who_changes_a_cast_leaves_its_hidden_members_in(cast):
    with table_of("force", "add Shade hidden=yes") as game:
        send(game, "own", "scene Docks with=Kira")
        game.run("scene Docks with=Kira,Shade")
        assert "Shade" not in repr(send(game, "own", f"scene Docks with={cast}"))
        assert "Shade" in game.run("scene Docks")["cast"]


def test_luck_does_not_count_a_hidden_characters_dice():
    with table_of("force", "add Shade hidden=yes", "roll 3d6 as=Shade", "roll d20") as game:
        assert send(game, "own", "luck").result["rolled"] == 1
        assert game.run("luck")["rolled"] == 4


def test_a_request_is_not_approved_for_someone_who_is_now_a_spectator():
    with table_of("force", "table approval=yes") as game:
        request = send(game, "own", "add Ash").result["request"]
        game.run("seat own role=spectator")
        with pytest.raises(Refusal, match="own is no longer a player"):
            game.play(f"approve {request}")
