"""What a role-player types is shown, and is filed as it was meant."""

import random
import re
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from rollbook.features.drafts.asides import is_an_aside
from rollbook.render.html import prose
from rollbook.render.layout import printable
from rollbook.render.prose import lines


def on_a_page(text):
    return BeautifulSoup(prose(text), "html.parser").get_text().strip()


def elsewhere(text):
    return "\n".join("".join(run.text or run.address for run in line) for line in lines(text))


@pytest.mark.parametrize(
    "typed",
    [
        "~~~ Three days later ~~~",
        "~~~Three days later~~~",
        "~~~~~~",
        "``` Later ```",
        "```Later",
        "`Tis late, and `twas ever so.",
        "[She nods](slowly)",
        "#",
        "###",
        "# # #",
        "*",
        "-",
        "42.",
        ">_< Ouch",
        ">:( No",
        "+ 5 credits",
        "- 3 rations",
        "f***ing h***",
        "2*3*4",
        "![map](https://a.example/map.png)",
        r"¯\_(ツ)_/¯ ¯\_(ツ)_/¯",
        r"\(^o^)/",
    ],
)
def test_it_is_shown_as_typed_and_the_rest_is_still_prose(typed):
    text = f"{typed}\n\nShe *waits*."
    assert on_a_page(text) == f"{typed}\nShe waits."
    assert elsewhere(text) == f"{typed}\n\nShe waits."
    assert "<p>She <em>waits</em>.</p>" in prose(text)


def test_a_link_hides_no_words():
    assert on_a_page('[map](https://a.example "the old one")') == "map (the old one)"
    assert on_a_page("[](https://a.example)") == "https://a.example"


def test_a_countdown_keeps_its_numbers():
    assert re.findall(r'value="(\d)"', prose("3. Ready\n2. Set\n1. Go")) == ["3", "2", "1"]


def test_no_mixture_of_marks_loses_a_word():
    rng = random.Random(0)
    marks = [
        *"~`#>-*_[]()<!\\\"'|:= ",
        "~~~",
        "```",
        "\n",
        "\n\n",
        "    ",
        "](",
        "> " * 25,
        "- " * 12,
    ]
    for _ in range(400):
        words = [f"w{n}x" for n in range(6)]
        text = "".join("".join(rng.choices(marks, k=rng.randrange(4))) + word for word in words)
        assert re.findall(r"w\dx", on_a_page(text)) == words, text
        assert re.findall(r"w\dx", elsewhere(text)) == words, text
        assert "<code" not in prose(text)


@pytest.mark.parametrize(
    "text",
    [
        "[OOC]: brb",
        "[OOC] brb (dinner)",
        "OOC: brb",
        "[OOC: sorry]",
        "[[ooc: see [this] first]]",
        "(OOC: sorry :) back soon)",
        "(OOC: sorry :)",
        "(ooc: dinner (again)).",
        "{OOC never closed",
        "((brb)) ((really))\n\nOOC: bye",
        "((two\nlines))",
        "[ooc]brb[/ooc]",
    ],
)
def test_an_aside(text):
    assert is_an_aside(text)


@pytest.mark.parametrize(
    "text",
    [
        "[OOC: sorry] Sofia lunges.",
        "(OOC: sorry) Sofia lunges (again)",
        "{ooc sorry} Sofia lunges.",
        "((sorry)) Sofia lunges. ((done))",
        "[ooc]sorry[/ooc] Sofia lunges.",
        "OOC: sorry. IC: Sofia lunges.",
        "[OOC] sorry [IC] Sofia lunges.",
        "OOC: sorry\nSofia lunges.",
        "Sofia lunges. [OOC: sorry]",
        "",
    ],
)
def test_a_post_that_is_more_than_an_aside(text):
    assert not is_an_aside(text)


def test_no_character_that_is_printed_is_forbidden_in_xml():
    every = "".join(chr(number) for number in range(0x110000) if chr(number) not in "<&")
    shown = printable(every)
    assert ElementTree.fromstring(f"<a>{shown}</a>".encode()).text == shown
