"""Lines that are sent in one scene, and meet what was played in another."""

import pytest

from rollbook.core.refusal import Refusal
from rollbook.referee.submission import Submission
from tests.support.seating import seat, send, table_of

DUEL, GARDEN = 2, 3
SCENES = ("scene Duel", "scene Garden")


@pytest.mark.parametrize("line", ["undo", "amend dc=9"])
def test_a_correction_with_no_number_asks_before_it_reaches_another_scene(line):
    with table_of("force", *SCENES, "scene Duel") as game:
        roll = send(game, "own", "check Kira 1 dc=5", scene=GARDEN).entry
        assert f"#{roll}, is in Garden" in game.refusal(line).cause
        with pytest.raises(Refusal, match="Give the number") as refused:
            send(game, "gm", line, scene=DUEL)
        assert game.log.length() == roll
        meant = send(game, "gm", refused.value.hints[0].line, scene=DUEL).entry
        assert game.log.reversed_by(roll).number == meant


def test_a_bare_undo_takes_the_latest_entry_of_its_own_scene_or_post():
    with table_of("force", *SCENES) as game:
        roll = send(game, "own", "check Kira 1 dc=5", scene=GARDEN).entry
        assert send(game, "gm", "undo", scene=GARDEN).result["undone"] == roll
        gm = game.sit(seat(game, "gm"))
        post = gm.send(Submission([gm.parse("set Tam str=1"), gm.parse("undo")], scene=DUEL))
        assert game.log.entry(post.last).undoes == post.first


def test_only_the_terminal_takes_back_ones_own_entry_elsewhere_and_it_says_where():
    with table_of("force", *SCENES, "set Tam str=1", "scene Duel") as game:
        assert "That was in Garden." in game.text("undo")
        send(game, "gm", "set Tam str=2", scene=GARDEN)
        with pytest.raises(Refusal, match="Give the number"):
            send(game, "gm", "undo", scene=DUEL)


def refused_in(game, scene):
    with pytest.raises(Refusal) as refused:
        send(game, "own", "train Kira Ataru", scene=scene)
    return refused.value.cause


@pytest.mark.parametrize(
    "moves", [(), ("declare Kira deal=ask dice=20,20", "declare Vorn dice=2,2")]
)
def test_a_refusal_names_the_scene_that_holds_a_character_up(moves):
    with table_of("force", *SCENES, "scene Duel", "fight Kira vs Vorn", *moves) as game:
        here = refused_in(game, DUEL)
        assert here.startswith("This comes first" if moves else "Kira is in a fight")
        assert refused_in(game, GARDEN) == f"{here} That is in the scene Duel."


def test_it_names_no_scene_that_the_seat_may_not_read():
    lines = ("scene Duel private=yes with=Kira,Vorn", "fight Kira vs Vorn")
    with table_of("force", *SCENES, *lines) as game:
        assert "Duel" in refused_in(game, GARDEN)
        game.run("scene Duel with=Vorn")
        assert "That is in" not in refused_in(game, GARDEN)
