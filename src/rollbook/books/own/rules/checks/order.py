"""Putting things in order after what they rest on, and finding circles."""

from collections.abc import Callable, Iterable, Mapping

from rollbook.books.own.rules.mistakes import Mistakes, Place


def in_order(
    needs: Mapping[str, Iterable[str]], place_of: Callable[[str], Place], mistakes: Mistakes
) -> list[str]:
    """The names in their own order, except that each comes after all that it needs."""
    done: dict[str, bool] = {}
    for first in needs:
        path = {first: iter(needs[first])}
        while path:
            name = next(reversed(path))
            needed = next(path[name], None)
            if needed is None:
                done[name] = True
                del path[name]
            elif needed in path:
                circle = [*list(path)[list(path).index(needed) :], needed]
                cause = f"This goes round in a circle: {', which needs '.join(circle)}."
                mistakes.add(place_of(needed), cause)
            elif needed in needs and needed not in done:
                path[needed] = iter(needs[needed])
    return list(done)
