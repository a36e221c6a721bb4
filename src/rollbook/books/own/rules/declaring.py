"""What a move's formulas see: the sheets, the options declared, and the conditions that count."""

from rollbook.books.own.formulas.numbers import Exact, exact
from rollbook.books.own.formulas.scope import Scope
from rollbook.books.own.rules.checked import CheckedMove, Rules
from rollbook.books.own.rules.file import Option
from rollbook.books.own.rules.sheet import View
from rollbook.books.own.rules.standing import Party, Play
from rollbook.kit import Refusal, listed, pick


def move_of(rules: Rules, play: Play) -> CheckedMove:
    """The move that is played. It is refused if it has the wrong number of targets."""
    verb = play.verb
    if verb not in rules.moves:
        raise Refusal("unknown", f'These rules have no move called "{verb}".')
    move = rules.moves[verb]
    names = [target.standing.name for target in play.targets]
    if move.needs_target and not names:
        raise Refusal("malformed", f"{verb} needs a target.")
    if len(names) > move.written.targets:
        most = "one target" if move.written.targets == 1 else f"{move.written.targets} targets"
        raise Refusal("illegal", f"{verb} has at most {most}.")
    if len(set(names)) < len(names):
        raise Refusal("malformed", "A target is named twice.")
    return move


def scopes_of(rules: Rules, play: Play) -> list[Scope]:
    """A scope for each target, or just one if there is none."""
    move = move_of(rules, play)
    actor = _view(rules, move, play.actor, "options")
    actor.declare({"targets": len(play.targets)}, {})
    scopes = []
    for nth, target in enumerate(play.targets or [None], 1):
        other = None
        if target is not None:
            other = _view(rules, move, target, "target_options")
            other.declare({"nth": nth, "self": int(other.name == actor.name)}, {})
        scope = Scope(actor, other)
        scope.has_other_targets = len(play.targets) > 1
        if move.counts == "in the roll":
            scope.modifiers["roll"] = modifiers_of(rules, play.actor)
        elif move.counts == "where named":
            scope.actor_modifiers = modifiers_of(rules, play.actor)
        if target is not None and move.target_counts == "in the roll":
            scope.modifiers["against"] = modifiers_of(rules, target)
        elif target is not None and move.target_counts == "where named":
            scope.target_modifiers = modifiers_of(rules, target)
        scopes.append(scope)
    return scopes


def declared_by(party: Party, options: dict[str, Option]) -> dict[str, int | str]:
    """Each option as it was played, even one that was left unsaid."""
    declared: dict[str, int | str] = {}
    for name, option in options.items():
        read = _word if option.choices else _number
        declared[name] = read(name, option, party.options.get(name))
    return declared


def modifiers_of(rules: Rules, party: Party) -> list[tuple[str, Exact]]:
    modifiers: list[tuple[str, Exact]] = list(party.modifiers)
    for name, condition in rules.file.conditions.items():
        if condition.modifier and party.standing.conditions.get(name):
            modifiers.append((name, exact(condition.modifier)))
    return modifiers


def _view(rules: Rules, move: CheckedMove, party: Party, side: str) -> View:
    options = move.written.options if side == "options" else move.written.target_options
    view = View(rules, party.standing)
    if unknown := [name for name in party.options if name not in options]:
        raise Refusal("unknown", f"This move has no option {listed(unknown, 'or')}.")
    for name, option in options.items():
        declared = party.options.get(name)
        if option.choices:
            word = _word(name, option, declared)
            view.declare({name: view.work_out(move.worths[side, name, word])}, {name: word})
        else:
            view.declare({name: _number(name, option, declared)}, {})
    return view


def _word(name: str, option: Option, declared: int | str | None) -> str:
    if declared is None:
        return next(iter(option.choices))
    return pick(str(declared), option.choices, f"{name} cannot be")


def _number(name: str, option: Option, declared: int | str | None) -> int:
    if declared is None:
        return option.least if option.default is None else option.default
    if isinstance(declared, str) or not option.least <= declared <= option.most:
        raise Refusal("malformed", f"{name} is a number from {option.least} to {option.most}.")
    return int(declared)
