"""The bot as a process of its own, on a real TinyMUX."""

import asyncio
import os
import re
import select
import socket
import ssl
import threading
from contextlib import closing, contextmanager, suppress
from itertools import islice
from types import SimpleNamespace
from unittest.mock import patch

import pytest
import trustme

from rollbook.hosting.server import ServerHosting
from rollbook.mush.bot import waits
from rollbook.mush.handler import MushHandler
from rollbook.mush.relay import Relay
from rollbook.referee.session import Session
from tests.support.helpers import Game, rollbook
from tests.support.serving import free_port
from tests.support.tinymux import PASSWORD

# The one line of the softcode that has changed since it was released.
FIRST_RELAY = (
    "&RELAY Rollbook Commands=$^[+](rb|roll|sheet)( .*|)$:@assert hasflag(v(BOT),connected)=@pe"
    "mit %#=Rollbook is away. Nothing was rolled.;@pemit v(BOT)=[get(v(BOT)/RB_KEY)] %# [loc(%#"
    ")] [type(%#)] [ctime(%#)]=[lcon(loc(%#),connect)]=%n=%1 %2=[get(v(BOT)/RB_KEY)]"
)


@pytest.fixture
def game(tmp_path):
    with Game("crusade", tmp_path / "mush.db") as game:
        yield game


@pytest.fixture
def yard(mux, game):
    """Ana and Ben in one room with a character each, and a GM in another."""
    room = mux.room()
    ana, ben, gm = mux.player("Ana", room), mux.player("Ben", room), mux.player("Gil", mux.room())
    with mux.bot(game.path) as bot:
        assert "Connected as Rollbook" in bot.stdout.readline()
        assert "Staff: GM" in gm.ask(f"+rb sit {game.run('invite Staff role=gm')['link']}")
        ana.ask("+rb add Sofia dexterity=5 sneak=4 shoot=5")
        ben.ask("+rb add Guard wits=4 observe=3")
        ana.ask()
        yield SimpleNamespace(ana=ana, ben=ben, gm=gm, bot=bot, room=room)


def entries(game):
    return game.run("log")["entries"]


def test_two_players_play_a_contest(yard, game):
    opened = yard.ana.ask("+rb contest me dex+sneak against=Guard plus=Darkness")
    assert "Type: +rb resist Guard SUM" in opened
    assert yard.ben.ask() == opened
    assert "You play Sofia" in yard.ana.ask("+rb resist Guard wits")
    result = yard.ben.ask("+rb resist me wits+observe")
    assert result.startswith("#4 Contest: Sofia vs Guard\n")
    assert result == yard.ana.ask()
    for name, side in game.run("show 4")["sides"].items():
        assert f"{name} rolls {side['total']} = d20" in result
    assert yard.gm.ask() == ""
    assert [entry["by"] for entry in entries(game)[2:]] == [
        f"Ana ({yard.ana.dbref})",
        f"Ben ({yard.ben.dbref})",
    ]


def test_the_short_commands(yard, game):
    assert "+ dexterity 5 + shoot 5" in yard.ana.ask("+roll dex+shoot vs=easy")
    assert "2d6" in yard.ana.ask("+ROLL 2d6+1")
    assert "sneak" in yard.ana.ask("+sheet")
    assert "observe" in yard.ana.ask("+sheet guard")
    assert "+rb sit" in yard.ana.ask("+rb")
    assert "Name the character" in yard.gm.ask("+roll wits")
    assert "only on the host's terminal" in yard.gm.ask("+rb backup stolen.db")
    yard.ana.send("+rb odds check me dex")
    assert "%" in yard.ana.until("%")


def test_habits_and_switches(yard):
    assert "against Moderate 15" in yard.ana.ask("+roll Dexterity + Shoot at 15")
    assert "6d10>=7 (" in yard.ana.ask("+roll 6d10>=7")
    assert "(d8+4)*2 (" in yard.ana.ask("+roll (1d8+4)*2")
    yard.ben.ask()
    assert "(secret)" in yard.ana.ask("+roll/private dex+shoot")
    assert "type: +rb check Sofia dex" in yard.ana.ask("+roll/job dex")
    assert "+rb sit" in yard.ana.ask("+roll/help")
    assert yard.ben.ask() == ""
    assert "Sofia challenges Guard" in yard.ana.ask("+roll Dex+Sneak vs Guard")


