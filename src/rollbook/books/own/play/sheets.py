"""Making, changing and showing sheets."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollbook.books.own.game import Game
from rollbook.books.own.play.dice import referee_dice
from rollbook.books.own.play.telling import tell_steps
from rollbook.books.own.records import Sheet
from rollbook.books.own.rules.fights import after_change
from rollbook.books.own.rules.file import Number, Pool
from rollbook.books.own.rules.sheet import value_of, within_bounds
from rollbook.books.own.rules.standing import Standing
from rollbook.books.own.standings import sheet_of, store
from rollbook.books.own.verbs.sheets import Add, Adjust, Refill, Set
from rollbook.books.own.verbs.value_kinds import USUAL, read_half
from rollbook.kit import (
    NEW,
    CommandContext,
    Fact,
    Refusal,
    ShowSheet,
    editing,
    enrolling,
    exactly,
    show_sheet,
    trait_meant,
    traits_meant,
    write_traits,
)


def add(game: Game, ctx: CommandContext, command: Add) -> None:
    sheet = game.sheet(command.name)
    sheet.choices = {name: next(iter(words)) for name, words in game.rules.file.choices.items()}
    with enrolling(ctx, sheet):
        _write(sheet, command)


def set_(ctx: CommandContext, command: Set) -> None:
    sheet = sheet_of(ctx, command.name)
    before = sheet.standing
    with editing(ctx, sheet):
        _write(sheet, command)
    if ctx.as_stored(sheet):  # A copy that is still being made sets nothing off.
        _play_events(ctx, sheet, before)


def show(ctx: CommandContext, command: ShowSheet) -> None:
    sheet = sheet_of(ctx, command.name)
    fighting = "in a fight" if sheet.fight else "ready"
    show_sheet(ctx, sheet, Fact("State", fighting if sheet.is_up else "out"))


def _write(sheet: Sheet, command: Add | Set) -> None:
    _write_traits(sheet, command.traits, is_new=isinstance(command, Add))
    for listed in getattr(command, "halves", None) or ():
        name, _, text = listed.rpartition(" ")
        value = read_half(text)
        if value is None:
            raise Refusal("malformed", f'"{listed}" is not a stat and a number such as 3.5.')
        _write_traits(sheet, [(name, value)], is_new=True)
    given = {name: getattr(command, field) for name, field in command.keys.items()}
    file = sheet.rules.file
    for name, value in given.items():
        if value is None:
            continue
        if name in file.choices:
            sheet.choices[name] = value
        elif file.pools[name].counts_up:
            sheet.pools[name] = value
        elif value == USUAL:
            sheet.full.pop(name, None)
        else:
            sheet.full[name] = value
    if command.hidden is not None:
        sheet.hidden = command.hidden
    _keep_in_bounds(sheet)


def _write_traits(
    sheet: Sheet, ratings: Iterable[tuple[str, Number | None]], *, is_new: bool
) -> None:
    """Write traits. A stat cannot be removed, so `none` gives it its default."""
    defaults = sheet.rules.file.stats
    whole_values: list[tuple[str, int | None]] = []
    stats: dict[str, Number] = {}
    for typed, rating in ratings:
        stat = _stat_meant(typed, sheet)
        if stat is None:
            _require_free_name(typed.removeprefix(NEW), sheet)
            if isinstance(rating, float):
                raise Refusal("malformed", f"Only a stat can have a half point, and not {typed}.")
            whole_values.append((typed, rating))
            continue
        value = defaults[stat] if rating is None else rating
        # Only on a sheet that has a value already could a sign be meant as a change.
        is_doubtful = not is_new and rating is not None
        whole = value if isinstance(value, int) else int(value // 1)
        whole_values.append((typed, whole) if is_doubtful else (NEW + stat, int(whole)))
        stats[stat] = value
    write_traits(sheet, whole_values)
    for stat, value in stats.items():
        sheet.write_stat(stat, value)


def _stat_meant(typed: str, sheet: Sheet) -> str | None:
    stats = sheet.rules.file.stats
    if typed.startswith(NEW):
        return exactly(typed.removeprefix(NEW).strip(), stats)
    if not traits_meant(typed, sheet):
        return None
    trait = trait_meant(typed, sheet)
    return trait if trait in stats else None


def _require_free_name(typed: str, sheet: Sheet) -> None:
    """Refuse a new trait that would be taken for something of the rules' own."""
    file = sheet.rules.file
    name = exactly(typed, [*file.values, *file.pools, *file.choices, *file.conditions])
    if name is None or exactly(typed, sheet.traits):
        return
    if name in file.values:
        raise Refusal("illegal", f"{name} is worked out by the rules, so it cannot be written.")
    raise Refusal("illegal", f"{name} is part of the rules, so it cannot be a trait too.")


def _keep_in_bounds(sheet: Sheet) -> None:
    standing = sheet.standing
    pools = standing.pools.items()
    bounded = {name: within_bounds(sheet.rules, standing, name, value) for name, value in pools}
    store(sheet, replace(standing, pools=bounded))


def _play_events(ctx: CommandContext, sheet: Sheet, before: Standing) -> None:
    """Play what the rules have follow a change, such as a new level."""
    if ctx.preview:
        return
    played = after_change(sheet.rules, before, sheet.standing, referee_dice(ctx))
    if played.steps:
        store(sheet, played.standings[sheet.name])
        tell_steps(ctx, played.steps)
        ctx.result = ctx.book.data(sheet)


def adjust(ctx: CommandContext, command: Adjust) -> None:
    sheet = sheet_of(ctx, command.name)
    given = {name: getattr(command, field) for name, field in command.keys.items()}
    steps = {name: step for name, step in given.items() if step is not None}
    traits: tuple[tuple[str, Number], ...] = getattr(command, "traits", ())
    if not steps and not traits:
        raise Refusal("malformed", "Say which pool or trait moves, and by how much.")
    before = sheet.standing
    with editing(ctx, sheet, f"The GM adjusts {sheet.name}"):
        for typed, step in traits:
            _move_trait(sheet, trait_meant(typed.removeprefix(NEW), sheet), step)
        for name, step in steps.items():
            moved = value_of(sheet.rules, sheet.standing, name) + step
            if name in sheet.rules.file.pools:
                sheet.pools[name] = moved
            else:
                sheet.lasting[name] = int(moved)
        _keep_in_bounds(sheet)
    _play_events(ctx, sheet, before)


def _move_trait(sheet: Sheet, name: str, step: Number) -> None:
    if name in sheet.rules.file.stats:
        sheet.write_stat(name, sheet.stat(name) + step)
    elif isinstance(step, int):
        sheet.traits[name] += step
    else:
        raise Refusal("malformed", f"Only a stat can have a half point, and not {name}.")


def refill(ctx: CommandContext, command: Refill) -> None:
    sheet = sheet_of(ctx, command.name)
    file = sheet.rules.file
    only = getattr(command, "only", ())
    usual = [name for name, pool in file.pools.items() if not _is_a_score(pool)]
    with editing(ctx, sheet, f"{sheet.name} is refreshed"):
        for name in only or usual:
            sheet.pools.pop(name, None)
        if only:
            return
        for name, condition in file.conditions.items():
            if condition.lasts != "always":
                sheet.lasting.pop(name, None)
        sheet.cooldowns = {}
        sheet.uses = {}
        sheet.moves_that_day = 0
        sheet.fresh = ()


def _is_a_score(pool: Pool) -> bool:
    """Whether a pool holds something earned, such as experience or coins, and is no wound."""
    if pool.refills or pool.out is not None:
        return False
    return pool.counts_up or pool.start is not None
