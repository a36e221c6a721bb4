"""The verb that says that someone is away."""

from datetime import date

from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.core.slots import option, word
from rollbook.core.value_kinds import Choice, Value
from rollbook.language.verbs import PERSON, Arrangement


class DayOrNone(Value[date | None]):
    """A date with the year first, since people disagree on which month 3/4 is in."""

    def read(self, text: str) -> date | None:
        if fold(text) == "none":
            return None
        try:
            return date.fromisoformat(text)
        except ValueError:
            raise Refusal("malformed", f'"{text[:40]}" is not a date such as 2031-03-25.') from None

    def write(self, value: date | None) -> str:
        return value.isoformat() if value else "none"


DAY = DayOrNone("DATE|none")
MEANWHILE = Choice("pause", "play")


class SetAway(Arrangement, frozen=True, tag="away"):
    """Say that you are away, up to and including a date. With none, you are back."""

    examples = ("away 2031-03-25", "away 2031-03-25 meanwhile=play", "away none player=Ana")
    gm_only = False
    until: date | None = word(DAY)
    meanwhile: str = option(
        MEANWHILE, "whether your deadlines pause, or Rollbook plays for you", default="pause"
    )
    player: str | None = option(PERSON, "who is away, if the GM says it for them")
