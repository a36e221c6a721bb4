"""Orders that last until their fighter is hurt or their target falls."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from rollbook import as_text
from rollbook.books.force.action_lines import Lines
from rollbook.features.waits.deadline_sweep import campaigns_due, enforce_deadlines
from rollbook.referee.lobby import Lobby
from rollbook.referee.own_dice import FacesWanted
from rollbook.referee.submission import Submission
from tests.support.helpers import Game, seeded
from tests.support.html_forms import Page, words_of
from tests.support.random_play import attempt
from tests.support.seating import send, table_of
from tests.web.forms.test_forms import Shown

FIGHTERS = ["Kira", "Tam", "T1", "T2"]
SKIRMISH = [
    *(f"add {name} attack=0 defense=0" for name in FIGHTERS),
    "set T1,T2 auto=yes",
    "fight Kira,Tam vs T1,T2",
]
QUIET = [10] * 8  # each fighter's attack and defense
KIRA_FELLS_T1 = [20, 10, 10, 10, 10, 1, 10, 10]
TAM_HITS_T2 = [10, 10, 20, 10, 10, 10, 10, 9]


def faces(game, *rolled):
    """The referee rolls these, and then tens."""
    rest = iter(rolled)
    game.runtime.dice = lambda sides: next(rest, 10)


@pytest.fixture
def game():
    with Game("force") as game:
        game.run(*SKIRMISH)
        yield game


def test_many_rounds_start_with_what_ended_them_and_can_be_amended(game):
    game.run("declare Kira target=T1 until=hurt")
    faces(game, *QUIET * 3, *TAM_HITS_T2, *QUIET, *KIRA_FELLS_T1)
    opening = [
        "#8 Rounds 1 to 6: Kira, Tam vs T1, T2",
        "Play stops at round 6: T1 falls.",
        "Rounds 1 to 3: no hits.",
        "Round 4: Tam hits T2, 20 to 9, for 1 stamina.",
        "Round 5: no hits.",
        "Round 6:",
    ]
    assert game.text("declare Tam target=T2 until=hurt").split("\n")[:6] == opening
    assert game.text("show brief=yes").split("\n")[:6] == opening
    amended = game.run("amend who=Kira attack=2")
    assert (amended["strikes"]["Kira"]["attack"], amended["waiting_on"]) == (22, ["Kira"])
    first, second = ([die.face for die in game.log.entry(n).dice] for n in (8, 9))
    assert first == second
    assert len(first) == 48
    assert game.run("undo", "undo 8")["waiting_on"] == ["Tam"]


def test_a_fall_that_ends_no_order_is_told_on_the_way(game):
    game.run("set Kira auto=yes")
    faces(game)
    game.run("advance Kira")
    faces(game, *KIRA_FELLS_T1, 10, 10, 20, 10, 10, 1)
    assert game.text("declare Tam until=hurt").split("\n")[1:5] == [
        "The fight ends in round 3.",
        "Round 2: Kira hits T1, 20 to 1, for 5 stamina.",
        "T1 is unconscious, and out of the fight.",
        "Round 3:",
    ]


def test_a_choice_of_damage_that_sets_off_more_rounds_can_be_amended(game):
    game.run("declare Kira target=T1 until=hurt deal=ask")
    faces(game, 15, 10, 10, 10, 10, 1, 10, 10, *QUIET, 10, 10, 10, 8, 10, 10, 20, 10)
    game.run("declare Tam target=T2 until=hurt")
    assert game.run("deal Kira stamina")["round"] == 3
    brief = game.text("show brief=yes")
    assert "Kira deals 2 stamina to T1." in brief
    assert "Play stops at round 3: T2 hits Tam." in brief
    assert game.run("amend damage=health")["waiting_on"] == ["Tam"]
    assert game.run("sheet T1")["health"] == -2


@pytest.mark.parametrize("seed", range(8))
def test_a_fight_always_awaits_a_player_until_they_have_all_fallen(seed):
    rng = random.Random(seed)
    with Game("force", dice=seeded(seed)) as game:
        game.run(*SKIRMISH, "set Kira,Tam,T1,T2 stamina=6")
        for _ in range(40):
            name = rng.choice(["Kira", "Tam"])
            until = rng.choice(["until=hurt", "until=hurt", "until=hit", ""])
            deal = rng.choice(["ask", "stamina"])
            order = f"declare {name} target={rng.choice(['T1', 'T2'])} deal={deal} {until}"
            others = [f"deal {name} stamina", f"adjust {rng.choice(FIGHTERS)} stamina=-2", "undo"]
            if game.log.length() == len(SKIRMISH) + 1:
                others.remove("undo")
            attempt(game, rng.choice([order, order, order, *others]))
            if any(game.run(f"sheet {hero}")["fighting"] for hero in ("Kira", "Tam")):
                assert game.run("status")["waiting_on"]


def test_others_cannot_tell_a_sealed_order_or_a_hidden_wound():
    def told(order, wound):
        with table_of("force", "set Vorn hidden=yes", "fight Kira,Tam vs Vorn") as game:
            faces(game)
            send(game, "own", f"declare Kira {order}")
            game.run("declare Vorn target=Tam until=hurt", "adjust Kira stamina=-1", "declare Tam")
            game.run(f"adjust Vorn {wound}")
            return [as_text(send(game, "other", line)) for line in ("log", "status", "show 8")]

    assert told("until=hurt", "stamina=-1") == told("", "light=+1")


MEMBERS = ["invite starlit role=player plays=Kira link=no", "table forum-dice=yes"]


def test_a_members_order_ends_once_their_faces_have_been_entered(game):
    game.run(*MEMBERS, "declare Kira target=T1 until=hurt")
    result = game.run("advance Kira dice=" + ",".join(map(str, QUIET)))
    assert result["waiting_on"] == ["Kira", "Tam"]


def test_others_orders_do_not_roll_on_for_a_member_who_fights_by_herself(game):
    game.run(*MEMBERS, "set Kira auto=yes", "declare Kira target=T1 dice=10,10")
    faces(game)
    result = game.run("declare Tam target=T2 until=hurt")
    assert (result["round"], result["waiting_on"]) == (1, ["Tam"])


def test_dealing_a_hit_does_not_roll_a_members_order_unasked(game):
    game.run(*MEMBERS, "table deadline=1h", "declare Kira target=T1 until=hurt")
    faces(game, 10, 10, 20, 10, 10, 10, 10, 6)
    game.run("declare Tam target=T2 until=hurt deal=ask")
    before = game.log.length()
    session = game.session()
    with pytest.raises(FacesWanted, match="Kira"):
        session.send(Submission([session.parse("deal Tam stamina")], own_dice=frozenset(["Kira"])))
    game.runtime.clock = lambda: datetime.now(UTC) + timedelta(hours=2)
    lobby = Lobby(game.database, game.runtime)
    (campaign,) = campaigns_due(lobby)
    enforce_deadlines(lobby, campaign)
    assert game.log.length() == before


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("attack T1 until hurt, deal health", "declare until=hurt target=T1 deal=health"),
        ("attack T1, until I am hurt", "declare target=T1 until=hurt"),
        ("attack until a hit.", "declare until=hit"),
        ("attack Str, defense Dex until hurt", "declare attack=Str until=hurt defense=Dex"),
    ],
)
def test_a_post_can_give_an_order(words, line):
    assert Lines().read(words, None, FIGHTERS) == line


def press(guest, label):
    page = Page(guest.get("/s/1"))
    for form in page.forms:
        if any(words_of(button).startswith(label) for button in form.buttons):
            return guest.post("/s/1", move=form.tag.find("input", attrs={"name": "move"})["value"])
    raise AssertionError(f"There is no button {label}")


def test_a_button_gives_the_order_and_the_board_cancels_it(served):
    served.terminal("new Test rules=force", *SKIRMISH)
    bo = served.guest("Bo role=player plays=Tam")
    press(bo, "Attack T2 until hurt")
    board = bo.get("/s/1").text
    assert "Standing order. Attack T2 until hurt or the target falls" in board
    assert "a hit takes stamina" in board
    assert "If you cancel it, it is played this round" in board
    press(bo, "Cancel the order")
    served.faces.extend(QUIET)
    assert served.terminal("declare Kira target=T1 until=hurt")["waiting_on"] == ["Tam"]


@pytest.mark.parametrize(("deal", "told"), [("health", "a hit takes health"), ("ask", "")])
def test_the_form_gives_the_order_with_the_choice_that_it_shows(served, deal, told):
    served.terminal("new Test rules=force", *SKIRMISH)
    ana = served.guest("Ana role=player plays=Kira")
    shown = Shown(ana, "/s/1?do=declare&who=Kira")
    assert "hurt" in shown.offered("until")
    picks = {"until.picked": "hurt", "target.picked": "T2", "deal.picked": deal}
    shown.send(picks | {"press": "alone"}).raise_for_status()
    board = Page(ana.get("/s/1")).soup.select_one("#boards").text
    assert "Attack T2 until hurt or the target falls" in board
    assert told in board
    assert "takes stamina" not in board