def test_the_first_released_softcode_still_works(yard, mux):
    mux.wizard.do(f"@tel {mux.wizard.dbref}=#2", FIRST_RELAY)
    assert "Huh?" in yard.ana.ask("+roll/private dex")
    assert "(secret)" in yard.ana.ask("+roll /private dex")
    assert "against Easy 10" in yard.ana.ask("+roll dex vs 10")
    assert "sneak" in yard.ana.ask("+sheet")
    assert "Sofia challenges Guard" in yard.ana.ask("+roll dex vs Guard")


def test_private_things_reach_only_their_player(yard, mux):
    mux.wizard.do(f"@tel {yard.gm.dbref}={yard.room}")
    yard.ben.ask()
    assert "d20" in yard.ana.ask("+roll dex secret=yes", "+sheet", "+roll nonsense")
    assert "Lurker" in yard.gm.ask("+rb add Lurker wits=17 hidden=yes")
    assert yard.ben.ask() == ""
    assert "wits 17" in yard.gm.ask("+rb check Lurker wits")
    heard = yard.ben.ask()
    assert "Lurker rolls" in heard
    assert "wits" not in heard


def test_nobody_can_pass_for_another(yard, mux, game):
    ana, ben, before = yard.ana, yard.ben, len(entries(game))
    mux.wizard.do(f"@tel *Rollbook={yard.room}")
    born = mux.wizard.do(f"think ctime({ana.dbref})").strip().splitlines()[-1]
    for key in ("", "0" * 32, "[get(*Rollbook/RB_KEY)]", "[u(*Rollbook/RB_KEY)]"):
        forged = f"{key} {ana.dbref} {yard.room} PLAYER {born}==Ana=roll dex={key}"
        ways = ("@emit ", "pose ", "say ", "page Rollbook=", "@pemit *Rollbook=", "+rb x%r")
        ben.ask(*(way + forged for way in ways), f"+rb help={forged}")
    assert not re.search("[0-9a-f]{32}", ben.do("examine *Rollbook", "@decompile *Rollbook"))
    ben.do("@create Doll", "@set Doll=puppet", "drop Doll", "@force Doll=+roll 2d6")
    ben.until("not their objects")
    assert len(entries(game)) == before


def test_a_seat_follows_the_player_not_the_name_or_the_number(yard, mux):
    mux.wizard.do(f"@name {yard.ana.dbref}=Anastasia", f"@name {yard.ben.dbref}=Ana")
    assert "sneak" in yard.ana.ask("+sheet")
    assert "observe" in yard.ben.ask("+sheet")
    mux.wizard.do(f"@destroy/override {yard.gm.dbref}", "@dbck")
    newcomer = mux.player("Gil", yard.room)
    assert newcomer.dbref == yard.gm.dbref
    assert "undo is for the GM" in newcomer.ask("+rb undo")


@pytest.mark.parametrize(
    "text",
    ["[num(me)]", "add(1,2)", "%rJax %b%#", "a;@emit pwned", "{x}\\", "[set(me,PWNED:1)] ##, #$"],
)
def test_text_is_evaluated_neither_on_the_way_in_nor_out(yard, mux, game, text):
    as_typed = re.sub(r"[\\%\[\]{}(),;]", r"\\\g<0>", text)
    heard = yard.ana.ask(f'+roll d6 for="{as_typed}"', f'+rb add "{as_typed}" wits=1')
    assert f'"{text}"' in heard
    assert f" {text} joins the campaign\n" in heard
    assert text in game.run("characters")["characters"]
    assert yard.ben.ask() == heard
    assert "PWNED" not in mux.wizard.do("think lattr(*Rollbook) [lattr(first(lcon(#2)))]")


def test_long_and_foreign_text_arrives_whole_in_ascii(yard, game):
    game.run('add "Zoë ‘Ash’ Voss — 龍" wits=1')
    assert "Zoe 'Ash' Voss - Long" in yard.ana.ask("+rb characters")
    assert "wits 1" in yard.ana.ask("+sheet Zoe 'Ash'")
    heard = yard.ana.ask("+roll 1000d1000000")
    faces = [die["face"] for die in entries(game)[-1]["dice"]]
    assert heard.isascii()
    assert ",".join(map(str, faces)) in re.sub(r"\s", "", heard)
    assert "at most 2,000" in yard.ana.ask("+rb roll " + "1+" * 1500 + "1")
    cut = yard.ana.ask("+rb roll [repeat(1,7950)]")
    assert "too long" in cut
    assert not re.search("[a-f][0-9a-f]{8}", cut)


