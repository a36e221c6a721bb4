"""A command's slots as the fields of a form."""

from functools import partial

from litestar.datastructures import FormMultiDict
from msgspec import Struct, field
from msgspec.structs import replace

from rollbook.core.names import MINUS_SIGNS, tidy
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Slot
from rollbook.core.sums import Sum, read_sum
from rollbook.core.value_kinds import (
    CHARACTER,
    SUM,
    SWITCH,
    ListOf,
    Name,
    Number,
    Pick,
    lists_characters,
)
from rollbook.features.forms.model import FieldPlan
from rollbook.language.words import require_readable


class Field(Struct, kw_only=True):
    """Chips to pick from, a box to type in, or both.

    They are sent as `KEY.picked` and `KEY.typed`, so that no key is taken for one of the page's.
    """

    slot: Slot
    widget: str  # a macro in fields.html
    picks: list[Pick] = field(default_factory=list)
    picked: list[str] = field(default_factory=list)
    typed: str = ""
    was: str | None = None  # if set, the field is sent only when it differs from this
    up_front: bool = False
    is_needed: bool = False  # it started with a value, and may not be emptied
    is_given: bool = False  # by whatever opened the form
    is_changed: bool = False  # from how it started

    @property
    def key(self) -> str:
        return self.slot.key

    @property
    def label(self) -> str:
        return self.slot.label

    @property
    def text(self) -> str:
        """The value as a line would give it."""
        typed = tidy(self.typed)
        if self.widget == "switch":
            return "yes" if self.picked else "no"
        if self.widget == "sum":
            needs_plus = self.picked and typed and typed[0] not in "+" + MINUS_SIGNS
            sign = "+" if needs_plus else ""
            return tidy(f"{' + '.join(self.picked)} {sign} {typed}")
        return tidy(",".join(filter(None, [*self.picked, typed])))

    @property
    def summary(self) -> str:
        """The value as a folded line shows it."""
        return self.text.replace(",", ", ") or self.when_empty

    @property
    def when_empty(self) -> str:
        return self.slot.spec.blank or "none"

    @property
    def placeholder(self) -> str:
        """The number that is played if the box is left empty."""
        if self.was is None and isinstance(self.slot.default, int):
            return self.slot.spec.value.write(self.slot.default)
        return ""

    def fill(self, form: FormMultiDict) -> None:
        """Take the values that were sent. Until then, the field holds those of the present."""
        start = replace(self)
        picked = form.getall(f"{self.key}.picked", [])
        self.picked = [value for value in picked if isinstance(value, str)]
        self.typed = str(form.get(f"{self.key}.typed", ""))
        if self.was is not None:
            self.was = tidy(str(form.get(f"{self.key}.was", self.was)))
        require_readable(self.text)
        if start.was is not None and self.was != start.was:
            self._catch_up(start, start.was)
        self.is_changed = self.text != start.text

    def _catch_up(self, start: "Field", now: str) -> None:
        """The value changed while the form was open. Keep only what the sender did to it."""
        if self.text == self.was and not self.is_given:
            self.picked = start.picked
            self.typed = start.typed
            self.was = now
        elif isinstance(self.slot.spec.value, ListOf) and self.text != now:
            self._merge(now)

    def _merge(self, now: str) -> None:
        """The list changed while the form was open, so apply only what was added and removed."""
        read = self.slot.spec.value.read
        was = read(self.was or "none")
        wanted = read(self.text or "none")
        present = read(now or "none")
        merged = [item for item in present if item in wanted or item not in was]
        merged += [item for item in wanted if item not in was and item not in merged]
        if self.picks:
            self.picked = merged
            self.typed = ""
        else:
            self.picked = []
            self.typed = ",".join(merged)
        self.was = now


def field_for(plan: FieldPlan, sheet: Character | None) -> Field:
    """Choose the widget for a planned field, and put the starting value in it."""
    value = plan.slot.spec.value
    text = "" if plan.start in (None, "", ()) else value.write(plan.start)
    chosen = list(plan.start) if isinstance(plan.start, tuple) else [text]
    make = partial(
        Field,
        slot=plan.slot,
        picks=plan.picks,
        up_front=plan.up_front,
        is_needed=plan.is_needed and bool(text),
        is_given=plan.is_given,
    )
    if value is SUM and sheet:
        traits, rest = _split(text, sheet)
        return make(widget="sum", picked=traits, typed=rest)
    if value is SWITCH:
        return make(widget="switch", picked=["yes"] if plan.start else [])
    if value.from_sheet and sheet:
        picked = [pick.value for pick in plan.picks if pick.value in chosen]
        others = [each for each in chosen if each and each not in picked]
        return make(widget="labels", picked=picked, typed=", ".join(others))
    if isinstance(value, Name):
        return make(widget="text", typed=text)  # its picks are only suggestions
    if plan.picks and plan.picks[0].group:
        return make(widget="groups", picked=chosen)
    if plan.picks or value is CHARACTER or lists_characters(value):
        return make(widget="many" if isinstance(value, ListOf) else "one", picked=chosen)
    return make(widget="number" if isinstance(value, Number) else "text", typed=text)


def _split(text: str, sheet: Character) -> tuple[list[str], str]:
    """Split a sum into the traits that chips can show, and the text of whatever else it has."""
    try:
        addends = read_sum(text, sheet).addends if text else ()
    except Refusal:
        return [], text
    picked: list[str] = []
    rest = []
    for addend in addends:
        if addend.trait and addend.sign > 0 and addend.trait not in picked:
            picked.append(addend.trait)
        else:
            rest.append(addend)
    return [name for name in sheet.traits if name in picked], str(Sum(tuple(rest)))
