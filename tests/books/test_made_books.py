"""A book that is made from a text in its campaign's log."""

import gc
import pickle
import weakref

import pytest
from msgspec.structs import replace

from rollbook import books, kit
from rollbook.core.run_time_classes import _recipes
from rollbook.features.registry import FEATURES
from rollbook.features.starting.beginning import start_with
from rollbook.language.parser import parse
from rollbook.referee.lobby import Lobby
from tests.support.helpers import Game

BASE = kit.Book(title="Words", sheet=kit.Character, handlers=kit.SHEET_VERBS, condition=str)


def from_text(text):
    """The text is a verb, and then the names of its options."""
    verb, *options = text.split()
    body = {"__doc__": "A move.", "examples": (), "__annotations__": dict.fromkeys(options, int)}
    body |= {option: kit.option(kit.NUMBER, "", default=0) for option in options}
    kind = type(kit.Command)("Move", (kit.Command,), body, frozen=True, tag=verb)
    return replace(BASE, handlers={**BASE.handlers, kind: print})


@pytest.fixture(autouse=True)
def words(monkeypatch):
    book = replace(BASE, from_text=from_text)
    monkeypatch.setattr(books, "open_book", lambda id: book)
    yield
    books.book_made_from.cache_clear()


def catalogue(text):
    return FEATURES.catalogue_of(books.book_made_from("words", text))


def test_two_texts_with_one_verb_stay_apart_in_another_process():
    lines = {"jab far": "jab far=2", "jab near": "jab near=3"}
    sent = pickle.dumps([parse(line, catalogue(text)) for text, line in lines.items()])
    books.book_made_from.cache_clear()
    first, second = pickle.loads(sent)
    assert (first.far, second.near) == (2, 3)
    assert type(first) is catalogue("jab far").verbs["jab"]
    assert kit.Add not in _recipes


def test_a_command_from_earlier_rules_is_played_only_if_it_still_fits():
    command = parse("jab far=2", catalogue("jab far"))
    later = catalogue("jab near far")
    assert later.current(command) == parse("jab far=2", later)
    with pytest.raises(kit.Refusal, match="rules for jab have changed"):
        catalogue("jab near").current(command)
    with pytest.raises(kit.Refusal, match="no longer have jab"):
        catalogue("poke far").current(command)


def test_the_classes_of_rules_that_nobody_plays_are_let_go():
    first = weakref.ref(catalogue("jab0").verbs["jab0"])
    for number in range(1, kit.slots.cache_info().maxsize + 1):
        catalogue(f"jab{number}")
    gc.collect()
    assert first() is None


def test_any_book_can_start_a_campaign_with_a_text(monkeypatch):
    for module in ("campaigns", "campaign_store"):
        monkeypatch.setattr(f"rollbook.store.{module}.open_book", books.open_book)
    with Game() as game:
        game.use(start_with(Lobby(game.database, game.runtime), "X", "jab far", book="words"))
        assert "jab" in game.session().verbs
        game.run("undo")
        assert "jab" not in game.session().verbs