def test_players_hear_of_what_involves_them_from_elsewhere(yard, game):
    yard.ana.ask("+rb contest me dex against=Guard")
    game.run("check Sofia dex secret=yes", "roll d4", "resist Guard wits")
    assert yard.ana.until("Contest").startswith("#6 Contest")
    assert yard.gm.ask() == ""


def test_a_contest_between_rooms_is_told_to_both_sides_once(yard):
    yard.gm.ask("+rb add Thug wits=2", "+rb contest Thug wits against=Sofia")
    assert yard.ana.until("Next:").startswith("#4 Thug challenges Sofia")
    assert "Thug" not in yard.ben.ask()
    yard.ana.ask("+rb resist me dex")
    assert yard.gm.until("Contest").startswith("#5 Contest: Thug vs Sofia")
    assert yard.ana.ask() == ""


def test_the_bot_needs_no_money_and_controls_nothing(yard, mux):
    assert mux.wizard.do("think controls(*Rollbook,first(lcon(#2)))").endswith("0\n")
    mux.wizard.do("@fixdb/pennies *Rollbook=0")
    assert mux.wizard.do("think money(*Rollbook)") == "0\n"
    assert "2d6" in yard.ana.ask("+roll 2d6")


def test_the_bot_comes_back_after_a_dropped_connection(yard, mux):
    yard.ana.ask("+rb contest me dex against=Guard")
    mux.wizard.do("@boot *Rollbook")
    assert "Trying again in 1 s" in yard.bot.stdout.readline()
    assert "Connected" in yard.bot.stdout.readline()
    assert "Contest: Sofia vs Guard" in yard.ben.ask("+rb resist me wits")


def test_players_are_told_when_the_bot_is_away(mux):
    ana = mux.player("Ana", mux.room())
    ana.send("+roll 2d6")
    assert ana.until("away") == "Rollbook is away. Nothing was rolled.\n"


def test_a_wrong_password_stops_the_bot_and_is_not_shown(mux, game):
    with mux.bot(game.path, ROLLBOOK_MUSH_PASSWORD="not-this-one") as bot:
        said = bot.stdout.read()
        assert bot.wait() == 1
    assert said.startswith("The MUSH refused the name or password")
    assert "not-this-one" not in said


def test_a_server_that_is_down_is_tried_less_and_less_often(mux, game):
    with mux.bot(game.path, port=free_port()) as bot:
        said = bot.stdout.readline() + bot.stdout.readline()
    assert re.findall(r"again in (\d+) s", said) == ["1", "2"]
    assert PASSWORD not in said
    assert list(islice(waits(), 6, 9)) == [64, 120, 120]


def test_the_password_comes_from_the_environment(game):
    unset = {k: v for k, v in os.environ.items() if k != "ROLLBOOK_MUSH_PASSWORD"}
    done = rollbook("mush", "127.0.0.1", free_port(), "--db", game.path, env=unset)
    assert "ROLLBOOK_MUSH_PASSWORD" in done.stderr


def test_a_key_from_another_connection_is_not_heeded():
    old, new = Relay(), Relay()
    key = old.opening[0].partition("=")[2]
    line = f"{key} #5 #1 PLAYER Thu=#5=Ana=rb roll d6 for=x={key}"
    assert old.request(line).line == "rb roll d6 for=x"
    assert new.request(line) is None


def test_colours_are_not_logged(yard, mux, game):
    mux.wizard.do("@set *Rollbook=ansi", "@set *Rollbook=color256")
    yard.ana.ask("+roll d6 for=[ansi(hr,red)][ansi(<#ff8700>,dawn)]")
    assert entries(game)[-1]["line"] == "roll d6 for=reddawn"


