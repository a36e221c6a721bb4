"""A command, as the play that the rules are given. Rolling and odds both start here."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rollbook.books.own.game import Game
from rollbook.books.own.records import Declared, Fight, Sheet
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.dice_count import DiceCount, count_dice
from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.rules.modifiers import MODIFIER, names_modifier
from rollbook.books.own.rules.standing import Party, Play, Standing
from rollbook.books.own.standings import sheet_of
from rollbook.books.own.verbs.moves import MakeMove, may_be_own_target
from rollbook.books.own.verbs.tasks import Task
from rollbook.kit import (
    Blank,
    CommandContext,
    Refusal,
    conditions_on,
    distinct,
    open_task,
    task_sum,
)


class Attempt(Struct, frozen=True):
    """A move that is ready to be played."""

    rules: Rules  # A task may change what the move is rolled against.
    play: Play
    actor: Sheet
    targets: list[Sheet]
    task: Task | None = None

    @property
    def dice_count(self) -> DiceCount:
        """It is for the usual target, so that it tells nothing of a hidden one."""
        return count_dice(self.rules, self.play.verb, self.actor.standing)


def attempt_of(game: Game, ctx: CommandContext, command: MakeMove) -> Attempt:
    verb = command.verb()
    actor = sheet_of(ctx, command.name)
    if command.task:
        return _at_task(game, ctx, command, actor)
    targets = [sheet_of(ctx, name) for name in _target_names(game, ctx, command, actor)]
    theirs = command.declared_for_targets
    play = Play(
        verb,
        actor_party(actor, verb, command.declared, command.modifier),
        tuple(target_party(target, verb, theirs) for target in targets),
    )
    return Attempt(game.rules, play, actor, targets)


def actor_party(sheet: Sheet, verb: str, options: Declared, bonus: int = 0) -> Party:
    names = sheet.rules.moves[verb].roll_names
    return Party(sheet.standing, options, _modifiers(sheet, names, verb, bonus))


def target_party(sheet: Sheet, verb: str, options: Declared, bonus: int = 0) -> Party:
    """A condition that is on a move counts for whoever makes it, and not for its target."""
    names = sheet.rules.moves[verb].against_names
    return Party(sheet.standing, options, _modifiers(sheet, names, "", bonus))


def _modifiers(
    sheet: Sheet, traits: Iterable[str], verb: str, bonus: int
) -> tuple[tuple[str, int], ...]:
    found = [(term.label, int(term.value)) for term in conditions_on(sheet, traits, verb)]
    if bonus:
        found.append(("bonus" if bonus > 0 else "penalty", bonus))
    return tuple(found)


def fight_of(ctx: CommandContext, sheet: Sheet) -> Fight | None:
    return ctx.get(Fight, str(sheet.fight)) if sheet.fight else None


def still_up(ctx: CommandContext, names: Sequence[str]) -> list[str]:
    """Those of these fighters who are not out, which everyone in a fight can see."""
    apart = ctx.afresh()  # so that the answer does not count as reading a hidden sheet
    taken = {sheet.name: sheet for sheet in ctx.in_hand(Sheet)}
    return [name for name in names if (taken.get(name) or sheet_of(apart, name)).is_up]


def only_enemy(ctx: CommandContext, actor: Sheet, verb: str) -> str | None:
    """Whom a hostile move must be meant for, in a fight with one enemy left."""
    fight = fight_of(ctx, actor)
    if fight is None or may_be_own_target(actor.rules, verb):
        return None
    enemies = still_up(ctx, fight.bout.enemies_of(actor.name))
    return enemies[0] if len(enemies) == 1 else None


def _target_names(game: Game, ctx: CommandContext, command: MakeMove, actor: Sheet) -> list[str]:
    verb = command.verb()
    names = distinct(command.targets)
    if not names and command.most_targets:
        enemy = only_enemy(ctx, actor, verb)
        if enemy is None:
            line = replace(command, target=Blank("NAME"))
            if command.most_targets > 1:
                line = replace(command, target=(Blank("NAME"),))
            raise Refusal("malformed", f"{command.label()} needs a target.", line.hint())
        return [enemy]
    if len(names) > command.most_targets:
        cause = f"{command.label()} has at most {command.most_targets} targets, not {len(names)}."
        raise Refusal("illegal", cause)
    if actor.name in names and not may_be_own_target(game.rules, verb):
        raise Refusal("illegal", f"{command.label()} needs a target other than {actor.name}.")
    return names


def _at_task(game: Game, ctx: CommandContext, command: MakeMove, actor: Sheet) -> Attempt:
    """The task takes the place of any target, as a sheet with nothing but the defaults."""
    verb = command.verb()
    task = open_task(ctx, game.task, command.task or "")
    if lost := task.lost_part():
        cause = f"{task.title} needs {lost}, which the rules have lost. Ask the GM."
        raise Refusal("illegal", cause)
    if task.move != verb:
        raise Refusal("illegal", f"{task.title} takes another move.", task.roll(actor.name).hint())
    if command.targets:
        raise Refusal("malformed", "A roll at a task has no other target.")
    using = task_sum(task, actor)
    added = [(each.trait or "task", each.sign * each.size) for each in using.addends if each.size]
    traits = [*game.rules.moves[verb].roll_names, *using.traits]
    modifiers = (*added, *_modifiers(actor, traits, verb, command.modifier))
    rules = _with_against(game.rules, verb, task.against)
    obstacle = Party(Standing(f"{task.title} (task)"))
    targets = (obstacle,) if rules.moves[verb].needs_target else ()
    play = Play(verb, Party(actor.standing, command.declared, modifiers), targets)
    return Attempt(rules, play, actor, [], task)


def _with_against(rules: Rules, verb: str, against: int | None) -> Rules:
    move = rules.file.moves[verb]
    if against is None or move.against is None:
        return rules
    written: int | str = against
    for term in rules.moves[verb].roll.lines["against"].terms:
        if names_modifier([term.formula], of_target=False):
            written = f"{against} {'+' if term.sign > 0 else '-'} {MODIFIER}"
    moves = rules.file.moves | {verb: replace(move, against=written)}
    return load_rules(replace(rules.file, moves=moves))
