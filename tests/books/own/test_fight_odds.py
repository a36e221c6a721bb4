"""The odds of whole fights, against every face of the dice and against the referee."""

from collections import Counter
from functools import partial
from math import prod, sqrt

import numpy as np
import pytest
from msgspec.structs import replace

from rollbook.books.own import turns
from rollbook.books.own.odds import balance, fights, simulator
from rollbook.books.own.odds.budget import A_SECOND, Allowance, Meter, OverspentError
from rollbook.books.own.odds.model import DRAW, ENDLESS, Fighter, Forecast, Matchup
from rollbook.books.own.odds.solver import solve
from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.rules.moves import play_move
from rollbook.books.own.rules.odds import standing_key
from rollbook.books.own.rules.sheet import is_out
from rollbook.kit import Refusal
from rollbook.referee.seat import Seat
from tests.books.own.playing import ANA, BO, play_of, rules_of
from tests.support.helpers import Game
from tests.support.own_rules import rules_file
from tests.support.random_rules import random_rules

HP = "[pools.HP]\nfull = 3\nout = 0\n"


def move(hit="target_loses = { HP = 'd2' }", miss="", *, verb="hit", more=""):
    """A move that hits two times in three."""
    return f"""[moves.{verb}]
roll = "d3"
{more}
outcomes = [{{ name = "Hit", when = "roll >= 2", {hit} }}, {{ {miss} name = "Miss" }}]
"""


def event(on, effects):
    return f'[[events]]\nname = "Event"\non = "{on}"\n{effects}\n'


DUELS = {
    "plain": HP + move(),
    "both can fall": HP + move("target_loses = { HP = 2 }, loses = { HP = 'd2 - 1' }"),
    "healing": HP + move(miss="gains = { HP = 1 },"),
    "wounds count": HP + move("target_loses = { HP = 'd(HP)' }"),
    "a track": "[pools.Hurt]\ncounts_up = true\nout = 3\n" + move("target_gains = { Hurt = 'd2' }"),
    "half points": "halves = true\n" + HP + move("target_loses = { HP = 'd3 / 2 + 0.5' }"),
    "two ways out": HP
    + "[pools.Nerve]\nfull = 2\nout = 0\n"
    + move("target_loses = { HP = 2 }, loses = { Nerve = 'd2 - 1' }"),
    "a full value that shrinks": "[stats]\nSize = 4\n[pools.HP]\nfull = 'Size'\nout = 0\n"
    + move("target_loses = { HP = 1 }", "target_sets = { Size = 2 },"),
    "costs run out": HP + "[pools.Mana]\nfull = 2\n" + move(more="costs = { Mana = 1 }"),
    "uses and a second move": HP
    + move("target_loses = { HP = 2 }", verb="smash", more="uses = 1")
    + move(),
    "a cooldown": HP + move(more="cooldown = 1"),
    "stuns": HP
    + "[conditions]\nStunned = { loses_turn = true }\n"
    + move("target_loses = { HP = 1 }, target_sets = { Stunned = 'd2 - 1' }"),
    "poison": HP
    + "[conditions]\nSick = {}\n"
    + move("target_loses = { HP = 1 }, target_sets = { Sick = 1 }")
    + event("turn start", "when = 'Sick'\nloses = { HP = 'd2 - 1' }"),
    "a counterattack": HP
    + move("target_loses = { HP = 2 }, target_then = 'Back'")
    + "[follow_ups.Back]\noutcomes = [{ name = 'Back', target_loses = { HP = 1 } }]\n",
    "a costly knockout": HP + move() + event("knockout", "loses = { HP = 1 }"),
    "a score that grows for ever": HP
    + "[pools.XP]\ncounts_up = true\n"
    + move("target_loses = { HP = 1 }, gains = { XP = 1 }"),
    "rounds and points": HP + move() + "[fight]\nrounds = 2\nwinner = 'HP'\n",
    "rounds and a draw": HP + move() + "[fight]\nrounds = 2\n",
    "a rolled order": HP + move() + "[fight]\norder = 'd2'\nties = 1\neach_round = true\n",
    "an order that is rolled again": HP + move() + "[fight]\norder = 'd2'\n",
    "no turns": HP + move() + "[fight]\nturns = false\n",
    "nothing ever changes": HP + move("target_loses = { HP = 0 }"),
}


