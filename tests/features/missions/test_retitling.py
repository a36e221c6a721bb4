"""Retitling and removing a task, and what a plan offers."""

import pytest

from rollbook.features.missions.plans import plan_of
from rollbook.features.waits.awaited import waits_of
from tests.support.helpers import BOOKS
from tests.support.seating import seat, send, table_of


@pytest.fixture(params=BOOKS)
def game(request):
    terms = "using=wits dc=12" if request.param == "force" else "using=wits"
    with table_of(request.param, "set Kira Wits=3", f"task Vault {terms} each=yes") as game:
        game.terms = terms
        yield game


def awaited(game):
    return [wait.move.what for wait in waits_of(game.session())]


def titles(game):
    return [task["title"] for task in game.run("tasks")["tasks"]]


def test_calls_follow_a_new_title_and_end_with_removal(game):
    game.run("call Kira task=Vault", 'task Vault retitle="The Safe"')
    assert awaited(game) == ["Kira rolls for The Safe"]
    game.run('task "The Safe" remove=yes')
    assert (awaited(game), titles(game)) == ([], [])
    assert game.refusal('check Kira task="The Safe"').kind == "unknown"
    game.run("undo", "undo", "verify")
    assert awaited(game) == ["Kira rolls for Vault"]


@pytest.mark.parametrize("option", ["retitle=Safe", "remove=yes"])
def test_two_tasks_never_come_to_share_a_title(game, option):
    game.run(f"task Door {game.terms}")
    assert "already a task" in game.refusal("task Door retitle=vault").cause
    game.run(f"task Vault {option}")
    freed = game.log.length()
    game.run(f"task Vault {game.terms}")
    assert game.refusal(f"undo {freed}").kind == "conflict"


def test_an_earlier_roll_says_what_stands_in_the_way_of_amending_it(game):
    game.run("check Kira task=Vault")
    roll = game.log.length()
    game.run("task Vault retitle=Safe")
    assert f"#{roll + 1}" in game.refusal(f"amend {roll} for=Luck").cause
    game.run("undo", f"amend {roll} for=Luck")


def test_a_hidden_task_is_removed_in_secret(game):
    game.run(f"task Trap {game.terms} hidden=yes", "task Trap remove=yes")
    assert "Trap" not in repr(send(game, "own", "show"))


def test_a_plan_offers_no_roll_that_would_be_refused(game):
    def planned():
        with game.database.transaction(write=False):
            return plan_of(game.sit(seat(game, "gm")), 1, "Kira").tasks[0]

    assert planned().attempts
    game.run("retire Kira")
    assert planned().attempts == []
    title = game.session().scene(1).title
    game.run("undo", "scene Docks", f'scene "{title}" closed=yes')
    assert (planned().attempts, planned().call) == ([], None)


@pytest.mark.parametrize(
    "lines",
    [
        ["task Traitor retitle=Search hidden=no"],
        ["task Traitor retitle=Search hidden=no", "amend each=yes", "undo"],
        ["task Traitor retitle=Search", "amend hidden=no"],
        ["task Traitor retitle=Search", "call Kira task=Search"],
    ],
)
def test_a_title_that_was_only_ever_hidden_stays_so(game, lines):
    game.run(f"task Traitor {game.terms} hidden=yes", *lines, "verify")
    for query in ("log", "show 1..", "tasks"):
        assert "Traitor" not in repr(send(game, "own", query))
    assert send(game, "own", "log words=traitor").result["entries"] == []
    assert send(game, "own", "log words=search").result["entries"]
