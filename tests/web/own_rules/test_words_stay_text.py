"""What a GM calls things is never markup, on a page, in a forum post or in a header."""

from urllib.parse import unquote

from tests.web.own_rules.editing import Editor

NASTY = '<i>[b]"x"/*a*'
RULES = f"""
title = '{NASTY}'
about = '{NASTY}'
choices.Rank = ['{NASTY}']
follow_ups.'{NASTY}'.outcomes = [{{ name = '{NASTY}' }}]
moves.go.roll = "d6 + Rank"
moves.go.outcomes = [{{ name = '{NASTY}', says = '{NASTY}', then = '{NASTY}' }}]
"""


def test_words_stay_text(in_memory):
    gm = Editor(in_memory, file=RULES.encode())
    pages = [gm.landing, gm.visit("/rulebook"), gm.open("about"), gm.open("follow_ups", NASTY)]
    pages.append(gm.open("moves", "go").fill(_faces="1").press("Work it out"))
    for page in pages:
        assert "&lt;i&gt;" in page.page.reply.text
        assert "<i>" not in page.page.reply.text

    bbcode, markdown, _ = [box.text for box in pages[1].page.soup.select(".copy textarea")]
    assert '"x"' in bbcode
    assert '[b]"x"' not in bbcode
    assert "*a*" not in markdown

    header = gm.client.get(f"{gm.table}/rulebook/file").headers["content-disposition"]
    name = header.removeprefix("attachment; filename*=UTF-8''")
    assert not set(name) & set('<"/; ')
    assert unquote(name) == f"{NASTY}.toml"
