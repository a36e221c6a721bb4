"""How many dice a move takes, for players who roll them before anyone knows the outcome."""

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


def count_dice(
    rules: Rules, verb: str, actor: Standing = USUAL_ACTOR, target: Standing = USUAL_TARGET
) -> DiceCount:
    """The count for whichever of the usual outcomes takes the most."""
    targets = (Party(target),) if rules.moves[verb].needs_target else ()
    play = Play(verb, Party(actor), targets)
    return max(_count(rules, play, own, theirs) for own, theirs in product(_SHARES, _SHARES))


def _count(rules: Rules, play: Play, actors_share: float, targets_share: float) -> DiceCount:
    first = {line.name for line in rules.moves[play.verb].roll.first}
    targets = {party.standing.name for party in play.targets}
    counts = dict.fromkeys(DiceCount._fields, 0)

    def source(sides: int, purpose: str, who: str, lowest: int) -> int:
        share = actors_share
        if purpose == "against" and who in targets:
            share = targets_share
            counts["against"] += 1
        elif purpose in first:
            counts["opening"] += 1
        else:
            counts["later"] += 1
        return max(1, int(sides * share))

    play_in(scopes_of(rules, play), rules, play, source)
    return DiceCount(**counts)
