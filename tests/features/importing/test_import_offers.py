"""A number is sure only under a known label. The rest is offered, and `take=` takes it."""

import pytest

from rollbook.features.importing import for_seat
from rollbook.features.seats.storage import holder_of
from tests.features.importing.test_import import saved, traits
from tests.support.helpers import Game


def offered(result):
    return [offer["text"] for offer in result["offered"]]


def test_an_unknown_label_is_a_note_until_it_is_taken(force):
    line = saved("Name: Kira\nStr 2\nZither 3\nYodel 1")
    assert offered(force.run(line)) == ["Zither 3", "Yodel 1"]
    assert force.sheet("Kira")["notes"] == {"Zither": "3", "Yodel": "1"}
    for _ in range(2):
        assert offered(force.run(f"{line} take=zither")) == ["Yodel 1"]
    assert force.sheet("Kira")["traits"] == {"Strength": 2, "Zither": 3}
    assert force.sheet("Kira")["notes"] == {"Yodel": "1"}
    assert "Yodel" in force.refusal(f"{line} take=Harp").message


def test_a_guilds_second_sheet_asks_nothing(force):
    template = (
        "Name: {}\nCallsign: Red\n\n== Essence ==\nStr: {}\nZither: 3\nSaber: green\nLight: 5\n\n"
        "== Knacks ==\nAtaru 2\nYodel 1\n\n== Purse ==\nCredits: 900"
    )
    force.run(saved(template.format("Kira", 1)) + " take=all")
    assert offered(force.run(saved(template.format("Vorn", 4)))) == []
    vorn = force.sheet("Vorn")
    assert vorn["traits"] == {"Strength": 4, "Zither": 3, "Ataru": 2, "Yodel": 1}
    assert (vorn["light"], vorn["supplies"]) == (5, {"Credits": 900})


def test_a_hidden_sheet_teaches_a_player_nothing(force):
    force.run(saved("Name: Shade\nHidden: yes\nZither 3\n\n== Plots ==\nAtaru 1") + " take=all")
    text = b"Name: Kira\nZither 1\n\n== Plots ==\nAtaru 2"
    _, ana = holder_of(force.database, force.run("invite Ana role=player")["token"])
    for session, offers in ((force.session(), 0), (force.sit(ana), 2)):
        assert len(for_seat.read_sheets(session, text, "kira.txt").reading.offered()) == offers


@pytest.mark.parametrize(
    "text",
    [
        "Cloak: Def 0, HP 2",
        "Cloak +1, HP 2",
        "Pet: Rex\nStrength 4\nHP 3",
        "Ship\nHP 40",
        "Zither 3\n  HP 2",
        "Companion\nA droid.\n\nSkills\nAtaru 3",
        "## Companion\nA droid.\n\n### Skills\nAtaru 3",
        "Family\nName: Lira\nAtaru 3",
        "Name: Bolt\nHP 9",
        "Ataru 3\nAtaru 3",
        "Ataru 5 (planned)",
        "Ataru: 1, 2",
        "~~Ataru 3, Soresu 2~~",
        "~~Ataru~~ 3",
        "14\nStrength\n12\nWisdom",
        "Str  Wis\n14   12\n+2   +1",
    ],
)
def test_what_may_be_someone_elses_or_untrue_is_not_saved(force, text):
    result = force.run(saved(f"Name: Kira\nDex 1\n{text}"))
    kira = force.sheet("Kira")
    assert (kira["traits"], kira["full_health"]) == ({"Dexterity": 1}, 0)
    assert result["characters"] == ["Kira"]
    assert result["offered"] or result["doubts"]


def test_taking_everything_overrules_nothing_that_is_sure(force):
    result = force.run(saved("Name: Kira\nHP: 30\nCloak: Def 0, HP 2") + " take=all")
    assert (force.sheet("Kira")["full_health"], offered(result)) == (30, ["HP 2"])


def test_a_title_is_only_offered_as_the_name(force):
    line = saved("== Kira ==\nStr 3")
    assert "Kira" in force.refusal(line).message
    assert traits(force, f"{line} take=Kira") == {"Kira": {"Strength": 3}}


def test_a_second_name_starts_a_character_or_is_offered_as_one():
    both = {"Ann": {"Strength": 1}, "Bob": {"Strength": 2}}
    with Game("force") as game:
        assert traits(game, saved("Name: Ann\nStr 1\n\nName: Bob\nStr 2")) == both
    line = saved("Name: Ann\nAge: 20\nStr 1\nPet\nName: Bob\nAge: 3\nStr 2")
    with Game("force") as game:
        assert offered(game.run(line)) == ["Name: Bob", "Str 2"]
        assert game.sheet("Ann")["notes"]["Age"] == "20"
    with Game("force") as game:
        assert traits(game, f"{line} take=all") == both
        assert game.sheet("Bob")["notes"] == {"Age": "3"}


def test_taking_a_relative_for_a_character_reveals_nobody(force):
    force.run(saved("Name: Shade\nStr 9\nFamily\nName: Lira\nHidden: yes") + " take=all")
    assert force.sheet("Shade")["hidden"]


def test_a_name_alone_is_a_character(force):
    assert traits(force, saved("Name: Ann")) == {"Ann": {}}


def test_supplies_and_costs_are_offered(force):
    line = saved("Name: Kira\nCredits: 1,900\nAmmo: 3/10\nAtaru 2 (costs 2 attunement)")
    assert len(force.run(line)["offered"]) == 3
    force.run(f"{line} take=all")
    kira = force.sheet("Kira")
    assert (kira["traits"], kira["supplies"]) == ({"Ataru": 2}, {"Credits": 1900, "Ammo": 3})
    assert "Ataru (2)" in force.text("sheet Kira")


def test_an_outside_books_numbers_are_known():
    with Game("tinderbox") as game:
        game.run(saved("Name: Mo\nGrit: 2\nScars: 1"))
        assert (game.sheet("Mo")["scars"], game.sheet("Mo")["notes"]) == (1, {})
