"""A book is all in its own folder, so anyone can bring another."""

import ast
import os
import re
from pathlib import Path

import pytest

import rollbook as package
from rollbook import kit
from rollbook.books import open_book
from rollbook.core.sheets import plain_facts
from rollbook.core.slots import slots
from rollbook.render import FORMATS
from tests.support.guild import in_a_guild
from tests.support.helpers import BOOKS, OWN, ROOT, Game, install_books, rollbook

SOURCE = Path(package.__file__).parent
# A book's verbs and keys that are ordinary English, or that every book has.
COMMON = """add adjust against arms attack auto bonus check choose cost dice extra for hidden
    join leave less light dark living minus name peril plus post power recover secret set sheet
    side stats stop target to trait using vs where win with practice care advance tie consequence
    also until count like task call title each state needs withdraw names new posts offer lost
    remove retitle"""
TERMS = "ataru soresu jedi victory synergy tactics fighter fighters ossus yathrib hamper"


@pytest.mark.parametrize("book", BOOKS)
def test_no_word_of_a_book_is_outside_its_folder(book):
    kinds = open_book(book).handlers
    keys = {s.key.lower() for kind in (*kinds, open_book(book).house_rules) for s in slots(kind)}
    words = {book, *keys, *(kind.verb() for kind in kinds), *TERMS.split()} - set(COMMON.split())
    pattern = re.compile(rf"(?<![\w@-])({'|'.join(words)})s?(?![\w-])", re.IGNORECASE)
    outside = [
        file
        for file in SOURCE.rglob("*.*")
        if file.suffix not in (".pyc", ".png") and SOURCE / "books" not in file.parent.parents
    ]
    # The editor of a campaign's own rules speaks for that book, which has fights of its own.
    outside = [file for file in outside if SOURCE / "web" / "own_rules" not in file.parents]
    assert len(outside) > 100
    assert {
        f.name: found for f in outside if (found := pattern.findall(f.read_text("utf-8")))
    } == {}


def test_nothing_outside_the_own_book_knows_its_verbs_or_its_records():
    """Its id is an everyday word, so this looks for names as a program would spell them."""
    with Game(OWN) as game:
        book = game.session().book
    built_in = {kind.verb() for id in BOOKS for kind in open_book(id).handlers}
    verbs = {kind.verb() for kind in book.handlers} - built_in
    assert verbs >= {"refill", "respond", "pass", "grapple"}
    pattern = re.compile(rf"""["']({"|".join(verbs)})["' ]|\.(bout|lasting|cooldowns)\b""")
    # A change of rules has to carry every sheet's values along.
    exempt = {SOURCE / "books", SOURCE / "features" / "own_rules"}
    outside = [file for file in SOURCE.rglob("*.py") if exempt.isdisjoint(file.parents)]
    assert [file.name for file in outside if pattern.search(file.read_text("utf-8"))] == []


def test_the_kits_page_describes_every_name_and_every_field_of_a_book():
    page = (ROOT / "docs" / "kit.md").read_text("utf-8")
    names = [*kit.__all__, *kit.Book.__struct_fields__]
    assert [name for name in names if f"`{name}`" not in page] == []


def test_the_kit_has_every_name_that_it_lists_and_no_other():
    assert [name for name in kit.__all__ if not hasattr(kit, name)] == []
    assert not hasattr(kit, "Fraction")


def test_a_book_imports_only_the_names_of_the_kit():
    files = [*SOURCE.glob("books/*/**/*.py"), ROOT / "examples" / "tinderbox" / "tinderbox.py"]
    imported = set()
    for file in files:
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imported |= {f"{node.module}.{each.name}" for each in node.names}
            elif isinstance(node, ast.Import):
                imported |= {each.name for each in node.names}
    from_rollbook = {name for name in imported if re.match(r"rollbook\b(?!\.books\.)", name)}
    assert "rollbook.kit.Book" in from_rollbook
    assert from_rollbook <= {"rollbook.kit", *(f"rollbook.kit.{name}" for name in kit.__all__)}


def test_the_example_has_odds_undo_import_and_every_format():
    Path("mo.txt").write_text("Name: Mo\nGrit: +2\nGuile 1\nAge: 30")
    with Game("tinderbox") as game:
        game.run("import mo.txt")
        assert game.run("odds dare Mo grit") == {
            "triumph": "5/12",
            "bargain": "5/12",
            "setback": "1/6",
        }
        assert game.run("dare Mo gri dice=1,3")["outcome"] == "setback"
        assert all("marks a scar" in game.text("show", format) for format in FORMATS)
        assert game.sheet("Mo")["scars"] == 1
        game.run("undo", "export a.html", "export a.json", "restore a.json name=Again")
        assert game.sheet("Mo")["scars"] == 0
        assert game.run("set Mo scars=1", "adjust Mo scars=+2")["scars"] == 3
        assert game.run("odds roll d4")["mean"] == "5/2"


def test_a_sheet_may_hold_a_list_of_anything():
    class Sheet(kit.Character):
        wounds: tuple[int, ...] = ()
        gear: list[str] | None = None

    rows = plain_facts(Sheet("Mo", wounds=(1, 3), gear=["rope", "lamp"]))
    assert rows == [kit.Fact("Wounds", "1, 3"), kit.Fact("Gear", "rope, lamp")]


def test_the_example_has_every_page(served):
    served.terminal("new Marsh rules=tinderbox", "add Mo Grit=2")
    ana = served.guest("Ana role=player plays=Mo")
    assert "Dare something" in ana.get("/s/1").text
    form = ana.load("/s/1?do=dare") | {"using.picked": "Grit"}
    assert "41.7%" in ana.post("/s/1/odds?do=dare", form).text
    assert "Mo dares" in ana.write(page=form, at="/s/1?do=dare").text
    for path in ("/cast", "/sheet?name=Mo", "/log", "/log/2", "/do/rule", "/seats", "/record"):
        assert ana.get(path).status_code == 200


@in_a_guild
async def test_the_example_has_its_slash_command(guild):
    await guild.slash(guild.gm, "rollbook start", name="Marsh", rules="tinderbox")
    await guild.rb(guild.ana, "add Mo Grit=2")
    guild.faces.extend([4, 4])
    await guild.slash(guild.ana, "dare", traits="grit", safe="yes")
    assert "A triumph" in guild.text()


def test_a_broken_book_is_reported_and_stops_no_other(tmp_path):
    (tmp_path / "torn.py").write_text("1 / 0")
    install_books(tmp_path, {"torn": "torn:BOOK", "odd": "os:sep"})
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = rollbook("help", env=env)
    assert all(title in done.stdout for title in ("Star Crusade", "Force d20"))
    assert all(cause in done.stderr for cause in ("torn is broken: ZeroDivision", "not a Book"))
    assert "torn is broken" in rollbook("new", "A", "rules=torn", env=env).stderr
    assert rollbook("new", "A", "rules=force", env=env).returncode == 0


def test_a_campaign_whose_book_is_gone_is_refused_by_name_and_left_alone(tmp_path):
    with Game("tinderbox", tmp_path / "rollbook.db") as game:
        game.run("add Mo")
    stored, env = (tmp_path / "rollbook.db").read_bytes(), os.environ | {"PYTHONPATH": ""}
    assert '"tinderbox" is not installed' in rollbook("roll", "d6", env=env).stderr
    assert "tinderbox, which is not installed" in rollbook("campaigns", env=env).stdout
    assert (tmp_path / "rollbook.db").read_bytes() == stored
