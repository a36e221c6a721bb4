"""The verbs that keep any book's sheets: notes, supplies and conditions."""

from typing import Annotated, Any, ClassVar, Self

from msgspec.structs import replace

from rollbook.core.command import Command, Menu, Who
from rollbook.core.hints import Hint
from rollbook.core.list_commands import ALSO
from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Word, option, switch, word
from rollbook.core.value_kinds import (
    CHANGE,
    NAME,
    NUMBER,
    TEXT,
    Choice,
    ListOf,
    Name,
    Number,
    OrNone,
    Pick,
    SignDoubt,
    Signed,
    Value,
    needless_sign,
)

NO_MAXIMUM = -1
WHOLE_SUPPLY = "A supply and its maximum are set to the whole value, with no sign."


class _Count(Number):
    """A count that keeps any sign, so that its verb can offer the line that was meant."""

    verb_answers_sign = True

    def read(self, text: str) -> int:
        return Signed(NUMBER.read(text)) if needless_sign(text) else super().read(text)

    def sign_doubt(self, text: str) -> SignDoubt | None:
        return None


class _Maximum(Value[int]):
    """Leaving the option out keeps the maximum, so `none` needs a value of its own."""

    verb_answers_sign = True

    def read(self, text: str) -> int:
        return NO_MAXIMUM if fold(text) == "none" else _Count(least=0).read(text)

    def write(self, value: int) -> str:
        is_none = value == NO_MAXIMUM and not isinstance(value, Signed)
        return "none" if is_none else str(value)


class _RollsAndTraits(ListOf[str]):
    from_sheet = True

    def picks(self, sheet: Any) -> list[Pick]:
        return [Pick(name, name) for name in (*sheet.rolls, *sheet.traits)]


class _Privacy(Choice):
    def picks(self, sheet: Any) -> list[Pick]:
        return [
            Pick("no", "Everyone"),
            Pick("yes", "The player and the GM"),
            Pick("gm", "Only the GM"),
        ]


Label = Annotated[str, Word(Name("LABEL"), "what the sheet calls it", key="label")]
HowMany = Annotated[int, Word(_Count(least=1), label="How many", start=1)]


class Upkeep(Command, frozen=True):
    bookkeeping: ClassVar[bool] = True


class Labelled(Upkeep, frozen=True, kw_only=True):
    """A command that writes one of the things that a sheet keeps under labels."""

    was: str | None = option(
        Name("LABEL"), "its present label, to give it the new one", typed_only=True
    )
    new: bool = switch("refuse a label that is in use", typed_only=True)


class SetNote(Labelled, frozen=True, tag="note"):
    """Write a note on a sheet, or remove it with none."""

    examples = (
        'note Kira Ship "The Gull, a light freighter"',
        'note Kira Loyalty "A spy for the Council" private=yes',
        "note Kira Ship none",
    )
    menu = Menu("A note", "Save the note", ("private",))
    name: Who
    item: Label
    text: str | None = word(OrNone(TEXT))
    private: str | None = option(
        _Privacy("no", "yes", "gm"),
        "a private note is for the character's player and the GMs, or for the GMs alone",
        label="Who can read it",
        blank="As it is (everyone, if new)",
    )
    among: str | None = option(
        Choice("no", "yes", "gm"),
        "how private it is at present, if two notes have that label",
        typed_only=True,
    )


class SetSupply(Labelled, frozen=True, tag="supply"):
    """Set something that is counted, such as credits or shots, or remove it with none."""

    examples = ("supply Kira Shots 5 max=6", "supply Kira Shots none")
    menu = Menu("A supply", "Save the supply", ("max",))
    needs_approval = True
    name: Who
    item: Label
    amount: int | None = word(OrNone(_Count(least=0)), label="How many")
    most: int | None = option(
        _Maximum("N|none"), "where gains stop, or none", key="max", label="Maximum"
    )
    also: tuple[str, ...] = ALSO

    def require_complete(self) -> None:
        """Refuse a sign, which a draft would lose. A line that is played gets better hints."""
        if isinstance(self.amount, Signed) or isinstance(self.most, Signed):
            whole = self.without_signs()
            hints = [self.as_change()] if isinstance(self.amount, Signed) and self.amount else []
            raise Refusal("malformed", WHOLE_SUPPLY, *hints, whole.hint("For the whole value"))

    def without_signs(self) -> Self:
        return replace(self, amount=_unsigned(self.amount), most=_unsigned(self.most))

    def as_change(self) -> Hint:
        """The line that its amount may stand for, if that has a sign."""
        amount = int(self.amount or 0)
        if amount > 0:
            return Gain(self.name, self.item, amount, self.also).hint("To add that many")
        return Spend(self.name, self.item, -amount, self.also).hint("To take that many away")


def _unsigned(number: int | None) -> int | None:
    return abs(number) if isinstance(number, Signed) else number


class SupplyChange(Upkeep, frozen=True):
    name: Who
    item: Label
    amount: HowMany
    also: tuple[str, ...] = ALSO

    def require_clear_signs(self) -> None:
        if isinstance(self.amount, Signed):
            given = (self.name, self.item, abs(self.amount) or 1, self.also)
            gain = Gain(*given).hint("To add that many")
            spend = Spend(*given).hint("To take that many away")
            hints = (gain, spend) if self.amount > 0 else (spend, gain)
            cause = f"{self.verb()} takes how many, with no sign."
            raise Refusal("malformed", cause, *hints)


class Spend(SupplyChange, frozen=True):
    """Use up some of a supply."""

    examples = ("spend Kira Shots 2", "spend Kira,Tam Rations 1")
    menu = Menu("Spend a supply", "Spend")


class Gain(SupplyChange, frozen=True):
    """Add to a supply, as far as its maximum."""

    examples = ("gain Kira Credits 200", "gain Kira,Tam Credits 50")
    menu = Menu("Gain a supply", "Gain")
    needs_approval = True


class SetCondition(Labelled, frozen=True, tag="condition"):
    """Give a character a standing modifier to their rolls, or remove it with none."""

    examples = (
        'condition Kira "Sprained wrist" -2 on=dex',
        'condition Kira "Sprained wrist" none',
        "condition Kira,Tam Pinned -2",
    )
    menu = Menu("A condition", "Save the condition", ("on",))
    gm_only = True
    name: Who
    item: Label
    modifier: int | None = word(OrNone(CHANGE), "such as +2 or -1")
    on: tuple[str, ...] = option(
        _RollsAndTraits(NAME),
        "only rolls that name one of these; by default, every roll",
        default=(),
        label="Only on these (leave empty for every roll)",
    )
    also: tuple[str, ...] = ALSO
