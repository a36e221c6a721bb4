"""A front end hands its session or lobby to a feature, and never reaches inside it."""

import ast
from pathlib import Path

import pytest
from jinja2 import Environment, nodes

import rollbook

SOURCE = Path(rollbook.__file__).parent
INSIDES = {"store", "database", "secrecy", "context"}


def reaches_in_python(text):
    """Other things have an attribute named `context`, so that one counts only as a call."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Attribute) and node.attr in INSIDES - {"context"}:
            yield node.lineno
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "context":
            yield node.lineno


def reaches_in_template(text):
    for node in Environment().parse(text).find_all(nodes.Getattr):
        if node.attr in INSIDES:
            yield node.lineno


READERS = {".py": reaches_in_python, ".html": reaches_in_template, ".xml": reaches_in_template}


@pytest.mark.parametrize("front_end", ["web", "browser", "chat", "discord", "mush", "terminal"])
def test_a_front_end_does_not_reach_inside_a_session_or_a_lobby(front_end):
    files = [file for file in (SOURCE / front_end).rglob("*") if file.suffix in READERS]
    assert files
    reaches = []
    for file in files:
        for line in READERS[file.suffix](file.read_text("utf-8")):
            reaches.append(f"{file.relative_to(SOURCE)}:{line}")
    assert reaches == []


@pytest.mark.parametrize("inside", ["store.posts", "database", "secrecy.seat", "context()"])
def test_a_reach_is_noticed(inside):
    assert list(reaches_in_python(f"visit.session.{inside}")) == [1]
    assert list(reaches_in_template(f"{{{{ visit.session.{inside} }}}}")) == [1]
