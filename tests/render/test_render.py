"""Users' text stays text, as real parsers see it."""

import html
import re

import bbcode
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rollbook.core.names import quote
from rollbook.core.report import Ask, Fact, Line, Report, Roll, State, Term
from rollbook.render import FORMATS, mush
from rollbook.render.text import render as as_text

HOSTILE = [
    "[/b]Rook", "*Ash*", "Vex\\", "%rJax", "@here the Bold", "<@123>", "[color=red]x", "`a`_b_",
    "# Big", "- a", "1. a", "~~a~~", "||a||", "> a", "[a](http://b.example)", "&amp;", "<b>x",
    "add(1,2)", "a;think X", "{a}", "[/quote]", "===",
]  # fmt: skip
PIECES = st.sampled_from([*HOSTILE, *"*_\\[]()%;# a"])
TEXTS = st.lists(PIECES, min_size=1, max_size=4).map(lambda p: " ".join("".join(p).split()) or "x")


def report_with(text):
    blocks = (
        Roll(text, "rolls", 3, (Term(text, 3),)),
        Line(text),
        Line(text, "aside"),
        Line(text, "bad"),
        Fact(text, text),
        State(text, text),
        Ask(text, text, text, 1),
    )
    return Report(text, blocks, reason=text)


def tags_and_text(page):
    text = html.unescape(re.sub(r"<[^>]*>", "", page.replace("<br />", "\n")))
    return re.findall(r"<[^>]*>", page), re.sub("[\u2060\u200b]", "", text).split()


def as_forum(report):
    parser = bbcode.Parser(replace_cosmetic=False)
    return tags_and_text(parser.format(FORMATS["bbcode"](report)))


def as_markdown(report):
    parser = MarkdownIt("commonmark").enable(["strikethrough", "table"])
    return tags_and_text(parser.render(FORMATS["markdown"](report)))


@pytest.mark.parametrize("parsed", [as_forum, as_markdown])
@given(TEXTS)
def test_no_text_changes_the_markup(parsed, text):
    tags, words = parsed(report_with(text))
    assert tags == parsed(report_with("Rook"))[0]
    assert words == mush.plain(report_with(text).without_hints()).split()


def evaluated(line):
    """What a MUSH makes of a line; anything that it would act on fails the test."""
    tokens = re.findall(r"\\.|%.|.", line.removeprefix("@emit "))
    assert not set(tokens) & set("[]{}(),;#\\%")
    return "".join({"%r": "\n", "%b": " "}[t] if t[0] == "%" else t[-1] for t in tokens)


@given(TEXTS)
def test_a_mush_runs_nothing(text):
    assert evaluated(FORMATS["mush"](report_with(text))) == mush.plain(
        report_with(text).without_hints()
    )


def test_mush_lines_are_ascii_and_short():
    report = Report("Zoë – Вера ％r", (Line("%" * 5000),))
    lines = FORMATS["mush"](report).split("\n")
    assert all(line.isascii() and line.startswith("@emit ") and len(line) < 4000 for line in lines)
    assert "".join(map(evaluated, lines)).replace("\n", "") == "Zoe - Vera %r" + "%" * 5000


@pytest.mark.parametrize("format", FORMATS)
def test_terminal_escapes_do_nothing(force, format):
    shown = force.text(f"add {quote(chr(27) + ']0;x' + chr(7) + chr(0x9B) + chr(0x202E))}", format)
    assert all(character.isprintable() or character in "\n\u2060" for character in shown)


@pytest.mark.parametrize("format", ["markdown", "bbcode"])
def test_nobody_is_pinged(force, format):
    assert not re.search(r"@[\w&!]", force.text('add "@here <@&12> @everyone"', format))


def test_a_die_of_eight_is_no_smiley(force):
    assert "8)" not in force.text("roll d20 dice=8", "bbcode") + FORMATS["bbcode"](Report("(8)"))


@pytest.mark.parametrize(
    "smiley",
    ["8-)", "8)", ":-)", ";)", ":D", ":?:", ":lol:", ">:(", "::)", "???", "????", "^-^", "O0"],
)
def test_no_stock_smiley_survives(smiley):
    shown = FORMATS["bbcode"](Report(f"a {smiley} b"))
    assert smiley.replace("????", "???") not in shown
    assert f"a {smiley} b" in shown.replace("\u2060", "")


def test_a_round_reads_as_a_story(duel):
    duel.run("adjust Vorn stamina=-1", "declare Kira dice=15,10")
    assert duel.text("declare Vorn dice=9,6").replace("; entered by hand", "").split("\n") == [
        "#6 Round 1: Kira vs Vorn",
        "Kira attacks  23 = d20 (15) + Strength 3 + Ataru 5",
        "Vorn defends   5 = d20 (6) + Strength 0 - wounds 1",
        "Kira hits Vorn by 18.",
        "Vorn attacks   8 = d20 (9) + Strength 0 - wounds 1",
        "Kira defends  13 = d20 (10) + Strength 3",
        "No hit: -5, where a hit takes +11.",
        "Next: Kira picks the damage to Vorn: 4 stamina, 4 health, 6 attunement or their weapon. "
        "Type: deal Kira stamina|health|attunement|weapon",
    ]


@pytest.mark.parametrize(
    ("name", "cells"), [("Zoe\u0308", 3), ("美咲", 4), ("👩\u200d🚀", 2), ("❤\ufe0f", 2)]
)
def test_columns_line_up_on_a_terminal(name, cells):
    lines = as_text(Report("Cast", (Fact(name, "1"), Fact("x" * cells, "1")))).splitlines()
    assert lines[-2].replace(name, "x" * cells) == lines[-1]
