"""Where a guild's tools meet each other, and what the forms make of them."""

import pytest

from rollbook import Refusal
from rollbook.books.force.commands import Check, Declare
from rollbook.features.drafts.composer import Composer
from rollbook.features.forms.model import Opening
from rollbook.features.forms.opening import open_form
from rollbook.referee.correction_verbs import Amend
from tests.support.helpers import BOOKS
from tests.support.seating import send, table_of
from tests.support.serving import serving

PINNED = "peril Tam pinned dc=12"


@pytest.fixture
def game():
    with table_of("force") as game:
        yield game


def fields(game, kind, **opening):
    plan = open_form(game.session(), kind, Opening(**opening))
    return {field.slot.key: field for field in plan.fields}


def kiras_buttons(tmp_path, *lines):
    with serving(tmp_path / "t.db") as served:
        served.terminal(
            "new Test rules=force",
            "add Kira str=1 Soresu=2 attack=str defense=str",
            "add Vorn attack=1 defense=1",
            *lines,
            "fight Kira vs Vorn",
        )
        ana = served.guest("Ana role=player plays=Kira")
        return ana.get("/s/1").text, ana.get("/s/1?do=declare").text


def test_tactics_that_only_defend_are_not_offered_as_an_attack(tmp_path):
    scene, form = kiras_buttons(tmp_path, "set Kira defense=soresu")
    assert "Only defend against Vorn: Soresu is for defense only" in scene
    assert "Attack Vorn" not in scene
    assert "These tactics deliver no attack: Soresu is for defense only." in form


def test_an_attack_that_cannot_be_paid_for_has_no_button(tmp_path):
    scene, form = kiras_buttons(tmp_path, "set Kira arms=force cost=2")
    assert "Attack Vorn" not in scene
    assert "too little attunement" in form


def test_the_same_target_is_offered_only_once_there_is_one(game):
    game.run("fight Kira vs Tam,Vorn")
    assert not fields(game, Declare, subject="Kira")["target"].slot.spec.blank
    assert "Pick one" in game.refusal("declare Kira").cause
    game.run("declare Kira target=Tam dice=10,10", "declare Tam dice=10,10")
    game.run("declare Vorn dice=10,10")
    assert fields(game, Declare, subject="Kira")["target"].slot.spec.blank == "the same"


def test_a_peril_sets_the_dc_only_if_someone_is_in_one(game):
    calm = fields(game, Check, subject="Kira")
    assert ("frees" in calm, calm["dc"].slot.spec.blank) == (False, "")
    game.run(PINNED)
    dire = fields(game, Check, subject="Kira")
    assert [pick.value for pick in dire["frees"].picks] == ["Tam"]
    assert dire["dc"].slot.spec.blank == "set by a peril"


@pytest.mark.parametrize(
    ("book", "line"),
    [
        ("force", "check Kira 1"),
        ("force", "check Kira dc=10"),
        ("force", "check Kira 1 dc=10 frees=Tam"),
        ("crusade", "check Kira"),
    ],
)
def test_a_check_that_could_never_be_rolled_is_not_queued(book, line):
    with table_of(book) as game:
        composer = Composer(game.session())
        with pytest.raises(Refusal, match=r"needs|its own DC"):
            composer.add(composer.draft(1, "Kira"), [game.session().parse(line)], 0)


@pytest.mark.parametrize(
    ("book", "lines", "key", "offered"),
    [
        ("force", ["check Kira 1 dc=5 dice=20"], "dc", True),
        ("force", [PINNED, "check Kira 1 frees=Tam dice=20"], "dc", False),
        ("force", ["task Door using=1 dc=5", "check Kira task=Door dice=20"], "dc", False),
        ("crusade", ["check Kira 1"], "vs", True),
        ("crusade", ["task Door using=1", "check Kira task=Door"], "vs", False),
    ],
)
def test_an_amendment_offers_a_difficulty_only_if_it_takes_one(book, lines, key, offered):
    with table_of(book, *lines) as game:
        assert (key in fields(game, Amend, entry=game.log.length())) == offered


def test_a_rename_leaves_an_offers_side_alone(game):
    game.run("rename Vorn light", "offer Tam to=Kira side=light", "rename light Vorn")
    assert game.sheet("Kira")["offers"] == [{"helper": "Tam", "to": "Kira", "side": "light"}]


def test_a_rename_leaves_a_tasks_difficulty_alone():
    with table_of("crusade", "rename Vorn easy", "task Door using=1 vs=easy") as game:
        assert game.run("rename easy Vorn", "tasks")["tasks"][0]["vs"] == "easy"


def test_a_retired_helpers_offer_is_off_the_sheet_until_they_are_back(game):
    game.run("offer Tam to=Kira side=light", "retire Tam")
    assert not game.sheet("Kira")["offers"]
    game.run("retire Tam back=yes")
    assert game.sheet("Kira")["offers"]


@pytest.mark.parametrize("book", BOOKS)
def test_a_request_follows_its_character_but_no_hidden_namesake(book):
    with table_of(book, "add Shade hidden=yes", "table approval=yes") as game:
        first = send(game, "own", "supply Kira Shots 5").result["request"]
        send(game, "own", "add Shade")
        game.run("rename Kira Kay", "rename Shade Wraith")
        whats = [each["what"] for each in send(game, "own", "requests").result["requests"]]
        assert [what.split()[-1] for what in whats] == ["Kay", "Shade"]
        game.run(f"approve {first}", "undo", f"undo {first}", "verify")
        assert len(game.run("requests")["requests"]) == 1


def test_a_request_that_no_longer_fits_points_to_declining(game):
    game.run("table approval=yes")
    number = send(game, "own", "supply Kira Shots 5").result["request"]
    game.run("retire Kira")
    assert f"decline {number}" in game.text("requests")
    assert f"approve {number}" not in game.text("requests")


def test_a_condition_can_be_on_a_trait_that_only_a_task_names(game):
    assert game.refusal("condition Kira Kit +3 on=slicing").kind == "unknown"
    game.run("task Vault using=int+slicing dc=15", "condition Kira Kit +3 on=Slicing")
    assert game.run("odds check Kira task=Vault")["success"] == "13/20"
    assert game.run("check Kira task=Vault dice=10")["total"] == 13


def test_a_squad_where_one_character_goes_is_told_apart_from_a_misspelling(game):
    game.run("add Trooper count=2")
    assert "is a list" in game.refusal("heal Trooper* bacta").cause


def test_several_posts_are_forbidden_to_a_player_whatever_the_sheet_says(game):
    with pytest.raises(Refusal) as caught:
        send(game, "own", "heal Kira bacta posts=2")
    assert caught.value.kind == "forbidden"
