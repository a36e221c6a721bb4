"""The editor's pages, each with the fields that it has and the part of the file that they fill."""

from collections.abc import Callable

from msgspec import Struct

from rollbook.books.own.rules.mistakes import Place
from rollbook.core.refusal import Refusal
from rollbook.web.own_rules.boxes import Boxes
from rollbook.web.own_rules.fields import (
    Data,
    Field,
    Formula,
    Group,
    Name,
    Names,
    Number,
    Switch,
    Text,
    Under,
    one_line,
)
from rollbook.web.own_rules.row_fields import Changes, NamedGroups, NamedValues, Ordered, TableRows
from rollbook.web.own_rules.simple_formulas import DiceAndStat, When
from rollbook.web.own_rules.typed import Typed
from rollbook.web.own_rules.word_limits import Requires

EFFECTS = {
    "target_loses": "the target loses",
    "target_gains": "the target gains",
    "loses": "the actor loses",
    "gains": "the actor gains",
    "target_sets": "the target has exactly",
    "sets": "the actor has exactly",
}
COSTS = {"costs": "the actor pays", "target_costs": "the target pays"}


class _PoolFields(Group):
    def read(self, boxes: Boxes, place: Place) -> Data:
        pool = super().read(boxes, place)
        if pool["counts_up"] and pool["out"] == 0 and pool["start"] is None:
            boxes.refuse(
                "out", "It starts at 0, so everyone would be out. Raise this, or empty it."
            )
        return pool


class _FightFields(Group):
    def read(self, boxes: Boxes, place: Place) -> Data:
        """With no turns, the other fields mean nothing, and the page hides them."""
        return super().read(boxes, place) if boxes.text("turns") else {"turns": False}


_ABOUT = Group(
    Name("title"), Text("about"), Switch("halves"), Number("daily_moves"), Number("day_starts")
)
_STATS = Under("stats", NamedValues("stats", Number("value")))
_WORDS = NamedValues("words", Number("value"), numbered=True)
_VALUES = Under("values", NamedValues("values", Formula("value")))
_CONDITION = Group(Number("modifier"), Switch("loses_turn"), Text("lasts", "turns"))
_OPTION_WORDS = Under("choices", NamedValues("words", Formula("value"), numbered=True))
_OPTION = Group(_OPTION_WORDS, Number("least"), Number("most"), Number("default"))
_POOL = _PoolFields(
    Formula("full"),
    Formula("out"),
    Formula("start"),
    Number("least"),
    Switch("counts_up"),
    Switch("overfills"),
    Switch("refills"),
)
_RESULT = Group(
    Name("name"),
    Text("says"),
    _VALUES,
    Changes("effects", EFFECTS),
    Text("then"),
    Text("target_then"),
)
_EVENT = Group(_RESULT, Text("on", "change"), Formula("when"))
_ROLL = Group(
    Text("about"),
    DiceAndStat("roll"),
    DiceAndStat("against"),
    _VALUES,
    Ordered("outcomes", Group(_RESULT, When()), last=_RESULT),
)
_MOVE = Group(
    _ROLL,
    Requires(),
    Changes("costs", COSTS),
    Formula("uses"),
    Number("cooldown"),
    Under("options", NamedGroups("options", _OPTION)),
    Under("target_options", NamedGroups("target_options", _OPTION)),
    Number("targets"),
    Switch("ask"),
    Switch("unmodified"),
)
_FIGHT = _FightFields(
    Switch("turns", default=True),
    DiceAndStat("order"),
    DiceAndStat("ties"),
    Switch("each_round"),
    Formula("rounds"),
    Formula("winner"),
)


def _new_roll(file: Data) -> Data:
    outcomes = [{"name": "Success", "when": "roll >= 11"}, {"name": "Failure"}]
    return {"roll": "d20", "outcomes": outcomes}


def _new_pool(file: Data) -> Data:
    """The first is most likely health. Running out of mana or coins puts nobody out."""
    return {} if file.get("pools") else {"full": 20, "out": 0}


class Part(Struct, frozen=True):
    key: str  # in the file, and in the page's address
    title: str
    fields: Field
    noun: str = ""  # for one of them, if each has a name and a page of its own
    new: Callable[[Data], Data] = lambda file: {}  # what a new one starts as, in this file

    @property
    def has_chart(self) -> bool:
        return self.key in ("moves", "follow_ups")

    def names(self, file: Data) -> list[str]:
        return names_in(file, self.key) if self.noun else []

    def has(self, file: Data, name: str) -> bool:
        return not self.noun or name in self.names(file)

    def show(self, file: Data, name: str) -> Typed:
        """The page's boxes as the file has them. Without a name, they are those of a new one."""
        names: Names = dict.fromkeys(addable_names(file), ()) | file.get("choices", {})
        if not self.noun:
            return self.fields.show(file, names)
        data = file[self.key][name] if name else self.new(file)
        return Typed.of(name=name) | self.fields.show(data, names)

    def name_in(self, typed: Typed) -> str:
        name = one_line(typed.text("name")) if self.noun else ""
        # A move's name is typed as a verb, so "Power Strike" can mean only power-strike.
        return name.lower().replace(" ", "-") if self.key == "moves" else name

    def put(self, file: Data, boxes: Boxes, name: str) -> Data:
        """The file with what the boxes hold, under this name."""
        if not self.noun:
            return file | self.fields.read(boxes, ())
        place: Place = (self.key, name)
        data = self.fields.read(boxes, place)
        boxes.fills(place, "name")
        return file | {self.key: file.get(self.key, {}) | {name: data}}


PARTS = {
    part.key: part
    for part in (
        Part("about", "Title", _ABOUT),
        Part("stats", "Stats", _STATS),
        Part("pools", "Pools", _POOL, "pool", _new_pool),
        Part("moves", "Moves", _MOVE, "move", _new_roll),
        Part("fight", "Fights", Under("fight", _FIGHT)),
        Part("choices", "Choices", _WORDS, "choice"),
        Part("values", "Worked-out numbers", _VALUES),
        Part("tables", "Tables", TableRows(), "table"),
        Part("follow_ups", "Follow-ups", _ROLL, "follow-up", _new_roll),
        Part(
            "conditions", "Conditions", Under("conditions", NamedGroups("conditions", _CONDITION))
        ),
        Part("events", "Events", Ordered("events", _EVENT, last=_EVENT)),
    )
}


def part_called(key: str) -> Part:
    if key not in PARTS:
        raise Refusal("unknown", "The rules have no such part.")
    return PARTS[key]


def names_in(file: Data, *keys: str) -> list[str]:
    return [name for key in keys for name in file.get(key, {})]


def addable_names(file: Data) -> list[str]:
    return names_in(file, "stats", "choices", "values", "pools")
