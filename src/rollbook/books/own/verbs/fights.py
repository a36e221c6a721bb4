"""The verbs of a fight, which are the same under any rules."""

from collections.abc import Callable

from rollbook.books.own.records import Sheet
from rollbook.kit import (
    ALSO,
    CHARACTER,
    CHARACTERS,
    NUMBER,
    TEXT,
    Command,
    ListOf,
    Menu,
    Who,
    option,
    required,
    word,
)


def _is_at_peace(sheet: Sheet) -> bool:
    return sheet.fight is None and sheet.is_up


def _is_fighting(sheet: Sheet) -> bool:
    return sheet.fight is not None


class StartFight(Command, frozen=True, tag="fight"):
    """Start a fight between two sides."""

    examples = ("fight Ana vs Bo", "fight Ana,Cy vs Bo")
    menu = Menu("Start a fight", "Start the fight", suggested=_is_at_peace)
    slow_odds = True
    side: tuple[str, ...] = word(CHARACTERS, "the fighters of one side", label="One side")
    enemies: tuple[str, ...] = word(CHARACTERS, "their enemies", label="The other side", after="vs")
    dice: tuple[int, ...] = option(
        ListOf(NUMBER, "FACES"),
        "faces rolled elsewhere for the turn order, in the order named",
        default=(),
        for_gm=True,
        typed_only=True,
    )
    moves: tuple[str, ...] = option(
        ListOf(TEXT, "MOVES"),
        "for `odds` alone: the moves that fighters use, each if they cannot use the one before",
        default=(),
        key="move",
        typed_only=True,
    )
    enemy_moves: tuple[str, ...] = option(
        ListOf(TEXT, "MOVES"),
        "the same for the second side, if theirs differ",
        default=(),
        key="enemy-move",
        typed_only=True,
    )

    def within_reach(self, plays: Callable[[str], bool]) -> bool:
        return all(map(plays, self.side)) or all(map(plays, self.enemies))


class Join(Command, frozen=True):
    """Enter a fight on someone's side, last in the order."""

    examples = ("join Cy with=Ana",)
    menu = Menu("Join a fight", "Join")
    name: Who
    ally: str = required(
        CHARACTER, "a fighter on that side", key="with", label="Alongside", facing=True
    )


class Pass(Command, frozen=True):
    """Let a turn go by. Outside a fight, this counts down conditions and cooldowns."""

    examples = ("pass Ana",)
    menu = Menu("Pass the turn", "Pass", suggested=_is_fighting)
    name: Who
    also: tuple[str, ...] = ALSO


class Leave(Command, frozen=True):
    """Flee or yield. The last of a side to do so loses the fight."""

    examples = ("leave Bo",)
    menu = Menu("Flee or yield", "Leave the fight")
    name: Who


class Stop(Command, frozen=True):
    """End this character's fight with no winner, or call off a move that awaits an answer."""

    examples = ("stop Ana",)
    menu = Menu("Stop a fight or a move", "Stop it")
    gm_only = True
    name: Who
