"""A command's slots as the fields of a form."""

from contextlib import suppress

from litestar.datastructures import FormMultiDict
from msgspec import Struct, field

from rollbook.core.names import MINUS_SIGNS, tidy
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Slot
from rollbook.core.sums import Sum, read_sum
from rollbook.core.values import (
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
    """Chips to pick from, a box to type in, or both."""

    slot: Slot
    widget: str  # a macro in fields.html
    picks: list[Pick] = field(default_factory=list)
    picked: list[str] = field(default_factory=list)
    typed: str = ""
    was: str | None = None  # if set, the field is sent only when it differs from this
    up_front: bool = False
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
            sign = "" if not (self.picked and typed) or typed[0] in "+" + MINUS_SIGNS else "+"
            return tidy(f"{' + '.join(self.picked)} {sign} {typed}")
        return tidy(",".join(filter(None, [*self.picked, typed])))

    def fill(self, form: FormMultiDict) -> None:
        now = self.text
        self.picked = [value for value in form.getall(self.key, []) if isinstance(value, str)]
        self.typed = str(form.get(f"{self.key}.typed", ""))
        if self.was is not None:
            self.was = str(form.get(f"{self.key}.was", self.was))
        require_readable(self.text)
        self.is_changed = self.text != now
        if isinstance(self.slot.spec.value, ListOf) and self.was not in (None, self.text, now):
            self._merge(now)

    def _merge(self, now: str) -> None:
        """The list changed while the form was open, so apply only what was added and removed."""
        read = self.slot.spec.value.read
        was, wanted, present = (read(text or "none") for text in (self.was, self.text, now))
        merged = [item for item in present if item in wanted or item not in was]
        merged += [item for item in wanted if item not in was and item not in merged]
        self.picked, self.typed = (merged, "") if self.picks else ([], ",".join(merged))
        self.was = now


def field_for(plan: FieldPlan, sheet: Character | None) -> Field:
    value, start, picks = plan.slot.spec.value, plan.start, plan.picks
    text = value.write(start) if start not in (None, "", ()) else ""
    made = Field(slot=plan.slot, widget="text", picks=picks, typed=text, up_front=plan.up_front)
    chosen = list(start) if isinstance(start, tuple) else [text]
    if value is SUM and sheet:
        made.widget, (made.picked, made.typed) = "sum", _split(text, sheet)
    elif value is SWITCH:
        made.widget, made.picked, made.typed = "switch", ["yes"] * bool(start), ""
    elif value.from_sheet and sheet:
        made.widget, made.picked = "labels", [p.value for p in picks if p.value in chosen]
        made.typed = ", ".join(each for each in chosen if each and each not in made.picked)
    elif isinstance(value, Name):
        made.widget = "text"  # its picks are only suggestions
    elif picks or value is CHARACTER or lists_characters(value):
        many = "many" if isinstance(value, ListOf) else "one"
        made.widget, made.picked, made.typed = (
            "groups" if picks and picks[0].group else many,
            chosen,
            "",
        )
    elif isinstance(value, Number):
        made.widget = "number"
    return made


def _split(text: str, sheet: Character) -> tuple[list[str], str]:
    """A sum as the traits that chips can show, and whatever else it has."""
    picked: list[str] = []
    with suppress(Refusal):
        rest = []
        for addend in read_sum(text, sheet).addends if text else ():
            if addend.trait and addend.sign > 0 and addend.trait not in picked:
                picked.append(addend.trait)
            else:
                rest.append(addend)
        return [name for name in sheet.traits if name in picked], str(Sum(tuple(rest)))
    return [], text
