"""Forms, and the commands that they make. A form builds its command; it never writes a line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any

from litestar.datastructures import FormMultiDict
from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.book import Book
from rollbook.core.command import Command, Enrolling, SheetCommand
from rollbook.core.doubtful_signs import Typed, require_clear_signs
from rollbook.core.hints import Hint
from rollbook.core.names import fold, tidy
from rollbook.core.records import Data
from rollbook.core.refusal import Refusal
from rollbook.core.slots import slots
from rollbook.core.traits import NEW
from rollbook.core.value_kinds import STATED
from rollbook.dice.verb import FreeRoll
from rollbook.features.forms.model import FieldPlan, FormPlan
from rollbook.features.house_rules.verbs import Rule
from rollbook.language.words import require_readable
from rollbook.referee.correction_verbs import Amend
from rollbook.web.forms.faults import FieldRefusal, field_at_fault
from rollbook.web.forms.fields import Field, field_for
from rollbook.web.forms.layout import Layout, lay_out

_SPARE_ROWS = 4
_TRAIT_ROWS = "trait.rows"  # stands for a key, when the rows of traits are refused


class TraitRow(Struct):
    name: str = ""
    value: str = ""
    was: str = ""
    named: bool = False  # whether the name is given, rather than typed


class Form:
    """A verb's fields and rows of traits, as they start or as they were sent."""

    def __init__(self, plan: FormPlan) -> None:
        self.plan = plan
        self.kind = plan.kind
        self.fields = [self._field(each) for each in plan.fields]
        self.traits = []
        for name, rating in (plan.traits or {}).items():
            value = "" if rating is None else str(rating)
            self.traits.append(TraitRow(name, value, was=value, named=True))
        if issubclass(plan.kind, SheetCommand):
            self.add_rows()

    def _field(self, plan: FieldPlan) -> Field:
        """A form that edits sends only what is changed, so its fields keep what they were."""
        field = field_for(plan, self.plan.sheet)
        present = field
        if plan.is_given:
            present = field_for(replace(plan, start=plan.present), self.plan.sheet)
        amends = self.kind is Amend
        # A switch always has a value, which would put back what another page had changed.
        is_gms_choice = field.slot.spec.for_gm and field.widget != "switch"
        is_always_sent = not amends and (field.slot.required or is_gms_choice)
        needs_a_third_way = amends and field.widget == "switch"  # yes, no, or as it was
        if self.plan.restates or (self.plan.edits and not is_always_sent):
            field.was = "" if needs_a_third_way else present.text
        if needs_a_third_way:
            field.widget = "one"
        return field

    def layout(self, refusal: Refusal | None) -> Layout:
        return lay_out(self.fields, self.kind.menu, self.at_fault(refusal))

    def at_fault(self, refusal: Refusal | None) -> Field | None:
        """The field that a refusal is about, if it is about one."""
        return field_at_fault(self._in_play(), refusal) if refusal else None

    def has_traits_at_fault(self, refusal: Refusal | None) -> bool:
        return isinstance(refusal, FieldRefusal) and refusal.key == _TRAIT_ROWS

    def is_exclusive(self, field: Field, value: str) -> bool:
        """Whether this choice rules out the menu's `excluded` fields."""
        exclusive = self.kind.menu.exclusive
        return bool(value) and (field.key in exclusive or f"{field.key}={value}" in exclusive)

    def _in_play(self) -> list[Field]:
        """The fields that no choice has ruled out. The page hides the others."""
        if any(self.is_exclusive(each, value) for each in self.fields for value in each.picked):
            return [each for each in self.fields if each.key not in self.kind.menu.excluded]
        return self.fields

    def has_odds(self, book: Book) -> bool:
        return self.kind.menu.odds and (self.kind is FreeRoll or self.kind in book.odds())

    def fill(self, form: FormMultiDict) -> None:
        """Take all that was sent, so that nothing is lost even if one field is refused."""
        refusals = []
        for each in self.fields:
            try:
                each.fill(form)
            except Refusal as refusal:
                refusals.append(FieldRefusal(each.key, refusal.kind, refusal.cause))
        if self.traits:
            columns = (form.getall(f"trait.{column}", []) for column in TraitRow.__struct_fields__)
            rows = zip_longest(*columns, fillvalue="")
            self.traits = [
                TraitRow(str(name), str(value), str(was), bool(named))
                for name, value, was, named in rows
            ]
            self._catch_up()
        if refusals:
            raise refusals[0]

    def _catch_up(self) -> None:
        """A trait that was left alone takes its present rating, in case the form is shown again."""
        ratings = self.plan.traits or {}
        for row in self.traits:
            rating = ratings.get(row.name)
            if row.named and row.value == row.was and rating is not None:
                row.value = str(rating)
                row.was = row.value

    def add_rows(self) -> None:
        self.traits += [TraitRow() for _ in range(_SPARE_ROWS)]

    def command(self) -> Command:
        """The command that the form makes, or a refusal that says which field is wrong."""
        in_play = self._in_play()
        sent = [each for each in in_play if self._is_sent(each)]
        texts = [(each.key, each.text) for each in sent]
        with _refusing_trait_rows():
            traits = list(self._changed_traits())
        if self.kind not in (Rule, Amend):  # these check their changes when they are judged
            for each in in_play:
                if (each.slot.required or each.is_needed) and not each.text:
                    raise FieldRefusal(each.key, "malformed", f"Fill in “{each.label}”.")
            require_clear_signs(slots(self.kind), texts + traits, self._hint)
        sends_only_changes = any(each.was is not None for each in self.fields)
        if sends_only_changes and not (sent or traits):
            raise Refusal("malformed", "Nothing was changed.")
        command = self._built(texts + traits)
        command.require_clear_signs()
        require_readable(str(command))
        return command

    def _is_sent(self, field: Field) -> bool:
        if self.plan.restates and field.text:
            return True
        return field.text != (field.was or "")

    def _hint(self, texts: Typed, why: str) -> Hint:
        return self._built(texts).hint(why)

    def _built(self, texts: Typed) -> Command:
        if self.kind in (Rule, Amend):
            values: Data = {"changes": tuple((key, text or "none") for key, text in texts)}
            return self.kind(**values, **self.plan.fixed)
        fields = {each.key: each for each in self.fields}
        values = {}
        for key, text in texts:
            if key in fields:
                values[fields[key].slot.field] = _read(fields[key], text)
        if self.traits:
            rows = [(name, text) for name, text in texts if name not in fields]
            with _refusing_trait_rows():
                values["traits"] = tuple((name, _rating(text)) for name, text in rows)
        return self.kind(**values, **self.plan.fixed)

    def _changed_traits(self) -> Iterable[tuple[str, str]]:
        reserved = {slot.key for slot in slots(self.kind)}
        for row in self.traits:
            name = tidy(row.name)
            value = tidy(row.value)
            require_readable(name + value)
            if name and not (value or row.named):
                raise Refusal("malformed", f"{name} needs a number.")
            if value != row.was:
                # On a new sheet a stat may be shortened; on an old one, a name is as it is typed.
                exact = fold(name) in reserved or not issubclass(self.kind, Enrolling)
                yield (NEW + name if exact else name), value


@contextmanager
def _refusing_trait_rows() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise FieldRefusal(_TRAIT_ROWS, refusal.kind, refusal.cause) from None


def _read(each: Field, text: str) -> Any:
    try:
        return each.slot.spec.value.read(text or "none")
    except Refusal as refusal:
        message = refusal.cause if text else "It cannot be empty."
        raise FieldRefusal(each.key, refusal.kind, f"{each.label}: {message}") from None


def _rating(text: str) -> int | None:
    """A plus sign is kept, so that a sheet can tell a change from a whole value."""
    return STATED.read(text) if text else None