def meter():
    return Meter(lambda share: None, A_SECOND)


def duel(rules):
    verbs = tuple(verb for verb, each in rules.moves.items() if each.harms)
    none = dict.fromkeys(verbs, ())
    return Matchup(rules, tuple((Fighter(each, verbs, none, none),) for each in (ANA, BO)))


def every_face(step):
    """What comes of a step with each run of faces, and its chance."""
    dice = []
    while True:
        rolled = 0

        def source(sides, *_):
            nonlocal rolled
            if rolled == len(dice):
                dice.append([1, sides])
            rolled += 1
            return dice[rolled - 1][0]

        yield step(source), 1 / prod(sides for _, sides in dice)
        while dice and dice[-1][0] == dice[-1][1]:
            dice.pop()
        if not dice:
            return
        dice[-1][0] += 1


def one_turn(rules, progress, source):
    bout = progress.bout
    standings = progress.standings
    name = bout.acting or next(n for n in bout.waiting if not is_out(rules, standings[n]))
    (enemy,) = bout.enemies_of(name)
    for verb in duel(rules).sides[0][0].verbs:
        try:
            played = play_move(rules, play_of(verb, standings[name], standings[enemy]), source)
        except Refusal:
            continue
        standings = standings | played.standings
        break
    return turns.after_turn(rules, bout, standings, name, source)


def by_brute_force(rules):
    """The chance of each end and the mean rounds, from whole sheets, every face and one matrix."""
    steps = [(partial(turns.begin, rules, [[ANA], [BO]]), 1)]
    numbers = {}
    onward = Counter()
    earned = Counter()  # by state, each end and then the rounds
    for number, (step, round_before) in enumerate(steps):
        for progress, chance in every_face(step):
            bout = progress.bout
            earned[number, 3] += chance * (bout.round - round_before)
            if progress.is_over:
                winner = progress.ending.winner
                earned[number, DRAW if winner is None else winner] += chance
                continue
            timeless = bout if bout.last_round else replace(bout, round=1)
            key = (timeless, *map(standing_key, progress.standings.values()))
            if key not in numbers:
                numbers[key] = len(steps)
                steps.append((partial(one_turn, rules, progress), bout.round))
            onward[number, numbers[key]] += chance
    matrix = np.zeros((len(steps), len(steps)))
    rewards = np.zeros((len(steps), 4))
    for array, entries in ((matrix, onward), (rewards, earned)):
        for place, value in entries.items():
            array[place] = value
    for _ in range(12):  # 4,096 turns
        rewards += matrix @ rewards
        matrix = matrix @ matrix
    *ends, rounds = rewards[0]
    return [*ends, matrix[0].sum()], 1 + rounds


def assert_near(simulated, ends):
    for found, chance in zip(simulated.ends, ends, strict=True):
        deviation = sqrt(abs(chance * (1 - chance)) / simulated.trials)
        assert found == pytest.approx(chance, abs=4 * deviation + 1 / simulated.trials)


@pytest.mark.parametrize("name", DUELS)
def test_a_duel_is_solved_as_every_face_has_it(name):
    rules = rules_of(DUELS[name])
    ends, rounds = by_brute_force(rules)
    solved = solve(duel(rules), meter())
    assert solved.ends == pytest.approx(ends, abs=1e-9)
    assert solved.rounds == (None if ends[ENDLESS] > 1e-9 else pytest.approx(rounds))


