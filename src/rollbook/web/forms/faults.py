"""Which field a refusal is about, so that it can stand beside that field."""

import re

from rollbook.core.names import fold
from rollbook.core.refusal import Kind, Refusal, Unconfirmed, WrongFaces
from rollbook.core.value_kinds import CHARACTER
from rollbook.referee.own_dice import FacesWanted
from rollbook.web.forms.fields import Field

_ABOUT_VALUES: tuple[Kind, ...] = ("malformed", "unknown", "ambiguous", "illegal", "limit")

# A key shorter than this may be an everyday word, such as `to`, `for` or `with`.
_SHORTEST_DISTINCTIVE_KEY = 5  # letters


class FieldRefusal(Refusal):
    """A form's own refusal, which knows its field."""

    def __init__(self, key: str, kind: Kind, cause: str) -> None:
        super().__init__(kind, cause)
        self.key = key


def field_at_fault(fields: list[Field], refusal: Refusal) -> Field | None:
    """The one field that the refusal is about, or None if that is in doubt.

    The referee knows nothing of forms, so for its refusals this is a guess from their wording.
    The first of these clues that fits exactly one field decides:

    1. The refusal has words in quotation marks that were typed in the field.
    2. It names a character whom the sender chose in the field.
    3. It names the field.
    4. It repeats all that the field holds, and the sender changed that field.
    """
    if isinstance(refusal, FieldRefusal):
        return _only([each for each in fields if each.key == refusal.key])
    lacks_own_faces = isinstance(refusal, FacesWanted) and bool(refusal.hints)
    if isinstance(refusal, WrongFaces) or lacks_own_faces:
        return _only([each for each in fields if each.slot.field == "dice"])
    if refusal.kind not in _ABOUT_VALUES or isinstance(refusal, Unconfirmed):
        return None
    quoted = re.findall(r'"([^"]+)"', refusal.cause)
    quoting = [each for each in fields if any(_has(each.typed, text) for text in quoted)]
    chosen = [each for each in fields if _names_its_choice(each, refusal.cause)]
    named = [each for each in fields if _is_named(each, refusal.cause)]
    typed = [each for each in fields if each.is_changed and _has(refusal.cause, each.typed)]
    return _only(quoting) or _only(chosen) or _only(named) or _only(typed)


def _names_its_choice(field: Field, cause: str) -> bool:
    """Whether the cause names the character who was chosen in the field.

    A name that opens the cause is no clue, since most refusals begin with whoever acts.
    """
    if field.slot.spec.value is not CHARACTER or not field.is_changed:
        return False
    return _has(cause, field.text) and not cause.startswith(field.text)


def _is_named(field: Field, cause: str) -> bool:
    """Whether the cause has the field's label or key.

    Any short key might be there by chance, so it counts only in capitals.
    """
    if _has(cause, field.label):
        return True
    if len(field.key) >= _SHORTEST_DISTINCTIVE_KEY:
        return _has(cause, field.key)
    return field.key.upper() in re.findall(r"\w+", cause)


def _has(text: str, words: str) -> bool:
    """Whether these whole words are in the text."""
    if not words.strip():
        return False
    pattern = rf"(?<!\w){re.escape(fold(words))}(?!\w)"
    return re.search(pattern, fold(text)) is not None


def _only(fields: list[Field]) -> Field | None:
    return fields[0] if len(fields) == 1 else None
