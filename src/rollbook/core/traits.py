"""Finding traits on a sheet, and writing them."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollbook.core.hints import Hint
from rollbook.core.names import MINUS_SIGNS, exactly, fitting, look_of, pick, quote, unknown
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.core.values import NAME, Signed
from rollbook.core.wording import listed

NEW = "+"  # `+Lore=3` is exactly that trait and that value, even beside "Lore: Xeno"
_SHORTEST_STAT = 3  # letters


def traits_meant(typed: str, sheet: Character) -> list[str]:
    """A stat's short name means only that stat, so `int` is never Intimidate."""
    if (own := exactly(typed, sheet.traits)) is not None:
        return [own]
    if stats := stats_named(typed, sheet.stats):
        own_stats = {
            name: stats_named(name.partition(" (")[0], sheet.stats) for name in sheet.traits
        }
        return [name for name, named in own_stats.items() if len(named) == 1 and named[0] in stats]
    return fitting(typed, sheet.traits)


def stats_named(typed: str, stats: Iterable[str]) -> list[str]:
    return fitting(typed, list(stats)) if len(typed) >= _SHORTEST_STAT else []


def trait_key(name: str, stats: Iterable[str]) -> str:
    """The same for every spelling that a sheet takes as one trait."""
    named = stats_named(name, stats)
    return look_of(named[0] if len(named) == 1 else name)


def trait_meant(typed: str, sheet: Character) -> str:
    found, missing = traits_meant(typed, sheet), f"{sheet.name} has no trait"
    if found:
        return pick(typed, found, missing) if found[1:] else found[0]
    if longer := fitting(typed, sheet.traits):
        stats = listed(stats_named(typed, sheet.stats), "or")
        raise Refusal(
            "unknown", f"{sheet.name} has no {stats}. For {listed(longer, 'or')}, type more of it."
        )
    raise unknown(typed, sheet.traits, missing)


def write_traits(sheet: Character, changes: Iterable[tuple[str, int | None]]) -> None:
    """Set each trait, or remove it for None. Those already on the sheet may be shortened."""
    before = replace(sheet, traits=dict(sheet.traits))
    written: list[str] = []
    for typed, value in changes:
        bare = typed.removeprefix(NEW).strip()
        if value is None or (bare == typed and traits_meant(typed, before)):
            name = trait_meant(bare, before)
            require_whole_value(sheet.name, name, value, before.traits[name])
        else:
            name = _place_for(usable_name(bare), sheet)
            if isinstance(value, Signed):
                require_whole_value(sheet.name, name, value, before.traits.get(name, 0))
        if name in written:
            raise Refusal("malformed", f"{name} is given twice.")
        written.append(name)
        if value is None:
            del sheet.traits[name]
        else:
            sheet.traits[name] = int(value)


def _place_for(name: str, sheet: Character) -> str:
    """`dex` and `Dexterity` are one trait, which keeps the spelling that it was given first."""
    if len(stats := stats_named(name, sheet.stats)) == 1:
        twins = (own for own in sheet.traits if stats_named(own, sheet.stats) == stats)
        return exactly(name, sheet.traits) or next(twins, name)
    return exactly(name, sheet.traits) or name


def require_whole_value(owner: str, key: str, value: int | None, now: int) -> None:
    """`Wits=+1` could raise 5 to 6, or make it 1. From 0, both come to the same."""
    if now and value is not None and (isinstance(value, Signed) or value < 0):
        name, word = quote(owner), quote(key)
        whole = f"{name} {quote(NEW * (value < 0) + key)}={value:d}"
        moved = f"{name} {quote(NEW * (now + value < 0) + key)}={now + value}"
        raise Refusal(
            "ambiguous",
            f"{key} is {now}, so {value:+} could be a change or the whole value.",
            Hint("set", moved, f"To make it {now + value}", (("name", owner),)),
            Hint("adjust", f"{name} {word}={value:+}", "Or, as the GM", (("name", owner),)),
            Hint("set", whole, f"To make it {value:d}", (("name", owner),)),
        )


def move_traits(sheet: Character, changes: Iterable[tuple[str, int]]) -> None:
    for typed, change in changes:
        sheet.traits[trait_meant(typed.removeprefix(NEW), sheet)] += change


def usable_name(name: str) -> str:
    NAME.read(name)
    if "+" in name or name[0] in MINUS_SIGNS or name[-1] in MINUS_SIGNS or name.isdecimal():
        raise Refusal(
            "malformed",
            f'"{name}" could not be told apart in a sum. A trait\'s name is not a number, '
            "holds no plus sign, and neither starts nor ends with a minus sign.",
        )
    return name
