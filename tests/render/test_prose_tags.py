"""Spoilers, pictures and pasted BBCode, in each format."""

import random
import re
from xml.etree import ElementTree

import pytest

from rollbook.core.report import Prose
from rollbook.features.catching_up.statements import Statements
from rollbook.features.copying.defusing import defused
from rollbook.features.search.finding import search_posts
from rollbook.referee.submission import Submission
from rollbook.render import posts
from rollbook.render.html import STYLES, pictured, prose
from rollbook.render.prose_colours import ON_A_FORUM, nearest_colour
from rollbook.render.prose_tags import without_spoilers

MAP = '[picture=0123456789ab]A "map" <b>[/picture]'


def page(text):
    return str(prose(text)).replace("\n", "")


def copied(format, text):
    copy = posts.render(format, [Prose("Kira", text)])
    return copy.replace("\u2060", "").removeprefix("[b]Kira[/b]\n")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[B]a[/b] [i]*b*[/i]", "<p><strong>a</strong> <em><em>b</em></em></p>"),
        ("[b]a\n\nb[/b]", "<p><strong>a</strong></p><p><strong>b</strong></p>"),
        ("[COLOR=rgb(184, 49, 47)]a[/COLOR]", '<p><span class="ink-red">a</span></p>'),
        ("[color=white]a[/color]", "<p>a</p>"),
        ("[quote]a[/quote]b", "<blockquote><p>a</p></blockquote><p>b</p>"),
        (
            "[spoiler]a[/spoiler]",
            '<details class="spoiler"><summary>Spoiler</summary><p>a</p></details>',
        ),
    ],
)
def test_tags_on_a_page(text, html):
    assert page(text) == html


@pytest.mark.parametrize(
    "tag",
    [
        'quote="Ana Lee, post: 12, member: 3"',
        'quote="Ana Lee" post_id=12 time=5',
        "quote author=Ana Lee link=topic=1 date=5",
        "QUOTE=Ana Lee;12",
    ],
)
def test_each_forums_quotation_names_its_author(tag):
    assert "<cite>Ana Lee wrote:</cite>" in page(f"[{tag}]a[/quote]")


@pytest.mark.parametrize(
    "text",
    [
        "[b]a",
        "a[/i]",
        "[glow=9]a[/glow]",
        "[size=9]a",
        "[img]javascript:a[/img]",
        "[url=javascript:a]b[/url]",
        "[list][*]a [*]b",
        "[color=red;top:0]a[/color]",
        "[picture=../x]a[/picture]",
        "||a||",
    ],
)
def test_an_unknown_or_unclosed_tag_stays_text(text):
    assert page(text) == f"<p>{text}</p>"


@pytest.mark.parametrize(
    ("typed", "colour"),
    [("DarkRed", "red"), ("#00f", "blue"), ("#008000", "green"), ("gold", "yellow"), ("x", None)],
)
def test_the_nearest_colour(typed, colour):
    assert nearest_colour(typed) == colour


