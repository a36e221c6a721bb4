"""Real groups' rules give their worked examples and their exact chances."""

from fractions import Fraction

import pytest

from rollbook.books.own.formulas.parser import parse
from rollbook.books.own.formulas.scope import Scope
from rollbook.books.own.formulas.vocabulary import Vocabulary
from rollbook.books.own.rules.checks.reader import Reader
from rollbook.books.own.rules.checks.sheets import check_names
from rollbook.books.own.rules.fights import end_fight, start_turn
from rollbook.books.own.rules.impossible import impossible_outcomes
from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.rules.moves import play_move
from rollbook.books.own.rules.odds import move_odds, outcome_odds
from rollbook.books.own.rules.sheet import View, is_out, value_of
from rollbook.books.own.rules.standing import Party, Standing
from rollbook.books.own.rules.writing import to_data, to_toml
from tests.books.own.house_systems import SYSTEMS, examples, system
from tests.books.own.playing import Faces, outcomes_of, play_of


def standing_in(example, name):
    sheet = example.get("sheets", {}).get(name, {})
    choices = {key: value for key, value in sheet.items() if isinstance(value, str)}
    stats = {key: value for key, value in sheet.items() if key not in choices}
    return Standing(name, stats, choices, example.get("now", {}).get(name, {}))


def play_in(example, line, standings):
    verb, *names = line.split()
    parties = []
    for name in names:
        standing = standings.get(name) or standing_in(example, name)
        parties.append(Party(standing, example.get("options", {}).get(name, {})))
    return play_of(verb, *parties)


def happen(rules, example, source):
    if "wins" in example:
        winner, loser = (standing_in(example, name) for name in example["wins"].split())
        return end_fight(rules, [winner], [loser], source)
    if "starts_turn" in example:
        return start_turn(rules, standing_in(example, example["starts_turn"]), source)
    return play_move(rules, play_in(example, example["play"], {}), source)


@pytest.mark.parametrize(("name", "example"), list(examples("example")))
def test_a_worked_example(name, example):
    rules = system(name)
    source = Faces(*example.get("dice", ()))
    result = happen(rules, example, source)
    standings = result.standings
    assert source.left == []
    assert [who for who in standings if is_out(rules, standings[who])] == example.get("out", [])
    for who, values in example.get("after", {}).items():
        assert {key: value_of(rules, standings[who], key) for key in values} == values
    if "outcomes" in example:
        assert list(outcomes_of(result)) == example["outcomes"]
    if "roll" in example:
        assert result.moves[0].roll == example["roll"]
    if "cooldown" in example:
        (move,) = result.moves
        assert standings[move.actor].cooldowns == {move.title: example["cooldown"]}


def chance_of_test(rules, example):
    lines = [example["play"]] * example.get("times", 1)
    if "first" in example:
        lines.insert(0, example["first"])
    endings = [(1, {})]
    for line in lines:
        endings = [
            (chance * ending.chance, standings | ending.standings)
            for chance, standings in endings
            for ending in move_odds(rules, play_in(example, line, standings))
        ]
    names = check_names(Reader(rules.file)).own
    test = parse(example["of"], Vocabulary(names, names)).formula
    _, *parties = example["play"].split()
    return sum(
        chance
        for chance, standings in endings
        if test.value(Scope(*(View(rules, standings[party]) for party in parties)))
    )


def chance_of_outcomes(rules, example):
    play = play_in(example, example["play"], {})
    wanted = tuple(example["outcomes"])
    if len(wanted) == 1:
        return outcome_odds(rules, play)[wanted[0]]
    return sum(ending.chance for ending in move_odds(rules, play) if ending.outcomes == wanted)


@pytest.mark.parametrize(("name", "example"), list(examples("odds")))
def test_an_exact_chance(name, example):
    find = chance_of_test if "of" in example else chance_of_outcomes
    left_out = Fraction(example["chance"]) - find(system(name), example)
    if example.get("explodes"):
        assert 0 < left_out < Fraction(2, 10**9)
    else:
        assert left_out == 0


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_system_is_written_out_and_read_back_unchanged(name):
    file = system(name).file
    text = to_toml(file)
    assert load_rules(text).file == file
    assert to_toml(load_rules(to_data(file)).file) == text


@pytest.mark.parametrize("name", SYSTEMS)
def test_no_outcome_of_a_real_system_is_called_impossible(name):
    rules = system(name)
    assert [found for verb in rules.moves for found in impossible_outcomes(rules, verb)] == []
