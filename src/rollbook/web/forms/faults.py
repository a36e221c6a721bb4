"""Which field a refusal is about, so that it can stand beside that field."""

import re

from rollbook.core.names import fold
from rollbook.core.refusal import Kind, Refusal, Unconfirmed
from rollbook.web.forms.fields import Field

_ABOUT_VALUES: tuple[Kind, ...] = ("malformed", "unknown", "ambiguous", "illegal", "limit")


class FieldRefusal(Refusal):
    """A form's own refusal, which knows its field."""

    def __init__(self, key: str, kind: Kind, cause: str) -> None:
        super().__init__(kind, cause)
        self.key = key


def field_at_fault(fields: list[Field], refusal: Refusal) -> Field | None:
    """The one field that the refusal is about, or None if that is in doubt.

    The referee knows nothing of forms. Its refusals quote what was typed or name what is wrong.
    """
    if isinstance(refusal, FieldRefusal):
        return _only([each for each in fields if each.key == refusal.key])
    if refusal.kind not in _ABOUT_VALUES or isinstance(refusal, Unconfirmed):
        return None
    quoted = re.findall(r'"([^"]+)"', refusal.cause)
    quoting = [each for each in fields if any(_has(each.typed, text) for text in quoted)]
    named = [each for each in fields if _is_named(each, refusal.cause)]
    typed = [each for each in fields if each.is_changed and _has(refusal.cause, each.typed)]
    return _only(quoting) or _only(named) or _only(typed)


def _is_named(field: Field, cause: str) -> bool:
    """A key such as `to` or `for` is in many sentences, so a short one counts only in capitals."""
    if _has(cause, field.label):
        return True
    if len(field.key) > len("with"):
        return _has(cause, field.key)
    return field.key.upper() in re.findall(r"\w+", cause)


def _has(text: str, words: str) -> bool:
    """Whether these whole words are in the text."""
    pattern = rf"(?<!\w){re.escape(fold(words))}(?!\w)"
    return bool(words.strip()) and re.search(pattern, fold(text)) is not None


def _only(fields: list[Field]) -> Field | None:
    return fields[0] if len(fields) == 1 else None
