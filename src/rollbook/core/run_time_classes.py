"""Sending a class that was made at run time to another process.

Pickle finds a class by its name. One that was made from a campaign's rules has no name to be
found by, and two campaigns may each have a verb that is called the same.
"""

import copyreg
import sys
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import StructMeta

from rollbook.core.slots import Slotted

_Recipe = tuple[Callable[..., type], tuple[object, ...]]
_recipes: WeakKeyDictionary[type, _Recipe] = WeakKeyDictionary()


def pickle_by(kind: type, make: Callable[..., type], *arguments: object) -> None:
    """Have another process get this class from `make`, unless it can import it."""
    module = sys.modules.get(kind.__module__)
    can_be_imported = getattr(module, kind.__qualname__, None) is kind
    if not can_be_imported:
        _recipes[kind] = (make, arguments)


def _pickled(kind: type) -> Any:
    return _recipes.get(kind, kind.__qualname__)


copyreg.pickle(StructMeta, _pickled)
copyreg.pickle(Slotted, _pickled)
