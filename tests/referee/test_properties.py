"""What must hold of any play at all."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook import Refusal
from rollbook.core.names import quote, tidy
from rollbook.core.slots import slots
from rollbook.features.registry import FEATURES
from rollbook.render import FORMATS, data
from tests.support.helpers import BOOKS, OWN, Game, parse, seeded
from tests.support.random_play import NAMES, attempt, script

pytestmark = pytest.mark.sweep
each_book = pytest.mark.parametrize("book", BOOKS)


def each_book_and_seed(seeds):
    """Own rules are played with a third as many seeds, to keep these quick."""
    plays = [(book, seed) for book in BOOKS for seed in range(seeds)]
    plays += [(OWN, seed) for seed in range(seeds // 3)]
    return pytest.mark.parametrize(("book", "seed"), plays)


AWKWARD = st.text("aZ1 \"“”«'’,=+-−#\\é\u0301\x1b\x00[%vs", max_size=8) | st.text(max_size=8)


@st.composite
def lines(draw, book):
    """An example of any verb, with some words changed and some options added."""
    kind = draw(st.sampled_from(list(FEATURES.catalogue(book).verbs.values())))
    words = draw(st.sampled_from(kind.examples)).split()
    plausible = st.sampled_from([*NAMES, "str", "3", "-2", "0", "yes", "none", "9" * 30, "1,20"])
    value = plausible | AWKWARD | AWKWARD.map(quote)
    for slot in draw(st.lists(st.sampled_from(slots(kind)), max_size=3)) if slots(kind) else ():
        choices = st.sampled_from(slot.spec.value.choices or ("1",))
        words.append(f"{slot.key}={draw(choices | value)}")
    if draw(st.booleans()):
        words[draw(st.integers(0, len(words) - 1))] = draw(value)
    return " ".join(words)


@each_book
@settings(max_examples=600)
@given(st.data())
def test_a_printed_command_parses_back_to_itself(book, drawn):
    try:
        command = parse(drawn.draw(lines(book)), book)
    except Refusal:
        command = parse(f"roll d6 for={quote(tidy('x' + drawn.draw(AWKWARD)))}", book)
    assert parse(str(command), book) == command


@each_book
@settings(max_examples=60)
@given(st.data())
def test_no_line_raises_anything_but_a_refusal(book, drawn):
    with Game(book) as game:
        for line in [*script(book, drawn.draw(st.integers(0, 9)), 15), "add Sofia dex=1 shoot=1"]:
            attempt(game, line)
        for line in drawn.draw(st.lists(lines(book) | st.text(), min_size=10, max_size=10)):
            if answer := attempt(game, line):
                assert all(render(answer.report).encode() for render in FORMATS.values())
                assert data.render(answer).isascii()


@each_book_and_seed(8)
def test_a_refused_command_changes_nothing(book, seed):
    refused = 0
    with Game(book, dice=seeded(seed)) as game:
        for line in script(book, seed, 200, corrections=0.15):
            before = game.state()
            if attempt(game, line) is None:
                refused += 1
                assert game.state() == before, line
    assert 20 < refused < 190


class DicePerLine:
    """Gives each line the same faces, whatever was rolled before it."""

    def start(self, number):
        self.roll = seeded(number)

    def __call__(self, sides):
        return self.roll(sides)


def replay(game, dice, numbered_lines):
    accepted = []
    for number, line in numbered_lines:
        dice.start(number)
        if attempt(game, line):
            accepted.append((number, line))
    return accepted


@each_book_and_seed(12)
def test_an_undo_leaves_the_state_that_omitting_the_entry_would(book, seed):
    dice, undone = DicePerLine(), 0
    with Game(book, dice=dice) as game:
        first = game.log.length() + 1  # Own rules are an entry.
        history = replay(game, dice, enumerate(script(book, seed, 70)))
        for place in reversed(range(len(history))):
            is_skipped = random.Random(place + seed).random() < 0.3
            if is_skipped or not attempt(game, f"undo {first + place}"):
                continue
            undone += 1
            history[place] = (0, "roll d6")  # keeps the numbers of later entries, and nothing else
            with Game(book, dice=dice) as without:
                assert replay(without, dice, history) == history
                assert without.records() == game.records()
    assert undone


@each_book_and_seed(3)
def test_reopening_the_file_after_every_command_changes_nothing(book, seed, tmp_path):
    dice, path = seeded(seed), tmp_path / "reopened.db"
    Game(book, path).close()
    with Game(book, dice=seeded(seed)) as unbroken:
        for line in script(book, seed, 100, corrections=0.1):
            with Game(path=path, dice=dice) as reopened:
                assert attempt(reopened, line) == attempt(unbroken, line)
                assert reopened.state() == unbroken.state()


def follow(hint, rng):
    """A line that does as a hint says."""
    words = hint.replace("SUM", "1").split()
    return " ".join(rng.choice(word.split("|")) for word in words)


@each_book_and_seed(40)
def test_play_never_reaches_a_state_that_no_command_can_leave(book, seed):
    """Whatever is awaited can be given, and then any fight or contest can be ended."""
    rng = random.Random(seed)
    with Game(book, dice=seeded(seed)) as game:
        for line in script(book, seed, 40 + 3 * seed, corrections=0.05):
            attempt(game, line)
        for task in game.run("tasks")["tasks"]:  # whoever is called may be in no state to roll
            game.play(f"task {task['title']} state=done")
        for _ in range(12):
            status = game.run("status")
            if not status["waiting_on"]:
                break
            ways = [
                follow(ask["hint"].replace("NAME", name), rng) + tail
                for ask in status["awaited"]
                for name in NAMES
                for tail in ("", " attack=1")
            ]
            assert any(attempt(game, way) for way in [*ways, f"stop {status['waiting_on'][0]}"])
        for name in NAMES * 20:
            attempt(game, f"stop {name}")
        for name in NAMES * 3:
            with suppress(Refusal):
                game.play(f"waive {name}")
        status = game.run("status")
        assert status["waiting_on"] == status["under_way"] == []
