"""Members' slips and edits make no wrong entry, and never vanish without a row."""

import pytest

from tests.support.forum_pages import Guild

WORDS = "check Intelligence + Slicing vs 15, rolled 8"
CHECK = f"Tam: {WORDS}"
ATTACK = "attack Strength, defense Strength, rolled 5, 6"


def phpbb(name, body, day=4, number=1):
    return f"{name}\nPosts: 12\nPost by {name} » Mon Jan {day}, 2027 3:1{number} pm\n{body}\nTop\n"


def xenforo(name, body, day=4, number=1):
    return f"{name}\nMember\nJoined\nMar 2, 2024\nJan {day}, 2027\n#{number}\n{body}\nReport\n"


def smf(name, body, day=4, number=1):
    when = f"« Reply #{number} on: January {day}, 2027, 03:1{number}:00 PM »"
    return f"{name}\nFull Member\nPosts: 12\n{when}\nQuote\n{body}\nLogged\n"


def chat(name, body, day=4, number=1):
    return f"{name} — 1/{day}/2027 3:1{number} PM\n{body}\n"


def aged(name, body, day=4, number=1):
    return f"{name}\nPosts: 12\n{day} days ago\n{body}\nTop\n"


DATED = [phpbb, xenforo, smf, chat]


@pytest.fixture
def guild():
    with Guild() as game:
        yield game


@pytest.mark.parametrize("post", [*DATED, aged])
def test_an_edited_post_is_not_played_again(guild, post):
    assert guild.states(post("pewpew99", f"Tam plugs in teh spike.\n{CHECK}")) == ["entered"]
    for edited in (
        f"Tam plugs in the spike.\n{CHECK}",
        f"He kneels, sweating.\nThe lock hums.\n{CHECK}",
        f"Tam plugs in the spike.\n{CHECK.replace(' 8', ' 18')}",
        f"He kneels, sweating.\n{CHECK.replace(' 8', ' 18')}\nLast edited: Today at 4:00 PM",
    ):
        assert guild.states(post("pewpew99", edited)) in (["unsure"], ["edited"])


def test_a_line_with_no_faces_is_new_only_beside_other_prose(guild):
    guild.paste("Tam sits by teh door.\nTam: rest")
    assert guild.states("Tam sits by the door.\nTam: rest") == ["unsure"]
    assert guild.states("Night falls on the camp.\nTam: rest") == ["entered"]


@pytest.mark.parametrize("post", DATED)
def test_the_same_post_on_another_day_is_not_passed_over(guild, post):
    body = "Tam sleeps.\nTam: train Slicing"
    guild.paste(post("pewpew99", body))
    assert guild.states(post("pewpew99", body, day=5, number=2)) == ["unsure"]
    assert guild.states(post("pewpew99", "Oops.\nTam: train Slicing", 6, 3)) == ["entered"]


@pytest.mark.parametrize("post", [*DATED, aged])
def test_a_line_in_a_strangers_post_is_unsure(guild, post):
    page = post("pewpew99", "How do I write it?") + post("Keeper", f"Like this.\n{CHECK}", 5, 2)
    assert guild.states(page) == ["unsure"]
    assert "Not played" not in str(guild.run("roll d6", "forum-reply"))


@pytest.mark.parametrize("post", DATED)
def test_a_members_other_name_is_asked_about_once(guild, post):
    page = post("starlit", "Kira waits.\nKira: rest")
    page += post("slicer", f"Tam kneels.\n{CHECK}", 5, 2) + post(
        "slicer", "He sits.\nTam: rest", 6, 3
    )
    assert guild.states(page) == ["entered", "unsure", "held"]
    assert guild.states(page, confirmed={2}) == ["known", "entered", "entered"]
    assert (
        guild.states(page + post("slicer", "He drills.\nTam: train Slicing", 7, 4))[-1] == "entered"
    )


def test_a_motto_under_a_members_name_does_not_make_them_a_stranger(guild):
    page = xenforo("starlit", "Kira waits.") + xenforo("pewpew99\nI am the night.", CHECK, 5, 2)
    assert guild.states(page) == ["entered"]


@pytest.mark.parametrize(
    ("line", "state"),
    [
        *((form.format(CHECK), "ready") for form in ("[{}]", "~ {} ~", "✦ {} ✦", '"{}"', "“{}”")),
        *((form.format(CHECK), "unsure") for form in ("(({}))", "OOC: {}", "He looks. {}")),
        *((f"{start}{WORDS}", "unsure") for start in ("Tam - ", "Tam ", "", "Tma: ", "Me: ")),
        (f"Next for pewpew99 → {CHECK}", "ready"),
        (f"Tám: {WORDS}", "ready"),
        (CHECK.replace("check", "checks"), "ready"),
        (CHECK.replace("check", "chekc"), "unsure"),
        ("Tam: check Intelligence +2 + Slicing +3 vs 15, rolled 8", "ready"),
        ("Tam: check Intelligence (+2) + Slicing (+3) vs 15, rolled 8", "ready"),
        ("Tam: check Intelligence +2 + Slicing +4 vs 15, rolled 8", "unsure"),
        ("Tam: check Intelligence + Slicing +3 vs 15, rolled 8", "unsure"),
        ("Tam: check Intelligence + Slicing + 5 vs 15, rolled 8", "unsure"),
        ("Tam: check Intelligence + Slicing + int vs 15, rolled 8", "unsure"),
    ],
)
def test_a_miswritten_line_is_read_or_is_one_press_away(guild, line, state):
    page = phpbb("pewpew99", f"Tam kneels.\n{line}")
    outcome = guild.preview(page)
    (row,) = outcome.rows
    assert (row.state, row.why.startswith("Did you mean")) == (state, state == "unsure")
    assert not any(posts.found for posts in outcome.plain_posts)
    assert guild.states(page, confirmed={1}) == ["entered"]
    assert guild.run("show")["total"] == 13


