"""Private scenes, whispers and private notes: who reads them, and who does not."""

import pytest

from rollbook import Refusal, as_text
from rollbook.features.drafts.editing import rewrite_post
from rollbook.features.reading.view import ReadingView
from rollbook.features.search.finding import search_posts
from rollbook.features.seats.storage import Seats
from rollbook.features.waits.awaited import waits_of
from rollbook.referee.submission import Submission
from rollbook.store.campaigns import FIRST_SCENE
from rollbook.store.model import Post
from tests.support.helpers import OWN, Game

SHEET = "str=3 will=3 attunement=10 attack=str defense=str"
OPEN = f'scene "{FIRST_SCENE}"'


class Guild(Game):
    """Ana plays Kira, Ben plays Vorn and Cy plays Tam. The guard is the GM's."""

    def __init__(self, path=None):
        super().__init__("force", path)
        self.run(*(f"add {name} {SHEET}" for name in ("Kira", "Vorn", "Tam", "Guard")))
        for person, name in (("Ana", "Kira"), ("Ben", "Vorn"), ("Cy", "Tam")):
            self.run(f"invite {person} role=player plays={name}")

    def of(self, person):
        seats = self.session().store.rows(Seats).taken()
        return next((self.sit(seat) for seat in seats if seat.person == person), self.session())

    def ask(self, person, *lines):
        for line in lines:
            session = self.of(person)
            answer = session.submit(session.parse(line))
        return answer

    def told(self, person, *lines):
        """The last line's answer as text, or why a line was refused."""
        try:
            return as_text(self.ask(person, *lines))
        except Refusal as refusal:
            return refusal.cause

    def write(self, person, prose, scene=1, speaker=""):
        return self.of(person).send(Submission(prose=prose, scene=scene, speaker=speaker)).number

    def reads(self, person, post):
        post = self.of(person).readable_post(post)
        return post and post.written

    def titles(self, person):
        return [scene.title for scene in self.of(person).scenes()]


@pytest.fixture
def guild():
    with Guild() as guild:
        yield guild


@pytest.fixture
def council(guild):
    guild.run("scene Council private=yes with=Vorn")
    guild.plot = guild.write("Ben", "We strike at dawn.", scene=2, speaker="Vorn")
    return guild


def test_a_private_scene_is_refused_as_one_that_does_not_exist(council):
    assert council.titles("Ben") == [FIRST_SCENE, "Council"]
    assert council.titles("Ana") == [FIRST_SCENE]
    assert council.reads("Ana", council.plot) is None
    for line in ("status scene=Counsil", "log scene=Co", "tasks scene=Co"):
        assert "Council" not in council.told("Ana", line)
    with pytest.raises(Refusal, match=r"^There is no scene 2\.$"):
        council.write("Ana", "Hello?", scene=2)
    assert council.of("Ana").usual_scene() == 1


def test_its_entries_are_secret_rolls_until_it_is_opened(council):
    roll = council.ask("Ben", 'check Vorn str dc=1 for="the plan"').entry
    hurt = council.ask("GM", "adjust Vorn health=-2").entry
    assert "the plan" in council.told("Ben", f"show {roll}")
    assert council.ask("Ana", f"show {roll}").report.title == "A secret roll or change"
    assert council.ask("Ana", "log").result["entries"][-1]["secret"]
    assert [block.who for block in council.ask("Ana", f"show {hurt}").report.blocks] == ["Vorn"]
    assert council.ask("Ana", "history Vorn").result["entries"][-1]["entry"] == hurt
    assert "past posts" in council.told("GM", "scene Council private=no")
    assert "the plan" in council.told("Ana", f"show {roll}")
    assert council.reads("Ana", council.plot) == "We strike at dawn."
    council.run("scene Council private=yes")
    assert "the plan" not in council.told("Ana", f"show {roll}")


def test_the_audience_follows_the_cast_and_its_players(council):
    council.run("rename Vorn Rook", "scene Council with=Rook,Kira")
    assert council.reads("Ana", council.plot)
    assert council.reads("Ben", council.plot)
    council.run("seat Ben plays=Guard", "seat Cy plays=Tam,Rook")
    assert council.reads("Cy", council.plot)
    assert not council.reads("Ben", council.plot)


