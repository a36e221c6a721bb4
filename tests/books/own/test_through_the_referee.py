"""What the rules give by themselves, they give when a campaign plays them."""

from collections import Counter
from fractions import Fraction
from math import prod

import pytest

from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.rules.writing import to_toml
from rollbook.core.names import quote
from rollbook.features.waits.awaited import waits_of
from tests.books.own.campaigns import campaign
from tests.books.own.house_systems import SYSTEMS, examples, system
from tests.support.helpers import Game
from tests.support.random_rules import random_rules

MOST_RUNS = 150  # of faces, for one move


def keyed(values, prefix=""):
    return " ".join(f"{quote(prefix + key)}={quote(str(value))}" for key, value in values.items())


def numbers_of(game, name):
    sheet = game.sheet(name)
    return sheet["traits"] | sheet["pools"] | sheet["values"] | sheet["lasting"]


def set_up(game, example, names):
    for name in names:
        game.play(f"add {name} {keyed(example.get('sheets', {}).get(name, {}))}")
        for pool, value in example.get("now", {}).get(name, {}).items():
            game.play(f"adjust {name} {quote(pool)}={value - numbers_of(game, name)[pool]:+}")


def line_of(example):
    verb, actor, *targets = example["play"].split()
    options = example.get("options", {})
    words = [verb, actor, keyed(options.get(actor, {}))]
    if targets:
        words += [f"target={','.join(targets)}", keyed(options.get(targets[0], {}), "target-")]
    if example.get("dice"):
        words.append(f"dice={','.join(map(str, example['dice']))}")
    return " ".join(words)


def happen(game, example):
    """Play an example, and return its result and everyone in it."""
    if "wins" in example:
        winner, loser = names = example["wins"].split()
        set_up(game, example, names)
        return game.run(f"fight {winner} vs {loser}", f"leave {loser}"), names
    if "starts_turn" in example:
        name = example["starts_turn"]
        set_up(game, example, [name, "Other"])
        result = game.run(f"fight {name} vs Other")
        return result if name in result["waiting_on"] else game.run("pass Other"), [name]
    names = list(dict.fromkeys(example["play"].split()[1:]))
    set_up(game, example, names)
    result = game.run(line_of(example))
    return result if "outcome" in result else game.run(f"respond {names[1]}"), names


@pytest.mark.parametrize(("name", "example"), list(examples("example")))
def test_a_worked_example(name, example):
    with Game(SYSTEMS[name]) as game:
        result, names = happen(game, example)
        assert [who for who in names if game.sheet(who)["out"]] == example.get("out", [])
        for who, values in example.get("after", {}).items():
            numbers = numbers_of(game, who)
            assert {key: numbers.get(key, 0) for key in values} == values
        if "outcomes" in example:
            first = list(result.get("outcomes", {}).values()) or [result["outcome"]]
            later = [each["outcome"] for each in result.get("follow_ups", [])]
            assert first + later == example["outcomes"]
        if "roll" in example:
            assert result["roll"] == example["roll"]
        if "cooldown" in example:
            assert game.sheet(names[0])["cooldowns"] == {result["move"]: example["cooldown"]}


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_fight_can_be_played_by_its_buttons(name):
    with Game(SYSTEMS[name]) as game:
        game.run("add Ana", "add Bo", "fight Ana vs Bo")
        for _ in range(8):
            moves = [wait.move for wait in waits_of(game.session()) if not wait.move.optional]
            if not moves:
                break
            game.session().submit(moves[0].buttons[0].command)
        status = game.run("status")
        assert bool(status["waiting_on"]) == bool(status["under_way"])
        assert {entry.verb for entry in game.log.between(5, 20)} & set(system(name).moves)
        game.play("verify")


class EveryFace:
    """Dice that go through every run of faces, one run for each play."""

    def __init__(self):
        self.run = []  # the face and the sides of each die
        self.rolled = 0

    def __call__(self, sides):
        if self.rolled == len(self.run):
            self.run.append([1, sides])
        self.rolled += 1
        return self.run[self.rolled - 1][0]

    def advance(self):
        self.rolled = 0
        while self.run and self.run[-1][0] == self.run[-1][1]:
            self.run.pop()
        if self.run:
            self.run[-1][0] += 1
        return bool(self.run)


def by_every_face(game, line):
    """The chance of each outcome, or None if there are too many faces to try."""
    game.runtime.dice = dice = EveryFace()
    chances = Counter()
    for _ in range(MOST_RUNS):
        with game.database.transaction(write=True), game.database.rehearsal():
            result = game.play(line).result
            if "outcome" not in result:
                result = game.play("respond Bo").result
        chances[result["outcome"]] += Fraction(1, prod(sides for _, sides in dice.run))
        if not dice.advance():
            return chances
    return None


@pytest.mark.sweep
def test_the_odds_of_random_rules_are_those_of_every_face():
    compared = 0
    for seed in range(14):
        rules = load_rules(random_rules(seed))
        lines = ["add Ana Might=2", "add Bo Rank=Member", "condition Ana Tired -1"]
        lines += ["condition Bo Alert +1", f"table forum-dice={'yes' if seed % 2 else 'no'}"]
        with campaign(to_toml(rules.file), *lines) as game:
            for verb, move in rules.moves.items():
                line = f"{verb} Ana {'target=Bo' if move.needs_target else ''}"
                rolled = by_every_face(game, line)
                if rolled is not None:
                    compared += 1
                    odds = game.run(f"odds {line}")["outcomes"]
                    stated = {name: Fraction(text) for name, text in odds.items() if text != "0"}
                    assert stated == rolled, (seed, verb)
    assert compared >= 20
