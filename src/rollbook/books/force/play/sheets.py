"""Making, changing and showing Force d20 characters."""

from typing import Any

from msgspec.structs import asdict, replace

from rollbook.books.force.commands import Add, Adjust, Set
from rollbook.books.force.house import STATS, House
from rollbook.books.force.play import guards, temptation_helpers
from rollbook.books.force.play.stances import attack_sum, require_whole_sums
from rollbook.books.force.rules import meditation
from rollbook.books.force.rules.body import VITALS
from rollbook.books.force.sheet import Sheet
from rollbook.kit import (
    NEW,
    CommandContext,
    Hint,
    Refusal,
    ShowSheet,
    Signed,
    editing,
    enrolling,
    exactly,
    fitting,
    fold,
    for_each,
    move_traits,
    quote,
    require_whole_value,
    resembling,
    show_sheet,
    write_traits,
)

# The sheet's field for each reserved key that is not a tactic.
_FIELDS = {
    "health": "full_health",
    "stamina": "full_stamina",
    "attunement": "base_attunement",
    "trained": "trained",
    "light": "light",
    "dark": "dark",
    "living": "living",
    "disarmed": "disarmed",
    "auto": "auto",
    "hidden": "hidden",
}


_POINTS = ("health", "stamina", "attunement", "trained", "light", "dark")


def as_written(sheet: Sheet) -> dict[str, Any]:
    """The sheet's values, by the keys that `add` and `set` take."""
    fields = {key: getattr(sheet, field) for key, field in _FIELDS.items()}
    lost = tuple(part for part in sheet.lost if part not in VITALS)
    return fields | asdict(sheet.tactics) | {"training": sheet.training_halves, "lost": lost}


def add(ctx: CommandContext, command: Add) -> None:
    sheet = _starting(command, ctx.rules(House))
    with enrolling(ctx, sheet):
        _write(ctx, sheet, command)
        sheet.attunement = sheet.attunement_max


def _starting(command: Add, house: House) -> Sheet:
    return Sheet(
        command.name,
        full_health=house.start_health if command.health is None else 0,
        full_stamina=house.start_stamina if command.stamina is None else 0,
    )


@for_each("Sheets change")
def set_(ctx: CommandContext, command: Set) -> None:
    sheet = ctx.character(Sheet, command.name)
    is_imported = ctx.actor is None  # and a file's "Attack: +5" is no change
    if not is_imported:
        require_whole_sums(command, sheet.tactics)
    base = sheet.base_attunement
    maximum = sheet.attunement_max
    with editing(ctx, sheet):
        _write(ctx, sheet, command)
        if command.training is not None:
            sheet.trained, sheet.training_halves = meditation.train(sheet.trained, command.training)
        if command.lost is not None:
            fatal = (part for part in sheet.lost if part in VITALS)
            sheet.lost = (*dict.fromkeys(command.lost), *fatal)
        if sheet.attunement_max < maximum:
            sheet.drop_surplus()
        # What was spent stays spent, as wounds do; a trained point raises the maximum only.
        sheet.change_attunement(max(0, sheet.base_attunement - base))


def show(ctx: CommandContext, command: ShowSheet) -> None:
    sheet = ctx.character(Sheet, command.name)
    show_sheet(ctx, sheet)
    ctx.result["offers"] = temptation_helpers.on_sheet(ctx, sheet)
    for offer in ctx.result["offers"]:
        ctx.say(temptation_helpers.worded(**offer))
    ctx.tell(*(question.move(sheet.name).ask for question in sheet.questions))


