"""Whole sheets: nothing is wrong without `take=`, and `take=all` gives what is written down."""

import json
import tomllib

import pytest

from rollbook.core.refusal import Refusal
from tests.features.importing.test_import import SHEETS, saved
from tests.support.helpers import Game

SHAPES = tomllib.loads((SHEETS / "shapes.toml").read_text("utf-8"))
UNRULY = tomllib.loads((SHEETS / "unruly.toml").read_text("utf-8"))
AWKWARD = json.loads((SHEETS / "awkward" / "expected.json").read_text("utf-8"))
SAMPLES = [
    pytest.param(book, file, sample, id=file)
    for samples in (SHAPES, UNRULY)
    for book in samples
    for file, sample in samples[book].items()
]
KEYS = ("full_health", "full_stamina", "attunement_max", "light", "dark")
LISTS = ("blessings", "curses")


def facts(name, sheet):
    """That the character is there, and each of their values."""
    values = sheet["traits"] | {key: sheet[key] for key in KEYS if sheet.get(key)}
    texts = [f"{key} {value}" for key, value in values.items()]
    texts += [f"{key} {entry}" for key in LISTS for entry in sheet.get(key, ())]
    return {(name, text) for text in ("named", *texts)}


def written(sheets):
    found = set()
    for name, texts in sheets.items():
        for text in filter(None, texts.split("; ")):
            key, _, value = text.partition(" ")
            entries = value.split(", ") if key in LISTS else [value]
            found |= {(name, f"{key} {entry}".strip()) for entry in entries}
    return found


def imported(game, line):
    """The facts that a line saves, and its result. A sheet with no name saves nothing."""
    try:
        result = game.run(line)
    except Refusal as refusal:
        if "whose sheet" not in refusal.message:
            raise
        return set(), None
    names = result["characters"]
    return {fact for name in names for fact in facts(name, game.sheet(f'"{name}"'))}, result


def check_first_sight(game, line, right):
    found, result = imported(game, line)
    names = {name for name, _ in right}
    if result is None and len(names) == 1:
        found, result = imported(game, f'{line} name="{min(names)}"')
    assert found - right == set()
    if result and right - found:
        assert result["offered"] or result["doubts"]
    return result


def right_facts(sample):
    return written(sample["gives"]) | {(name, "named") for name in sample["gives"]}


@pytest.mark.parametrize(("book", "file", "sample"), SAMPLES)
def test_nothing_is_wrong_at_first_sight(book, file, sample):
    with Game(book) as game:
        result = check_first_sight(game, saved(sample["text"], file), right_facts(sample))
    for text in sample.get("lists", []):
        assert text in str([result["skipped"], result["doubts"], result["offered"]])


@pytest.mark.parametrize(("book", "file", "sample"), SAMPLES)
def test_what_taking_everything_gives(book, file, sample):
    with Game(book) as game:
        found, _ = imported(game, saved(sample["text"], file) + " take=all")
    right = right_facts(sample)
    assert found - right == written(sample.get("also", {}))
    assert right - found == written(sample.get("lacks", {}))


@pytest.mark.parametrize("file", AWKWARD)
def test_no_awkward_sheet_imports_wrong(file):
    right = set()
    for name, sheet in AWKWARD[file].items():
        right |= facts(name, sheet | {"full_health": sheet.get("health")})
    with Game(file.split("-")[0]) as game:
        assert check_first_sight(game, f'import "{SHEETS / "awkward" / file}"', right)
