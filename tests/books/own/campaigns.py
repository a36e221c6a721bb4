"""Campaigns that play a group's own rules."""

from pathlib import Path

from tests.support.helpers import Game
from tests.support.seating import table_of


def _as_file(text):
    path = Path("rules-under-test.toml")
    path.write_text(text if text.startswith("title") else f'title = "Test"\n{text}', "utf-8")
    return path


def campaign(text, *lines, **options):
    game = Game(_as_file(text), **options)
    for line in lines:
        game.play(line)
    return game


def table(text, *lines, **options):
    """It has Kira, Tam and Vorn, and a seat of each kind."""
    return table_of(_as_file(text), *lines, **options)