@pytest.mark.parametrize("name", DUELS)
def test_a_simulated_duel_agrees_with_the_solved_one(name, monkeypatch):
    monkeypatch.setattr(simulator, "MOST_TRIALS", 500)
    monkeypatch.setattr(simulator, "MOST_ROUNDS", 30)
    matchup = duel(rules_of(DUELS[name]))
    solved = solve(matchup, meter())
    simulated = simulator.simulate(matchup, meter(), A_SECOND // 8)
    assert_near(simulated, solved.ends)
    assert simulated.rounds == (solved.rounds and pytest.approx(solved.rounds, rel=0.1))


def test_the_two_methods_agree_on_random_rules(monkeypatch):
    monkeypatch.setattr(simulator, "MOST_TRIALS", 200)
    compared = 0
    for seed in range(12):
        matchup = duel(load_rules(random_rules(seed)))
        try:
            solved = solve(matchup, Allowance(meter(), A_SECOND // 20))
        except OverspentError:
            continue
        if solved.rounds and solved.rounds < 30:
            assert_near(simulator.simulate(matchup, meter(), A_SECOND // 4), solved.ends)
            compared += 1
    assert compared >= 2


@pytest.fixture
def table(tmp_path, monkeypatch):
    """Start a campaign with these rules and lines. Its simulations are short."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(simulator, "MOST_TRIALS", 400)
    games = []

    def start(text, *lines):
        game = Game(rules_file('title = "Test"\n' + text))
        games.append(game)
        game.run("add Ana", "add Bo", *lines)
        return game

    yield start
    for game in games:
        game.close()


def test_a_group_wins_as_often_as_through_the_referee(table):
    game = table(DUELS["stuns"] + "[fight]\norder = 'd6'\n", "add Cy", "set Bo HP=7")
    odds = game.run("odds fight Ana,Cy vs Bo")
    assert odds["method"] == "simulated"
    assert odds == game.run("odds fight Ana,Cy vs Bo")
    played = 40
    won = 0
    rounds = 0
    for _ in range(played):
        result = game.run("refill Ana,Bo,Cy", "fight Ana,Cy vs Bo")
        while "winners" not in result:
            (name,) = result["waiting_on"]
            first_up = "Cy" if name == "Bo" and game.sheet("Ana")["out"] else "Ana"
            result = game.run(f"hit {name} target={first_up if name == 'Bo' else 'Bo'}")
        won += "Ana" in result["winners"]
        rounds += result["round"]
    assert won / played == pytest.approx(odds["wins"]["Ana"], abs=0.15)
    assert rounds / played == pytest.approx(odds["rounds"], rel=0.15)


SUDDEN_DEATH = HP + move("target_loses = { HP = 3 }")


def test_a_fight_under_way_goes_on_from_whoever_has_the_turn(table):
    game = table(SUDDEN_DEATH)
    assert game.run("odds fight Ana vs Bo")["wins"]["Ana"] == pytest.approx(3 / 4)
    game.run("fight Ana vs Bo", "hit Ana dice=1")
    for line in ("odds fight Ana vs Bo", "odds fight Bo vs Ana"):
        assert game.run(line)["wins"] == pytest.approx({"Ana": 1 / 4, "Bo": 3 / 4})


def test_wounds_and_the_gms_conditions_count(table):
    game = table(HP + move("target_loses = { HP = 1 }"), "adjust Ana,Bo HP=-2")
    assert game.run("odds fight Ana vs Bo")["wins"]["Ana"] == pytest.approx(3 / 4)
    odds = game.run("condition Ana Tired -1", "odds fight Ana vs Bo")
    assert odds["wins"]["Ana"] == pytest.approx(3 / 7)
    assert "The GM's conditions last throughout." in odds["assumes"]


def test_other_moves_can_be_named_for_the_odds_alone(table):
    game = table(SUDDEN_DEATH + "[moves.wait]\noutcomes = [{ name = 'Waits' }]\n")
    assert game.run("odds fight Ana vs Bo enemy-move=wait")["wins"] == {"Ana": 1, "Bo": 0}
    odds = game.run("odds fight Ana vs Bo move=wait")
    assert (odds["endless"], odds["rounds"]) == (1, None)
    assert game.refusal("odds fight Ana vs Bo move=dance").kind == "unknown"
    assert game.refusal("fight Ana vs Bo move=wait").kind == "malformed"


def test_nothing_is_told_of_a_hidden_sheet(table):
    game = table(SUDDEN_DEATH, "set Bo hidden=yes", "fight Ana vs Bo")
    player = game.sit(Seat(1, "Pat", "player", ("Ana",)))
    ctx = player.context()
    assert [board.has_odds for board in player.book.boards(ctx, ctx.sheets(["Ana"]))] == [False]
    with pytest.raises(Refusal) as refused:
        player.submit(player.parse("odds fight Ana vs Bo"))
    assert refused.value.kind == "forbidden"
    assert game.run("odds fight Ana vs Bo")["method"] == "solved"


@pytest.mark.parametrize(
    "text",
    [
        "[pools.HP]\nfull = 100000\nout = 0\n" + move("target_loses = { HP = 'd1000000' }"),
        HP + move("target_loses = { HP = '100d1000 % 3' }"),
    ],
)
def test_dice_with_too_many_ways_are_simulated(table, monkeypatch, text):
    monkeypatch.setattr(fights, "TO_SOLVE", A_SECOND // 40)
    monkeypatch.setattr(fights, "TO_SIMULATE", A_SECOND // 10)
    assert table(text).run("odds fight Ana vs Bo")["method"] == "simulated"


def test_work_is_bounded_and_reports_its_progress(table, monkeypatch):
    monkeypatch.setattr(fights, "TO_SOLVE", A_SECOND // 40)
    monkeypatch.setattr(fights, "TO_SIMULATE", A_SECOND // 40)
    game = table(HP + move(), "set Ana HP=1000000", "set Bo HP=1000000")
    shares = []
    game.runtime.progress = shares.append
    assert game.refusal("odds fight Ana vs Bo").kind == "limit"
    assert len(shares) >= 2
    assert shares == sorted(shares)


ROLL_UNDER = """[stats]
Clumsy = 10
[moves.hit]
roll = "d20"
outcomes = [{ name = "Hit", when = "roll > Clumsy", target_loses = { HP = 1 } }, { name = "Miss" }]
"""
ROLL_OVER = ROLL_UNDER.replace("Clumsy = 10", "Aim = 0").replace("> Clumsy", "+ Aim > 10")


@pytest.mark.parametrize(
    ("text", "by", "win"),
    [
        (ROLL_OVER, "", 10),
        (ROLL_OVER, "Aim", 90),
        (ROLL_OVER, "Aim", 30),
        (ROLL_UNDER, "Clumsy", 80),
    ],
)
def test_balance_finds_the_closest_value_and_its_line_applies_it(table, text, by, win):
    game = table(HP + text)
    found = game.run(f"balance Bo against=Ana win={win} {by and f'by={by}'}")

    def miss(*lines):
        return abs(game.run(*lines, "odds fight Ana vs Bo")["wins"]["Ana"] - win / 100)

    closest = miss(found["line"])
    assert closest < 0.1
    for value in (found["value"] - 1, found["value"] + 1):
        assert closest <= miss(f"set Bo +{by}={value}" if by else f"set Bo HP={value}")


def test_balance_finds_how_many(table, monkeypatch):
    monkeypatch.setattr(balance, "TO_SIMULATE", A_SECOND // 20)
    game = table(HP + move("target_loses = { HP = 3 }"), "set Ana HP=18")
    found = game.run("balance Bo against=Ana win=50 by=count")
    assert found["value"] == 4
    assert game.run(found["line"])["characters"] == ["Bo 1", "Bo 2", "Bo 3"]


def test_balance_stops_at_a_value_that_a_simulation_could_not_better(table, monkeypatch):
    tried = []

    def rough(matchup, *budgets):
        hp = matchup.sides[1][0].standing.fulls["HP"]
        tried.append(hp)
        return Forecast((1 - hp / 200, hp / 200, 0, 0), 5, 100, 0.1)

    monkeypatch.setattr(balance, "forecast", rough)
    game = table(HP + move("target_loses = { HP = 3 }"), "set Bo HP=80")
    assert game.run("balance Bo against=Ana win=48")["value"] == 100
    assert tried == [80, 100]
