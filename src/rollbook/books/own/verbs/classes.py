"""Making a verb's class from the names in a group's rules."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from rollbook.kit import Command, fold

C = TypeVar("C", bound=Command)

Fields = dict[str, tuple[Any, Any]]
"""By the name of each field, its type and what `option` or `pairs` made for it."""

# Rollbook looks for these names on any command, even one whose base class lacks them.
_SPOKEN_FOR = (
    *("name", "also", "dice", "count", "like", "traits", "halves", "target", "task"),
    "examples",
)


def fields_for(names: Iterable[str], base: type[Command]) -> dict[str, str]:
    """Return a field for each name, which hides nothing of the class that it is added to."""
    fields: dict[str, str] = {}
    for name in names:
        field = "".join(letter if f"a{letter}".isidentifier() else "_" for letter in fold(name))
        if not field.isidentifier():
            field = f"n{field}"
        while field in _SPOKEN_FOR or hasattr(base, field) or field in fields.values():
            field += "_"
        fields[name] = field
    return fields


def verb_class(
    base: type[C], verb: str, purpose: str, fields: Fields, settings: Mapping[str, object]
) -> type[C]:
    """Return a subclass with this verb, help, further fields and class settings."""
    body = {
        "__module__": __name__,
        "__doc__": purpose,
        "__annotations__": {name: annotation for name, (annotation, _) in fields.items()},
        **{name: declared for name, (_, declared) in fields.items()},
        **settings,
    }
    metaclass: Any = type(base)
    made: type[C] = metaclass(base.__name__, (base,), body, frozen=True, tag=verb)
    return made
