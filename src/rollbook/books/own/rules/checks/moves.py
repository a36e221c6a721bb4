"""Checking a move."""

from msgspec.structs import replace

from rollbook.books.own.formulas.text import key_for, key_of
from rollbook.books.own.formulas.tree import Constant, Modifier, Node, OnSheet, walk
from rollbook.books.own.formulas.vocabulary import Meaning, Vocabulary
from rollbook.books.own.rules.checked import (
    CheckedMove,
    CheckedOutcome,
    CheckedRoll,
    Effect,
    mentions_target,
    reached,
)
from rollbook.books.own.rules.checks.names import check_count, check_words, declare
from rollbook.books.own.rules.checks.outcomes import check_effects
from rollbook.books.own.rules.checks.reader import Reader
from rollbook.books.own.rules.checks.rolls import check_roll
from rollbook.books.own.rules.file import Move, Option, RulesFile
from rollbook.books.own.rules.limits import MOST_OPTIONS, MOST_TARGETS
from rollbook.books.own.rules.mistakes import Place
from rollbook.books.own.rules.modifiers import MODIFIER, Counts, names_modifier, wants_a_low_roll


def check_move(
    reader: Reader, verb: str, sheet: Vocabulary, follow_ups: dict[str, CheckedRoll]
) -> CheckedMove:
    move = reader.file.moves[verb]
    place = ("moves", verb)
    own = _with_options(reader, move.options, (*place, "options"), sheet)
    own |= {word: Meaning(word, "option") for word in ("targets", "nth", "self")}
    targets = _with_options(reader, move.target_options, (*place, "target_options"), sheet)
    if not _has_a_value_called(move, MODIFIER):
        for known in (own, targets):  # A name of the group's own comes first.
            known.setdefault(MODIFIER, Meaning(MODIFIER, "modifier"))
    vocabulary = replace(sheet, own=own, targets=targets)
    requires = reader.without_dice(move.requires, (*place, "requires"), vocabulary)
    uses = reader.without_dice(move.uses, (*place, "uses"), sheet)
    costs = check_effects(reader, move.costs, (*place, "costs"), vocabulary)
    costs += check_effects(reader, move.target_costs, (*place, "target_costs"), vocabulary)
    roll = check_roll(reader, move, place, vocabulary)
    rolls = [roll, *reached(roll.outcomes, follow_ups)]
    asks_of_target = bool(move.ask or move.target_options or move.target_costs)
    needs_target = (
        asks_of_target
        or any(each.involves_target for each in rolls)
        or mentions_target(requires, *(cost.amount for cost in costs))
    )
    effects = [effect for each in rolls for outcome in each.outcomes for effect in outcome.effects]
    harms = any(_is_harm(effect, reader.file) for effect in effects)
    worths = _worths(reader, move, place, sheet)
    _check_settings(reader, move, roll, place)
    formulas = [requires, *(cost.amount for cost in costs), *roll.formulas]
    counts = _where_it_counts(move, roll, formulas, of_target=False)
    target_counts = _where_it_counts(move, roll, formulas, of_target=True)
    if move.unmodified and "where named" in (counts, target_counts):
        cause = f"Conditions do count in this move, since a formula names {MODIFIER}."
        reader.mistakes.add((*place, "unmodified"), cause)
    return CheckedMove(
        move,
        roll,
        requires,
        uses,
        tuple(costs),
        worths,
        needs_target,
        harms,
        counts,
        target_counts,
        rolls_under=_rolled_under_for(roll, reader.file) if counts == "in the roll" else "",
    )


def _has_a_value_called(move: Move, key: str) -> bool:
    names = [*move.values, *(name for outcome in move.outcomes for name in outcome.values)]
    return key in map(key_of, names)


def _where_it_counts(
    move: Move, roll: CheckedRoll, formulas: list[Node | None], *, of_target: bool
) -> Counts:
    if names_modifier(formulas, of_target=of_target):
        return "where named"
    rolls = roll.target_rolls if of_target else move.roll is not None
    line = "against" if of_target else "roll"
    if move.unmodified or not rolls or line in roll.read_die_by_die:
        return "nowhere"
    return "in the roll"


def _rolled_under_for(roll: CheckedRoll, file: RulesFile) -> str:
    """The last outcome that needs a low roll, unless the harm is done by a later one."""
    for outcome in reversed(roll.outcomes):
        if wants_a_low_roll(outcome.when):
            return "" if _harms_the_actor(outcome, file) else outcome.name
        if any(_is_harm(effect, file) for effect in outcome.effects):
            return ""
    return ""


def _harms_the_actor(outcome: CheckedOutcome, file: RulesFile) -> bool:
    own = (effect for effect in outcome.effects if not effect.on_target)
    return any(_is_harm(replace(effect, on_target=True), file) for effect in own)


def _is_harm(effect: Effect, file: RulesFile) -> bool:
    pool = file.pools.get(effect.name)
    if pool is None or not effect.on_target:
        return False
    return effect.how == ("gains" if pool.counts_up else "loses")


def _with_options(
    reader: Reader, options: dict[str, Option], place: Place, sheet: Vocabulary
) -> dict[str, Meaning]:
    mistakes = reader.mistakes
    check_count(options, MOST_OPTIONS, place, mistakes)
    known = dict(sheet.own)
    for name, option in options.items():
        here = (*place, name)
        declare(known, Meaning(name, "option", tuple(option.choices)), here, mistakes)
        check_words(option.choices, (*here, "choices"), mistakes)
        if option.choices and option != Option(option.choices):
            mistakes.add(here, "An option has either choices, or a least, a most and a default.")
        elif option.least > option.most:
            mistakes.add((*here, "most"), f"This should be at least {option.least}.")
        elif option.default is not None and not option.least <= option.default <= option.most:
            mistakes.add(
                (*here, "default"), f"This should be from {option.least} to {option.most}."
            )
    return known


def _worths(
    reader: Reader, move: Move, place: Place, sheet: Vocabulary
) -> dict[tuple[str, str, str], Node]:
    worths = {}
    advice = "For dice, look the option up in a table."
    for side, options in (("options", move.options), ("target_options", move.target_options)):
        for name, option in options.items():
            for word, written in option.choices.items():
                here = (*place, side, name, "choices", word)
                worth = reader.without_dice(written, here, sheet, advice)
                worths[side, name, word] = worth or Constant(0)
    return worths


def _check_settings(reader: Reader, move: Move, roll: CheckedRoll, place: Place) -> None:
    mistakes = reader.mistakes
    if not 1 <= move.targets <= MOST_TARGETS:
        mistakes.add((*place, "targets"), f"This should be from 1 to {MOST_TARGETS}.", "limit")
    if move.cooldown < 0:
        mistakes.add((*place, "cooldown"), "This should be 0 or more.")
    theirs = {key_for(f"target {name}") for name in move.target_options}
    for name in move.options:
        if key_for(name) in theirs:
            cause = "In a command, this is typed just like one of the target's options."
            mistakes.add((*place, "options", name), cause)
    has_something_to_ask = roll.target_rolls or move.target_options
    if move.ask and not has_something_to_ask and (*place, "against") not in reader.unread:
        cause = "There is nothing to ask the target for: against has no dice."
        mistakes.add((*place, "ask"), cause)
    for node in walk(*roll.first):
        if isinstance(node, Modifier) and node.of_target:
            cause = "The target gives their bonus after this roll. Use it in against."
            mistakes.add((*place, "roll"), cause)
        if isinstance(node, OnSheet) and node.of_target and node.name in move.target_options:
            cause = f"The target declares {node.name} after this roll. Use it in against."
            mistakes.add((*place, "roll"), cause)
