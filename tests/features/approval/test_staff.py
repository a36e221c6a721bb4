"""Renaming, and approval, as the seats at a table meet them."""

import re

import pytest

from rollbook import Refusal
from rollbook.core.renaming import texts_in
from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.model import Writing
from rollbook.features.importing import for_seat
from rollbook.features.waits.awaited import waits_of
from rollbook.render import data
from tests.support.helpers import BOOKS, Game, seeded
from tests.support.random_play import NAMES, attempt, script
from tests.support.seating import seat, send, table_of
from tests.support.serving import serving

each_book = pytest.mark.parametrize("book", BOOKS)


def import_as(game, person, text):
    session = game.sit(seat(game, person))
    return session.submit(for_seat.read_sheets(session, text.encode(), "sheet.txt"))


def refused(game, person, line):
    with pytest.raises(Refusal) as caught:
        send(game, person, line)
    return caught.value.kind


@each_book
@pytest.mark.parametrize("seed", range(6))
def test_a_rename_reaches_every_record_and_leaves_the_past_as_undoable(book, seed):
    """Whatever play has stored. The twin is played and undone alike, but is renamed only last."""
    renames = [f"rename {name} Q{name[::-1]}" for name in NAMES]
    with Game(book, dice=seeded(seed)) as game, Game(book, dice=seeded(seed)) as twin:
        for line in (line for line in script(book, seed, 90) if not line.startswith("rename")):
            attempt(game, line), attempt(twin, line)
        played = game.log.length()
        game.run(*renames)
        assert not set(NAMES) & set(texts_in([*dict(game.log.records()).values()], keys=True))
        for number in range(played, played - 12, -1):
            assert bool(attempt(game, f"undo {number}")) == bool(attempt(twin, f"undo {number}"))
        twin.run(*renames)
        assert game.records() == twin.records()
        game.run("verify")


@pytest.mark.parametrize("name", ["Ataru", "name", "unarmed", "limb", "peril", "health"])
def test_a_name_that_is_also_a_word_of_the_game_changes_only_as_a_name(name):
    with Game("force") as game:
        game.run(f"add {name} Ataru=5 attack=ataru defense=ataru arms=unarmed deal=health")
        game.run(f"peril {name} limb dc=9 using=ataru")
        before = game.sheet(name)
        game.run(f"rename {name} Kade")
        assert game.sheet("Kade") == before | {"name": "Kade"}


@each_book
def test_seats_scenes_drafts_and_the_log_follow_a_rename_and_its_undo(book, tmp_path):
    with table_of(book, "scene Docks with=Kira", "roll d6 as=Kira", "set Kira luck=1") as game:
        composer = Composer(game.sit(seat(game, "own")))
        with game.database.transaction(write=True):
            draft = composer.write(Writing(2, "Kira", 0, "She waits.", "", "", ""))
            composer.add(draft, [game.session().parse("roll d6 as=Kira")], 0)
        logged = [row["line"] for row in game.run("log Kira")["entries"]]
        for person, line, name in [("own", "rename Kira Ash", "Ash"), ("gm", "undo", "Kira")]:
            send(game, person, line)
            assert seat(game, "own").plays == (name,)
            assert game.run("scene Docks")["cast"] == [name]
            assert [row["line"] for row in game.run(f"log {name}")["entries"]][:3] == logged
            with game.database.transaction(write=False):
                (draft,) = composer.unsent()
                assert [draft.voice, *(a.actor for a in composer.actions(draft).values())] == [
                    name
                ] * 2
        game.run("rename Kira Ash")
        log = game.run("log Ash")["entries"]
        game.run(f"export {tmp_path / 'a.json'}", f"restore {tmp_path / 'a.json'} name=Copy")
        assert game.run("log Ash")["entries"] == log


def test_a_renamed_hidden_character_keeps_their_secrets_and_their_player():
    with table_of("force", "set Kira hidden=yes Juyo=7", "check Kira juyo dc=1") as game:
        game.run("rename Kira Ash reveal=yes", "add Kira", "seat other plays=Kira")
        assert "Juyo" in repr(send(game, "own", "show 5"))
        assert "Juyo" not in repr(send(game, "other", "show 5"))
        assert len(send(game, "other", "log Kira").result["entries"]) == 1


@each_book
@pytest.mark.parametrize("way", ["add shade wits=1", "rename Kira shade", "import"])
@pytest.mark.parametrize("approval", [False, True])
def test_a_player_gets_an_unmet_hidden_characters_name(book, way, approval):
    with table_of(
        book, "add Shade hidden=yes Juyo=7", f"table approval={'yes' if approval else 'no'}"
    ) as game:
        before = game.records()
        got = (
            import_as(game, "own", "Name: shade\nWits: 1")
            if way == "import"
            else send(game, "own", way)
        )
        if approval:
            game.run(f"approve {got.result['request']}")
        assert "shade" in seat(game, "own").plays
        seen = [
            got,
            *(send(game, "own", line) for line in ("show", "status", "log shade", "sheet shade")),
        ]
        assert not re.search(r"Juyo|Shade", "".join(map(data.render, seen)))
        assert game.sheet('"Shade (hidden)"')["traits"] == {"Juyo": 7}
        assert "The hidden Shade is now Shade (hidden)" in game.text("show")
        (wait,) = waits_of(game.session())
        game.session().submit(wait.move.buttons[0].command)
        assert waits_of(game.session()) == []
        game.run("undo", "undo", *["undo"] * approval, "verify")
        assert (game.records(), seat(game, "own").plays) == (before, ("Kira",))
        assert refused(game, "own", "sheet Shade") == "unknown"


