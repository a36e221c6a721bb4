"""`adjust`, `condition`, `gain`, `spend` and `post` take a list, as one entry."""

import pytest

from rollbook import Refusal
from rollbook.referee.submission import Submission
from rollbook.render import data
from tests.support.helpers import Game
from tests.support.seating import seat, send, table_of


@pytest.mark.parametrize("book", ["force", "crusade", "tinderbox"])
def test_a_list_is_one_entry_that_can_be_amended_and_undone(book):
    with Game(book) as game:
        game.run("add Mo Aim=3", "supply Mo Shots 5", "add T like=Mo count=2")
        before, length = game.state()
        game.run("adjust T* Aim=-1", "amend Aim=-2", "condition Mo, T* Pinned -2")
        game.run("spend T* Shots 3", "amend amount=4")
        assert game.run("gain Mo,T*,Mo Shots 1")["characters"] == ["Mo", "T 1", "T 2"]
        assert game.log.length() == length + 6
        for name, aim, shots in [("Mo", 3, 6), ('"T 1"', 1, 2), ('"T 2"', 1, 2)]:
            sheet = game.sheet(name)
            assert sheet["traits"] == {"Aim": aim}
            assert sheet["supplies"] == {"Shots": shots}
            assert sheet["conditions"] == {"Pinned": -2}
        assert "T 1 has 2 Shots" in game.refusal("spend Mo,T* Shots 3").message
        game.run(*["undo"] * 6)
        assert game.records() == before


@pytest.mark.parametrize("book", ["force", "crusade"])
def test_a_trait_may_be_called_also(book):
    with Game(book) as game:
        game.run("add Mo also=3", "add Jo also=5", "adjust Mo also=+1", "adjust Mo,Jo also=-2")
        game.run("adjust Mo also=Jo +also=+10")
        assert [game.sheet(name)["traits"]["also"] for name in ("Mo", "Jo")] == [12, 13]


@pytest.mark.parametrize(
    "line",
    [
        "adjust {} stamina=-3",
        "condition {} Dazed -1",
        "gain {} Shots 2",
        "spend {} Shots 1",
        "post {}",
    ],
)
def test_a_player_learns_nothing_of_a_hidden_member(line):
    def seen(name, names, shots):
        with table_of("force", f"add {name} hidden=yes stamina={shots}") as game:
            game.run("supply Kira Shots 5", f"supply {name} Shots {shots} max=9")
            game.run("adjust Kira stamina=-1")
            game.run(f"adjust {name} stamina=-{shots}", line.format(names))
            number = game.log.length()
            game.run("undo")
            asked = (f"show {number}", "show", "characters")
            answers = [data.render(send(game, "own", each)) for each in asked]
            assert name not in data.render(send(game, "own", "log"))
            assert name not in data.render(send(game, "own", "history Kira"))
            return answers

    first = seen("Shade", "Shade,Kira", 8)
    assert first == seen("Wraith", "Kira,Wraith", 2)
    assert "Kira" in first[0]


def test_only_the_gm_sends_a_list_even_for_approval():
    with table_of("crusade", "supply Kira Wyrd 5", "table approval=yes") as game:
        with pytest.raises(Refusal, match="Only the GM acts for several"):
            send(game, "own", "gain Kira,Tam Wyrd 1")
        asked = send(game, "own", "gain Kira Wyrd 1").result
        game.run(f"approve {asked['request']}")
        assert game.sheet("Kira")["supplies"] == {"Wyrd": 6}


def test_each_of_a_list_passes_one_post_and_no_more():
    with table_of("force", "adjust Kira,Tam stamina=-3") as game:
        gm = game.sit(seat(game, "gm"))
        gm.send(Submission([gm.parse("post Kira,Tam")], prose="They rest.", speaker="Tam"))
        assert [game.sheet(name)["stamina"] for name in ("Kira", "Tam")] == [-2, -2]
        assert game.log.entry(game.log.length()).posters == {"Kira", "Tam"}
        with pytest.raises(Refusal, match="Tam already spends this post"):
            gm.send(Submission([gm.parse("check Tam 1 dc=1"), gm.parse("post Kira,Tam")]))
        assert "one character at a time" in game.refusal("odds post Kira,Tam").message


def test_a_form_offers_the_gm_a_squad(served):
    served.terminal("new A rules=crusade", "add Mo", "add T count=2")
    gm = served.guest("Gil role=gm")
    assert "Every T" in gm.get("/do/condition?who=Mo").text
    fields = {"label.typed": "Pinned", "modifier.typed": "-2", "also.picked": "T*"}
    gm.post("/do/condition?who=Mo", gm.load("/do/condition?who=Mo"), **fields)
    assert served.terminal('sheet "T 2"')["conditions"] == {"Pinned": -2}
    assert (
        "The same for" not in served.guest("Ana role=player plays=Mo").get("/do/gain?who=Mo").text
    )


def test_a_supply_is_set_for_a_list():
    with Game("force") as game:
        game.run("add Kira", "add Tam", "supply Kira,Tam Rope 3")
        assert "Rope" in game.text("sheet Kira")
        assert "Rope" in game.text("sheet Tam")


def test_a_condition_is_removed_from_those_of_a_list_who_have_it():
    with Game("force") as game:
        game.run("add Kira", "add Tam", "condition Tam Pinned -2", "condition Kira,Tam Pinned none")
        assert "Pinned" not in game.text("sheet Tam")
        with pytest.raises(Refusal, match="has no condition"):
            game.run("condition Kira,Tam Pinned none")
