"""One scene, through the terminal, the API, Discord and a MUSH."""

import asyncio

import pytest

from tests.support.guild import simulated
from tests.support.helpers import OWN, Game, rollbook
from tests.support.serving import serving

SCENES = {
    "force": [
        "gm: table player-dice=yes",
        "ana: add Kira str=3 will=4 Ataru=5 attunement=10 light=60 dark=20 defense=str",
        'ben: add "Vorn the Red" str=1 attunement=10 attack=str defense=str',
        'ana: check Kira str dc=14 lifting=yes for="heave the hatch" dice=9',
        "gm: amend dc=10",
        "ben: meditate Vorn dice=15",
        'ana: fight Kira vs "Vorn the Red"',
        "ana: declare Kira attack=str+ataru dice=15,18",
        "ben: declare Vorn dice=3,6",
        "ana: deal Kira health",
        "gm: undo",
        "ana: deal Kira stamina",
        "ben: declare Vorn dice=2,2",
        "ana: declare Kira dice=19,19",
        "ana: deal Kira stamina",
        "ana: tempt Kira choose=light dice=70",
        "gm: adjust Vorn health=-3",
        "ben: heal Vorn bacta",
    ],
    "crusade": [
        "gm: table player-dice=yes",
        "ana: add Sofia dexterity=5 sneak=4 curses=Short",
        "ben: add Guard wits=4 observe=3",
        "ana: check Sofia dex minus=Short dice=1",
        "gm: mishap Sofia bonus to=Guard",
        "ana: contest Sofia dex+sneak against=Guard plus=Darkness dice=17",
        "ben: resist Guard wits+observe vs=moderate dice=9",
        "ben: roll 4d6kh3 secret=yes dice=1,2,3,4",
    ],
    OWN: [
        "gm: table player-dice=yes",
        'ana: add Ana str=3 "Fighting Style"=Wild',
        "ben: add Bo HP=5",
        "ana: attack Ana target=Bo dice=9,2",
        "gm: amend bonus=-9",
        "gm: fight Ana vs Bo dice=20,1",
        "ana: grapple Ana dice=1",
        "ben: respond Bo brace=yes dice=2",
        "gm: undo",
        "gm: respond Bo dice=1,4",
        "ben: fire-bolt Bo power=2 dice=1,1,6",
        "ana: attack Ana dice=20",
        "gm: refill Bo",
    ],
    "tinderbox": [
        "gm: table player-dice=yes",
        "ana: add Mo Grit=2",
        "ana: dare Mo grit dice=1,2",
        "gm: amend safe=yes",
        "gm: undo",
        "ana: mend Mo",
    ],
}
ROLES = {"gm": "gm", "ana": "player", "ben": "player"}


def on_the_terminal(path, invitations, scene, request):
    lines = "\n".join(line for _, line in scene)
    assert rollbook("--db", path, "play", "-", stdin=lines.encode()).stderr == ""


def through_the_api(path, invitations, scene, request):
    with serving(path) as served:
        guest = served.guest()
        for who, line in scene:
            guest.token = invitations[who]
            guest.api(line).raise_for_status()


def on_discord(path, invitations, scene, request):
    async def play():
        async with simulated(path) as guild:
            await guild.slash(guild.gm, "rollbook link", invitation=invitations["gm"])
            for who, invitation in invitations.items():
                await guild.slash(getattr(guild, who), "sit", invitation=invitation)
            for who, line in scene:
                await guild.rb(getattr(guild, who), line)

    asyncio.run(play())


def on_a_mush(path, invitations, scene, request):
    mux = request.getfixturevalue("mux")
    room = mux.room()
    players = {who: mux.player(f"{who}ette", room) for who in invitations}
    with mux.bot(path) as bot:
        assert "Connected" in bot.stdout.readline()
        for who, invitation in invitations.items():
            players[who].ask(f"+rb sit {invitation}")
        for who, line in scene:
            players[who].ask(f"+rb {line}")


def outcome(front_end, book, tmp_path, request):
    path = tmp_path / f"{front_end.__name__}.db"
    with Game(book, path) as game:
        first = game.log.length() + 1  # Own rules are an entry.
        invitations = {w: game.run(f"invite {w} role={role}")["token"] for w, role in ROLES.items()}
        front_end(path, invitations, [step.split(": ", 1) for step in SCENES[book]], request)
        entries = game.log.between(first, 100)
        return [(e.line, e.result, e.report, e.dice) for e in entries], game.records()


@pytest.mark.parametrize("front_end", [through_the_api, on_discord, on_a_mush])
@pytest.mark.parametrize("book", SCENES)
def test_every_front_end_leaves_what_the_terminal_does(book, front_end, tmp_path, request):
    entries, records = outcome(on_the_terminal, book, tmp_path, request)
    assert len(entries) == len(SCENES[book])
    assert outcome(front_end, book, tmp_path, request) == (entries, records)