def test_taking_an_undone_characters_name_gives_no_way_in(council):
    council.run("add Mole", "scene Council with=Vorn,Mole", "undo")
    council.ask("Ana", "add Mole")
    assert "Mole" in council.of("Ana").seat.plays
    assert council.titles("Ana") == [FIRST_SCENE]


def test_only_the_gm_or_its_starter_changes_who_reads(council):
    assert "Only the GM" in council.told("Ben", "scene Council private=no")
    assert council.ask("Ana", "scene Tryst private=yes with=Tam").result["cast"] == ["Tam", "Kira"]
    assert council.titles("Ben") == [FIRST_SCENE, "Council"]
    assert "only scene that everyone" in council.told("GM", f"{OPEN} private=yes")


def test_a_private_title_is_free_to_those_who_do_not_know_it(council):
    assert council.ask("Ana", "scene council").result["title"] == "council"
    assert council.titles("Ben") == [FIRST_SCENE, "Council", "council 2"]
    assert council.ask("GM", "scene Council").result["private"]


def test_a_hidden_character_is_met_only_by_the_cast(council):
    council.run("add Shade hidden=yes str=1", "check Shade str dc=1")
    assert "Shade" in council.of("Ben").characters()
    assert "Shade" not in council.of("Ana").characters()


def test_nobody_outside_is_drawn_into_a_private_fight_or_joins_one(council):
    assert "Kira's player cannot read" in council.told("Ben", "fight Vorn vs Kira")
    assert "Kira's player cannot read" in council.told("GM", "fight Vorn vs Kira")
    council.ask("Ben", "fight Vorn vs Guard")
    assert "secret" in council.told("Ana", "join Kira with=Vorn")
    assert council.sheet("Kira") == council.sheet("Tam") | {"name": "Kira"}


@pytest.mark.parametrize(
    "line",
    [
        "status", "scenes", "sheet Vorn", "log Vorn", "history Vorn",
        "advise Vorn", "odds declare Vorn", "odds advance Vorn", "odds fight Kira vs Vorn",
        "fight Kira vs Vorn", "join Kira with=Vorn", "odds check Vorn str dc=9",
    ],
)  # fmt: skip
def test_a_private_fight_does_not_show_who_is_on_the_other_side(council, line):
    council.run("fight Vorn vs Guard")
    assert "Guard" not in council.told("Ana", line)


def test_a_private_fight_holds_up_no_innocent_question(council):
    council.run("fight Vorn vs Guard")
    for line in ("sheet Vorn", "odds check Vorn str dc=9", "odds fight Kira vs Vorn", "status"):
        council.ask("Ana", line)
    council.ask("Ana", "fight Kira vs Tam")


def test_someone_dropped_from_the_cast_can_still_answer(council):
    council.run("fight Vorn vs Guard", "scene Council with=Guard")
    assert [(wait.scene, wait.post) for wait in waits_of(council.of("Ben"), 1)] == [(1, 0)]
    assert "Council" not in council.told("Ben", "status")
    ben = council.of("Ben")
    post = ben.send(Submission([ben.parse("declare Vorn")], scene=1))
    assert post.scene == 1
    assert not waits_of(council.of("Ben"))


def test_a_private_scene_apart_shows_nothing_of_its_copies(guild):
    guild.run("scene Dream private=yes apart=yes with=Vorn")
    hurt = guild.ask("GM", "adjust Vorn health=-2").entry
    guild.run("set Vorn Ataru=4")
    report = guild.ask("Ana", f"show {hurt}").report
    assert report.title == "A secret roll or change"
    assert (report.blocks, report.marks) == ((), ("secret",))
    guild.run("scene Dream closed=yes")
    assert "Ataru" in guild.told("Ana", "history Vorn")
    for line in ("log", "history Vorn", "show", "status", "log words=Dre"):
        assert "Dream" not in guild.told("Ana", line)


def test_a_private_scenes_tasks_are_unknown_outside(council):
    council.run("task Vault using=str dc=9", "call Vorn task=Vault")
    assert "Vault" in council.told("Ben", "tasks")
    for line in ("tasks", "status", "check Kira task=Vaul", "odds check Kira task=V"):
        assert "Vault" not in council.told("Ana", line)
    assert "cannot read" in council.told("GM", "call Kira task=Vault")


