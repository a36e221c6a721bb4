"""One group's rules, with the classes that were made for them."""

from msgspec import Struct

from rollbook.books.own.records import Sheet
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.verbs.moves import MakeMove, Respond, move_verb, respond_verb
from rollbook.books.own.verbs.tasks import Task


class Game(Struct, frozen=True):
    """Handlers are given this before their context and their command."""

    rules: Rules
    sheet: type[Sheet]
    task: type[Task]
    moves: dict[str, type[MakeMove]]
    respond: type[Respond]


def game_of(rules: Rules) -> Game:
    file = rules.file
    moves = {verb: move_verb(rules, verb) for verb in file.moves}
    of_sheets = {
        "__module__": __name__,
        "rules": rules,
        "stats": tuple(file.stats),
        "usual_stats": tuple(file.stats),
        "rolls": tuple(file.moves),
    }
    sheet = type("Sheet", (Sheet,), of_sheets)
    task = type("Task", (Task,), {"__module__": __name__, "file": file, "moves": moves})
    return Game(rules, sheet, task, moves, respond_verb(rules))
