"""The bot in simcord, which keeps Discord's limits and permissions."""

import asyncio
import json
import os
import re
import sqlite3
from contextlib import closing
from datetime import timedelta
from unittest.mock import patch

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from rollbook.core.refusal import Refusal
from rollbook.discord import api_calls, bot
from rollbook.discord.prose_markdown import quoted
from rollbook.features.scenes.opening import scene_titled
from rollbook.hosting.server import ServerHosting
from rollbook.referee.lobby import Lobby
from rollbook.referee.submission import Submission
from tests.support.guild import in_a_guild, privately, simulated
from tests.support.helpers import Game, rollbook

KIRA = "add Kira str=3 will=4 Ataru=5 attunement=10 light=60 dark=20 attack=str+ataru defense=str"
VORN = "add Vorn str=1 attunement=10 attack=str defense=str"


async def start(guild, rules, *lines):
    """A campaign in which the first line is Ana's, the second Ben's and any others the GM's."""
    await guild.slash(guild.gm, "rollbook start", name="Ossus", rules=rules)
    for place, line in enumerate(lines):
        member = (guild.ana, guild.ben, guild.gm)[min(place, 2)]
        assert "Refused" not in await guild.rb(member, line)
    guild.terminal("use Ossus")
    guild.news()


async def duel(guild):
    await start(guild, "force", KIRA, VORN, "fight Kira vs Vorn")
    return guild.last()


def pinged(messages):
    return {user for message in messages for user in message.ping_user_ids}


def labels(message):
    return [button.label for row in message.components for button in row.children]


def length(guild):
    return len(guild.terminal("log")["entries"])


@in_a_guild
async def test_a_duel_with_a_restart_and_a_repeat(guild):
    ana, ben, call = guild.ana, guild.ben, await duel(guild)
    assert {user.id for user in call.mentions} == {ana.id, ben.id}

    assert "You play Vorn" in privately(await ben.click(call, label="Kira: Attack Vorn"))
    sealed = privately(await ana.click(call, label="Kira: Attack Vorn"))
    assert "You sent: declare Kira target=Vorn" in sealed
    assert guild.news() == []

    await guild.env.advance_time(60)
    guild.now += timedelta(days=3)
    await guild.restart()
    guild.faces.extend([15, 18, 3, 6])
    assert await guild.slash(ben, "declare", defense="str+1") == ""
    round_one = guild.news()
    assert "Round 1" in round_one[0].content
    assert "Kira attacks **23**" in round_one[0].content
    assert pinged(round_one) == {ana.id}

    before = length(guild)
    await guild.repeat()
    assert (length(guild), guild.news()) == (before, [])
    assert "no longer open" in privately(await ana.click(call, label="Kira: Attack Vorn"))

    hit = guild.last()
    await guild.restart()
    await ana.click(hit, label=labels(hit)[0])
    assert pinged(guild.news()) == {ana.id, ben.id}
    while guild.terminal("sheet Vorn")["state"] == "up":
        guild.faces.extend([19, 19, 2, 2])
        call = guild.last()
        await ana.click(call, label="Kira: Attack Vorn")
        await guild.gm.click(call, label="Vorn: Attack Kira")
        await guild.slash(ana, "deal", damage="stamina")

    assert "Kira faces temptation" in guild.text()
    guild.faces.append(70)
    await ana.click(guild.last(), label="Face it")
    await ana.click(guild.last(), label="The light side")
    assert guild.terminal("sheet Kira")["light"] > 60
    assert guild.terminal("status")["waiting_on"] == []
    assert guild.terminal("verify")["entries"] == length(guild)


@in_a_guild
async def test_a_contest_with_a_restart_and_a_repeat(guild):
    ana, ben = guild.ana, guild.ben
    await start(guild, "crusade", "add Sofia dexterity=5 sneak=4", "add Guard wits=4 observe=3")
    await guild.slash(ana, "contest", traits="dex+sneak", against="Guard", plus="Darkness")
    assert pinged(guild.news()) == {ben.id}
    call = guild.last()
    assert "someone else's" in privately(await ana.click(call, label="Resist…"))

    form = await ben.click(call, label="Resist…")
    await guild.restart()
    mistake = privately(await ben.submit_modal(form, {"using": "wist", "plus": "Lantern"}))
    assert "Did you mean wits?" in mistake
    assert "Lantern" in mistake

    guild.faces.extend([17, 1])
    form = await ben.click(call, label="Resist…")
    await ben.submit_modal(form, {"using": "wits+observe", "vs": ["easy"]})
    await guild.repeat()
    (result,) = guild.news()
    assert "Sofia wins" in result.content
    assert "Guard rolls **8** = d20 (1) + wits 4 + observe 3 against" in result.content
    assert pinged([result]) == set()
    assert "is for the GM" in privately(await ben.click(guild.last(), label="Hamper them"))
    await guild.gm.click(guild.last(), label="Hamper them")
    assert guild.terminal("sheet Guard")["hampered"]


