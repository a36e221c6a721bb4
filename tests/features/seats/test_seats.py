"""What each seat may do and see, as the referee enforces it."""

from datetime import UTC, datetime, timedelta

import pytest

from rollbook import Refusal
from rollbook.features.registry import FEATURES
from rollbook.features.seats.storage import holder_of
from rollbook.features.waits.deadline_sweep import campaigns_due, enforce_deadlines
from rollbook.referee.lobby import Lobby
from rollbook.referee.submission import Submission
from tests.support.helpers import BOOKS
from tests.support.seating import PEOPLE, seat, send, table_of

ALL, PLAYERS, OWN, GM, NOBODY = "gm own other spectator", "gm own other", "gm own", "gm", ""
FIGHT = ["fight Kira vs Vorn"]
HIT = [*FIGHT, "declare Kira dice=20,10", "declare Vorn dice=10,1"]
OWED = [*FIGHT, "leave Vorn"]
CONTEST = ["contest Vorn 1 against=Kira"]
HAMPERED = ["check Kira 1 dice=1", "mishap Kira hamper"]
ASKED = "table approval=yes"  # and then a player asks for something

# A line, what comes before it, and who may send it.
GENERAL = [
    *((line, [], NOBODY) for line in ("new X rules=force", "use Test", "campaigns")),
    *((line, [], ALL) for line in ("characters", "status", "rules", "log", "show", "help")),
    *((line, [], ALL) for line in ("seats", "roster", "sheet Kira", "odds roll d6")),
    *((line, [], GM) for line in ("undo", "invite Cy role=gm", "revoke other", "table deadline=2")),
    *((line, [], NOBODY) for line in ("import a.csv", "export a.json", "restore a", "backup a")),
    *((line, [], ALL) for line in ("verify", "luck", "rulebook")),
    *((line, [], NOBODY) for line in ("save-rules a.toml", "load-rules a.toml")),
    ("catch-up a.txt", [], NOBODY),
    ("dice-line", [], GM),
    ("seat other plays=Vorn", [], GM),
    *((line, [], OWN) for line in ("note Kira Ship Gull", "supply Kira Shots 3")),
    *((f"{verb} Kira Shots 1", ["supply Kira Shots 3"], OWN) for verb in ("spend", "gain")),
    ("condition Kira Dazed -2", [], GM),
    ("history Kira", [], ALL),
    ("history Kira", ["set Kira hidden=yes"], OWN),
    ("scenes", [], ALL),
    ("forum-guide", [], ALL),
    ("forum-reply", ["roll d6"], GM),
    ("feed", [], ALL),
    ("away none player=own", [], OWN),
    ("scene Docks pinned=yes", [], GM),
    ("tasks", [], ALL),
    ("show 1..3", [], ALL),
    ("scene Docks", [], PLAYERS),
    ("scene Docks closed=yes", ["scene Docks"], GM),
    ("amend using=d6+1", ["roll d6"], GM),
    ("roll d6", [], PLAYERS),
    ("roll d20+luck as=Kira", ["set Kira luck=1"], OWN),
    ("roll d20+luck as=Kira", ["set Kira luck=1 hidden=yes"], OWN),
    ("odds roll d20+luck as=Kira", ["set Kira luck=1"], ALL),
    ("odds roll d20+luck as=Kira", ["set Kira luck=1 hidden=yes"], OWN),
    ("roll d6 dice=6", [], GM),
    ("roll d6 dice=6", ["table player-dice=yes"], PLAYERS),
    ("add Ash", [], PLAYERS),
    *((line, [], GM) for line in ("add Ash count=2", "add Ash like=Kira", "retire Kira")),
    ("rename Kira Ash", [], OWN),
    ("requests", [], ALL),
    *((line, [ASKED], GM) for line in ("approve 5", "decline 5")),
    ("add Ash hidden=yes", [], GM),
    ("set Kira luck=1", [], OWN),
    ("set Kira hidden=yes", [], GM),
    ("sheet Kira", ["set Kira hidden=yes"], OWN),
]
TABLE = {
    "crusade": [
        ("rule mishap-fails=yes", [], GM),
        ("adjust Kira dex=+1", ["set Kira dex=1"], GM),
        ("check Kira 1", [], OWN),
        ("contest Kira 1 against=Vorn", [], OWN),
        ("check Kira 1 vs Vorn", [], OWN),
        ("resist Kira 1", CONTEST, OWN),
        ("stop Kira", CONTEST, GM),
        ("mishap Kira hamper", HAMPERED[:1], GM),
        ("waive Kira", HAMPERED[:1], GM),
        ("recover Kira", HAMPERED, OWN),
        ("task Door using=1", [], GM),
        ("call Kira task=Door", ["task Door using=1"], GM),
        ("check Kira task=Door", ["task Door using=1"], OWN),
        ("odds check Kira task=Door", ["task Door using=1"], ALL),
        ("contest Kira 1 against=Vorn,Tam", [], OWN),
        ("resist Kira 1 against=Vorn", CONTEST, OWN),
    ],
    "force": [
        ("rule past-25=cap", [], GM),
        ("task Door using=1 dc=5", [], GM),
        ("call Kira task=Door", ["task Door using=1 dc=5"], GM),
        ("check Kira task=Door", ["task Door using=1 dc=5"], OWN),
        *((line, [], OWN) for line in ("check Kira 1 dc=5", "post Kira", "meditate Kira")),
        *((line, [], OWN) for line in ("power Kira Leap cost=1", "fight Kira vs Vorn")),
        *((line, [], GM) for line in ("adjust Kira dark=+1", "peril Kira limb dc=5", "tempt Kira")),
        *((line, [], GM) for line in ("balance Vorn against=Kira", "fight Kira,Tam vs Vorn")),
        ("heal Kira bacta", ["adjust Kira health=-1"], OWN),
        ("heal Kira bacta posts=2", ["adjust Kira health=-1"], GM),
        ("train Kira Ataru", [], OWN),
        *((f"train Kira Ataru {more}", [], GM) for more in ("posts=2", "extra=yes")),
        ("offer Kira to=Tam side=light", [], OWN),
        ("tempt Kira", [*OWED, "offer Tam to=Kira side=light"], OWN),
        ("heal Kira bacta extra=yes", ["adjust Kira health=-1"], GM),
        *((f"{line} extra=yes", [], GM) for line in ("post Kira", "meditate Kira")),
        *((f"{line} extra=yes", [], OWN) for line in ("check Kira 1 dc=5", "power Kira A cost=1")),
        ("check Kira 1 dc=5 carrying=Tam", [], GM),
        ("check Kira 1 dc=5 carrying=Tam", ["adjust Tam stamina=-5"], OWN),
        ("amputate Kira left-arm", ["peril Kira limb dc=5"], OWN),
        ("join Kira with=Tam", ["fight Tam vs Vorn"], OWN),
        *((line, FIGHT, OWN) for line in ("declare Kira", "leave Kira")),
        *((line, FIGHT, GM) for line in ("advance Kira", "stop Kira", "declare Kira dice=9,9")),
        ("declare Kira secret=yes", FIGHT, GM),
        ("declare Kira until=hit", FIGHT, OWN),
        *((line, FIGHT, GM) for line in ("advance Kira until=hit", "declare Kira,Vorn")),
        ("set Kira,Tam auto=yes", [], GM),
        ("advise Kira", FIGHT, ALL),
        ("advise Kira", ["set Vorn hidden=yes", *FIGHT], GM),
        ("deal Kira health", HIT, OWN),
        ("waive Kira", HIT, GM),
        ("tempt Kira", OWED, OWN),
        ("tempt Kira light=Tam", OWED, GM),
        ("choose Kira light", ["tempt Kira dice=9"], OWN),
    ],
}


