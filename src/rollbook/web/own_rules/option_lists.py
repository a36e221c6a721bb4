"""What the editor's lists offer, as pairs of a value and its words."""

from collections.abc import Iterable, Sequence

Options = list[tuple[str, str]]

_SIDES = {"own": ("", ""), "actor": ("", "the actor's "), "target": ("target.", "the target's ")}


def name_options(names: Iterable[str], blank: str) -> Options:
    return [("", blank), *((name, name) for name in names)]


def stat_options(names: Sequence[str], sides: Iterable[str]) -> Options:
    options = [("", "nothing")]
    for side in sides:
        in_formula, in_words = _SIDES[side]
        options += [(in_formula + name, in_words + name) for name in names]
    return options
