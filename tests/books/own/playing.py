"""Playing rules with no campaign."""

from collections import Counter
from fractions import Fraction
from math import prod

from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.rules.moves import play_move
from rollbook.books.own.rules.odds import standing_key
from rollbook.books.own.rules.standing import Party, Play, Standing

ANA = Standing("Ana")
BO = Standing("Bo")


class Faces:
    """A source of dice that gives these faces, and notes what it was asked for."""

    def __init__(self, *faces):
        self.left = list(faces)
        self.asked = []

    def __call__(self, sides, purpose, who, lowest):
        self.asked.append((who, purpose, sides))
        face = self.left.pop(0) - lowest + 1
        assert 1 <= face <= sides
        return face


def rules_of(text):
    return load_rules('title = "Test"\n' + text)


def play_of(verb, actor=ANA, *targets):
    parties = [each if isinstance(each, Party) else Party(each) for each in (actor, *targets)]
    return Play(verb, parties[0], tuple(parties[1:]))


def played(rules, play, *faces):
    source = Faces(*faces)
    result = play_move(rules, play, source)
    assert source.left == []
    return result


def outcomes_of(result):
    return tuple(step.outcome for step in result.steps if step.kind in ("move", "follow-up"))


def ending_key(outcomes, standings):
    return outcomes, tuple(map(standing_key, standings.values()))


def by_every_face(rules, play, most=None):
    """The chance of each ending, from playing every run of faces. None past `most` runs."""
    chances = Counter()
    dice = []  # the face and the sides of each die of the present run
    runs = 0
    while True:
        rolled = 0

        def source(sides, purpose, who, lowest):
            nonlocal rolled
            if rolled == len(dice):
                dice.append([1, sides])
            rolled += 1
            return dice[rolled - 1][0]

        result = play_move(rules, play, source)
        ways = prod(sides for _, sides in dice)
        chances[ending_key(outcomes_of(result), result.standings)] += Fraction(1, ways)
        runs += 1
        if most and max(runs, ways) > most:
            return None
        while dice and dice[-1][0] == dice[-1][1]:
            dice.pop()
        if not dice:
            return chances
        dice[-1][0] += 1