def post(game, *lines, **options):
    submission = Submission([*map(game.session().parse, lines)], **options)
    return game.sit(seat(game, "own")).send(submission)


@pytest.mark.parametrize("person", PEOPLE)
@pytest.mark.parametrize(
    ("book", "line", "before", "allowed"),
    [(book, *row) for book in BOOKS for row in GENERAL + TABLE[book]],
)
def test_every_command_as_every_role(book, line, before, allowed, person):
    with table_of(book, *before) as game:
        if ASKED in before:
            send(game, "own", "add Ash")
        if person in allowed.split():
            assert send(game, person, line).report.title
            return
        state = game.state()
        with pytest.raises(Refusal) as refused:
            send(game, person, line)
        assert (refused.value.kind, game.state()) == ("forbidden", state)


@pytest.mark.parametrize("book", BOOKS)
def test_the_table_has_every_command(book):
    assert {row[0].split()[0] for row in GENERAL + TABLE[book]} == set(
        FEATURES.catalogue(book).verbs
    )


def test_links_are_stored_hashed_and_can_be_replaced_or_ended():
    with table_of("force") as game:
        old = game.tokens["own"]
        assert old not in str(game.database.run("SELECT * FROM seats").fetchall())
        game.tokens["own"] = game.run("invite OWN role=player")["token"]
        assert (holder_of(game.database, old), seat(game, "own").plays) == (None, ("Kira",))
        game.run("seat own plays=Tam,Kira")
        assert seat(game, "own").plays == ("Tam", "Kira")
        game.run("revoke own")
        assert holder_of(game.database, game.tokens["own"]) is None


