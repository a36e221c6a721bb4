"""Finding traits on a sheet, and writing them."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollbook.core.hints import Hint
from rollbook.core.names import MINUS_SIGNS, exactly, fitting, look_of, pick, quote, unknown
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.core.value_kinds import NAME, Signed
from rollbook.core.wording import listed

NEW = "+"  # `+Lore=3` is exactly that trait and that value, even beside "Lore: Xeno"
_SHORTEST_STAT = 3  # letters


def traits_meant(typed: str, sheet: Character) -> list[str]:
    """Return the traits on the sheet that a name could mean.

    A stat's short name means only that stat, so `int` is never Intimidate.
    """
    whole = exactly(typed, sheet.traits)
    if whole is not None:
        return [whole]
    if stats := stats_named(typed, sheet.stats):
        return [name for name in sheet.traits if _stat_of(name, sheet) in stats]
    return fitting(typed, sheet.traits)


def _stat_of(trait: str, sheet: Character) -> str | None:
    """Return the one stat that a trait such as "Dex" or "Dexterity (DEX)" is, if any."""
    stats = stats_named(trait.partition(" (")[0], sheet.stats)
    return stats[0] if len(stats) == 1 else None


def stats_named(typed: str, stats: Iterable[str]) -> list[str]:
    """Return the stats that a name of three letters or more could mean."""
    return fitting(typed, list(stats)) if len(typed) >= _SHORTEST_STAT else []


def trait_key(name: str, stats: Iterable[str]) -> str:
    """Return a key that is the same for every spelling that a sheet takes as one trait."""
    named = stats_named(name, stats)
    return look_of(named[0] if len(named) == 1 else name)


def trait_meant(typed: str, sheet: Character) -> str:
    """Return the one trait on the sheet that a name means, or refuse."""
    found = traits_meant(typed, sheet)
    if len(found) == 1:
        return found[0]
    missing = f"{sheet.name} has no trait"
    if found:
        return pick(typed, found, missing)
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
        is_marked_new = bare != typed
        if value is None or (not is_marked_new and traits_meant(typed, before)):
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
    """Return the name to write a trait under.

    `dex` and `Dexterity` are one trait, which keeps the spelling that it was given first.
    """
    if same := exactly(name, sheet.traits):
        return same
    stats = stats_named(name, sheet.stats)
    if len(stats) == 1:
        for trait in sheet.traits:
            if stats_named(trait, sheet.stats) == stats:
                return trait
    return name


def require_whole_value(owner: str, key: str, value: int | None, now: int) -> None:
    """Refuse a value with a sign: `Wits=+1` could raise 5 to 6, or make it 1.

    From 0, both come to the same, and nothing is refused.
    """
    if value is None or now == 0:
        return
    has_a_sign = isinstance(value, Signed) or value < 0
    if not has_a_sign:
        return
    adjustment = f"{quote(owner)} {quote(key)}={value:+}"
    raise Refusal(
        "ambiguous",
        f"{key} is {now}, so {value:+} could be a change or the whole value.",
        _hint_to_set(owner, key, now + value),
        Hint("adjust", adjustment, "Or, as the GM", given=(("name", owner),)),
        _hint_to_set(owner, key, int(value)),
    )


def _hint_to_set(owner: str, key: str, value: int) -> Hint:
    if value < 0:
        key = NEW + key  # Without the mark, the minus sign would be refused again.
    words = f"{quote(owner)} {quote(key)}={value}"
    return Hint("set", words, f"To make it {value}", given=(("name", owner),))


def move_traits(sheet: Character, changes: Iterable[tuple[str, int]]) -> None:
    """Add each change to the trait that it names."""
    for typed, change in changes:
        sheet.traits[trait_meant(typed.removeprefix(NEW), sheet)] += change


def usable_name(name: str) -> str:
    """Return a new trait's name, or refuse one that a sum could not hold."""
    NAME.read(name)
    has_minus_at_an_end = name[0] in MINUS_SIGNS or name[-1] in MINUS_SIGNS
    if "+" in name or has_minus_at_an_end or name.isdecimal():
        raise Refusal(
            "malformed",
            f'"{name}" could not be told apart in a sum. A trait\'s name is not a number, '
            "holds no plus sign, and neither starts nor ends with a minus sign.",
        )
    return name
