"""How many dice a move takes, for players who roll them before anyone knows the outcome."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.declaring import scopes_of
from rollbook.books.own.rules.moves import play_in
from rollbook.books.own.rules.standing import Party, Play, Standing

_SHARES = (0, 0.5, 0.9)  # of each die's sides, for finding the dice of several outcomes

USUAL_ACTOR = Standing("actor")
USUAL_TARGET = Standing("target")


class DiceCount(NamedTuple):
    opening: int  # for the actor's roll
    later: int  # for what comes of it, such as damage
    against: int  # for the target's roll


class Thrown(NamedTuple):
    part: str  # a field of `DiceCount`
    die: str  # such as "d20"


def count_dice(
    rules: Rules, verb: str, actor: Standing = USUAL_ACTOR, target: Standing = USUAL_TARGET
) -> DiceCount:
    """The count for whichever of the usual outcomes takes the most."""
    return max(map(_count, _usual_throws(rules, verb, actor, target)))


def name_dice(
    rules: Rules, verb: str, actor: Standing = USUAL_ACTOR, target: Standing = USUAL_TARGET
) -> list[Thrown]:
    """Those dice in their order, or none if the outcome decides which kinds are rolled."""
    throws = _usual_throws(rules, verb, actor, target)
    most = max(throws, key=_count)
    return most if all(each == most[: len(each)] for each in throws) else []


def _count(throw: list[Thrown]) -> DiceCount:
    times = Counter(each.part for each in throw)
    return DiceCount(times["opening"], times["later"], times["against"])


def _usual_throws(rules: Rules, verb: str, actor: Standing, target: Standing) -> list[list[Thrown]]:
    targets = (Party(target),) if rules.moves[verb].needs_target else ()
    play = Play(verb, Party(actor), targets)
    return [_throw(rules, play, own, theirs) for own, theirs in product(_SHARES, _SHARES)]


def _throw(rules: Rules, play: Play, actors_share: float, targets_share: float) -> list[Thrown]:
    first = {line.name for line in rules.moves[play.verb].roll.first}
    targets = {party.standing.name for party in play.targets}
    thrown = []

    def source(sides: int, purpose: str, who: str, lowest: int) -> int:
        share = actors_share
        if purpose == "against" and who in targets:
            share = targets_share
            part = "against"
        elif purpose in first:
            part = "opening"
        else:
            part = "later"
        die = f"d{sides}" if lowest == 1 else f"die from {lowest} to {lowest + sides - 1}"
        thrown.append(Thrown(part, die))
        return max(1, int(sides * share))

    play_in(scopes_of(rules, play), rules, play, source)
    return thrown
