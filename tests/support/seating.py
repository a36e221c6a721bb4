"""A campaign with a seat of each kind. "own" plays Kira, and "other" plays Tam."""

from rollbook.features.seats.storage import holder_of
from tests.support.helpers import Game

PEOPLE = ("gm", "own", "other", "spectator")


def table_of(book, *lines, **options):
    game = Game(book, **options)
    keys = "attack=1 defense=1 attunement=5 light=9" if book == "force" else ""
    game.run(*(f"add {name} {keys}" for name in ("Kira", "Tam", "Vorn")), *lines)
    roles = {"gm": "gm", "own": "player plays=Kira", "other": "player plays=Tam"}
    game.tokens = {
        person: game.run(f"invite {person} role={roles.get(person, person)}")["token"]
        for person in PEOPLE
    }
    return game


def seat(game, person):
    return holder_of(game.database, game.tokens[person])[1]


def send(game, person, line, **options):
    return game.sit(seat(game, person)).submit(game.session().parse(line), **options)
