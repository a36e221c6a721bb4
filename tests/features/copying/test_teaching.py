"""The lines that a reply and the guide teach, and that neither is ever read as an action."""

import html
import re

import bbcode
import pytest
from markdown_it import MarkdownIt

from rollbook import as_text
from rollbook.features.catching_up import dice_lines, pasting
from rollbook.referee.submission import Submission
from tests.render.test_render import evaluated
from tests.support.helpers import BOOKS, TESTS, Game

OPENINGS = {
    "force": ["fight Kira vs Vorn"],
    "crusade": ["contest Vorn str against=Kira dice=9"],
}
TACTICS = {"force": "attack=str defense=str", "crusade": ""}
PROSE = [
    "Kira: roll d6, rolled 4",
    "- **Kira**: check str vs 15, rolled 8",
    "> Kira&#58; rest",
    "# Vorn： roll d6",
    "[quote]Kira: roll d8[/quote]",
    "Nobody: roll d6, rolled 4",
    "Kira - check str vs 15, rolled 8",
    "[spoiler]((Kira: check str vs 15, rolled 8))[/spoiler]",
    "Kira: Stand back!",
]


def guild(book):
    game = Game(book)
    game.run("table forum-dice=yes")
    for person, name in (("Ana", "Kira"), ("Ben", "Vorn")):
        game.run(f"add {name} str=3 {TACTICS[book]}")
        game.run(f"invite {person} role=player plays={name} link=no")
    game.run(*OPENINGS[book])
    return game


def without_tags(page):
    return html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"<br ?/?>|</?(p|blockquote)>", "\n", page)))


def as_pasted(answer):
    """Its text in each format, both as it was posted and as it is shown."""
    posted = {format: as_text(answer, format) for format in ("text", "bbcode", "markdown", "mush")}
    return [
        *posted.values(),
        without_tags(bbcode.Parser().format(posted["bbcode"])),
        without_tags(MarkdownIt("commonmark").render(posted["markdown"])),
        evaluated(posted["mush"]),
    ]


def next_lines(game):
    return re.findall(r"(?m)^Next for (\w+) → (.*)$", game.text("forum-reply"))


def test_a_reply_ends_with_each_members_line_which_plays_once_it_is_filled_in():
    with guild("force") as game:
        lines = next_lines(game)
        assert lines == [
            ("Ana", "Kira: attack Strength, defense Strength, rolled ?, ?"),
            ("Ben", "Vorn: attack Strength, defense Strength, rolled ?, ?"),
        ]
        page = f"{lines[0][1].replace('?', '20')}\n\n{lines[1][1].replace('?', '2')}"
        assert pasting.play(game.session(), 1, page).count("entered") == 2
        ((person, line),) = next_lines(game)
        assert person == "Ana"
        assert line == "Kira: deal CHOICE"
        assert "For Kira, CHOICE is stamina, health, " in game.text("forum-reply again=yes")


def test_only_members_on_the_forum_are_given_a_line():
    with guild("force") as game:
        game.run("revoke Ben")
        *_, waiting, line = game.text("forum-reply").split("\n")
        assert waiting == "Waiting for  the GM (Vorn)."
        assert line.startswith("Next for Ana")


def test_nobody_is_asked_for_faces_that_the_forum_prints():
    with guild("force") as game:
        assert "rolled 17, 9”" in game.text("forum-guide")
        dice_lines.learn(game.session(), "Rolled 2d6+3 : 4, 1 + 3, total 8", [4, 1], "below")
        taught = "Next for Ana, who rolls 2d20 → Kira: attack Strength, defense Strength\n"
        assert taught in game.text("forum-reply")
        assert "rolled" not in game.text("forum-guide")


def test_a_claim_that_differs_from_the_sheet_is_told_once():
    with guild("force") as game:
        page = "Kira: attack Strength 4, defense Strength, rolled 9, 9"
        pasting.play(game.session(), 1, page)
        assert "Kira gave Strength as 4, and the sheet has 3." in game.text("forum-reply")
        game.run("declare Vorn dice=9,9")
        assert " gave " not in game.text("forum-reply")


@pytest.mark.parametrize("book", BOOKS)
def test_nothing_that_rollbook_wrote_is_read_as_an_action(book):
    with guild(book) as game:
        game.session().send(Submission([], prose="\n".join(PROSE), scene=1))
        game.run('roll d6 as=Kira for="[quote]Kira: roll d6"')
        reply = game.play("forum-reply")
        assert "Next for Ana" in as_text(reply)
        assert "\nKira: roll d6, rolled 4 - not an action\n" in as_text(reply, "bbcode")
        assert "\nKira: Stand back!" in as_text(reply, "bbcode")
        for page in [*as_pasted(reply), *as_pasted(game.play("forum-guide"))]:
            assert pasting.preview(game.session(), 1, page).rows == []


def test_a_groups_own_rules_are_told_and_taught_and_not_read_back():
    with Game() as game:
        game.run(f'new Test rules="{TESTS.as_posix()}/books/own/systems/counter-duel.toml"')
        game.run("table forum-dice=yes", 'add "Guard 1"', "add Bo")
        game.run("invite Ben role=player plays=Bo link=no")
        game.run(*['attack "Guard 1" target=Bo dice=9,9'] * 2, 'attack "Guard 1" target=Bo dice=9')
        reply = game.play("forum-reply")
        assert as_text(reply).count("Guard 1: Attack on Bo") == 3
        assert "New rules" not in as_text(reply)
        assert as_text(reply).endswith("Next for Ben → Bo: respond, rolled ?")
        for page in [*as_pasted(reply), *as_pasted(game.play("forum-guide"))]:
            assert pasting.preview(game.session(), 1, page).rows == []