def luminance(colour):
    shares = [value / 255 for value in bytes.fromhex(colour)]
    red, green, blue = (((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


@pytest.mark.parametrize("colour", ON_A_FORUM)
def test_each_colour_is_readable_in_light_and_dark(colour):
    styles = (STYLES / "results.css").read_text("utf-8")
    light, dark = re.search(rf"ink-{colour} .*#(\w+), #(\w+)", styles).groups()
    light_ground, dark_ground = re.findall(r"--well: #(\w+)", styles)
    assert luminance(light_ground) / luminance(light) >= 4.5
    assert luminance(dark) / luminance(dark_ground) >= 4.5


def test_copies():
    text = f"[color=red][b]a[/b][/color] {MAP}[spoiler]b\n\nhttps://a.example[/spoiler]"
    assert copied("bbcode", text) == (
        '[b][color=#dc3d43]a[/color][/b] (Picture: A "map" <b>)\n\n'
        "[spoiler]b\n\n[url]https://a.example[/url][/spoiler]"
    )
    assert copied("markdown", text).endswith("||b||  \n  \n||<https://a.example>||")
    assert "Spoiler" in copied("mush", text)
    assert without_spoilers(text) == 'a (Picture: A "map" <b>)(spoiler)'


def test_a_quotation_is_never_copied_as_the_box_that_results_have():
    assert copied("bbcode", "[quote=Ana]I roll 20.[/quote]") == "[i]Ana wrote:[/i]\n\n“I roll 20.”"


def test_a_line_that_a_tag_starts_is_not_copied_as_an_action(duel):
    text = "[spoiler]So.\nLater [spoiler]Kira: roll d10\nat last[/spoiler][/spoiler]"
    safe = defused(Prose("Kira", text), Statements(duel.session()))
    assert safe.text == text.replace(":", " –")


def test_a_search_shows_no_spoiler(force):
    force.session().send(Submission([], "The [b]killer[/b] is [spoiler]Vorn[/spoiler]."))
    (found,) = search_posts(force.session(), '"killer is"', None, 5)
    assert "Vorn" not in found.excerpt.after


def test_a_picture_is_shown_only_if_it_has_an_address():
    shown = ElementTree.fromstring(pictured(prose(MAP), lambda id: f"/p/{id}"))[0]
    assert (shown.get("src"), shown.get("alt")) == ("/p/0123456789ab", 'A "map" <b>')
    assert "<img" not in pictured(prose(MAP), lambda id: "")


def test_no_mixture_of_tags_loses_a_word_or_makes_other_markup():
    rng = random.Random(0)
    names = ("b", "i", "quote", "spoiler")
    marks = [f"[{slash}{name}]" for name in names for slash in ("", "/")]
    marks += ["[color=red]", "[/color]", '[quote="<x>]', "[spoiler=<x>]", MAP, "{\ufdd00}"]
    marks += ["[list]", "[list=1]", "[*]", "[/list]", "[center]", "[/center]"]
    marks += ["*", "**", "||", "\n", "\n\n", "> ", "- ", "\\", "<x>", "&#xFDD0;"]
    for _ in range(400):
        words = [f"w{n}x" for n in range(8)]
        text = "".join("".join(rng.choices(marks, k=rng.randrange(4))) + word for word in words)
        root = ElementTree.fromstring(f"<div>{prose(text)}</div>")
        assert re.findall(r"w\dx", "".join(root.itertext())) == words, text
        assert root.find(".//x") is None, text
        for format in ("bbcode", "markdown", "mush"):
            assert re.findall(r"w\dx", copied(format, text)) == words, text


def link(address, words=None):
    return f'<a href="{address}" rel="nofollow noreferrer">{words or address}</a>'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[list][*]No gods\n[*]Be kind[/list]", "<ul><li>No gods</li><li>Be kind</li></ul>"),
        ("a[LIST]\n[*]\n3 b[/*]\n[/LIST]c", "<p>a</p><ul><li>3 b</li></ul><p>c</p>"),
        (
            "[list=1][*]a[list][*][b]b[/b][/list][*]c[/list]",
            '<ol><li value="1">a<ul><li><strong>b</strong></li></ul></li><li value="2">c</li></ol>',
        ),
        ("[center][size=9]a[/size][/center]", "<p>a</p>"),
        ('![url="http://a.b/c"][i]d[/i][/url]', f"<p>!{link('http://a.b/c', '<em>d</em>')}</p>"),
        ("[url]http://a.b/(c[/url]", f"<p>{link('http://a.b/(c')}</p>"),
        ("[img]http://a.b/c.png[/img]", f"<p>{link('http://a.b/c.png')}</p>"),
        (
            "[url=http://a.b][img]http://c.d[/img][/url]",
            f"<p>{link('http://c.d')} {link('http://a.b')}</p>",
        ),
    ],
)
def test_the_lists_links_and_layout_of_a_forums_lore(text, html):
    assert page(text) == html


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("[list][*]One[*]Two[/list] end", "One Two end"),
        ("[ol][li]One[/li][/ol] [*] [list]", "One [*] [list]"),
        ("[url=https://example.org/x][b]Wiki[/b][/url]", "Wiki"),
        ("[url]https://example.org/x[/url]", "https://example.org/x"),
        ("[img]https://example.org/x[/img]", "https://example.org/x"),
        ("[spoiler][url]https://example.org/x[/url][/spoiler]", "(spoiler)"),
    ],
)
def test_an_excerpt_drops_the_tags_of_lists_and_links(force, typed, shown):
    force.session().send(Submission([], f"Feud {typed}"))
    (found,) = search_posts(force.session(), "feud", None, 5)
    assert found.excerpt.after == f" {shown}"