@each_book
def test_nothing_changes_until_it_is_approved(book):
    # Tam has Wits, since an import takes only the traits that the campaign knows.
    with table_of(book, "table approval=yes", "set Tam Wits=1") as game:
        sheet, lines = game.sheet("Kira"), ["set Kira luck=9", "add Ash", "rename Kira Zed"]
        asked = [send(game, "own", line).result["request"] for line in lines]
        asked.append(import_as(game, "own", "Name: Kira\nWits: 8").result["request"])
        assert (game.sheet("Kira"), seat(game, "own").plays) == (sheet, ("Kira",))
        for person, own in [("gm", asked), ("own", asked), ("other", []), ("spectator", [])]:
            assert [r["request"] for r in send(game, person, "requests").result["requests"]] == own
            assert len(send(game, person, "status").result["awaited"]) == len(own)
        assert "luck" not in data.render(send(game, "other", f"show {asked[0]}"))
        game.run(*(f"approve {asked[n]}" for n in (2, 0, 3, 1)))
        assert game.sheet("Zed")["traits"] == {"luck": 9, "Wits": 8}
        assert seat(game, "own").plays == ("Zed", "Ash")
        assert game.refusal(f"approve {asked[0]}").kind == "unknown"
        game.run("undo")
        assert seat(game, "own").plays == ("Zed",)
        game.run(f"decline {asked[1]} for=Enough", "verify")
        assert "Enough" in data.render(send(game, "own", "requests"))
        assert "Enough" not in "".join(
            data.render(send(game, "other", q)) for q in ("show", "requests")
        )


def test_approval_applies_only_what_was_asked_and_tactics_need_none():
    with table_of("force", "table approval=yes", "set Kira health=5 Ataru=5") as game:
        assert "request" not in send(game, "own", "set Kira attack=ataru deal=health").result
        number = send(game, "own", "set Kira Ataru=6 defense=ataru").result["request"]
        game.run("adjust Kira health=-2", "set Kira Soresu=1")
        changes = game.run("requests")["requests"][0]["changes"]
        assert [changes[0][key] for key in ("before", "after")] == [
            "Ataru 5, Soresu 1",
            "Ataru 6, Soresu 1",
        ]
        assert game.refusal(f"amend {number} Ataru=9").kind == "illegal"
        sheet = game.run(f"approve {number}")
        assert (sheet["health"], sheet["traits"]) == (3, {"Ataru": 6, "Soresu": 1})


def test_a_request_is_held_to_what_its_seat_may_do():
    with table_of("force", "table approval=yes", "set Kira hidden=yes") as game:
        for line in ("set Tam luck=1", "add Ash like=Tam", "add Ash count=2", "rename Kira Tam"):
            assert refused(game, "own", line) == "forbidden"
        with pytest.raises(Refusal, match="only the GM hides"):
            import_as(game, "own", "Name: Ash\nHidden: yes")
        number = send(game, "own", "set Kira luck=1").result["request"]
        game.run(f"approve {number}")
        assert send(game, "other", "show").report.title == "Behind the screen"
        game.run("undo", "seat own plays=Vorn")
        assert game.refusal(f"approve {number}").kind == "illegal"
        assert game.run("requests")["requests"][0]["obstacle"]


def test_the_web_has_a_queue_and_a_form_for_each_verb(tmp_path):
    with serving(tmp_path / "table.db") as served:
        host = served.guest()
        token = re.search(
            r'name="_csrf_token" value="(\w+)', host.client.get(served.host_link).text
        )[1]
        new = {"_csrf_token": token, "name": "Guild", "book": "crusade", "approval": "yes"}
        host.client.post("/new", data=new)
        served.terminal("use Guild", "add Sofia wits=4")
        gm, ana = served.guest("Gil role=gm"), served.guest("Ana role=player plays=Sofia")
        form = "/do/rename?who=Sofia"
        asked = ana.post(form, ana.load(form), **{"to.typed": "<b>Irena"})
        assert "Nothing changes until" in asked.text
        assert "See it in the queue" in gm.get("/s/1").text
        assert "<td>Sofia</td><td>&lt;b&gt;Irena</td>" in ana.get("/requests").text
        assert ana.post("/requests", request="3", approve="").status_code == 403
        gm.post("/requests", request="3", approve="")
        assert "approved" in ana.get("/requests").text
        copies = {"name.typed": "Thug", "like.picked": "<b>Irena", "count.typed": "2"}
        form = "/do/add?v.like=<b>Irena&v.count=2"
        gm.post(form, gm.load(form), **copies)
        assert "Every Thug" in gm.get("/do/retire").text
        gm.post("/do/retire", gm.load("/do/retire") | {"cast.picked": "Thug*"})
        assert "Retired (2)" in ana.get("/cast").text
        back = re.search(r'name="move" value="([^"]+)', gm.get("/sheet?name=Thug 1").text)[1]
        gm.post("/s/1", gm.load("/sheet?name=Thug 1"), move=back.replace("&#34;", '"'))
        assert served.terminal("characters")["characters"] == ["<b>Irena", "Thug 1"]
