"""Costs that must grow only with the job, or not at all where a page shows no more."""

import itertools
import time
from contextlib import ExitStack, contextmanager

import httpx

from benchmarks.measuring import ROLLBOOK, medians, ratio
from benchmarks.servers import started
from rollbook import Rollbook
from rollbook.referee.submission import Submission
from rollbook.render.html import _in_stretches
from rollbook.store.model import LONGEST_PROSE

TASKS = 500
RENAMES = 30
POSTS = 20_000
ROUNDS = 15
TENFOLD = 12  # the most that ten times the size may cost
FLAT = 1.5  # the most that it may cost where the page shows no more

SENTENCE = "She doesn't wait at the old door, and the rain hasn't stopped since noon. "
MARKS = ("![", "[", "[[a]", "[a](", "[a](http://", "*_", "- a\n")


@contextmanager
def new_campaign(path):
    with Rollbook(path) as book:
        book.play("new Bench rules=force")
        book.database.run("PRAGMA synchronous = OFF")  # only while it is built
        book.play("add Kira str=3")
        yield book


def players_page(stack, path):
    """Serves a file, and gives a function that fetches a page of its campaign as Kira's player."""
    with Rollbook(path) as book:
        token = book.play("invite Ana role=player plays=Kira").result["token"]
        table = f"/c/{book.campaign.slug}"
    server = stack.enter_context(started(ROLLBOOK, "--db", path, "serve", "--port", 0))
    client = httpx.Client(base_url=f"http://127.0.0.1:{server.port}", timeout=None, trust_env=False)
    stack.enter_context(client).get(f"/join/{token}")
    return lambda address: client.get(table + address).raise_for_status().text


def compared(what, first, second, at_most):
    return ratio(what, *medians(first, second, rounds=ROUNDS), at_most=at_most)


def compared_in_process(what, first, second, at_most):
    times = medians(first, second, rounds=ROUNDS, clock=time.process_time)
    return ratio(what, *times, at_most=at_most)


def with_tasks(folder, count):
    """The first scene has the tasks, and the second has one of its own."""
    path = folder / f"tasks-{count}.db"
    with new_campaign(path) as book:
        for number in range(count):
            book.play(f'task "Door {number}" using=str dc=12')
        book.play("scene Camp")
        book.play("task Fire using=str dc=12")
    return path


def tasks(folder):
    with ExitStack() as stack:
        many = players_page(stack, with_tasks(folder, TASKS))
        few = players_page(stack, with_tasks(folder, TASKS // 10))
        assert "Door 0" in many("/s/1")
        what = f"A player's scene with {TASKS} tasks, against a tenth"
        yield compared(what, lambda: many("/s/1"), lambda: few("/s/1"), TENFOLD)
        what = "Another scene of that campaign"
        yield compared(what, lambda: many("/s/2"), lambda: few("/s/2"), FLAT)


def history_after(stack, folder, renames):
    """Gives a function that asks for a history of 50 entries."""
    book = stack.enter_context(new_campaign(folder / f"renames-{renames}.db"))
    book.play("add Tam0")
    for _ in range(50):
        book.play("adjust Kira light=+1")
    for number in range(renames):
        book.play(f"rename Tam{number} Tam{number + 1}")
    return lambda: book.play("history Kira last=50")


def histories(folder):
    with ExitStack() as stack:
        many = history_after(stack, folder, RENAMES)
        few = history_after(stack, folder, RENAMES // 10)
        never = history_after(stack, folder, 0)
        what = f"A history after {RENAMES} renames of someone else"
        yield compared_in_process(f"{what}, against a tenth", many, few, FLAT)
        yield compared_in_process(f"{what}, against none", many, never, 2)


def with_posts(path, count, text):
    with new_campaign(path) as book, book.database.transaction(write=True):
        session = book.session()
        for number in range(count):
            session.send(Submission(prose=f"{text} {number}", speaker="Kira"))
    return path


def searches(folder):
    text = SENTENCE * 14  # about a thousand characters
    curled = text.replace("'", "’")
    with ExitStack() as stack:
        many = players_page(stack, with_posts(folder / "many.db", POSTS, curled))
        few = players_page(stack, with_posts(folder / "few.db", POSTS // 10, curled))
        straight = players_page(stack, with_posts(folder / "straight.db", POSTS // 10, text))
        absent = "/search?words=zebra"
        common = "/search?words=rain"
        assert "<mark>rain" in many(common)
        what = f"A search of {POSTS:,} posts that finds nothing, against a tenth"
        yield compared(what, lambda: many(absent), lambda: few(absent), TENFOLD)
        what = "One that finds a full page"
        yield compared(what, lambda: many(common), lambda: few(common), FLAT)
        what = "A search with curly apostrophes in the posts, against straight ones"
        yield compared(what, lambda: few(absent), lambda: straight(absent), FLAT)


def filled_with(unit, length):
    return "".join(itertools.islice(itertools.cycle(unit), length))


def first_showing(unit, length):
    """Gives a function that makes a post's HTML, without the cache."""
    text = filled_with(unit, length)
    return lambda: _in_stretches.__wrapped__(text)


def marks(folder):
    for unit in MARKS:
        long = first_showing(unit, LONGEST_PROSE)
        short = first_showing(unit, LONGEST_PROSE // 10)
        what = f"The longest post of {unit!r}, against a tenth"
        yield compared_in_process(what, long, short, TENFOLD)
    length = LONGEST_PROSE - 10  # which leaves room for each post's number
    with ExitStack() as stack:
        odd = players_page(stack, with_posts(folder / "odd.db", 10, filled_with("![", length)))
        usual = players_page(
            stack, with_posts(folder / "usual.db", 10, filled_with(SENTENCE, length))
        )
        what = "A scene with ten such posts of '![', against ten of prose"
        yield compared(what, lambda: odd("/s/1"), lambda: usual("/s/1"), FLAT)


def measure(folder):
    for part in (tasks, histories, searches, marks):
        yield from part(folder)
