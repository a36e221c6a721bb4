"""A number is sure only in an unbroken run at the top level, and a table ends where it breaks."""

import json
from pathlib import Path

import pytest

from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from tests.features.importing.test_import import SHEETS, saved, traits
from tests.support.helpers import Game

# Both these sheets and their readings are model-labelled.
HURRIED = json.loads((SHEETS / "hurried" / "expected.json").read_text("utf-8"))
KEYS = {
    "full_health": "Health",
    "full_stamina": "Stamina",
    "attunement_max": "Attunement",
    "light": "Light",
    "dark": "Dark",
}


def numbers(game, name):
    sheet = game.sheet(f'"{name}"')
    keys = {label: sheet[key] for key, label in KEYS.items() if sheet.get(key)}
    return sheet["traits"] | sheet["supplies"] | keys


def folded(values):
    return {(fold(label), value) for label, value in values.items()}


@pytest.mark.parametrize("file", HURRIED)
def test_a_hurried_sheet_is_never_wrong_and_changes_nothing_the_second_time(file):
    right = HURRIED[file]
    line = f'import "{SHEETS / "hurried" / file}"'
    with Game("force" if file.startswith("f") else "crusade") as game:
        try:
            result = game.run(line)
        except Refusal as refusal:
            if "whose sheet" not in refusal.message:
                raise
            line += f' name="{min(right)}"'
            result = game.run(line)
        for name in result["characters"]:
            assert folded(numbers(game, name)) <= folded(right[name])
        assert game.run(line)["updated"] == []
        labels = [each["label"] for each in result["offered"] if each["label"]]
        for take in (*labels[:1], "all"):
            game.run(f'{line} take="{take}"')
            assert game.run(line)["updated"] == []


@pytest.mark.parametrize(
    "text",
    [
        "Name: Kira\nDex 1\nVibroblade +2\nHP 2",
        "Name: Kira\nDex 1\n[spoiler]HP 2[/spoiler]",
        "Name: Kira\nDex 1\n[tab=Cloak]\nHP 2\n[/tab]",
        "Name: Kira\nDex 1\n[spoiler=Rex]\n\nStats\nHP 2\n[/spoiler]",
        "Name: Kira\nDex 1\n> HP 2",
        "Name: Kira\nDex 1\n- HP 2",
        "Name: Kira\n[list]\n[*]Dex 1\n[list]\n[*]HP 2\n[/list]\n[/list]",
        "Name: Kira\nDex 1\n[quote]\nName: Bolt\nDex 4\n[/quote]",
        "Name: Kira\nPet: Rex\nStr 4\nCon 2\nWis 1\n\nStats\nDex 1",
        "HP 2\nName: Kira\nDex 1",
        "[quote]Name: Kira\nDex 1[/quote]\n[spoiler]HP 2[/spoiler]",
        "Name: Kira\n[spoiler=Stats]\nDex 1\n[/spoiler]\n[spoiler=Cloak]\nHP 2\n[/spoiler]",
        "Name: Kira\nZither 3\n\nStats\n  Dex 1",
        "Name: Kira\nDex 1\nBlaster +2\nStats: HP 2",
        "Name: Kira\nDex 1\nTelekinesis:\nAttunement: 2",
        "Name: Kira\nDex 1\nCompanion: Rex\nHP 3\n\nStats\nStr 4",
        "Name,Dex,,Item,HP\nKira,1,,Cloak,2",
        "Name,Dex\nKira,1\n,\nShips,Hull\nGull,9",
        "Name,Kira,,Droid,Bolt\nDex,1,,HP,9\nStr,-,,Wis,2",
    ],
)
def test_only_the_run_is_saved_and_the_rest_is_listed(force, text):
    result = force.run(saved(text))
    assert result["characters"] == ["Kira"]
    assert numbers(force, "Kira") == {"Dexterity": 1}
    assert result["offered"] or result["skipped"]


def test_a_second_table_under_one_that_runs_across_is_only_offered(force):
    text = "Name,Ann,Bob\nStr,1,2\nDex,3,4\n,,\nShip,Gull,Hawk\nHealth,40,30"
    assert len(force.run(saved(text))["offered"]) == 2
    assert numbers(force, "Ann") == {"Strength": 1, "Dexterity": 3}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Wishes:\nMakashi 4", "Wishes:\nJuyo 4"),
        ("Wishes:\nMakashi 4\nJuyo 1", "Wishes:\nJuyo 4"),
        ("Gear\nHP 2", "Gear\nHP 3"),
        ("Gear\nRobe: HP 2", "Gear\nRobe: HP 3"),
    ],
)
def test_taking_from_under_a_heading_does_not_make_it_trusted(force, first, second):
    force.run(saved(f"Name: Ann\nDex 1\n\n{first}") + " take=all")
    assert len(numbers(force, "Ann")) > 1
    force.run(saved(f"Name: Bo\nDex 2\n\n{second}"))
    assert numbers(force, "Bo") == {"Dexterity": 2}


def test_a_stat_is_taken_by_its_short_name_or_with_its_number(force):
    text = "Name: {}\nStr 14\nEnraged:\nStrength 18"
    force.run(saved(text.format("Ann")) + " take=str")
    force.run(saved(text.format("Bo")) + ' take="str 18"')
    assert [numbers(force, name) for name in ("Ann", "Bo")] == [{"Strength": 14}, {"Strength": 18}]


def test_one_choice_takes_the_same_number_from_each_line(force):
    line = saved("Name: Ann\n\nStat|Base|Bonus|Total\nStr|3|0|3\nDex|1|1|2")
    assert "pick=1" in force.text(line)
    assert "3 numbers" in force.refusal(f"{line} pick=4").message
    assert traits(force, f"{line} pick=3") == {"Ann": {"Strength": 3, "Dexterity": 2}}


def test_a_name_does_not_put_a_file_on_anothers_sheet_unasked(force):
    force.run("add Ann str=1")
    line = saved("Name: Bo\nStr 5") + " name=ann"
    assert "overwrite=yes" in force.refusal(line).message
    assert numbers(force, "Ann") == {"Strength": 1}
    assert traits(force, f"{line} overwrite=yes") == {"Ann": {"Strength": 5}}


def test_a_hint_proposes_only_a_take_that_works(force):
    assert "take=" not in force.text(saved("Name: Ann\nHP: 30\nCloak: HP 2"))
    Path("in").mkdir()
    Path("in/bo.txt").write_text("Str 1\nZither 1 (pending)")
    text = force.text("import in/bo.txt name=Bo")
    assert "import in/bo.txt name=Bo take=Zither" in text
    assert '"Zither 1 (pending)"' in text


def test_a_sentence_is_not_offered_as_a_name(force):
    assert "noble" not in force.refusal(saved("'''Vey''' is a noble.\nStr 1")).message
