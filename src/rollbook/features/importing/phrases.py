"""How offers and notes are put to people, on the terminal and on the web alike."""

import re
from collections.abc import Iterable

from rollbook.features.importing.readings import UNREAD, Field, Meaning


def worded(offer: Meaning) -> str:
    if offer.kind == "cost":
        return f"{offer.label} costs {offer.value}"
    return str(offer)


def says_more(field: Field) -> bool:
    """Whether an offer's line has words after its number, as in "Climb +1 (pending)"."""
    is_a_value = field.offer is not None and field.offer.kind not in ("name", "cost")
    return is_a_value and bool(re.search(r"\d\W++[^\W\d]", field.text))


def note_labels(labels: Iterable[str]) -> str:
    return ", ".join("text with no label" if label == UNREAD else label for label in labels)