@in_a_guild
async def test_a_call_is_one_button_and_a_form_answers_its_own_challenge(guild):
    await start(guild, "crusade", "add Sofia wits=5", "add Guard wits=4", "add Dog wits=1")
    await guild.slash(guild.gm, "rb", line="task Ambush using=wits hidden=yes")
    assert "Ambush" not in "".join(message.content for message in guild.news())
    await guild.slash(guild.gm, "rb", line="call Sofia task=Ambush")
    assert pinged(guild.news()) == {guild.ana.id}
    guild.faces.append(18)
    await guild.ana.click(guild.last(), label="Roll for Ambush")
    assert "Ambush is done" in guild.last().content

    for name in ("Dog", "Sofia"):
        await guild.slash(guild.gm, "rb", line=f"contest {name} wits against=Guard")
    form = await guild.ben.click(guild.last(), label="Resist…")
    await guild.ben.submit_modal(form, {"using": "wits"})
    assert "Sofia vs Guard" in guild.last().content


@in_a_guild
async def test_a_repeat_rolls_once_even_if_discord_lets_it_be_answered(guild):
    await start(guild, "force")
    result = await guild.ana.slash(guild.channel, "roll", dice="d20")
    record = result._interaction
    record.response_kind = record.message_id = None
    record.responded = False
    await guild.repeat()
    assert record.responded
    assert (length(guild), len(guild.news())) == (1, 1)


@in_a_guild
async def test_secrets_and_refusals_are_private(guild):
    await start(guild, "force", KIRA, VORN)
    assert "d20" in await guild.slash(guild.ana, "roll", dice="d20", secret="yes")
    assert "Did you mean" in await guild.slash(guild.ana, "check", traits="strenght", dc="10")
    assert "Ataru" in await guild.slash(guild.ana, "sheet")
    assert "%" in await guild.slash(guild.ana, "odds", line="check me str dc=10")
    assert "Lurker" in await guild.rb(guild.gm, "add Lurker Stealth=17 hidden=yes")
    assert "/join/" in await guild.rb(guild.gm, "invite Cleo role=player")
    assert "host's terminal" in await guild.rb(guild.gm, "backup stolen.db")
    assert "Lurker" not in str(
        await guild.ana.autocomplete(guild.channel, "sheet", "character", "")
    )
    assert "no character" in await guild.slash(guild.gm, "sheet", character="Lurker", share=True)
    await guild.slash(guild.ana, "show", entry="3", share=True)
    await guild.wait()
    assert guild.text() == "-# ana (Discord)\n**#3 A secret roll or change** (secret)"

    assert "Stealth 17" in await guild.rb(guild.gm, "check Lurker stealth dc=5")
    public = guild.text()
    assert "Lurker" in public
    assert "Stealth" not in public


@in_a_guild
async def test_a_secret_mishap_or_challenge_shows_nothing(guild):
    await start(
        guild, "crusade", "add Sofia wits=1", "add Guard wits=1", "add Spy wits=1 hidden=yes"
    )
    guild.faces.append(1)
    assert "Mishap" in await guild.slash(guild.ana, "check", traits="wits", secret="yes")
    await guild.wait()
    assert guild.news() == []
    await guild.rb(guild.gm, "contest Spy wits against=Guard secret=yes")
    await guild.wait()
    assert guild.news() == []
    await guild.rb(guild.ben, "check me wits")
    assert "Spy" not in await guild.rb(guild.ana, "status", "log", "sheet Sp", "show")
    assert "Mishap" in await guild.rb(guild.ana, "set me wits=2")
    assert "Mishap" not in await guild.rb(guild.ben, "show") + guild.text()


