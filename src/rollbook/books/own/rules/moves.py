"""Playing a move."""

from fractions import Fraction

from msgspec.structs import replace

from rollbook.books.own.formulas.numbers import bounded, plain
from rollbook.books.own.formulas.rolling import Dealer, Item, Roller, Source, Total
from rollbook.books.own.formulas.scope import Modifiers, Rolled, Scope
from rollbook.books.own.rules.checked import CheckedRoll, Rules
from rollbook.books.own.rules.effects import applied, freshened
from rollbook.books.own.rules.modifiers import MODIFIER
from rollbook.books.own.rules.requirements import bill_of, playable_scopes
from rollbook.books.own.rules.results import Change, Opening, Played, Step
from rollbook.books.own.rules.sheet import is_out
from rollbook.books.own.rules.stage import Stage, first_that_holds
from rollbook.books.own.rules.standing import Play
from rollbook.kit import Refusal


def play_move(
    rules: Rules, play: Play, source: Source | Dealer, opening: Opening | None = None
) -> Played:
    """Play a move to its end. It is refused before its first die, or not at all."""
    return play_in(playable_scopes(rules, play), rules, play, source, opening)


def open_move(rules: Rules, play: Play, source: Source) -> Opening:
    """Make only the actor's roll. Nothing is paid or changed until the move is played with it."""
    scope = playable_scopes(rules, play)[0]
    totals = Roller(source).settle(rules.moves[play.verb].roll.first_plan, scope)
    known = {
        name: (str(each.value), each.faces, each.natural) for name, each in scope.known.items()
    }
    roll = plain(scope.known["roll"].value) if "roll" in scope.known else None
    return Opening(roll, tuple(totals), known)


def play_in(
    scopes: list[Scope],
    rules: Rules,
    play: Play,
    source: Source | Dealer,
    opening: Opening | None = None,
) -> Played:
    """Play a move without asking whether it may be made."""
    roll = rules.moves[play.verb].roll
    before = [party.standing for party in (play.actor, *play.targets)]
    stage = Stage(rules, before, source)
    rolled = _roll(stage.dealer, roll, scopes, opening)
    _pay(stage, play, scopes)
    if rules.spent_by_use:
        _use_conditions(stage, play)
    seen = set()
    for scope, totals in zip(scopes, rolled, strict=True):
        outcome = first_that_holds(roll, scope)
        totals += _itemised(scope.actor.name, scope.actor_modifiers)
        totals += _itemised(scope.target.name, scope.target_modifiers)
        stage.play_outcome(
            "move", play.verb, outcome, scope, totals, is_repeat=outcome.name in seen
        )
        seen.add(outcome.name)
    if "knockout" in rules.events:
        _play_knockouts(stage, play)
    return stage.played()


def _itemised(who: str, modifiers: Modifiers) -> list[Total]:
    """What `modifier` is made of, if there is anything in it."""
    if not modifiers:
        return []
    items = tuple(Item(label, plain(amount)) for label, amount in modifiers)
    total = plain(sum(amount for _, amount in modifiers))
    return [Total(f"{who}'s {MODIFIER}", who, total, items)]


def _use_conditions(stage: Stage, play: Play) -> None:
    """Take one use off each condition that lasts until it is used, and that has just counted."""
    move = stage.rules.moves[play.verb]
    users = [] if move.counts == "nowhere" else [play.actor]
    if move.target_counts != "nowhere":
        users += play.targets
    changes = []
    for who in dict.fromkeys(party.standing.name for party in users):
        conditions = dict(stage.standings[who].conditions)
        for name in stage.rules.spent_by_use:
            if uses := conditions.pop(name, 0):
                changes.append(Change(who, name, uses, uses - 1))
            if uses > 1:
                conditions[name] = uses - 1
        stage.standings[who] = replace(stage.standings[who], conditions=conditions)
    if changes:
        actor = play.actor.standing.name
        stage.steps.append(Step("costs", play.verb, actor, changes=tuple(changes)))


def _roll(
    dealer: Dealer, roll: CheckedRoll, scopes: list[Scope], opening: Opening | None
) -> list[list[Total]]:
    """Roll for each target, up to the point where its outcome is known."""
    first = scopes[0]
    if opening is None and len(scopes) == 1:
        return [dealer.settle(roll.plan, first)]
    if opening is None:
        opened = dealer.settle(roll.first_plan, first)
    else:
        first.known = _known_from(opening, roll)
        opened = list(opening.totals)
    shared = dict(first.known)
    rolled = []
    for scope in scopes:
        if scope is first or roll.is_shared:
            scope.known = dict(shared)
            rolled.append(opened + dealer.settle(roll.rest_plan, scope))
        else:
            rolled.append(dealer.settle(roll.plan, scope))
    return rolled


def _known_from(opening: Opening, roll: CheckedRoll) -> dict[str, Rolled]:
    if opening.known.keys() != {line.name for line in roll.first}:
        raise Refusal(
            "illegal", "The move's rules have changed since it was rolled. Roll it again."
        )
    return {
        name: Rolled(bounded(Fraction(value)), tuple(faces), natural)
        for name, (value, faces, natural) in opening.known.items()
    }


def _pay(stage: Stage, play: Play, scopes: list[Scope]) -> None:
    """Take the move's costs, count its use, and start its cooldown."""
    verb = play.verb
    move = stage.rules.moves[verb]
    name = play.actor.standing.name
    changes = []
    for who, cost, amount in bill_of(move, scopes):
        stage.standings[who], change = applied(stage.rules, stage.standings[who], cost, amount)
        changes.append(change)
    if changes:
        stage.steps.append(Step("costs", verb, name, changes=tuple(changes)))
    actor = stage.standings[name]
    if move.uses is not None:
        actor = replace(actor, used=actor.used | {verb: actor.used.get(verb, 0) + 1})
    if move.written.cooldown:
        actor = replace(actor, cooldowns=actor.cooldowns | {verb: move.written.cooldown})
        actor = freshened(actor, f"/{verb}")
    stage.standings[name] = actor


def _play_knockouts(stage: Stage, play: Play) -> None:
    stage.play_changes()  # One of these may keep a target on their feet.
    actor = play.actor.standing.name
    for target in play.targets:
        name = target.standing.name
        was_up = not is_out(stage.rules, target.standing)
        if name != actor and was_up and is_out(stage.rules, stage.standings[name]):
            stage.play_events("knockout", actor, [name])