@pytest.mark.parametrize(
    "line",
    [
        "Kria: deal stamina",
        "Kira: trian Ataru",
        "Kira: training Ataru",
        "Kira; rest",
        "Kira: I rest",
        "Kira check Strength + Ataru vs 15",
        "deal stamina",
        "Next for starlit, who rolls 2d20 → Kira: attack Strength, defense Strength",
    ],
)
def test_a_slip_with_no_faces_has_a_row(guild, line):
    (row,) = guild.preview(phpbb("starlit", line)).rows
    assert (row.who, row.state, row.is_a_guess) == ("Kira", "unsure", True)


def test_speech_and_story_stay_prose(guild):
    lines = [
        "Kira: Best of luck, Tam.",
        "Kira: Training is over.",
        'Kira: "Attack!"',
        "Kira: Best.",
        '"Kira, attack!"',
        "“Rest, Tam.”",
        "Kira attacks Vorn.",
        "Kira rests.",
        "Kira, check the door",
        "Kira rolled 17",
        "Tim: Rest.",
        "Post Reply",
        "Attack: Strength + Ataru",
        "Kira: Str 3 Ataru 5",
        f"~~{CHECK}~~",
    ]
    assert [row.line for row in guild.preview(phpbb("starlit", "\n".join(lines))).rows] == []


def test_a_real_modifier_counts(guild):
    guild.paste("Tam: check Intelligence + Slicing + 1 vs 15, rolled 8")
    assert guild.run("show")["total"] == 14


def test_a_number_before_a_difficulty_is_not_added_again():
    with Guild("crusade") as guild:
        (row,) = guild.preview("Kira: check dex +5 + Sneak +4 at easy, rolled 8").rows
        assert row.command == guild.session().parse("check Kira dex + Sneak at easy dice=8")


def test_question_marks_give_way_to_a_dice_line(guild):
    guild.run('dice-line "Rolled 2d6 : 4, 1, total 5" faces=4,1')
    (row,) = guild.paste(CHECK.replace("8", "?") + "\nRolled 1d20 : 5, total 5").rows
    assert (row.state, row.faces) == ("entered", (5,))


def test_a_surname_is_a_target_and_an_attack_that_is_not_delivered_is_pointed_out(guild):
    guild.run('add "Captain Rusk" str=1', "set Kira Soresu=2", 'fight Kira vs "Captain Rusk",Vorn')
    (row,) = guild.preview("Kira: attack Rusk with str, defense str + Soresu, rolled 5, 6").rows
    assert (row.state, row.command.target) == ("ready", "Captain Rusk")
    assert "not delivered" in row.why


def test_a_preview_refuses_what_play_will_and_the_reply_says_why(guild):
    guild.run("add Raider str=1", "fight Kira,Vorn vs Raider")
    aimed = ATTACK.replace("attack", "attack Raider with")
    page = f"Kira: {aimed}\nKira: {aimed.replace('5', '20')}\nTam: {aimed}\nVorn: attack Zebra"
    states = [row.state for row in guild.preview(page).rows]
    assert states[:3] == ["ready", "refused", "refused"]
    rows = guild.paste(page).rows
    assert [row.state for row in rows] == ["entered", *states[1:]]
    reply = guild.run("forum-reply")["markdown"].replace("\\", "")
    assert reply.count("Not played") == 3
    assert rows[2].why in reply
    assert "Zebra" not in reply
    guild.paste(page)
    assert "Not played" not in str(guild.run("roll d6", "forum-reply"))


def test_a_reply_says_nothing_of_a_hidden_characters_line(guild):
    guild.run("set Tam hidden=yes")
    assert guild.states("Tam: deal stamina\nKira: rest") == ["refused", "entered"]
    assert "Tam" not in str(guild.run("roll d6", "forum-reply"))


def test_a_line_for_another_scenes_fight_asks_first(guild):
    guild.run("fight Kira vs Vorn", "scene Docks")
    (row,) = guild.paste(f"Kira: {ATTACK}", scene=2).rows
    assert (row.state, "not in this scene" in row.why) == ("unsure", True)
    assert guild.states(f"Kira: {ATTACK}", scene=2, confirmed={1}) == ["entered"]


def test_the_working_in_a_reply_is_no_dice_line(guild):
    guild.run('dice-line "Rolled 2d6 : 4, 1, total 5" faces=4,1')
    reply = phpbb("Keeper", "#6: Kira attacks 25 (d20: 17 + Strength 3 + Ataru 5).", 5, 2)
    assert guild.states(phpbb("pewpew99", CHECK) + reply) == ["entered"]