@in_a_guild
async def test_a_hidden_fighters_choices_are_shown_only_to_whoever_makes_them(guild):
    await start(guild, "force", KIRA, VORN, "set Vorn hidden=yes", "fight Kira vs Vorn")
    call = guild.last()
    assert labels(call) == [
        "Kira: Attack Vorn",
        "Kira: Attack Vorn until a hit",
        "Kira: Change tactics…",
        "Show my move",
    ]
    own = await guild.ben.click(call, label="Show my move")
    assert own.response.ephemeral
    assert "sealed" in privately(await guild.ben.click(own.response, label="Attack Kira"))
    assert "Nothing is awaited" in privately(await guild.gm.click(call, label="Show my move"))


@in_a_guild
async def test_an_undone_answer_is_asked_again_and_an_amended_one_gets_new_buttons(guild):
    await duel(guild)
    guild.faces.extend([15, 18, 3, 6])
    await guild.rb(guild.gm, "declare Kira", "declare Vorn")
    old = guild.last()
    await guild.rb(guild.gm, "amend who=Kira attack=str+ataru+9")
    new = guild.last()
    assert labels(new) != labels(old)
    assert "no longer open" in privately(await guild.ana.click(old, label=labels(old)[0]))
    await guild.ana.click(new, label=labels(new)[0])
    guild.news()
    await guild.rb(guild.gm, "undo")
    assert pinged(guild.news()) == {guild.ana.id}
    assert labels(guild.last()) == labels(new)


@in_a_guild
async def test_the_table_is_announced_once_even_after_an_outage(guild):
    await start(guild, "force", KIRA, VORN)
    with Game(path=guild.path) as game:
        scene = scene_titled(game.session(), "The vault").number
        prose = "@everyone *listen*\n\n# now"
        game.session().send(Submission(prose=prose, speaker="Kira", scene=scene))
    await guild.wait()
    post, passing = guild.news()
    assert passing.content.startswith("-# GM as Kira, in The vault\n**#3 ")
    assert post.content == (
        "-# GM as Kira, in The vault\n> @\u200beveryone *listen*\n> \u200b\n> **now**"
    )

    guild.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    guild.terminal("roll d4", "roll d6 secret=yes", "roll d8")
    before = len(guild.env.http_requests)
    await guild.wait(16)
    assert 1 < len(guild.env.http_requests) - before < 6
    guild.env.backend.faults.clear()
    guild.terminal("roll d10")
    await guild.restart()
    await guild.wait()
    await guild.restart()
    await guild.wait()
    assert re.findall(r"Roll (d\d+)", guild.text()) == ["d4", "d8", "d10"]


@in_a_guild
async def test_a_result_that_cannot_be_posted_is_kept_and_shown_to_its_sender(guild):
    await start(guild, "force")
    guild.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    said = await guild.slash(guild.ana, "roll", dice="d20")
    assert "#1 Roll d20" in said
    assert "could not be posted" in said
    await guild.wait(2)
    assert guild.text().count("#1 Roll d20") == 1

    guild.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    assert "could not be posted" in await guild.slash(guild.ana, "roll", dice="d6")
    guild.env.inject_error("DELETE", "/webhooks/*", status=404, code=10015)
    await guild.ana.slash(guild.channel, "roll", dice="d8")
    assert re.findall(r"Roll (d\d+)", guild.text()) == ["d8"]
    assert "Roll d6" in await guild.slash(guild.ben, "show", entry="2")


@in_a_guild
async def test_an_interaction_that_cannot_be_acknowledged_rolls_nothing(guild):
    await start(guild, "force")
    guild.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await guild.ana.slash(guild.channel, "roll", dice="d20")
    assert length(guild) == 0


