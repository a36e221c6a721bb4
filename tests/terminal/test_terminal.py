import itertools
import json
import os
import subprocess
import sys

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from rollbook.language.scripts import demo_lines
from rollbook.terminal import progress
from rollbook.terminal.console import Console
from rollbook.terminal.prompt import converse
from tests.support.helpers import BOOKS, Game, rollbook, seeded

SCENE = "# A note\nnew Ossus rules=force\n\nadd “Zoë Voss” str=–1\ncheck zoë str dc=5 dice=9\n"


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_options_work_before_or_after_the_verb(tmp_path):
    db = tmp_path / "a folder" / "game.db"
    rollbook("--db", db, "new", "Ossus", "rules=force")
    rollbook("add", "Zoë Voss", "str=2", "--db", db)
    rollbook("new", "Other", "rules=crusade", f"--db={db}")
    line = ["check", "zo", "str", "-1", "dc=5", "dice=9", "for=a b", "--campaign", "oss"]
    (answer,) = answers(rollbook("--json", *line, "--db", db))
    assert (answer["ok"], answer["entry"], answer["result"]["total"]) == (True, 2, 10)
    assert rollbook("rules", "--db", db, "--format", "mush").stdout.startswith("@emit House")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_scene_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "scene.txt").write_bytes(SCENE.replace("\n", "\r\n").encode(encoding))
    done = rollbook("play", tmp_path / "scene.txt", "--json")
    assert done.returncode == 0
    assert answers(done)[1]["result"]["name"] == "Zoë Voss"
    assert answers(done)[2]["result"]["total"] == 8


def test_a_refusal_stops_a_scene_unless_told_otherwise():
    done = rollbook("play", "-", stdin=(SCENE + "post Nobody\nroll d6\n").encode())
    assert done.returncode == 1
    assert done.stderr.startswith("Line 6: There is no character")
    assert "d6" not in done.stdout
    done = rollbook("--keep-going", "play", "-", "--json", stdin=b"post Nobody\nroll d6\n")
    assert (done.returncode, [answer["ok"] for answer in answers(done)]) == (1, [False, True])


def test_a_scene_past_the_limit_plays_no_line():
    done = rollbook("play", "-", stdin=SCENE.encode().ljust(5_000_001))
    assert "over 5 MB" in done.stderr
    assert "no campaign" in rollbook("status").stderr


@pytest.mark.parametrize(
    ("arguments", "says"),
    [(["play", "missing.txt"], "cannot be read"), (["roll", "d6", "--jsno"], "no flag --jsno")],
)
def test_bad_arguments_get_a_message(arguments, says):
    done = rollbook(*arguments)
    assert done.returncode
    assert says in done.stderr


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_is_for_a_terminal_that_wants_it(no_color, coloured):
    ours, theirs = pytest.importorskip("pty").openpty()
    env = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run([sys.executable, "-m", "rollbook", "help", "undo"], stdout=theirs, env=env)
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"undo 12" in shown
    assert (b"\x1b[" in shown) == coloured
    assert "\x1b" not in rollbook("help", env=env).stdout


def test_the_prompt_plays_remembers_and_restyles(tmp_path, capsys):
    typed = "new Ossus rules=force\rnonsense\rformat bbcode\rroll d1+1\rquit\r"
    with (
        Game(path=tmp_path / "game.db") as game,
        create_pipe_input() as keyboard,
        create_app_session(keyboard, DummyOutput()),
    ):
        keyboard.send_text(typed)
        converse(Console(game, "text"))
    shown = capsys.readouterr()
    assert "[b]2[/b]" in shown.out
    assert "no verb" in shown.err
    assert "roll d1+1" in (tmp_path / "game.db.history").read_text()


def test_the_demo_saves_nothing(tmp_path):
    done = rollbook("demo")
    assert done.returncode == 0
    assert "Contest: Sofia vs Steward" in done.stdout
    assert "Kira meditates" in done.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.sweep
def test_an_example_plays_to_its_end_on_any_dice(book):
    def extremes(highs):
        highs = itertools.cycle(highs)
        return lambda sides: sides if next(highs) else 1

    sources = [*map(seeded, range(20)), *map(extremes, itertools.product([0, 1], repeat=8))]
    for source in sources:
        with Game(dice=source) as game:
            assert game.run(*(line for _, line in demo_lines(book)), "status")["waiting_on"] == []


@pytest.mark.parametrize("line", ["check zo str dc=5", "odds check zo str dc=5"])
def test_a_check_imports_nothing_slow(line):
    rollbook("play", "-", stdin=SCENE.encode())
    done = rollbook(line, env=os.environ | {"PYTHONVERBOSE": "1"})
    assert "import 'msgspec'" in done.stderr
    for module in ("prompt_toolkit", "bs4", "anyascii", "numpy", "litestar"):
        assert f"import '{module}'" not in done.stderr


def test_slow_work_shows_a_bar_on_a_terminal_only(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    group = [
        "new A rules=force",
        *(f"add {n} attack=5 defense=0" for n in "ABC"),
        "odds fight A,B vs C",
    ]
    for terminal in (False, True):
        monkeypatch.setattr(sys.stderr, "isatty", lambda terminal=terminal: terminal)
        console = Console(Game(), "json")
        console.play_scene(enumerate(group), keep_going=False)
        console.rollbook.close()
        assert ("100%" in capsys.readouterr().err) == terminal


def test_pipes_are_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    done = rollbook("play", "-", stdin="new Łódź rules=force\nadd Zoë\nsheet Żuk\n".encode())
    assert ("Łódź" in done.stdout, "Zoë" in done.stdout, "Żuk" in done.stderr) == (True,) * 3