def test_a_player_has_the_characters_that_they_add_until_those_are_undone():
    with table_of("force") as game:
        send(game, "own", "add Ash")
        assert seat(game, "own").plays == ("Kira", "Ash")
        game.run("undo", "add Ash hidden=yes")
        assert seat(game, "own").plays == ("Kira",)


def test_a_secret_is_for_its_sender_and_the_gm():
    with table_of("force") as game:
        assert send(game, "own", "check Kira 1 dc=40 secret=yes").result["outcome"] == "dire"
        assert "total" in send(game, "gm", "show").result
        assert "total" not in send(game, "other", "show").result
        game.run("waive Kira", *FIGHT, "declare Vorn secret=yes")
        assert "strikes" not in send(game, "own", "declare Kira").result


def test_a_hidden_fighter_shows_totals_and_no_more():
    with table_of("force", "add Shade Juyo=7 hidden=yes attack=juyo defense=juyo") as game:
        with pytest.raises(Refusal, match='no character "Shade"'):
            send(game, "own", "sheet Shade")
        game.run("fight Kira vs Shade", "declare Shade dice=11,3")
        answer = send(game, "own", "declare Kira target=sha")
        assert answer.result["strikes"]["Shade"]["attack"] == 18
        assert "Juyo" not in repr(answer)
        assert "entered by hand" in repr(answer)


def test_a_submission_is_one_post():
    with table_of("force", "adjust Kira stamina=-3", "table player-dice=yes") as game:

        def stamina_after(*lines, **options):
            post(game, *lines, **options)
            return game.sheet("Kira")["stamina"]

        clean, strained = "check Kira 9 dc=5 dice=10", "check Kira 3 dc=12 dice=9"
        assert stamina_after(clean, clean, "power Kira Leap cost=1") == -2
        assert stamina_after(strained, clean) == -3
        assert stamina_after(prose="She rests.", speaker="Kira") == -2
        assert stamina_after("roll d6", prose="She waits.", speaker="Kira") == -1
        game.run(*FIGHT)
        assert stamina_after(prose="She snarls.", speaker="Kira") == -1


def test_prose_in_character_always_passes_its_one_post():
    with table_of("force", "set Kira health=9", "peril Kira limb dc=5") as game:
        for lines in ([], ["check Kira 30 dc=5 extra=yes"], ["power Kira Leap cost=1 extra=yes"]):
            before = game.sheet("Kira")["health"]
            post(game, *lines, prose="She strains.", speaker="Kira")
            assert game.sheet("Kira")["health"] == before - 1
        assert "No time passes for Kira" in game.text("check Kira 30 dc=5 extra=yes")