@in_a_guild
async def test_a_locked_file_delays_neither_the_acknowledgement_nor_autocomplete(guild):
    await start(guild, "force", KIRA)
    acknowledged = []
    with closing(sqlite3.connect(guild.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await guild.ana.autocomplete(guild.channel, "check", "traits", "at")

        def release():
            acknowledged.append(guild.env.http_requests[-1].json["type"])
            other.execute("ROLLBACK")

        asyncio.get_running_loop().call_later(0.3, release)
        await guild.slash(guild.ana, "roll", dice="d20")
    assert acknowledged == [discord.InteractionResponseType.deferred_channel_message.value]
    assert "Roll d20" in guild.text()


@in_a_guild
async def test_a_round_of_twelve_long_names_is_split_between_lines(guild):
    names = [f"{letter}_*{'x' * 37}" for letter in "ABCDEFGHIJKL"]
    await start(guild, "force")
    guild.terminal(
        *(f"add {name} str=3 Ataru=5 attack=str+ataru defense=str auto=yes" for name in names),
        f"fight {','.join(names[:6])} vs {','.join(names[6:])}",
    )
    await guild.wait()
    call = guild.last()
    guild.news()
    await guild.gm.click(call, label="Roll round 1")
    parts = [message.content for message in guild.news()]
    with Game(path=guild.path) as game:
        whole = [line.rstrip() for line in game.text("show", "markdown").splitlines()]
    assert len(parts) > 1
    assert "\n".join(parts).splitlines()[1:-1] == whole[:-1]


@in_a_guild
async def test_a_line_longer_than_a_message_loses_nothing(guild):
    await start(guild, "force")
    await guild.slash(guild.ana, "roll", **{"dice": "1000d1000000", "for": "🎲*" * 900})
    parts = [message.content for message in guild.news()]
    assert max(len(part.encode("utf-16-le")) for part in parts) <= 4000
    faces = [die["face"] for die in guild.terminal("log")["entries"][-1]["dice"]]
    joined = re.sub(r"\s", "", "".join(parts))
    assert ",".join(map(str, faces)) in joined
    assert "🎲\\*" * 900 in joined


@in_a_guild
async def test_names_ping_nobody(guild):
    await start(guild, "crusade", "add Sofia wits=1")
    for name in ("@here the Bold", "@everyone", f"<@{guild.ben.id}>", "*Ash*", "Vex\\"):
        await guild.rb(guild.gm, f'add "{name}" wits=1')
        await guild.slash(guild.gm, "contest", character=name, traits="wits", against="Sofia")
        await guild.slash(guild.ana, "resist", traits="wits")
    messages = guild.news()
    assert len(messages) == 15
    assert pinged(messages) == {guild.ana.id}
    assert not any(message.mention_everyone for message in messages)


@in_a_guild
async def test_a_field_cannot_reach_into_another(guild):
    await start(guild, "force", KIRA)
    reason = 'x" dice=20 secret=yes'
    await guild.slash(guild.ana, "check", **{"traits": "str", "dc": "10", "for": reason})
    assert reason in guild.text()
    assert not guild.terminal("log")["entries"][-1]["by_hand"]
    assert 'no option "vs"' in await guild.slash(guild.ana, "check", traits="str", vs="easy")
    assert "belongs to Star Crusade" in await guild.slash(guild.ana, "resist", traits="str")


@in_a_guild
async def test_autocomplete(guild):
    await start(guild, "force", KIRA, VORN)

    async def offers(member, *typing, **filled):
        return [c["value"] for c in await member.autocomplete(guild.channel, *typing, **filled)]

    assert await offers(guild.ana, "declare", "attack", "str+a") == ["str+a", "str+Ataru"]
    assert await offers(guild.gm, "check", "traits", "at", character="Kira") == ["at", "Ataru"]
    assert await offers(guild.ben, "sheet", "character", "") == ["Vorn", "Kira"]
    assert await offers(guild.ben, "fight", "enemies", "Vorn,k") == ["Vorn,k", "Vorn,Kira"]
    assert await offers(guild.ana, "rb", "line", "check me at") == ["check me at", "check me Ataru"]
    assert await offers(guild.ana, "odds", "line", "medi") == ["medi", "meditate"]
    assert await offers(guild.ana, "rb", "line", "x" * 3000) == []


@in_a_guild
async def test_threads_are_scenes(guild):
    await start(guild, "force", KIRA)
    vault, twin = guild.thread("The vault"), guild.thread("The vault")
    await guild.slash(guild.ana, "roll", vault, dice="d4")
    await guild.slash(guild.ana, "roll", twin, dice="d6")
    with Game(path=guild.path) as game:
        game.session().submit(game.session().parse("roll d8"), scene=2)
        titles = [scene.title for scene in game.session().scenes()]
    await guild.wait()
    assert titles == ["Opening scene", "The vault", "The vault 2"]
    assert re.findall(r"Roll (d\d+)", guild.text(vault)) == ["d4", "d8"]
    assert re.findall(r"Roll (d\d+)", guild.text(twin)) == ["d6"]
    assert guild.news() == []

    guild.env.inject_error("POST", f"/channels/{vault.id}/messages", status=403, code=160005)
    await guild.slash(guild.ana, "roll", vault, dice="d10")
    assert "Roll d10" in guild.text()
    closed = guild.thread("Plots", type=discord.ChannelType.private_thread.value)
    assert "No campaign" in await guild.slash(guild.gm, "roll", closed, dice="d4")


@in_a_guild
async def test_a_thread_apart_has_its_own_sheets_and_its_buttons_reach_them(guild):
    await start(guild, "force", KIRA, VORN)
    dream = guild.thread("Dream")
    guild.terminal("scene Dream apart=yes")
    await guild.slash(guild.gm, "rb", dream, line="fight Kira vs Vorn")
    call = dream.history(viewer=guild.server.owner)[-1]
    assert "fighting" in await guild.slash(guild.ana, "sheet", dream)
    assert "fighting" not in await guild.slash(guild.ana, "sheet")
    assert "You sent" in privately(await guild.ana.click(call, label="Kira: Attack Vorn"))
    assert guild.terminal("status scene=Dream")["waiting_on"] == ["Vorn"]


@in_a_guild
async def test_a_forum_is_played_in_its_posts(guild):
    forum = guild.server.create_forum_channel("stories")
    first, second = guild.thread("Arrival", forum), guild.thread("Ambush", forum)
    await guild.env.settle()
    await guild.slash(guild.gm, "rollbook start", first, name="Ossus", rules="force")
    await guild.slash(guild.ana, "roll", second, dice="d4")
    assert "plays Ossus" in guild.text(first)
    assert "Roll d4" in guild.text(second)
    guild.env.inject_error("POST", f"/channels/{first.id}/*", status=404, code=10003, times=None)
    with Game(path=guild.path) as game:
        game.session().submit(game.session().parse("roll d6"), scene=1)
    await guild.slash(guild.ana, "roll", second, dice="d8")
    assert re.findall(r"Roll (d\d+)", guild.text(second)) == ["d6", "d8"]


@in_a_guild
async def test_linking_and_seats(guild):
    gm, ana, ben = guild.gm, guild.ana, guild.ben
    guild.terminal("new Ossus rules=force", KIRA, VORN, "fight Kira vs Vorn")
    player = guild.terminal("invite Ana role=player plays=Kira")["link"]
    master = guild.terminal("invite Gil role=gm")["link"]
    assert "rollbook link" not in ana.available_commands(guild.channel)
    assert "No campaign" in await guild.slash(ana, "status")
    assert "is taken" in await guild.slash(gm, "rollbook start", name="ossus", rules="force")
    assert "a GM's invitation" in await guild.slash(gm, "rollbook link", invitation=player)
    assert "unknown" in await guild.slash(gm, "rollbook link", invitation="guess")
    await guild.slash(gm, "rollbook link", invitation=master)
    (welcome,) = guild.news()
    assert "Kira declares round 1" in welcome.content

    assert "plays Kira" in await guild.slash(ana, "sit", invitation=player)
    assert "is for the GM" in await guild.slash(ben, "seat", member=ben, role="gm")
    assert [seat["person"] for seat in guild.terminal("seats")["seats"]] == ["Ana", "Gil"]
    assert "plays Vorn" in await guild.slash(gm, "seat", member=ben, plays="vo")
    assert "Vorn" in await guild.slash(ben, "sheet")

    guild.terminal("invite Ana role=player", "revoke ben")
    for member in (ana, ben):
        assert "Your seat has ended" in await guild.slash(member, "roll", dice="d4")
        assert "Your seat has ended" in await guild.slash(member, "sit")
    await guild.slash(gm, "seat", member=ben, role="spectator")
    assert "for players and the GM" in await guild.slash(ben, "roll", dice="d4")

    assert "First use /rollbook unlink" in await guild.slash(gm, "rollbook link", invitation=master)
    await guild.slash(gm, "rollbook unlink")
    assert "No campaign" in await guild.slash(gm, "status")
    await guild.slash(gm, "rollbook link", invitation=master)
    guild.news()
    master = guild.terminal("roll d4", "invite Gil role=gm")["link"]
    await guild.wait()
    assert guild.news() == []
    await guild.slash(gm, "rollbook link", invitation=master)
    guild.news()
    guild.terminal("revoke Gil", "roll d4")
    await guild.wait()
    assert guild.news() == []


@in_a_guild
async def test_members_keep_their_characters_through_an_export(guild):
    await start(guild, "force", KIRA)
    moved = guild.terminal("export x.json", "restore x.json name=Copy", "invite Gil role=gm")
    await guild.slash(guild.gm, "rollbook unlink")
    await guild.slash(guild.gm, "rollbook link", invitation=moved["token"])
    assert "Ataru" in await guild.slash(guild.ana, "sheet")


@in_a_guild
async def test_the_deadline_closes_a_round(guild):
    await duel(guild)
    await guild.rb(guild.gm, "table deadline=48h")
    guild.news()
    guild.now += timedelta(hours=49)
    await guild.wait()
    assert guild.text().startswith("-# The deadline\n**#5 Round 1")


@in_a_guild
async def test_a_channel_is_warned_of_a_deadline_and_then_told_that_it_is_the_gms_move(guild):
    await duel(guild)
    for line in ("stop Kira", "table deadline=48h", "task Vault using=1 dc=9"):
        await guild.rb(guild.gm, line)
    guild.news()
    await guild.rb(guild.gm, "call Kira task=Vault")
    assert "Kira rolls for Vault, due <t:" in guild.text()
    for hours, heading in ((40, "A deadline is near"), (9, "Overdue, so it is the GM's move")):
        guild.now += timedelta(hours=hours)
        await guild.wait()
        assert guild.text().startswith(f"**{heading}:** Kira rolls for Vault")
    guild.now += timedelta(hours=9)
    await guild.wait()
    assert guild.news() == []


def test_a_book_that_fails_at_a_deadline_silences_no_channel(tmp_path, caplog):
    async def play():
        async with simulated(tmp_path / "discord.db") as guild:
            await start(guild, "force")
            with (
                patch("rollbook.hosting.server.enforce_deadlines", side_effect=ZeroDivisionError),
                patch("rollbook.hosting.server.campaigns_due", Lobby.campaigns),
            ):
                guild.terminal("roll d6")
                await guild.wait(2)
                assert "Roll d6" in guild.text()

    asyncio.run(play())
    assert "ZeroDivisionError" in caplog.text


@in_a_guild
async def test_every_form_opens(guild):
    call = await duel(guild)
    form = await guild.ana.click(call, label="Kira: Change tactics…")
    await guild.ana.submit_modal(form, {"attack": "will", "arms": ["unarmed"], "cost": "2"})
    guild.faces.extend([20, 18, 3, 2])
    await guild.rb(guild.ben, "declare me")
    form = await guild.ana.click(guild.last(), label="Hold back or maim…")
    await guild.ana.submit_modal(form, {"damage": ["stamina"], "less": "1"})
    guild.faces.append(70)
    form = await guild.ana.click(guild.last(), label="With helpers…")
    await guild.ana.submit_modal(form, {"choose": ["dark"]})
    guild.faces.append(1)
    await guild.rb(guild.ana, "check me str dc=25")
    form = await guild.gm.click(guild.last(), label="Add a wound…")
    await guild.gm.submit_modal(form, {"peril": ["limb"], "hurt": "1"})
    lines = [entry["line"] for entry in guild.terminal("log")["entries"]]
    assert lines[5:] == [
        "deal Kira stamina less=1",
        "tempt Kira choose=dark",
        "check Kira str dc=25",
        "peril Kira limb hurt=1",
    ]


def dump_of(guild):
    with closing(sqlite3.connect(guild.path)) as file:
        return "\n".join(file.iterdump())


@in_a_guild
async def test_prose_follows_the_table_and_its_rolls_stay(guild):
    await start(guild, "force")
    post = guild.write("A slur", "roll d4")
    await guild.wait()
    welcome, prose, roll = guild.shown()
    assert (prose, "Roll d4" in roll) == ("-# GM\n> A slur", True)

    guild.rewrite(post, "Kind words")
    await guild.restart()
    await guild.wait()
    assert guild.shown() == [welcome, "-# GM\n> Kind words", roll]
    guild.rewrite(post, "word " * 3999)
    await guild.wait()
    assert "".join(guild.shown()).count("word") == 3999

    guild.env.inject_error("DELETE", "/channels/*", status=403, code=50001, times=None)
    guild.rewrite(post, "")
    await guild.wait()
    assert await guild.slash(guild.ana, "roll", dice="d6") == ""
    guild.env.backend.faults.clear()
    await guild.wait(4)
    assert guild.shown()[:-1] == [welcome, roll]
    before = len(guild.env.http_requests)
    await guild.wait(4)
    assert len(guild.env.http_requests) == before


@in_a_guild
async def test_prose_that_is_erased_in_the_outbox_is_neither_sent_nor_kept(guild):
    await start(guild, "force")
    guild.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    post = guild.write("A slur", "roll d4")
    await guild.wait()
    guild.rewrite(post, "")
    assert "slur" not in dump_of(guild)
    guild.env.backend.faults.clear()
    await guild.wait(4)
    (roll,) = guild.shown()[1:]
    assert "Roll d4" in roll


@in_a_guild
async def test_prose_whose_arrival_was_not_confirmed_is_erased_too(guild):
    await start(guild, "force")
    send, arrived = api_calls.send, {}

    async def unconfirmed(client, rooms, nonce, message):  # simcord does not drop repeats
        if nonce in arrived:
            return arrived[nonce]
        arrived[nonce] = await send(client, rooms, nonce, message)
        guild.rewrite(post, "")
        raise TimeoutError

    with patch.object(api_calls, "send", unconfirmed):
        post = guild.write("A slur")
        await guild.wait(4)
    assert (len(arrived), guild.shown()[1:]) == (1, [])


@in_a_guild
async def test_prose_that_cannot_be_edited_is_taken_down(guild):
    await start(guild, "force")
    first, second = guild.write("One"), guild.write("Two")
    await guild.wait()
    guild.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=160005)
    guild.rewrite(first, "Three")
    await guild.wait()
    assert guild.shown()[1:] == ["-# GM\n> Two"]
    await guild.slash(guild.gm, "rollbook unlink")
    guild.rewrite(second, "Four")
    await guild.wait()
    assert guild.shown()[1:] == []


@in_a_guild
async def test_a_channel_of_format_1_goes_on_without_its_erased_prose(guild):
    await start(guild, "force")
    room, post = str(guild.channel.id), guild.write("A slur")
    outgoing = {"room": room, "nonce": "1", "message": {"text": "-# GM\n> A slur\n**#1 Roll**"}}
    body = {"id": room, "opened_by": 1, "token": None, "home": room, "scenes": {room: 1}}
    body |= {"told": post, "called": [], "outbox": [outgoing]}
    with closing(sqlite3.connect(guild.path)) as file, file:
        file.execute("UPDATE channels SET body = ?", [json.dumps(body)])
    guild.rewrite(post, "")
    await guild.wait()
    assert guild.text() == "-# GM\n**#1 Roll**"
    assert "slur" not in dump_of(guild)


@pytest.mark.parametrize(
    ("prose", "lines"),
    [
        ("_a_ __b__ ~~c~~\n\nd", ["*a* **b** ~~c~~", "\u200b", "d"]),
        ("*a\nb **c***", ["*a*", "*b* ***c***"]),
        ("**a***b*", ["**a**\u200b*b*"]),
        ("[map](https://a.example/(x))", ["[map](<https://a.example/%28x%29>)"]),
        ("See https://a.example/b_c.", ["See <https://a.example/b_c>."]),
        ("[https://a.example](https://b.example)", ["<https://b.example>"]),
        ("[a](steam://run) <@1> ||b||", ["\\[a\\](steam\\://run) \\<@\u200b1\\> \\|\\|b\\|\\|"]),
        ("- a\n- b\n\n3. c", ["• a", "• b", "\u200b", "3\\. c"]),
        ("-# GM\n**#9 Roll**", ["\\-# GM", "**#9 Roll**"]),
        ("```\n # a\n\n>>> b\n```", ["\\`\\`\\`", "\u200b", "**a**", "\u200b", "b", "\\`\\`\\`"]),
        ("a&#10;b", ["a b"]),
        ("", []),
        pytest.param("*" * 4000 + "a" + "*" * 4000, ["**a**"], id="deeply nested"),
    ],
)
def test_prose_keeps_its_styles_inside_a_quote(prose, lines):
    assert quoted(prose, 1500) == [f"> {line}" for line in lines]


@in_a_guild
async def test_only_its_owners_start_campaigns_on_a_public_bot(guild):
    async def try_to_start():
        return await guild.slash(guild.gm, "rollbook start", name="Ossus", rules="force")

    gil = {"id": str(guild.gm.id), "username": "gil", "discriminator": "0", "avatar": None}
    member = {"user": gil, "role": "developer", "membership_state": 1}
    guild.application = {"bot_public": True}
    assert "only its owner" in await try_to_start()
    guild.application["team"] = {"id": "1", "name": "Us", "icon": None, "members": [member]}
    assert "only its owner" in await try_to_start()
    member["membership_state"] = 2  # the invitation is accepted
    guild.env.inject_error("GET", "/oauth2/applications/@me", status=403)
    assert "did not say" in await try_to_start()
    assert "You are the GM" in await try_to_start()
    await guild.slash(guild.gm, "rollbook unlink")
    guild.application = {"bot_public": True, "owner": gil}
    assert "name is taken" in await try_to_start()


@in_a_guild
async def test_a_shut_thread_falls_back_whatever_the_status(guild):
    await start(guild, "force")
    vault = guild.thread("The vault")
    for code in (50083, 160005):
        guild.env.inject_error("POST", f"/channels/{vault.id}/messages", status=400, code=code)
        await guild.slash(guild.ana, "roll", vault, dice="d10")
        assert "Roll d10" in guild.text()
    guild.env.inject_error("POST", "/channels/*/messages", status=400, code=160005, times=2)
    await guild.slash(guild.ana, "roll", dice="d12")
    await guild.wait(2)
    assert "Roll d12" in guild.text()


@in_a_guild
async def test_a_thread_is_unarchived_while_its_question_is_open(guild):
    await start(guild, "crusade", "add Sofia wits=1", "add Guard wits=1")
    vault = guild.thread("The vault")
    await guild.rb(guild.ana, "contest me wits against=Guard", room=vault)
    for _ in range(2):
        guild.archive(vault)
        await guild.wait(2)
        assert not guild.is_archived(vault)
        await guild.restart()
    guild.faces.extend([10, 9])
    await guild.rb(guild.ben, "resist me wits")
    guild.archive(vault)
    await guild.wait(2)
    assert guild.is_archived(vault)


@in_a_guild
async def test_a_secret_question_is_told_once_by_direct_message(guild):
    await start(guild, "crusade", "add Sofia wits=1", "add Guard wits=1", "add Spy wits=1")
    await guild.rb(guild.gm, "contest Spy wits against=Guard secret=yes")
    await guild.wait()
    await guild.restart()
    await guild.rb(guild.ana, "roll d4")
    assert [guild.direct(member) for member in (guild.ana, guild.ben, guild.gm)] == [
        "",
        f"Your move is awaited in secret. Use /status in <#{guild.channel.id}>.",
        "",
    ]
    closed = guild.env.backend.get_dm_channel(guild.ana.id).id
    guild.env.inject_error("POST", f"/channels/{closed}/*", status=403, code=50007, times=None)
    await guild.rb(guild.gm, "add Thug wits=1", "contest Thug wits against=Sofia secret=yes")
    await guild.wait()
    assert await guild.slash(guild.ben, "roll", dice="d6") == ""
    assert "Roll d6" in guild.text()


def test_the_token_comes_from_the_environment():
    unset = {k: v for k, v in os.environ.items() if k != "ROLLBOOK_DISCORD_TOKEN"}
    assert "ROLLBOOK_DISCORD_TOKEN" in rollbook("discord", env=unset).stderr


@pytest.mark.parametrize(("status", "cause"), [(401, "refused the token"), (404, "be reached")])
def test_a_failed_login_is_explained_without_the_token(
    tmp_path, monkeypatch, caplog, status, cause
):
    async def log_in(service):
        async def answer(request):
            return web.json_response({"message": "No", "code": 0}, status=status)

        async with RawTestServer(answer, host="127.0.0.1") as server:
            monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("")))
            await bot.run(service, "s3cret")

    caplog.set_level("DEBUG")
    with (
        closing(ServerHosting(tmp_path / "x.db")) as service,
        pytest.raises(Refusal, match=cause) as caught,
    ):
        asyncio.run(log_in(service))
    assert "s3cret" not in caplog.text + caught.value.message
