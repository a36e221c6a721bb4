"""The verbs that check the log and the dice."""

from rollbook.core.slots import word
from rollbook.core.value_kinds import CHARACTER
from rollbook.language.verbs import Query


class Verify(Query, frozen=True):
    """Check that the log has no gaps, and adds up to the present sheets."""

    examples = ("verify",)
    slow = True


class Luck(Query, frozen=True):
    """Set the faces rolled beside those that fair dice would give."""

    examples = ("luck", "luck Kira")
    slow = True
    name: str | None = word(CHARACTER, default=None)