def test_the_time_that_prose_takes_comes_after_its_actions():
    with table_of("force", "peril Kira limb dc=5 hurt=3", "adjust Kira stamina=-2") as game:
        post(game, "amputate Kira left-arm", prose="She cuts.", speaker="Kira")
        assert [game.sheet("Kira")[pool] for pool in ("health", "stamina")] == [-4, -1]
        post(game, *FIGHT, prose="She charges.", speaker="Kira")
        assert game.sheet("Kira")["stamina"] == -1


@pytest.mark.parametrize(("person", "speaker"), [("own", "Tam"), ("spectator", "")])
def test_prose_is_only_for_those_with_that_voice(person, speaker):
    with table_of("crusade") as game, pytest.raises(Refusal) as refused:
        game.sit(seat(game, person)).send(Submission(prose="I yield.", speaker=speaker))
    assert refused.value.kind == "forbidden"


def test_whoever_rolled_in_secret_sees_what_corrects_or_answers_it():
    with table_of("force", dice=lambda sides: 10) as game:
        send(game, "own", "check Kira 1 dc=5 secret=yes")
        for line, title in [("amend dc=40", "Kira checks"), ("waive Kira", "The GM waives")]:
            game.run(line)
            assert send(game, "own", "show").report.title.startswith(title)
            assert send(game, "other", "show").report.title == "A secret roll or change"
            assert send(game, "other", "status").result["waiting_on"] == []


def test_a_secret_roll_makes_no_page_stale():
    with table_of("force") as game:
        seen = game.state()[1]
        game.run("check Kira 30 dc=5 secret=yes")
        assert send(game, "own", "check Kira 30 dc=5", seen=seen).result["success"]


def test_a_post_is_refused_whole_for_a_mistake_but_never_drops_a_roll():
    with table_of("force", dice=lambda sides: 1) as game:
        state = game.state()
        for second in ("check Kira typo dc=5", "meditate Kira", "post Tam"):
            with pytest.raises(Refusal):
                post(game, "check Kira 0 dc=19", second)
        assert game.state() == state
        made = post(game, "check Kira 0 dc=19", "check Kira 0 dc=5")
        assert made.first == made.last
        assert "Not played: Make a check" in made.refused


def test_an_old_button_cannot_answer_a_new_question():
    with table_of("force", *HIT) as game:
        seen = game.state()[1]
        game.run("deal Kira attunement", *HIT[1:])
        with pytest.raises(Refusal, match="Something has happened to Kira"):
            send(game, "own", "deal Kira health", seen=seen)


def test_overdue_fighters_play_their_tactics():
    with table_of("force", "table deadline=48h", *FIGHT, dice=lambda sides: 10) as game:

        def round_after(hours):
            game.runtime.clock = lambda: datetime.now(UTC) + timedelta(hours=hours)
            lobby = Lobby(game.database, game.runtime)
            for campaign in campaigns_due(lobby):
                enforce_deadlines(lobby, campaign)
            return game.run("status")["under_way"][0].split(":")[0]

        assert list(map(round_after, (47, 49, 50))) == ["Round 1", "Round 2", "Round 2"]
        round_after(51)
        game.run("undo")
        assert list(map(round_after, (52, 100))) == ["Round 1", "Round 2"]


def test_a_secret_amendment_of_an_open_roll_is_the_gms_alone():
    with table_of("force") as game:
        send(game, "own", "roll d20")
        game.run("amend secret=yes for=traitor")
        assert send(game, "own", "show").report.title == "A secret roll or change"


def test_an_open_question_does_not_stop_the_clock():
    with table_of("force", *OWED, "peril Kira limb dc=5") as game:
        post(game, prose="She dithers.", speaker="Kira")
        assert game.sheet("Kira")["health"] == -2


def test_a_hidden_helpers_points_do_not_show():
    with table_of(
        "force", "add Ghost light=500 hidden=yes", "tempt Kira light=Ghost dice=1"
    ) as game:
        assert "259" in game.text("show")
        assert "259" not in repr(send(game, "own", "show"))
