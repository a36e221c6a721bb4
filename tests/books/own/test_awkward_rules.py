"""Rules that are within the limits, but are spelt or sized as few are."""

import pytest

from rollbook import as_text
from rollbook.books.own import turns
from rollbook.books.own.reserved import RESERVED_VERBS
from rollbook.books.own.rules import stage
from rollbook.books.own.rules.loading import mistakes_in
from rollbook.render import data
from tests.books.own.campaigns import campaign, table
from tests.support.seating import send

ZAP = """[pools.HP]
full = 9
out = 0
[moves.zap]
outcomes = [{ name = "Hit", target_loses = { HP = 1 } }]
"""


def test_every_verb_of_rollbook_is_reserved():
    verbs = campaign(ZAP).session().catalogue.verbs
    assert verbs.keys() - RESERVED_VERBS == {"zap"}


@pytest.mark.parametrize("name", ["examples", "menu", "keys", "class", "Сила"])
def test_a_pool_may_be_named_like_a_part_of_a_command(name):
    game = campaign(f'[pools."{name}"]\nfull = 3', "add Ana", f"adjust Ana {name}=-1")
    assert game.sheet("Ana")["pools"] == {name: 2}


@pytest.mark.parametrize(
    "roll",
    [
        "d20 - target.Armour",
        "d20 - target's Armour",
        "d20 - Target’s Armour",
        "d20 - target . Armour",
        "d20 - foe’s  guard",
    ],
)
def test_no_way_of_naming_a_hidden_target_shows_its_numbers(roll):
    text = f"""[stats]
Armour = 0
[moves.poke]
roll = "{roll}"
values = {{ "foe's guard" = "target.Armour" }}
outcomes = [{{ name = "Done" }}]
"""

    def seen(armour):
        with table(text + ZAP, f"add Ogre hidden=yes Armour={armour}") as game:
            game.run("fight Kira vs Ogre")
            return data.render(send(game, "own", "poke Kira target=Ogre"))

    assert seen(1) == seen(7)


def events(count, lines):
    return "".join(f'[[events]]\nname = "E{n}"\n{lines}\n' for n in range(count))


@pytest.fixture
def room_for_ten_events(monkeypatch):
    monkeypatch.setattr(stage, "MOST_WORK", 10_000)
    monkeypatch.setattr(turns, "MOST_WORK", 10_000)


def test_idle_rounds_end_at_the_limit_on_work(room_for_ten_events):
    asleep = events(3, 'on = "turn start"\nsets = { Asleep = 2 }')
    text = f"{ZAP}[conditions.Asleep]\nloses_turn = true\n{asleep}"
    result = campaign(text, "add Ana", "add Bo").run("fight Ana vs Bo")
    assert (result["winners"], result["round"]) == ([], 2)


def test_a_fight_with_no_turns_is_held_to_the_limit_on_work(room_for_ten_events):
    healing = events(12, 'on = "turn start"\ngains = { HP = 1 }')
    game = campaign(f"{ZAP}{healing}[fight]\nturns = false", "add Ana", "add Bo")
    assert game.run("fight Ana vs Bo")["winners"] == []


def test_events_stop_at_the_limit_on_work_and_say_so(room_for_ten_events):
    prizes = events(30, 'on = "win"\ngains = { Fame = 1 }')
    game = campaign(f"[stats]\nFame = 0\n{ZAP}{prizes}", "add Ana", "add Bo", "fight Ana vs Bo")
    assert "Events stopped here" in as_text(game.play("leave Bo"))
    assert game.sheet("Ana")["traits"] == {"Fame": 10}


def test_a_report_says_when_a_chain_of_events_was_cut_off():
    spending = events(1, 'when = "XP >= 1"\nloses = { XP = 1 }')
    game = campaign(f"[stats]\nXP = 0\n{spending}", "add Ana")
    assert "Play stopped here" in game.text("adjust Ana XP=+500")


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ('stats.Hit-Points = 1\npools."Hit Points".full = 3', "pools/Hit Points"),
        ("stats.Halves = 1", "stats/Halves"),
        ("conditions.Also = {}", "conditions/Also"),
        (f'{ZAP}options = {{ "a b" = {{}}, a-b = {{}} }}', "moves/zap/options/a-b"),
        (f"{ZAP}options.target-X = {{}}\ntarget_options.X = {{}}", "moves/zap/options/target-X"),
    ],
)
def test_two_things_cannot_be_typed_with_one_key(text, path):
    assert [each.path for each in mistakes_in(f'title = "T"\n{text}')] == [path]
