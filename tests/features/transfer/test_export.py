"""Exports, restores and backups, and finding one that was changed."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from rollbook.features.transfer import json_export
from tests.support.helpers import BOOKS, TESTS, Game, program, seeded
from tests.support.random_play import attempt, script

FIXTURES = TESTS / "fixtures"


def exported(game, name="out.json"):
    game.run(f"export {name} overwrite=yes")
    return Path(name).read_text("utf-8")


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("seed", range(6))
def test_export_restore_export_is_the_same_campaign_and_plays_on_alike(book, seed):
    lines = script(book, seed, 160, corrections=0.1)
    with Game(book) as first, Game() as second:
        for line in [*lines[:100], "invite Ana role=player plays=Kira"]:
            attempt(first, line)
        text = exported(first)
        second.run("restore out.json")
        assert exported(second) == text
        first.runtime.dice, second.runtime.dice = seeded(1), seeded(1)
        for line in [*lines[100:], "verify", "seats"]:
            assert attempt(first, line) == attempt(second, line)


@pytest.fixture
def midfight(duel):
    duel.run(
        "add Tam light=9", "tempt Tam dice=5", "declare Kira dice=20,9", "declare Vorn dice=9,1"
    )
    duel.token = duel.run("invite Ana role=player plays=Kira")["token"]
    return duel


def test_open_questions_survive_but_links_do_not(midfight):
    text = exported(midfight)
    stored = midfight.database.value("SELECT token FROM seats")
    assert midfight.token not in text
    assert stored not in text
    assert "name=NEW" in midfight.refusal("restore out.json").message
    Path("out.json").write_text(
        json.dumps(json.loads(text), indent=2, sort_keys=True), "utf-8-sig", newline="\r\n"
    )
    assert midfight.run("restore out.json name=Again", "status")["waiting_on"] == ["Kira", "Tam"]
    assert midfight.run("deal Kira health")["amount"] == 8


def through_javascript(source):
    script = "console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, 'utf8')), null, 2))"
    done = subprocess.run(
        [program("node"), "-e", script], input=source.read_bytes(), capture_output=True, check=True
    )
    Path("indented.json").write_bytes(done.stdout)


@pytest.mark.parametrize("book", BOOKS)
def test_a_format_1_export_that_javascript_re_indented(book):
    through_javascript(original := FIXTURES / f"format-1-{book}.json")
    with Game() as first, Game() as second:
        first.run(f'restore "{original}"')
        second.run("restore indented.json")
        assert exported(second) == exported(first)


def test_a_new_export_that_javascript_re_indented(force):
    force.run("add Kira", 'roll d6 for="2.0 metres"')
    log = force.log
    text = exported(force)
    assert (json.loads(text)["format"], log.length(), '"training":0.0' in text) == (3, 2, True)
    through_javascript(Path("out.json"))
    with Game() as second:
        second.run("restore indented.json")
        assert exported(second) == text
    Path("out.json").write_text(text.replace("2.0 metres", "2 metres"))
    assert "checksum" in force.refusal("restore out.json name=Again").message


def test_format_2_seals_any_whole_number_alike_however_it_is_written():
    seals = [json_export.Checksum("force", 2) for _ in range(3)]
    for checksum, number in zip(seals, (2, 2.0, 2.05), strict=True):
        checksum.add({"new": [number]})
    assert str(seals[0]) == str(seals[1]) != str(seals[2])


def without_entry(data):
    del data["entries"][2]


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (without_entry, "#3 is missing"),
        (lambda data: data["entries"].pop(), "#7 is missing"),
        (
            lambda data: data["records"][0]["data"].update(light=99),
            "kira is not as entry #7",
        ),
        (lambda data: data["entries"][4]["dice"][0].update(face=1), "checksum"),
        (lambda data: data["entries"][1].update(number="two"), "number 2 of its entries"),
        (lambda data: data["entries"][0].update(seat=10**30, receipt=""), "checksum"),
        (lambda data: data.update(format=99), "newer release"),
        (lambda data: data.update(rules="chess"), '"chess" is not installed'),
        (lambda data: data.pop("posts"), "checksum"),
        (lambda data: data.clear(), "not a Rollbook export"),
    ],
)
def test_a_changed_export_is_refused_whole(midfight, spoil, says):
    data = json.loads(exported(midfight))
    spoil(data)
    Path("out.json").write_text(json.dumps(data))
    assert says in midfight.refusal("restore out.json name=Again").message
    assert len(midfight.campaigns()) == 1


def test_an_export_that_is_cut_short_or_too_large(midfight, monkeypatch):
    text = exported(midfight)
    for content in (text[: len(text) // 2].encode(), text[:-3].encode(), b"", b"\xff\xfe\x00"):
        Path("out.json").write_bytes(content)
        assert midfight.refusal("restore out.json name=Again").kind == "damaged"
    monkeypatch.setattr("rollbook.features.transfer.json_restore.LARGEST_EXPORT", 2)
    assert midfight.refusal("restore out.json name=Again").kind == "limit"


def test_no_file_is_overwritten_unasked(tmp_path):
    with Game("force", tmp_path / "game.db") as game:
        game.run("add Kira")
        for line in ("export a.json", "export a.html", "backup a.db"):
            Path(line.split()[1]).write_text("mine")
            assert "overwrite=yes" in game.refusal(line).message
            assert Path(line.split()[1]).read_text() == "mine"
            game.run(f"{line} overwrite=yes")
        assert "campaign file itself" in game.refusal("backup game.db overwrite=yes").message
        assert "cannot be written" in game.refusal("export nowhere/a.json").message
    with Game(path="a.db") as copy:
        assert copy.run("verify")["entries"] == 1
    assert not list(tmp_path.glob("*.part"))


def test_the_published_record_stands_alone_and_keeps_secrets(duel):
    duel.run("add Shade hidden=yes", "roll d9999 secret=yes dice=7777", 'add "<script>"')
    page = exported(duel, "record.html")
    assert "A fight begins" in page
    assert not any(text in page for text in ("Shade", "7777", "<script", "src=", "http:", "<link"))


@pytest.mark.parametrize(
    ("sql", "says"),
    [
        (
            "UPDATE records SET body = json_set(body, '$.light', 1) WHERE key = 'character:tam'",
            "#5",
        ),
        ("DELETE FROM records WHERE key = 'character:tam'", "tam is not as entry #5"),
        (
            "INSERT INTO records VALUES (1, 'character:x', '{}', '')",
            "no entry made the character x",
        ),
        ("DELETE FROM entries WHERE number = 4", "#4 is missing"),
        ("DELETE FROM entries WHERE number = 7", "#7 is missing"),
        (
            "UPDATE entries SET body = replace(body, ':9', ':8') WHERE number = 4",
            "#5",
        ),
        ("UPDATE entries SET body = 'x' WHERE number = 2", "#2 cannot be read"),
    ],
)
def test_verify_names_the_first_entry_that_does_not_add_up(midfight, sql, says):
    assert midfight.run("verify")["entries"] == 7
    for statement in ("DROP TRIGGER entries_never_go", "DROP TRIGGER entries_never_change", sql):
        midfight.database.run(statement)
    assert says in midfight.refusal("verify").message


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("kind", ["db", "json"])
def test_what_format_1_stored_still_opens(book, kind):
    """Never rewrite these fixtures. A new format adds its own."""
    shutil.copy(FIXTURES / "format-1.db", "old.db")
    with Game(path=f"old.{kind}.db" if kind == "json" else "old.db") as game:
        game.run(f'restore "{FIXTURES}/format-1-{book}.json"' if kind == "json" else f"use {book}")
        length = game.run("verify")["entries"]
        assert all(game.text(f"show {number}") for number in range(1, length + 1))
        assert game.run("seats")["seats"][0]["plays"] == ["Kira"]
        assert game.sheet("Mira")["notes"]["Age"] == "24"
        if book == "force":
            assert game.run("declare Kira dice=20,10")["strikes"]["Vorn"]["attack"] == 7
            game.run("amend who=Vorn defense=9", "choose Tam light", "deal Mira health", "post Ash")
        else:
            assert game.run("resist Kira 1 dice=2")["winners"] == ["Vorn"]
        assert game.run("undo", "verify")["entries"] > length
