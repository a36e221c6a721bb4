"""A fight in progress."""

from msgspec import Struct, field
from msgspec.structs import replace

from rollbook.books.force.commands import Declare, Meditate
from rollbook.books.force.sheet import Tactics
from rollbook.kit import Die, Record

MOST_FIGHTERS = 50
ROUNDS_KEPT = 11


class Declaration(Struct, frozen=True, omit_defaults=True):
    """What a fighter has said that they will do in this round."""

    order: Declare | Meditate
    tactics: Tactics  # as they stood, to fill in what the order leaves out
    dice: tuple[Die, ...] = ()  # known early only if entered by hand or declared openly
    shown: bool = False  # to everyone
    repeated: bool = False  # by a standing order from an earlier round

    @property
    def stands(self) -> bool:
        """Whether it is a standing order, which repeats until something ends it."""
        return isinstance(self.order, Declare) and self.order.until is not None

    @property
    def lasts(self) -> bool:
        """Whether it stands until its fighter is hurt or its target falls, whoever else is hit."""
        return isinstance(self.order, Declare) and self.order.until == "hurt"

    @property
    def asks_about_hits(self) -> bool:
        """Whether a fighter with no `deal` tactic is asked. A lasting order must say so itself."""
        return not self.lasts or (isinstance(self.order, Declare) and self.order.deal == "ask")

    def again(self) -> "Declaration":
        """The same standing order, for the next round."""
        return Declaration(replace(self.order, reason=""), self.tactics, repeated=True)

    def once(self) -> "Declaration":
        """The same declaration, for this round only."""
        return replace(self, order=replace(self.order, until=None)) if self.stands else self


class Fight(Record):
    kind = "fight"

    started: int
    sides: tuple[list[str], list[str]]
    since: int  # the entry that opened this round
    deadly: bool = True
    round: int = 1
    declarations: dict[str, Declaration] = field(default_factory=dict)
    targets: dict[str, str] = field(default_factory=dict)
    # From the roll until the last hit is dealt: whose posts will end, and who meditated well.
    posting: list[str] = field(default_factory=list)
    meditated: list[str] = field(default_factory=list)

    earlier: list[int] = field(default_factory=list)  # the entries that opened the last few rounds

    @property
    def id(self) -> str:
        return str(self.started)

    @property
    def fighters(self) -> list[str]:
        return self.sides[0] + self.sides[1]

    @property
    def rolled(self) -> bool:
        """Whether this round has been rolled, and waits only for its hits to be dealt."""
        return bool(self.posting)

    def side_of(self, name: str) -> list[str]:
        return self.sides[0] if name in self.sides[0] else self.sides[1]

    def enemies_of(self, name: str) -> list[str]:
        return self.sides[1] if name in self.sides[0] else self.sides[0]

    @property
    def has_standing_orders(self) -> bool:
        return any(each.stands for each in self.declarations.values())

    def end_order(self, name: str) -> None:
        """Stop a fighter's standing order. One given in this round stays as its declaration."""
        declaration = self.declarations.get(name)
        if declaration is None:
            return
        if declaration.repeated:
            del self.declarations[name]
        else:
            self.declarations[name] = declaration.once()

    def end_every_order(self) -> None:
        for name in list(self.declarations):
            self.end_order(name)

    def end_orders_until_a_hit(self) -> None:
        for name, declaration in list(self.declarations.items()):
            if not declaration.lasts:
                self.end_order(name)

    def _target_of(self, name: str) -> str | None:
        """Whom a fighter has declared against, or else whom they last attacked."""
        declaration = self.declarations.get(name)
        if declaration and isinstance(declaration.order, Declare) and declaration.order.target:
            return declaration.order.target
        return self.targets.get(name)

    def add(self, name: str, ally: str) -> None:
        self.end_orders_until_a_hit()
        self.side_of(ally).append(name)

    def remove(self, name: str) -> None:
        self.end_orders_until_a_hit()
        for attacker in self.enemies_of(name):
            if self._target_of(attacker) == name:
                self.end_order(attacker)
        self.end_order(name)
        self.side_of(name).remove(name)
        # Dice that are known stand for the round, or leaving and joining again would reroll them.
        if name in self.declarations and not self.declarations[name].dice:
            del self.declarations[name]
        self.posting = [other for other in self.posting if other != name]
        self.targets = {
            attacker: target
            for attacker, target in self.targets.items()
            if name not in (attacker, target)
        }

    def __str__(self) -> str:
        return " vs ".join(", ".join(side) for side in self.sides)
