"""Where one feature's commands meet another's."""

import pytest

from rollbook import Refusal
from rollbook.features.drafts.composer import Composer
from tests.support.seating import send, table_of


@pytest.fixture
def game():
    with table_of("force") as game:
        yield game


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


def test_a_retired_helpers_offer_is_off_the_sheet_until_they_are_back(game):
    game.run("offer Tam to=Kira side=light", "retire Tam")
    assert not game.sheet("Kira")["offers"]
    game.run("retire Tam back=yes")
    assert game.sheet("Kira")["offers"]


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
