"""Brackets that open no link are passed over at once, and those that do still open one."""

import pytest

from rollbook.render import prose_syntax
from rollbook.render.html import prose


@pytest.mark.parametrize("unit", ["![", "[", "[[a]", "[a](", "[a\n"])
def test_stray_brackets_are_not_tried_as_links(unit, monkeypatch):
    tried = []
    monkeypatch.setattr(prose_syntax, "link", lambda state, silent: tried.append(state.pos))
    prose_syntax.parse(unit * 100)
    assert tried == []


@pytest.mark.parametrize("words", ["map", "the [old [north]] map", r"a \] map", "two\nlines"])
@pytest.mark.parametrize("address", ["https://example.org", " <HTTP://example.org>", "/c/1"])
def test_a_link_among_stray_brackets_is_a_link(words, address):
    assert prose(f"[[ ![ [{words}]({address}) [").count("<a href=") == 1
