"""The boxes of a page or of a row, with their names in the form and their mistakes."""

from msgspec import Struct, field

from rollbook.books.own.rules.mistakes import Place
from rollbook.web.own_rules.typed import Typed


class Boxes(Struct):
    typed: Typed
    # A page and its rows share these two.
    faults: dict[str, str] = field(default_factory=dict)  # by the name of a box
    names: dict[Place, str] = field(default_factory=dict)  # of the box for each place in the file
    prefix: str = ""

    def name(self, key: str) -> str:
        return self.prefix + key

    def text(self, key: str) -> str:
        return self.typed.text(key)

    def rows(self, key: str, least: int = 0) -> list["Boxes"]:
        """A list's rows. Blank ones are added, if it has fewer than `least`."""
        rows = list(self.typed.rows(key))
        rows += [Typed() for _ in range(len(rows), least)]
        prefix = self.name(key)
        return [Boxes(row, self.faults, self.names, f"{prefix}.{n}.") for n, row in enumerate(rows)]

    def fault(self, key: str) -> str:
        return self.faults.get(self.name(key), "")

    def refuse(self, key: str, cause: str) -> None:
        self.faults.setdefault(self.name(key), cause)

    def fills(self, place: Place, key: str) -> None:
        """Note that a mistake at this place in the file belongs beside this box."""
        self.names[place] = self.name(key)

    def box_for(self, place: Place) -> str | None:
        """The name of the box that is nearest to a place in the file."""
        for end in range(len(place), 0, -1):
            if place[:end] in self.names:
                return self.names[place[:end]]
        return None

    def holds(self, *keys: str) -> bool:
        """Whether any of these boxes or lists has something in it, so that its fold is open."""
        return any(self.text(key) or self.typed.rows(key) or self.fault(key) for key in keys)
