"""The plain kinds of field. Each shows a setting of the file in a box, and reads it back."""

import re
from collections.abc import Collection, Mapping
from typing import Any, Protocol

from msgspec import Struct

from rollbook.books.own.formulas.text import comma_advice, tidied
from rollbook.books.own.rules.mistakes import Place
from rollbook.web.own_rules.boxes import Boxes
from rollbook.web.own_rules.typed import Typed

Data = dict[str, Any]
Names = Mapping[str, Collection[str]]  # those that a roll can add, each with any words that it has

_NUMBER = re.compile(r"[-+]?([0-9]{1,15}|[0-9]{0,15}\.[0-9]{1,15})")


class Field(Protocol):
    def show(self, data: Data, names: Names) -> Typed:
        """Fill the boxes from this part of a file."""

    def read(self, boxes: Boxes, place: Place) -> Data:
        """The settings that the boxes stand for, at this place in the file."""


def number_in(text: str) -> int | float | None:
    text = tidied(text)
    if not _NUMBER.fullmatch(text):
        return None
    return float(text) if "." in text else int(text)


def as_formula(text: str) -> int | float | str | None:
    number = number_in(text)
    if number is not None:
        return number
    return text or None


def one_line(value: object) -> str:
    return "" if value is None else " ".join(str(value).split())


class Text(Struct, frozen=True):
    """Words, or one of a list of words. `empty` is what the file means if it has none."""

    key: str
    empty: str = ""

    def show(self, data: Data, names: Names) -> Typed:
        text = data.get(self.key, self.empty).replace("\r\n", "\n").replace("\r", "\n")
        return Typed.of(**{self.key: text})

    def read(self, boxes: Boxes, place: Place) -> Data:
        boxes.fills((*place, self.key), self.key)
        return {self.key: boxes.text(self.key) or self.empty}


class Name(Text, frozen=True):
    def read(self, boxes: Boxes, place: Place) -> Data:
        boxes.fills((*place, self.key), self.key)
        return {self.key: one_line(boxes.text(self.key))}


class Formula(Struct, frozen=True):
    key: str

    def show(self, data: Data, names: Names) -> Typed:
        return Typed.of(**{self.key: one_line(data.get(self.key))})

    def read(self, boxes: Boxes, place: Place) -> Data:
        boxes.fills((*place, self.key), self.key)
        return {self.key: as_formula(boxes.text(self.key))}


class Number(Formula, frozen=True):
    """An empty box leaves the setting out, so that it has its default."""

    def read(self, boxes: Boxes, place: Place) -> Data:
        boxes.fills((*place, self.key), self.key)
        text = boxes.text(self.key)
        number = number_in(text)
        if text and number is None:
            boxes.refuse(
                self.key, comma_advice(text) or "This should be a plain number, such as 3."
            )
        return {} if number is None else {self.key: number}


class Switch(Struct, frozen=True):
    key: str
    default: bool = False

    def show(self, data: Data, names: Names) -> Typed:
        return Typed.of(**{self.key: "yes" if data.get(self.key, self.default) else ""})

    def read(self, boxes: Boxes, place: Place) -> Data:
        boxes.fills((*place, self.key), self.key)
        return {self.key: bool(boxes.text(self.key))}


class Group:
    """Several fields of one part of the file."""

    def __init__(self, *fields: Field) -> None:
        self._fields = fields

    def show(self, data: Data, names: Names) -> Typed:
        typed = Typed()
        for field in self._fields:
            typed |= field.show(data, names)
        return typed

    def read(self, boxes: Boxes, place: Place) -> Data:
        data: Data = {}
        for field in self._fields:
            data |= field.read(boxes, place)
        return data


class Under(Struct, frozen=True):
    """Fields whose settings lie one step further in, under this key."""

    key: str
    inner: Field

    def show(self, data: Data, names: Names) -> Typed:
        return self.inner.show(data.get(self.key, {}), names)

    def read(self, boxes: Boxes, place: Place) -> Data:
        return {self.key: self.inner.read(boxes, (*place, self.key))}
