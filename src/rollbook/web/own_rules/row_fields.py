"""The kinds of field that are lists of rows. A row that was left blank is passed over."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from rollbook.books.own.formulas.tables import ELSE
from rollbook.books.own.formulas.text import comma_advice, key_of
from rollbook.books.own.rules.mistakes import Place
from rollbook.web.own_rules.boxes import Boxes
from rollbook.web.own_rules.fields import Data, Field, Formula, Names, Number, as_formula, one_line
from rollbook.web.own_rules.typed import Typed


def _named_rows(boxes: Boxes, key: str, place: Place) -> Iterator[tuple[str, Boxes]]:
    """Each row with its name. A mistake in what the file has under that name belongs to the row."""
    boxes.fills(place, key)
    seen = set()
    for row in boxes.rows(key):
        name = one_line(row.text("name"))
        if not name:
            if row.holds("value", "modifier", "loses_turn", "least", "most", "default", "was"):
                row.refuse("name", "Give this a name, or remove its row.")
        elif key_of(name) in seen:
            row.refuse("name", f'"{name}" is here twice. Give each a name of its own.')
        else:
            seen.add(key_of(name))
            row.fills((*place, name), "name")
            yield name, row


class NamedValues(Struct, frozen=True):
    """Rows with a name and a value. If they are `numbered`, an empty value is the row's number."""

    key: str
    value: Formula
    numbered: bool = False

    def show(self, data: Data, names: Names) -> Typed:
        rows = [Typed.of(was=name, name=name, value=one_line(each)) for name, each in data.items()]
        return Typed({}, {self.key: rows})

    def read(self, boxes: Boxes, place: Place) -> Data:
        data: Data = {}
        for name, row in _named_rows(boxes, self.key, place):
            value = self.value.read(row, (*place, name)).get("value")
            if value is not None:
                data[name] = value
            elif self.numbered:
                data[name] = len(data) + 1
            elif isinstance(self.value, Number):
                data[name] = 0
            else:
                row.refuse("value", "Give this a number or a formula.")
        return data


class NamedGroups(Struct, frozen=True):
    """Rows with a name and several settings."""

    key: str
    inner: Field

    def show(self, data: Data, names: Names) -> Typed:
        rows = []
        for name, each in data.items():
            rows.append(Typed.of(was=name, name=name) | self.inner.show(each, names))
        return Typed({}, {self.key: rows})

    def read(self, boxes: Boxes, place: Place) -> Data:
        rows = _named_rows(boxes, self.key, place)
        return {name: self.inner.read(row, (*place, name)) for name, row in rows}


class Ordered(Struct, frozen=True):
    """Rows that the file keeps as a list. The last row is read by fields of its own."""

    key: str
    inner: Field
    last: Field

    def show(self, data: Data, names: Names) -> Typed:
        rows = []
        for each in data.get(self.key, []):
            rows.append(Typed.of(was=each["name"]) | self.inner.show(each, names))
        return Typed({}, {self.key: rows})

    def read(self, boxes: Boxes, place: Place) -> Data:
        boxes.fills((*place, self.key), self.key)
        rows = boxes.rows(self.key)
        items = []
        for number, row in enumerate(rows):
            fields = self.last if row is rows[-1] else self.inner
            items.append(fields.read(row, (*place, self.key, number)))
        return {self.key: items}


class Changes(Struct, frozen=True):
    """Rows such as "the target loses", "d6", "HP", which the file sorts under its `kinds`."""

    key: str
    kinds: Collection[str]

    def show(self, data: Data, names: Names) -> Typed:
        rows = []
        for kind in self.kinds:
            for name, amount in data.get(kind, {}).items():
                was = f"{kind} {name}"
                rows.append(Typed.of(was=was, kind=kind, name=name, amount=one_line(amount)))
        return Typed({}, {self.key: rows})

    def read(self, boxes: Boxes, place: Place) -> Data:
        data: Data = {kind: {} for kind in self.kinds}
        for row in boxes.rows(self.key):
            kind = row.text("kind")
            name = row.text("name")
            if not row.holds("name", "amount"):
                continue
            if not name or kind not in data:
                row.refuse("amount", "Choose what changes.")
            elif not row.text("amount"):
                row.refuse("amount", "Say how much, with a number, dice or a formula.")
            elif name in data[kind]:
                row.refuse("amount", f"A row above does this to {name}. Add the two up there.")
            else:
                row.fills((*place, kind), "amount")
                row.fills((*place, kind, name), "amount")
                data[kind][name] = as_formula(row.text("amount"))
        return data


class TableRows:
    """A row for each of a table's cells, with its key and any second key."""

    def show(self, data: Data, names: Names) -> Typed:
        rows = []
        for key, entry in data.items():
            cells = entry if isinstance(entry, dict) else {"": entry}
            for second, cell in (cells or {ELSE: 0}).items():
                was = f"{key} with {second}"
                rows.append(Typed.of(was=was, name=key, second=second, value=one_line(cell)))
        return Typed({}, {"rows": rows})

    def read(self, boxes: Boxes, place: Place) -> Data:
        rows = [row for row in boxes.rows("rows") if row.holds("name", "second", "value")]
        paired = {one_line(row.text("name")) for row in rows if row.text("second")}
        table: Data = {}
        for row in rows:
            key = one_line(row.text("name"))
            holder = table
            here = (*place, key)
            row.fills(here, "name")
            has_two_keys = key in paired or (paired and key_of(key) != ELSE)
            if has_two_keys:
                holder = table.setdefault(key, {})
                key = one_line(row.text("second")) or ELSE
                row.fills((*here, key), "name")
            if not row.text("name") or not row.text("value"):
                row.refuse("name", "A row needs both a key and what it gives.")
            elif advice := comma_advice(f"{row.text('name')} {row.text('second')}"):
                row.refuse("name", advice)
            elif key in holder:
                row.refuse("name", "A row above has the same key.")
            holder[key] = as_formula(row.text("value"))
        return table
