import re
import subprocess
import sys

import pytest

from rollbook.books import open_book
from rollbook.core.slots import slots
from tests.support.helpers import BOOKS, ROOT, Game

DOCS = ROOT / "docs"
PACKAGED = sorted((ROOT / "src").rglob("*.md"))
MANUAL = [*sorted(DOCS.glob("*.md")), *PACKAGED]


def blocks(page, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL))


@pytest.mark.parametrize(
    ("book", "promised"),
    [
        ("crusade", ["Success by 6: 2 Victory Points", "Sofia wins with 2 net VPs"]),
        ("force", ["A strained success", "Vorn is unconscious", "Kira gains 25 light"]),
    ],
)
def test_a_first_game_plays_as_told(book, promised):
    lines = blocks(DOCS / f"first-{book}.md", "rollbook").splitlines()
    with Game() as game:
        shown = "\n".join(map(game.text, lines))
    assert [words for words in promised if words not in shown] == []


def test_the_library_example_runs(capsys):
    exec(blocks(DOCS / "library.md", "python"))
    assert "Did you mean Strength" in capsys.readouterr().out


def test_the_command_reference_is_current():
    script = [sys.executable, "-Xutf8", ROOT / "scripts" / "command_reference.py"]
    written = subprocess.check_output(script, encoding="utf-8")
    assert written == (DOCS / "commands.md").read_text("utf-8"), "run: make docs"


@pytest.mark.parametrize("book", BOOKS)
def test_every_house_rule_is_documented(book):
    page = (ROOT / "src" / "rollbook" / "books" / book / "rules.md").read_text("utf-8")
    assert all(f"| `{slot.key}` |" in page for slot in slots(open_book(book).house_rules))


def links(page):
    """The file and the heading that each link names."""
    found = re.findall(r"\]\((?!http)([^)#|]*)#?([^)|]*)\)", prose_of(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def prose_of(page):
    return re.sub(r"(`+).*?\1", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *MANUAL], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file)


def test_the_readme_links_to_every_page():
    assert set(MANUAL) - {file for file, _ in links(ROOT / "README.md")} == set()


@pytest.mark.parametrize("book", BOOKS)
def test_the_table_links_to_the_guide_and_the_rules(served, book):
    served.terminal(f"new Test rules={book}")
    ana, stranger = served.guest("Ana role=player"), served.guest().client
    for page in (stranger.get("/"), ana.get(), ana.get("/do/rule")):
        assert 'href="/guide"' in page.text
        assert f'href="/rules/{book}"' in page.text
    assert '<h2 id="getting-in">Getting in</h2>' in stranger.get("/guide").text
    assert "<th>the other reading</th>" in stranger.get(f"/rules/{book}").text


def test_the_pages_that_the_table_shows_link_only_to_what_it_serves(served):
    stranger = served.guest().client
    for path in ("/guide", *(f"/rules/{book}" for book in BOOKS)):
        page = stranger.get(path)
        for address in re.findall(r'(?:href|src)="([^"#]+)', page.text):
            assert page.url.join(address).host == page.url.host
            assert stranger.get(page.url.join(address)).status_code == 200


@pytest.mark.parametrize("book", ["tinderbox", "nothing"])
def test_a_book_with_no_page_of_rules_has_no_link(served, book):
    stranger = served.guest().client
    assert f"/rules/{book}" not in stranger.get("/").text
    assert stranger.get(f"/rules/{book}").status_code == 404
