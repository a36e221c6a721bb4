"""Forms and buttons offer only what can be done."""

import pytest

from rollbook.books.force.commands import Check, Declare
from rollbook.features.forms.model import Opening
from rollbook.features.forms.opening import open_form
from rollbook.referee.correction_verbs import Amend
from tests.support.seating import table_of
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


def test_the_last_target_is_named_once_there_is_one(game):
    game.run("fight Kira vs Tam,Vorn")
    assert not fields(game, Declare, subject="Kira")["target"].start
    assert "Pick one" in game.refusal("declare Kira").cause
    game.run("declare Kira target=Tam dice=10,10", "declare Tam dice=10,10")
    game.run("declare Vorn dice=10,10")
    assert fields(game, Declare, subject="Kira")["target"].start == "Tam"


def test_freeing_is_offered_only_if_someone_is_in_peril(game):
    calm = fields(game, Check, subject="Kira")
    assert ("frees" in calm, calm["dc"].slot.spec.blank) == (False, "")
    game.run(PINNED)
    dire = fields(game, Check, subject="Kira")
    assert [pick.value for pick in dire["frees"].picks] == ["Tam"]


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
