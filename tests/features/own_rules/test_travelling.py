"""A campaign's rules in exports, backups, drafts, requests, the API and the bots."""

import json
from pathlib import Path

import pytest

from rollbook.core.records import RULES_TEXT
from rollbook.core.refusal import Refusal
from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.model import NARRATOR, Writing
from rollbook.features.registry import FEATURES
from rollbook.hosting.calls import verb_writes
from rollbook.language.verbs import OwnerCommand, Query
from rollbook.referee.feature import Feature, Features
from tests.mush.test_mush import answered
from tests.support.guild import in_a_guild
from tests.support.helpers import Game
from tests.support.own_rules import BRAWL, WITHOUT_LUCK, brawl, change, rules_file
from tests.support.seating import send, table_of

HIT = "jab Ana target=Bo dice=15"
POKING = BRAWL.replace("moves.jab", "moves.poke")
LOUD = BRAWL.replace('"Hit"', '"@everyone **[pemit(me,%n)]**"').replace(">= 10", ">= 0")


def test_rules_and_their_past_travel_in_an_export_and_a_backup():
    with brawl(HIT, path="a.db") as game:
        change(game.session(), POKING)
        game.run("export a.json", "export a.html", "backup b.db")
    with Game(path="b.db") as backup, Game() as restored:
        restored.run("restore a.json")
        for copy in (backup, restored):
            assert copy.run("rulebook")["text"] == POKING
            assert "Hit" in copy.text("show 4")
            copy.run("verify", "undo", HIT)
            assert copy.sheet("Bo")["pools"]["HP"] == 4


@pytest.mark.parametrize(
    "after", [{"text": BRAWL.replace("moves.jab", "moves.undo")}, {"text": "[["}, {"text": [1]}]
)
def test_an_exports_rules_pass_the_loader(after):
    with brawl() as game:
        game.run("export a.json")
        export = json.loads(Path("a.json").read_text("utf-8"))
        for change_ in export["entries"][0]["changes"]:
            if change_["key"] == RULES_TEXT:
                change_["after"] = after
        Path("a.json").write_text(json.dumps(export), "utf-8")
        assert "its rules cannot be played" in game.refusal("restore a.json name=B").cause


def test_a_draft_outlives_its_move():
    with brawl() as game:
        session = game.session()
        composer = Composer(session)
        with game.transaction():
            draft = composer.add(composer.draft(1, NARRATOR), [session.parse(HIT)], 0)
        change(session, POKING)
        game.run("rename Bo Bob", "export a.json")
        writing = Writing(1, NARRATOR, draft.id, "", "")
        with pytest.raises(Refusal, match="no longer have jab"), game.transaction():
            composer.post(writing, list(draft.actions), {}, session.last_entry())
        change(session, BRAWL)
        (action,) = composer.actions(composer.draft(1, NARRATOR)).values()
        assert str(action) == "jab Ana target=Bob dice=15"
        assert game.run("restore a.json name=Again")["campaign"] == "Again"


def test_a_request_for_what_has_gone_is_shown_and_can_be_declined():
    with table_of(rules_file(), "table approval=yes") as game:
        number = send(game, "own", "set Kira Rank=Warden").entry
        change(game.session(), BRAWL.replace("Warden", "Keeper"))
        assert "It can no longer be approved" in game.text("requests")
        assert game.refusal(f"approve {number}").cause
        assert game.run(f"decline {number}")["declined"] == number


@pytest.mark.parametrize("base", [Query, OwnerCommand])
def test_a_verb_of_a_later_release_leaves_a_move_its_name(base):
    class Jab(base, frozen=True):
        """Something new."""

    with brawl() as game:
        later = Features(*FEATURES._features, Feature(handlers={Jab: print}))
        game.runtime.features = later
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("rollbook.hosting.terminal.FEATURES", later)
            patch.setattr("rollbook.hosting.calls.FEATURES", later)
            assert verb_writes("jab")
            assert game.run(HIT)["outcome"] == "Hit"
        change(game.session(), BRAWL.replace("HP = 3", "HP = 5"))
        change(game.session(), POKING)
        with pytest.raises(Refusal, match="jab"):
            change(game.session(), BRAWL)


def test_the_api_reads_previews_and_changes_the_rules(served):
    served.terminal(f"new Marsh rules={rules_file()}", "add Ana", "add Bo")
    gm = served.guest("Gil role=gm")
    ana = served.guest("Ann role=player plays=Ana")

    def call(guest, path, body=None):
        headers = {"Authorization": f"Bearer {guest.token}"}
        return guest.client.request("POST" if body else "GET", path, json=body, headers=headers)

    present = call(ana, "/api/rules").json()
    assert present["text"] == BRAWL
    body = {"text": WITHOUT_LUCK, "version": present["version"]}
    assert call(ana, "/api/rules/preview", body).status_code == 403
    assert call(gm, "/api/rules", body).status_code == 409
    shown = call(gm, "/api/rules/preview", body).json()
    assert [effect["what"] for effect in shown["effects"]] == ["Luck", "Luck"]
    body["accept"] = shown["digest"]
    assert call(ana, "/api/rules", body).status_code == 403
    assert call(gm, "/api/rules", body).json()["result"]["changes"] == ["Pools removed: Luck."]
    assert call(gm, "/api/rules", body).json()["error"]["kind"] == "stale"
    served.faces.append(15)
    assert ana.api("jab Ana target=Bo").json()["result"]["outcome"] == "Hit"
    assert ana.api("odds jab Ana target=Bo").json()["result"]["outcomes"]["Hit"] == "3/5"
    assert "Pools removed" in ana.get("/log").text + ana.get("/log/4").text
    assert "/api/rules/preview" in gm.client.get("/api/docs").text


def test_a_page_shows_a_draft_whose_move_has_gone(served):
    served.terminal(f"new Marsh rules={rules_file()}", "add Ana", "add Bo")
    ana = served.guest("Ann role=player plays=Ana")
    ana.write("An hour's work.", "jab Ana target=Bo", press="run")
    served.terminal(f"load-rules {rules_file(POKING)}")
    assert "no longer have jab" in ana.get("/s/1").text
    refused = ana.write("An hour's work.")
    assert refused.status_code == 409
    assert "An hour&#39;s work." in refused.text


@in_a_guild
async def test_discord_plays_a_campaigns_own_moves(guild):
    await guild.slash(guild.gm, "rollbook start", name="Marsh", rules="plain")
    guild.terminal("use Marsh", f"load-rules {rules_file(LOUD)}", "add Bo")
    await guild.rb(guild.ana, "add Ana")
    offers = await guild.ana.autocomplete(guild.channel, "move", "move", "a")
    assert "jab" in [offer["value"] for offer in offers]
    assert "jab" in await guild.rb(guild.ana, "help")
    assert "no move" in await guild.slash(guild.gm, "move", move="undo")
    await guild.slash(guild.ana, "move", move="Jab", target="Bo", options="for=spite")
    assert guild.terminal("sheet Bo")["pools"]["HP"] == 7
    told = guild.text()
    assert "@\u200beveryone \\*\\*" in told
    assert "@everyone" not in told


def test_a_mush_plays_a_campaigns_own_moves():
    with Game(rules_file(LOUD), "mush.db") as game:
        game.run("add Bo")
        answered(game, "rb add Sofia")
        told, _ = answered(game, "roll jab target=Bo")
        answered(game, "rb jab me target=Bo")
        assert game.sheet("Bo")["pools"]["HP"] == 4
        assert "\\[pemit" in told
        assert "Roll 2d6" in answered(game, "roll 2d6")[0]