@pytest.mark.parametrize(
    ("prose", "for_ben", "for_cy"),
    [
        ("Hi [private=Vorn]psst[/private] all", "Hi [private]psst[/private] all", "Hi all"),
        ("Hi [ PRIVATE = ben ]psst[/Private]", "Hi [private]psst[/private]", "Hi"),
        ("> `a [private]psst[/private]`", "> `a `", "> `a `"),
        ("A\n\n[private=GM]psst[/private]\n\nB", "A\n\nB", "A\n\nB"),
        ('[private="Ben"]x[/private] [private=Cy]y[/private]',
         "[private]x[/private] ", " [private]y[/private]"),
        ("[private=Ben,Guard]psst[/private]", "[private]psst[/private]", None),
    ],
)  # fmt: skip
def test_a_whisper_is_read_by_its_author_the_gm_and_those_named(guild, prose, for_ben, for_cy):
    post = guild.write("Ana", prose)
    assert guild.reads("Ana", post) == guild.reads("GM", post) == prose
    assert guild.reads("Ben", post) == for_ben
    assert guild.reads("Cy", post) == for_cy
    assert "psst" not in guild.session().store.posts.post(post).prose


@pytest.mark.parametrize(
    ("prose", "cause"),
    [
        ("[private=Bem]x[/private]", 'no "Bem". Did you mean Ben'),
        ("[private=Vo]x[/private]", 'no "Vo"'),
        ("[private=Shade]x[/private]", 'no "Shade"'),
        ("[private=Ben]x", "never closed"),
        ("[private Ben]x[/private]", "closes nothing"),
        ("[private=Ben x", "no ] after"),
        ("[private]x[private=Ben]y[/private][/private]", "before the next"),
        ("[private] [/private]", "Nothing is written"),
        ("[private]x[/private]" * 51, "at most 50"),
    ],
)
def test_a_doubtful_whisper_refuses_the_post(guild, prose, cause):
    guild.run("add Shade hidden=yes")
    before = guild.session().last_post()
    with pytest.raises(Refusal, match=cause):
        guild.write("Ana", prose)
    assert guild.session().last_post() == before


def test_a_whisper_to_someone_outside_its_scene_is_refused(council):
    with pytest.raises(Refusal, match="Ana cannot read"):
        council.write("Ben", "[private=Kira]psst[/private]", scene=2)


def test_a_private_challenge_holds_up_nobody_outside():
    with Game(OWN) as game:
        game.run("add Kira", "add Vorn", "add Tam", "invite Ana role=player plays=Kira")
        ana = game.sit(game.session().store.rows(Seats).taken()[0])
        game.run("scene Council private=yes with=Vorn,Tam", "grapple Vorn target=Tam")
        assert "Tam" not in as_text(ana.submit(ana.parse("fight Kira vs Vorn")))


def test_asking_about_a_private_contest_is_like_asking_about_none():
    with Game("crusade") as game:
        game.run("add Kira", "add Vorn", "add Tam", "invite Ana role=player plays=Kira")
        ana = game.sit(game.session().store.rows(Seats).taken()[0])
        game.run("scene Council private=yes with=Vorn,Tam")
        causes = []
        for line in ("roll d4", "contest Vorn 3 against=Tam"):
            game.run(line)
            with pytest.raises(Refusal) as caught:
                ana.submit(ana.parse("odds resist Tam 0"))
            causes.append(caught.value.cause)
        assert causes[0] == causes[1]


def test_a_whisper_in_a_command_is_refused(guild):
    for line in ('roll d6 for="[private]x[/private]"', 'note Kira A "[Private=Ben]x[/private]"'):
        assert "only in a post's prose" in guild.told("Ana", line)


def test_a_whisper_alone_is_nothing_to_the_others(guild):
    before = guild.state()
    post = guild.write("Ana", "[private=Ben]psst[/private]", speaker="Kira")
    assert guild.state() == before
    ben, cy = (ReadingView(guild.of(person)).summaries()[0] for person in ("Ben", "Cy"))
    assert (ben.unread, ben.latest.number) == (1, post)
    assert (cy.unread, cy.latest) == (0, None)
    assert not guild.of("Cy").secrecy.cast_of(cy.scene)
    rewrite_post(guild.of("GM"), post, "")
    assert guild.reads("Cy", post) is None
    assert not guild.reads("Ben", post)