def test_a_secret_question_is_told_once_to_whoever_must_answer(yard, game):
    game.run("add Spy wits=1 hidden=yes", "contest Spy wits against=Guard secret=yes")
    assert (
        yard.ben.until("status") == "Your move is awaited in secret\nTo see it, type: +rb status\n"
    )
    assert (yard.ana.ask(), yard.gm.ask()) == ("", "")
    with closing(ServerHosting(game.path)) as service:
        assert asyncio.run(MushHandler(service, game.campaign).news()) == []


def test_news_outlasts_a_fault_in_another_book_or_in_gathering_it(game):
    answered(game, "rb add Guard wits=4")
    with closing(ServerHosting(game.path)) as service:
        handler = MushHandler(service, game.campaign)
        game.run("add Spy wits=1 hidden=yes", "contest Spy wits against=Guard secret=yes")
        with patch.object(Session, "results", side_effect=OSError), suppress(OSError):
            asyncio.run(handler.news())
        with patch("rollbook.hosting.server.enforce_deadlines", side_effect=ZeroDivisionError):
            assert "#5=Your move is awaited in secret" in asyncio.run(handler.news())[0]


def answered(game, line, born="Thu Dec 31 23:50:07 2026", server="PennMUSH version 1.8.8"):
    """What the bot sends when the softcode relays a line from Ana, who is #5 in room #1."""
    relay = Relay()
    key = relay.opening[0].partition("=")[2]
    assert relay.is_ready(f"{key} ready {server}")
    request = relay.request(f"{key} #5 #1 PLAYER {born}=#5=Ana={line}={key}")
    with closing(ServerHosting(game.path)) as service:
        return asyncio.run(MushHandler(service, game.campaign).answer(request))


def test_on_pennmush_the_roller_is_told_apart_from_the_room(game):
    own, others = answered(game, "roll d6")
    assert own.startswith("@pemit #5=\\#1 Roll d6")
    assert others == own.replace("@pemit #5", "@oemit #1/#5")


@pytest.mark.parametrize(
    ("born", "server", "same"),
    [
        ("Fri Jan  1 05:35:07 2027", "PennMUSH", True),
        ("Thu Dec 31 15:50:07 2026", "PennMUSH", True),
        ("Fri Jan 01 05:35:08 2027", "PennMUSH", False),
        ("Sat Jan 02 23:50:07 2027", "PennMUSH", False),
        ("Fri Jan 01 05:35:07 2027", "MUX", False),
    ],
)
def test_a_seat_outlives_a_change_of_time_zone(game, born, server, same):
    answered(game, "rb add Sofia sneak=4")
    assert ("sneak" in answered(game, "sheet", born, server)[0]) == same


def test_a_revoked_seat_stays_revoked_in_another_time_zone(game):
    answered(game, "rb sit")
    game.run("revoke Ana")
    assert "Your seat has ended" in answered(game, "roll d6", "Thu Dec 31 15:50:07 2026")[0]


def test_tinymux_tells_a_speech_locked_room(yard, mux):
    mux.wizard.do(f"@set {yard.room}=auditorium", f"@lock/speech {yard.room}=#1")
    assert "Roll d6" in yard.ana.ask("+roll d6")


@contextmanager
def tls_in_front_of(port, authority):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)

    def forward(listener):
        with (
            suppress(OSError),
            context.wrap_socket(listener.accept()[0], server_side=True) as near,
            socket.create_connection(("127.0.0.1", port)) as far,
        ):
            while data := (ready := select.select([near, far], [], [])[0][0]).recv(65536):
                (far if ready is near else near).sendall(data)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=forward, args=(listener,), daemon=True).start()
        yield listener.getsockname()[1]


def test_tls_checks_the_certificate(mux, game, tmp_path):
    authority, trusted = trustme.CA(), str(tmp_path / "authority.pem")
    authority.cert_pem.write_to_path(trusted)
    with (
        tls_in_front_of(mux.port, authority) as port,
        mux.bot(game.path, "--tls", port=port) as bot,
    ):
        assert "certificate of 127.0.0.1 is not trusted" in bot.stdout.read()
    with (
        tls_in_front_of(mux.port, authority) as port,
        mux.bot(game.path, "--tls", port=port, SSL_CERT_FILE=trusted) as bot,
    ):
        assert "Connected" in bot.stdout.readline()
        assert "2d6" in mux.player("Ana", mux.room()).ask("+roll 2d6")
