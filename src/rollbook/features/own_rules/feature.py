"""What the referee is told of this feature."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from rollbook.features.own_rules.verbs import ChangeRules, LoadRules, Rulebook, SaveRules
from rollbook.referee.feature import Feature


def _late(name: str) -> Callable[..., Any]:
    """A handler that is imported when it is used, since other books' commands need no loader."""

    def handler(*arguments: object) -> Any:
        handlers = import_module("rollbook.features.own_rules.handlers")
        return getattr(handlers, name)(*arguments)

    return handler


FEATURE = Feature(
    handlers={
        Rulebook: _late("show"),
        SaveRules: _late("save"),
        LoadRules: _late("load"),
        ChangeRules: _late("change"),
    }
)