def test_an_edit_keeps_a_whispers_readers_and_tells_nobody_else(guild):
    post = guild.write("Ana", "Hi. [private=Vorn]one[/private]")
    guild.run("rename Vorn Rook", "rename Tam Vorn")
    rewrite_post(guild.of("Ana"), post, "Hi. [private=Vorn]two[/private]")
    assert "two" in guild.reads("Ben", post)
    assert guild.of("Ben").post(post).edited
    assert guild.reads("Cy", post) == "Hi."
    assert not guild.of("Cy").post(post).edited


def test_an_older_post_that_holds_the_tags_stays_as_it_was(guild):
    session = guild.session()
    number, entry = session.last_post()[0] + 1, session.last_entry()
    prose = "[private=Nobody]a sign on a door"
    old = Post(
        number=number, scene=1, at=session.now, by="GM", prose=prose, first=entry + 1, last=entry
    )
    with guild.database.transaction(write=True):
        session.store.posts.add(old, [])
    assert guild.reads("Cy", number) == prose


def test_nothing_private_is_searched(council):
    council.write("Ben", "At dawn. [private]At dusk.[/private]")
    for person in ("Ana", "Ben"):
        assert len(search_posts(council.of(person), "dawn", None, 9)) == 1
        assert not search_posts(council.of(person), "dusk", None, 9)


def notes(guild, person):
    return guild.ask(person, "sheet Kira").result["notes"]


def test_a_private_note_is_for_the_characters_player_or_the_gm_alone(guild):
    guild.run("note Kira Oath sworn private=yes", "note Kira Truth spy private=gm")
    guild.run("note Kira Oath broken", "note Kira Truth mole", "note Kira Ship Gull")
    assert notes(guild, "GM") == {"Ship": "Gull", "Oath": "broken", "Truth": "mole"}
    assert notes(guild, "Ana") == {"Ship": "Gull", "Oath": "broken"}
    assert notes(guild, "Ben") == {"Ship": "Gull"}
    for line in ("history Kira", "show 1-9", "log words=Oath", "log words=Truth"):
        assert "Truth" not in guild.told("Ana", line) + guild.told("Ben", line)
        assert "Oath" not in guild.told("Ben", line)
    assert "broken" in guild.told("Ana", "history Kira")
    guild.run("rename Kira Rey", "rename Rey Kira", "seat Ana plays=Guard", "seat Ben plays=Kira")
    assert "Oath" in notes(guild, "Ben")
    assert "Oath" not in notes(guild, "Ana")
    guild.run("add Twin like=Kira")
    assert "Truth" not in guild.text("sheet Twin")


def test_a_player_cannot_find_or_overwrite_the_gms_note(guild):
    guild.run("note Kira Truth spy private=gm")
    assert "Truth" not in guild.told("Ana", "note Kira Trut none")
    assert "Only the GM" in guild.told("Ana", "note Kira Truth x private=gm")
    guild.ask("Ana", "note Kira Truth honest new=yes")
    guild.run("note Kira Truth mole")
    kept = guild.sheet("Kira")["notes_by_privacy"]
    assert kept == {"no": {"Truth": "honest"}, "gm": {"Truth": "mole"}}


def test_changing_a_notes_readers_shows_none_of_its_past(guild):
    guild.run("note Kira Truth spy private=gm", "note Kira Truth loyal private=no")
    assert notes(guild, "Ben") == {"Truth": "loyal"}
    guild.run("note Kira Oath a private=yes", "amend private=gm text=traitor")
    for line in ("history Kira", "show 1-8"):
        assert "spy" not in guild.told("Ana", line)
        assert "traitor" not in guild.told("Ana", line)


def test_an_export_keeps_every_audience(council, tmp_path):
    roll = council.ask("Ben", "roll d6 for=plot").entry
    whisper = council.write("Ana", "Hi. [private=Cy]psst[/private]")
    council.run("note Kira Truth spy private=gm", "note Kira Oath sworn private=yes")
    export = tmp_path / "guild.json"
    council.run(f"export {export}", f"restore {export} name=Again", "use Again", "verify")
    assert [council.reads(person, whisper) for person in ("Ben", "Cy")] == [
        "Hi.",
        "Hi. [private]psst[/private]",
    ]
    assert council.titles("Ana") == [FIRST_SCENE]
    assert "plot" in council.told("Ben", f"show {roll}")
    assert "plot" not in council.told("Ana", f"show {roll}")
    assert notes(council, "Ana") == {"Oath": "sworn"}
