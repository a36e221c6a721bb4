"""`@Name` makes it that player's move."""

from datetime import UTC, datetime, timedelta

import pytest

from rollbook.core.refusal import Refusal
from rollbook.features.drafts.editing import rewrite_post
from rollbook.features.notices.direct import direct_messages
from rollbook.features.seats.members import Member, Members
from rollbook.features.waits.mentions import all_waits_of
from rollbook.referee.lobby import Lobby
from rollbook.referee.mentions import whom_it_told
from rollbook.referee.submission import Submission
from tests.support.seating import seat, send, table_of


@pytest.fixture
def game():
    with table_of("crusade", 'add "Kira Voss"', "add Spy hidden=yes") as game:
        yield game


def write(game, person, prose, scene=1):
    return game.sit(seat(game, person)).send(Submission(prose=prose, scene=scene)).number


def edit(game, person, number, prose):
    rewrite_post(game.sit(seat(game, person)), number, prose)


def awaited(game, viewer="gm"):
    return sorted(wait.move.who for wait in all_waits_of(game.sit(seat(game, viewer))))


@pytest.mark.parametrize(
    ("prose", "names"),
    [
        ("Well, @kira?", ["Kira"]),
        ("*@own* and _@GM_", ["GM", "gm", "own"]),
        ("@Kira's turn, or @own's", ["Kira"]),
        ("@Kira Voss nods", ["Kira Voss"]),
        ("me@Kira or me.@Kira.org or https://a.example/@Kira", []),
        ("@Kiran @Nobody @Spy @everyone @spectator @Tam", []),
        ("> @Kira\n\n`@Kira` [quote=Ana]@Kira[/quote]", []),
        ("[quote]@Kira [private]Ha.[/private] @Vorn[/quote]", []),
        ("[quote]Well? [private]@Kira[/private][/quote] @Vorn", ["Vorn"]),
    ],
)
def test_who_is_named(game, prose, names):
    write(game, "other", prose)
    assert awaited(game) == names


def test_it_lasts_until_they_write_or_roll_in_that_scene(game):
    game.run("scene Docks")
    write(game, "other", "@Kira")
    write(game, "own", "Elsewhere.", scene=2)
    send(game, "own", "note Kira Ship Gull", scene=1)
    assert send(game, "own", "status").result["waiting_on"] == ["Kira"]
    assert send(game, "own", "scenes").result["scenes"][0]["moves"] == ["Kira answers other's post"]
    send(game, "own", "roll d6", scene=1)
    assert awaited(game) == []
    write(game, "own", "@Vorn")
    assert awaited(game) == ["Vorn"]
    write(game, "gm", "Vorn nods.")
    assert awaited(game) == []


def test_the_gm_does_not_give_away_a_hidden_characters_player(game):
    game.run("seat own plays=Kira,Spy")
    write(game, "gm", "@Spy")
    assert awaited(game) == []


def test_edits_and_renames_are_followed(game):
    post = write(game, "other", "Hello")
    write(game, "own", "Hello")
    edit(game, "other", post, "Hello @Kira")
    game.run("rename Kira Ash", "add Kira")
    edit(game, "other", post, "Hello there @Kira")
    assert awaited(game) == ["Ash"]
    reply = write(game, "own", "Yes?")
    edit(game, "other", post, "Hello again @Kira")
    edit(game, "own", reply, "")
    assert awaited(game) == []
    post = write(game, "other", "@Ash")
    edit(game, "gm", post, "")
    assert awaited(game) == []


def test_whispers_and_private_scenes_keep_their_audience(game):
    write(game, "gm", "Hush. [private=Tam]@Kira @Tam[/private]")
    assert awaited(game) == awaited(game, "other") == ["Tam"]
    assert awaited(game, "own") == []
    assert game.sit(seat(game, "own")).post(game.session().last_post()[0]).mentions == ()
    write(game, "gm", "@Tam")
    write(game, "other", "[private]Here.[/private]")
    assert awaited(game) == awaited(game, "other") == awaited(game, "own") == ["Tam"]
    write(game, "other", "Here.")
    game.run("scene Council private=yes with=Tam")
    write(game, "other", "@Kira", scene=2)
    game.run("scene Council with=Tam,Kira")
    assert awaited(game) == []


def test_closing_a_scene_ends_its_mentions(game):
    write(game, "other", "@Kira")
    game.run('scene "Opening scene" closed=yes')
    assert awaited(game) == []
    game.runtime.clock = lambda: datetime.now(UTC) + timedelta(minutes=1)
    game.run('scene "Opening scene" closed=no')
    assert awaited(game) == []


def test_a_restore_brings_back_only_what_was_open(game):
    write(game, "other", "@Kira")
    write(game, "own", "Yes, @Tam?")
    game.run("export all.json", "restore all.json name=Copy", "use Copy")
    assert game.run("status")["waiting_on"] == ["Tam"]


def test_a_bot_tells_only_the_member_concerned(game):
    for person in ("own", "other"):
        Members(game.database, game.campaign).save(Member(f"x {person}", seat(game, person).number))
    game.run("table approval=yes")
    request = send(game, "other", "set Tam luck=2").entry
    game.run(f"decline {request}")
    write(game, "other", "@Kira @everyone")
    messages = direct_messages(Lobby(game.database, game.runtime), game.campaign, "x")
    assert [message[:2] for message in messages.values()] == [
        ("own", "A post names you, so it is your move"),
        ("other", f"The GM has answered your request {request}"),
    ]


def test_an_answer_counts_once_all_who_saw_the_call_can_read_it(game):
    write(game, "other", "@GM")
    write(game, "gm", "[private=Kira]Psst.[/private]")
    assert awaited(game) == awaited(game, "own") == awaited(game, "other") == ["GM", "gm"]
    write(game, "gm", "Yes? [private=Kira]@Kira[/private]")
    assert awaited(game) == ["Kira"]
    write(game, "own", "[private]Here.[/private]")
    assert awaited(game) == awaited(game, "own") == []


def test_a_word_that_one_known_character_has_is_enough(game):
    game.run('add "Darth Maul"', 'add "Darth Bane"', 'add "Old Maul" hidden=yes')
    game.run('seat own plays="Darth Maul"')
    post = write(game, "other", "@Darth, @maul!")
    assert awaited(game) == ["Darth Maul"]
    game.run('add "Young Maul"')
    edit(game, "other", post, "Well, @Maul?")
    assert awaited(game) == ["Darth Maul"]


def test_the_writer_alone_learns_whom_it_told(game):
    post = write(game, "other", "@Kira, @Voss, @Spy, @Nemo, a@b.example\n> @Tam")
    assert whom_it_told(game.sit(seat(game, "other")), post) == [
        "@Kira told own.",
        "@Kira Voss told the GM.",
        "@Spy told nobody.",
        "@Nemo told nobody.",
    ]
    assert whom_it_told(game.sit(seat(game, "own")), post) == []


@pytest.mark.parametrize(
    "prose",
    ["[whisper=Kira]a[/whisper]", "[SECRET]a", "[pm to Kira]a", "[gm]a[/gm]", "[private: Kira]a"],
)
def test_another_sites_whisper_is_never_posted(game, prose):
    with pytest.raises(Refusal, match="hides nothing here"):
        write(game, "other", prose)
    post = write(game, "other", r"[GM] hello, \[whisper] [secret door]")
    with pytest.raises(Refusal, match="hides nothing here"):
        edit(game, "other", post, prose)
    with pytest.raises(Refusal, match="everyone would read"):
        game.run(f'note Kira Truth "{prose}"')