@for_each("Sheets change")
def adjust(ctx: CommandContext, command: Adjust) -> None:
    sheet = ctx.character(Sheet, command.name)
    if command == Adjust(command.name):
        raise Refusal(
            "malformed", "Say what changes.", Adjust(sheet.name, stamina=-1).hint("For instance")
        )
    with editing(ctx, sheet, f"The GM adjusts {sheet.name}"):
        sheet.change_health(command.health or 0)
        sheet.change_stamina(command.stamina or 0)
        sheet.change_attunement(command.attunement or 0)
        sheet.light = max(0, sheet.light + (command.light or 0))
        sheet.dark = max(0, sheet.dark + (command.dark or 0))
        sheet.trained = max(0, sheet.trained + (command.trained or 0))
        if command.trained and command.trained < 0:
            sheet.drop_surplus()
        move_traits(sheet, command.traits)


def _write(ctx: CommandContext, sheet: Sheet, command: Add | Set) -> None:
    house = ctx.rules(House)
    traits = [(_trait_name(sheet, typed, house), value) for typed, value in command.traits]
    write_traits(sheet, traits)
    for key, field in _FIELDS.items():
        value = getattr(command, key)
        if value is None:
            continue
        if key in _POINTS:
            value = _whole(sheet, command, key, value)
        setattr(sheet, field, value)
    given = {"arms": command.arms, "cost": command.cost, "deal": command.deal}
    tactics: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    if text := command.attack:
        tactics["attack"] = None if fold(text) == "none" else str(attack_sum(sheet, text, house))
    if text := command.defense:
        tactics["defense"] = None if fold(text) == "none" else str(sheet.sum(text))
    sheet.tactics = replace(sheet.tactics, **tactics)
    if any(value is None for _, value in traits):
        _require_traits_in_use(ctx, sheet)


def _whole(sheet: Sheet, command: Add | Set, key: str, value: int) -> int:
    """The value, unless it has a sign, which more likely means a wound or a gain."""
    is_pool = key in ("health", "stamina")
    healing = isinstance(value, Signed) and isinstance(command, Set) and is_pool
    if value < 0 or healing:
        change = Hint(
            "adjust",
            f"{quote(sheet.name)} {key}={value:+}",
            "For a change",
            (("name", sheet.name), (key, f"{value:+}")),
        )
        raise Refusal("ambiguous", f"Here {key} is the whole value, with no sign.", change)
    require_whole_value(sheet.name, key, value, getattr(sheet, _FIELDS[key]))
    return int(value)


def _trait_name(sheet: Sheet, typed: str, house: House) -> str:
    """The name to write a trait under. A stat is spelt in full, and marked if it is new."""
    bare = typed.removeprefix(NEW)
    if exactly(bare, sheet.traits) is not None:
        return typed
    if typed.startswith(NEW):
        return NEW + (exactly(bare, STATS) or bare)
    if not fitting(typed, sheet.traits):
        _refuse_misspelt_key(typed)
    stat = house.full_name(typed)
    is_technique = stat == typed and stat not in STATS
    return stat if stat in sheet.traits or is_technique else NEW + stat


def _refuse_misspelt_key(typed: str) -> None:
    """Refuse a near miss of a long key. Real techniques come too close to `light` or `health`."""
    keys = ("attunement", "stamina", "defense")
    near = resembling(typed, keys, 0.85)
    if not near and len(typed) > 3:
        near = fitting(typed, keys)
    if near:
        raise Refusal(
            "ambiguous", f"Did you mean {near[0]}=? For a technique of that name, write +{typed}="
        )


def _require_traits_in_use(ctx: CommandContext, sheet: Sheet) -> None:
    """Refuse to remove a trait that a fight, a question, a tactic or a peril may need."""
    if sheet.fight is not None or guards.questions(ctx, sheet):
        raise Refusal("illegal", "A trait cannot be removed in a fight, or with a question open.")
    saves = sheet.peril.using if sheet.peril else None
    for text in filter(None, (sheet.tactics.attack, sheet.tactics.defense, saves)):
        try:
            unchanged = str(sheet.sum(text)) == text
        except Refusal:
            unchanged = False
        if not unchanged:
            raise Refusal(
                "illegal", f"{sheet.name} uses {text} in a tactic or peril. Change that first."
            )
