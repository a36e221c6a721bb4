"""Whether a move may be made. All of this is settled before any die is rolled."""

from rollbook.books.own.formulas.dice import MOST_DICE, MOST_SIDES
from rollbook.books.own.formulas.numbers import Exact, plain
from rollbook.books.own.formulas.scope import Scope
from rollbook.books.own.formulas.tables import Lookup
from rollbook.books.own.formulas.tree import Modifier, Node, OnSheet, walk
from rollbook.books.own.rules.checked import CheckedMove, Effect, Rules
from rollbook.books.own.rules.declaring import scopes_of
from rollbook.books.own.rules.sheet import View, loses_turn
from rollbook.books.own.rules.standing import Play, Standing
from rollbook.kit import Refusal, counted, listed

Bill = list[tuple[str, Effect, Exact]]  # who pays, which cost, and how much


def why_not(rules: Rules, standing: Standing, verb: str) -> str | None:
    """Why the character cannot make a move, whatever its target and options. None if they may."""
    move = rules.moves[verb]
    view = View(rules, standing)
    name = standing.name
    if view.is_out():
        return f"{name} is out, and cannot act."
    if condition := loses_turn(rules, standing):
        return f"{name} is {condition}, and loses this turn."
    if turns := standing.cooldowns.get(verb):
        return f"{name} must go without {verb} for {counted(turns, 'more turn')}."
    if move.uses is not None and standing.used.get(verb, 0) + 1 > view.work_out(move.uses):
        return f"{name} has no uses of {verb} left in this fight."
    if move.requires and _is_fixed(move, move.requires) and not view.work_out(move.requires):
        return _unmet(rules, name, verb)
    for cost in move.costs:
        if not cost.on_target and _is_fixed(move, cost.amount):
            shortfall = _shortfall(rules, view, cost.name, view.work_out(cost.amount))
            if shortfall:
                return shortfall
    return None


def require_playable(rules: Rules, play: Play) -> None:
    playable_scopes(rules, play)


def playable_scopes(rules: Rules, play: Play) -> list[Scope]:
    """The scopes in which the move is played, or else its refusal."""
    scopes = scopes_of(rules, play)
    move = rules.moves[play.verb]
    if cause := why_not(rules, play.actor.standing, play.verb):
        raise Refusal("illegal", cause)
    for scope in scopes:
        if move.requires is not None and not move.requires.value(scope):
            raise Refusal("illegal", _unmet(rules, scope.actor.name, play.verb))
        require_rollable(rules, move, scope)
    standings = {party.standing.name: party.standing for party in (*play.targets, play.actor)}
    owed: dict[tuple[str, str], Exact] = {}
    for who, cost, amount in bill_of(move, scopes):
        owed[who, cost.name] = owed.get((who, cost.name), 0) + amount
    for (who, name), amount in owed.items():
        if cause := _shortfall(rules, View(rules, standings[who]), name, amount):
            raise Refusal("illegal", cause)
    return scopes


def bill_of(move: CheckedMove, scopes: list[Scope]) -> Bill:
    """What is paid for a move: once by the actor, and once by each target."""
    bill = []
    for cost in move.costs:
        for scope in scopes if cost.on_target else scopes[:1]:
            payer = scope.target if cost.on_target else scope.actor
            amount = cost.amount.value(scope)
            if amount > 0:
                bill.append((payer.name, cost, amount))
    return bill


def _is_fixed(move: CheckedMove, formula: Node) -> bool:
    """Whether the actor's sheet alone settles a formula."""
    declared = {*move.written.options, "targets"}
    named = [node for node in walk(formula) if isinstance(node, OnSheet)]
    if any(isinstance(node, Modifier) for node in named):
        return False
    return not any(node.of_target or node.name in declared for node in named)


def _unmet(rules: Rules, name: str, verb: str) -> str:
    return f"{name} cannot {verb}, which requires {rules.file.moves[verb].requires}."


def _shortfall(rules: Rules, payer: View, name: str, amount: Exact) -> str | None:
    least = rules.file.pools[name].least if name in rules.file.pools else 0
    if amount <= 0 or payer.number(name) - amount >= least:
        return None
    return f"{payer.name} has too little {name} to pay {plain(amount)}."


def require_rollable(rules: Rules, move: CheckedMove, scope: Scope) -> None:
    for dice in move.roll.dice_from_sheets:
        count = dice.count.value(scope)
        sides = dice.sides.value(scope)
        if count > MOST_DICE or sides > MOST_SIDES:
            cause = f"A group of dice has at most {MOST_DICE} dice, of {MOST_SIDES:,} sides."
            raise Refusal("limit", cause)
        if sides < 1:
            _require_rows(rules, dice.sides, scope, set())


def _require_rows(rules: Rules, formula: Node, scope: Scope, seen: set[tuple[str, str]]) -> None:
    """Refuse a die whose size comes from a table that has no row for this sheet."""
    for node in walk(formula):
        if isinstance(node, Lookup) and not node.table.has_cell(node.keys_in(scope)):
            keys = listed([word or str(plain(number)) for word, number in node.keys_in(scope)])
            cause = f"The table for this die has no row for {keys}. The GM can add one."
            raise Refusal("illegal", cause)
        if isinstance(node, OnSheet) and node.name in rules.values:
            sheet = scope.target if node.of_target else scope.actor
            if (sheet.name, node.name) not in seen:
                seen.add((sheet.name, node.name))
                _require_rows(rules, rules.values[node.name], Scope(sheet), seen)
