"""The end of a reply, which says who is awaited."""

from rollbook.core.report import Block, Fact
from rollbook.core.wording import listed
from rollbook.features.waits.awaited import waits
from rollbook.features.waits.model import Wait
from rollbook.referee.context import SeatContext


def awaited_lines(public: SeatContext, scene: int) -> list[Block]:
    names: dict[str, dict[str, None]] = {}
    for wait in waits(public, scene):
        if not wait.move.optional:
            names.setdefault(people_of(wait), {})[wait.move.who] = None
    people = [f"{person} ({', '.join(who)})" for person, who in names.items()]
    return [Fact("Waiting for", f"{listed(people)}.")] if people else []


def people_of(wait: Wait) -> str:
    return listed((seat.person for seat in wait.players), "or") if wait.players else "the GM"
