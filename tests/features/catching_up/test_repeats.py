"""A repeated line is played only with proof of a new post, however it is quoted."""

import pytest
from msgspec.structs import replace

from rollbook.books.force.rules.alignment import TAINT_DIE
from rollbook.features.catching_up import teaching
from rollbook.features.waits.awaited import waits_of
from tests.features.catching_up.test_slips import CHECK, DATED, aged, phpbb, smf
from tests.support.forum_pages import Guild

PROSE = "Tam kneels at the door. He has seen better locks."
OTHER = "Tam: check Intelligence vs 10"


@pytest.fixture
def guild():
    with Guild() as game:
        yield game


def found(outcome):
    return {posts.who: posts.found for posts in outcome.plain_posts if posts.found}


@pytest.mark.parametrize(
    "quotation",
    [
        f"pewpew99 wrote:{PROSE}",
        f"pewpew99\n✿ {PROSE} ✿",
        f"Zitat{PROSE}",
        f"Earlier on, {PROSE}",
        "He has seen better locks",
        "pewpew99 a écrit :",
        "Citation de pewpew99",
        "Cytat:",
    ],
)
@pytest.mark.parametrize("overlaps", [True, False])
def test_a_quotation_of_oneself_is_not_played_whatever_its_heading(guild, quotation, overlaps):
    first = phpbb("pewpew99", f"{PROSE}\n{CHECK}")
    guild.paste(first)
    again = phpbb("pewpew99", f"{quotation}\n{CHECK}\nThe spike snaps in two.", 5, 2)
    assert guild.states(first * overlaps + again)[-1] in ("quoted", "unsure")


@pytest.mark.parametrize("post", [*DATED, aged])
def test_the_same_faces_beside_new_prose_in_a_later_post_are_played(guild, post):
    page = post("pewpew99", f"{PROSE}\n{CHECK}") + post("pewpew99", f"On he goes.\n{CHECK}", 5, 2)
    assert guild.states(page) == ["entered", "entered"]


def test_the_same_faces_need_another_date_or_number_and_other_words_do_not(guild):
    page = aged("pewpew99", f"{PROSE}\n{CHECK}\nHe sits down.\nTam: rest")
    page += aged("pewpew99", "Night falls.\nTam: rest")
    page += aged("pewpew99", f"On he goes.\n{CHECK}")
    assert guild.states(page) == ["entered", "entered", "entered", "unsure"]


@pytest.mark.parametrize(("lead", "state"), [("Cytat:", "unsure"), ("On he goes.", "entered")])
def test_a_dice_line_is_taken_again_only_in_a_new_post(guild, lead, state):
    guild.run('dice-line "Rolled 2d6 : 4, 1, total 5" faces=4,1 side=above')
    dice = "Rolled 1d20 : 8, total 8"
    guild.paste(phpbb("pewpew99", f"{PROSE}\n{dice}\n{CHECK}"))
    assert guild.states(phpbb("pewpew99", f"{lead}\n{dice}\n{OTHER}\nIt hums.", 5, 2)) == [state]


@pytest.mark.parametrize("heading", ["pewpew99 wrote:\n", "pewpew99 wrote:", "pewpew99\n"])
def test_a_quoted_post_with_two_lines_needs_no_decision(guild, heading):
    body = f"{PROSE}\n{CHECK}\n{OTHER}, rolled 9"
    page = phpbb("pewpew99", body) + phpbb("muffin", f"{heading}{body}\nVorn laughs.", 5, 2)
    assert guild.states(page) == ["entered", "entered", "quoted", "quoted"]


def test_a_line_of_a_header_is_no_plain_post(guild):
    profile = "View Profile  Personal Message (Offline)\n« Reply"
    page = smf("pewpew99", f"{PROSE}\n{CHECK}") + smf("muffin", "Vorn naps.", 5, 2)
    assert found(guild.preview(page.replace("« Reply", profile))) == {"Vorn": 1}


