"""Which open pages are told of a change."""

import asyncio
from contextlib import closing

import pytest

from rollbook.referee.submission import Submission
from rollbook.web.live.streams import Live, Stream, Subject
from rollbook.web.server_site import ServerSite
from tests.support.helpers import Game

PAGES = {
    "duel": ("Ana", 2, ""),
    "duel, to the GM": ("Gil", 2, ""),
    "tavern": ("Ben", 3, ""),
    "Kira's sheet": ("Ben", None, "Kira"),
    "home": ("Ben", None, ""),
}
SEATS = {"Ana": "role=player plays=Kira", "Ben": "role=player plays=Tam", "Gil": "role=gm"}
DUEL = {"duel", "duel, to the GM"}


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["scene Docks", "roll d6"], {"home"}),
        (["scene Docks", "check Extra str dc=10"], {"home"}),
        (["scene Tavern", "roll d6"], {"home", "tavern"}),
        (["scene Docks", "declare Vorn"], {"home", *DUEL}),
        (["scene Docks", "adjust Kira health=-1"], {"home", "Kira's sheet", *DUEL}),
        (["scene Docks", "check Vorn 9 dc=10 secret=yes"], {"home", "duel, to the GM"}),
        (["scene Council private=yes with=Vorn", "write At dawn."], set()),
        (["scene Council private=yes with=Tam"], {"home"}),
        (["scene Duel", "write [private=Ana]Psst.[/private]"], DUEL),
        (["scene Duel", "write [private=Ben]Psst.[/private]"], {"home", "duel, to the GM"}),
        (["scene Duel", "write Hello."], {"home", *DUEL}),
        (["invite Cy role=player"], {"home"}),
    ],
)
def test_only_pages_that_a_change_concerns_are_told(tmp_path, lines, told):
    async def play(site):
        live, streams = Live(site), {}
        for page, (person, scene, name) in PAGES.items():
            subject = Subject(
                game.campaign, [*SEATS].index(person) + 1, tokens[person], None, scene, name
            )
            streams[page] = Stream(subject, await site.read(subject.version), 0)
        for line in lines:
            if line.startswith("write "):
                game.session().send(Submission(prose=line.removeprefix("write ")))
            else:
                game.run(line)
        await live._wake(list(streams.values()))
        return {page for page, stream in streams.items() if stream.changed.is_set()}

    with Game("force", path := tmp_path / "a.db") as game:
        game.run(
            *(f"add {name} str=1 attack=2 defense=2" for name in ("Kira", "Vorn", "Tam", "Extra"))
        )
        game.run("scene Duel", "fight Kira vs Vorn", "scene Tavern", "check Tam str dc=10")
        tokens = {who: game.run(f"invite {who} {seat}")["token"] for who, seat in SEATS.items()}
        with closing(ServerSite(path, "http://127.0.0.1")) as site:
            assert asyncio.run(play(site)) == told
