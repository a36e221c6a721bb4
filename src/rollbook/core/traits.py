"""Writing traits on a sheet."""

from collections.abc import Iterable

from rollbook.core.names import MINUS_SIGNS, exactly, fitting, pick
from rollbook.core.refusal import Refusal
from rollbook.core.values import NAME

NEW = "+"  # `+Lore=3` is a new trait, even beside "Lore: Xeno"


def write_traits(
    traits: dict[str, int], changes: Iterable[tuple[str, int | None]], owner: str
) -> None:
    """Set each trait, or remove it for None. Those already on the sheet may be shortened."""
    before = list(traits)
    written: list[str] = []
    for typed, value in changes:
        if value is None or (not typed.startswith(NEW) and fitting(typed, before)):
            name = pick(typed.removeprefix(NEW), before, f"{owner} has no trait")
        else:
            name = _checked(typed.removeprefix(NEW).strip())
            name = exactly(name, traits) or name
        if name in written:
            raise Refusal("malformed", f"{name} is given twice.")
        written.append(name)
        if value is None:
            del traits[name]
        else:
            traits[name] = value


def _checked(name: str) -> str:
    NAME.read(name)
    if "+" in name or name[0] in MINUS_SIGNS or name[-1] in MINUS_SIGNS or name.isdecimal():
        raise Refusal(
            "malformed",
            f'"{name}" could not be told apart in a sum. A trait\'s name is not a number, '
            "holds no plus sign, and neither starts nor ends with a minus sign.",
        )
    return name