@pytest.mark.parametrize(
    ("body", "count"),
    [
        (f"pewpew99 wrote:\n{PROSE}\n{CHECK}\nHe shakes out his fingers.", 1),
        (f"pewpew99 wrote:\n{PROSE}\n{CHECK}", 0),
        ("He drills all night.\nTam: practise Slicing", 0),
        ("He tries again.\nRolled 1d20 : 8, total 8", 0),
    ],
)
def test_a_post_in_doubt_is_not_guessed_to_be_plain(guild, body, count):
    page = phpbb("pewpew99", f"{PROSE}\n{CHECK}") + phpbb("pewpew99", body, 5, 2)
    assert found(guild.preview(page)).get("Tam", 0) == count


@pytest.mark.parametrize(
    ("line", "states"),
    [
        ("Tam: Dex check DC 10 - 1d20 = 14", ["unsure"]),
        ("Tam: Dexterity check vs 10, got a 12", ["unsure"]),
        ("Tam: I check Dexterity vs 10, and got a 12", ["unsure"]),
        ("Tam: Slicing, 14 on the die", ["unsure"]),
        ('Tam: "Check door 12, quickly."', []),
        ("Tam: Give me 5 minutes.", []),
        ("Tam: Slicer for hire | Int 2, Slicing 3", []),
    ],
)
def test_a_sloppy_line_with_numbers_has_a_row(guild, line, states):
    assert guild.states(phpbb("pewpew99", f"{PROSE}\n{line}")) == states


def test_a_face_with_a_sum_after_it_is_one_press_away(guild):
    page = f"{OTHER}, rolled 19 + 2 = 21"
    (row,) = guild.paste(page).rows
    assert (row.state, row.why) == ("unsure", f'Did you mean "{OTHER}, rolled 19"?')
    guild.paste(page, confirmed={1})
    assert guild.run("show")["total"] == 21


def test_dealing_a_hit_that_was_dealt_with_its_round_is_no_fault(guild):
    guild.run("fight Kira vs Vorn")
    page = (
        "Kira: attack str, defense str, rolled 18, 12\nVorn: attack str, defense str, rolled 3, 5"
    )
    page += "\nKira: deal stamina"
    assert guild.states(page) == ["entered", "entered", "dropped"]
    assert guild.sheet("Vorn")["stamina"] < 30
    assert "Not played" not in guild.text("forum-reply")
    assert guild.states(page) == ["known", "known", "dropped"]


def test_the_die_for_temptation_is_taught(guild):
    guild.run("set Kira light=60 dark=20", "adjust Vorn stamina=-34")
    guild.run("fight Kira vs Vorn deadly=yes", "declare Kira attack=str defense=str dice=20,20")
    guild.run("declare Vorn attack=str defense=str dice=10,1", "deal Kira stamina")
    *_, key, line = guild.text("forum-reply").split("\n")
    assert key.startswith("For Kira, roll 1d80")
    assert line.endswith("Kira: tempt, rolled ?")
    assert "Temptation is the exception" in guild.text("forum-guide")
    session = guild.session()
    (wait,) = [each for each in waits_of(session, 1) if not each.move.optional]
    tainted = replace(session.sheet("Kira"), taint=2)
    dice = teaching.dice_to_roll(session.book, wait.move, tainted)
    assert dice.startswith(f"2d{TAINT_DIE}, then 1 die of 80 sides plus the taint")


def test_a_line_with_dice_of_its_own_is_not_passed_over_as_a_quotation(guild):
    guild.run('dice-line "Rolled 2d6 : 4, 1, total 5" faces=4,1')
    page = phpbb("pewpew99", f"{PROSE}\n{OTHER}\nRolled 1d20 : 8, total 8")
    page += phpbb("muffin", f"pewpew99 wrote:\n{PROSE}\n{OTHER}\nRolled 1d20 : 9, total 9", 5, 2)
    assert guild.states(page) == ["entered", "unsure"]
