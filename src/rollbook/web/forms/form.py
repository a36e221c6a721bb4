"""Forms, and the commands that they make. A form builds its command; it never writes a line."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from litestar.datastructures import FormMultiDict
from msgspec import Struct

from rollbook.core.book import Book
from rollbook.core.command import Command, Enrolling, SheetCommand
from rollbook.core.hints import Hint
from rollbook.core.names import fold, tidy
from rollbook.core.records import Data
from rollbook.core.refusal import Refusal
from rollbook.core.signs import Typed, require_clear_signs
from rollbook.core.slots import slots
from rollbook.core.traits import NEW
from rollbook.core.values import STATED
from rollbook.dice.verb import FreeRoll
from rollbook.features.forms.model import FormPlan
from rollbook.features.house_rules.verbs import Rule
from rollbook.language.words import require_readable
from rollbook.referee.correction_verbs import Amend
from rollbook.web.forms.fields import Field, field_for

_SPARE_ROWS = 4


class TraitRow(Struct):
    name: str = ""
    value: str = ""
    was: str = ""
    named: bool = False  # whether the name is given, rather than typed


class Form:
    def __init__(self, plan: FormPlan) -> None:
        self.plan, self.kind = plan, plan.kind
        self.fields = [field_for(each, plan.sheet) for each in plan.fields]
        for each in self.fields:
            if plan.edits and (
                plan.kind is Amend or not (each.slot.required or each.slot.spec.for_gm)
            ):
                each.was = each.text if each.widget != "switch" or plan.kind is not Amend else ""
            if plan.kind is Amend and each.widget == "switch":  # it needs a third way: as it was
                each.widget = "one"
        values = {name: "" if n is None else str(n) for name, n in (plan.traits or {}).items()}
        self.traits = [TraitRow(name, value, value, named=True) for name, value in values.items()]
        if issubclass(plan.kind, SheetCommand):
            self.add_rows()

    def has_odds(self, book: Book) -> bool:
        return self.kind.menu.odds and (self.kind is FreeRoll or self.kind in book.odds())

    def fill(self, form: FormMultiDict) -> None:
        for each in self.fields:
            each.fill(form)
        if self.traits:
            columns = (form.getall(f"trait.{column}", []) for column in TraitRow.__struct_fields__)
            rows = zip_longest(*columns, fillvalue="")
            self.traits = [TraitRow(str(n), str(v), str(w), bool(named)) for n, v, w, named in rows]

    def add_rows(self) -> None:
        self.traits += [TraitRow() for _ in range(_SPARE_ROWS)]

    def command(self) -> Command:
        sent = [each for each in self.fields if each.text != (each.was or "")]
        texts = [(each.key, each.text) for each in sent]
        traits = list(self._changed_traits())
        if self.kind not in (Rule, Amend):  # these check their changes when they are judged
            for each in self.fields:
                if each.slot.required and each not in sent:
                    raise Refusal("malformed", f"Fill in “{each.label}”.")
            require_clear_signs(slots(self.kind), texts + traits, self._hint)
        if not (sent or traits) and any(f.was is not None for f in self.fields):
            raise Refusal("malformed", "Nothing was changed.")
        command = self._built(texts + traits)
        command.require_clear_signs()
        require_readable(str(command))
        return command

    def _hint(self, texts: Typed, why: str) -> Hint:
        return self._built(texts).hint(why)

    def _built(self, texts: Typed) -> Command:
        if self.kind in (Rule, Amend):
            values: Data = {"changes": tuple((key, text or "none") for key, text in texts)}
            return self.kind(**values, **self.plan.fixed)
        fields = {each.key: each for each in self.fields}
        values = {fields[k].slot.field: _read(fields[k], text) for k, text in texts if k in fields}
        if self.traits:
            rows = ((name, text) for name, text in texts if name not in fields)
            values["traits"] = tuple((name, _rating(text)) for name, text in rows)
        return self.kind(**values, **self.plan.fixed)

    def _changed_traits(self) -> Iterable[tuple[str, str]]:
        reserved = {slot.key for slot in slots(self.kind)}
        for row in self.traits:
            name, value = tidy(row.name), tidy(row.value)
            require_readable(name + value)
            if name and not (value or row.named):
                raise Refusal("malformed", f"{name} needs a number.")
            if value != row.was:
                # On a new sheet a stat may be shortened; on an old one, a name is as it is typed.
                exact = fold(name) in reserved or not issubclass(self.kind, Enrolling)
                yield NEW * exact + name, value


def _read(each: Field, text: str) -> Any:
    try:
        return each.slot.spec.value.read(text or "none")
    except Refusal as refusal:
        message = refusal.cause if text else "It cannot be empty."
        raise Refusal(refusal.kind, f"{each.label}: {message}") from None


def _rating(text: str) -> int | None:
    """A plus sign is kept, so that a sheet can tell a change from a whole value."""
    return STATED.read(text) if text else None
