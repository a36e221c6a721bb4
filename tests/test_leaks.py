"""Two campaigns that differ only in their secrets must look the same to a player."""

import itertools
import random
import re
from datetime import UTC, datetime

import pytest

from rollbook.campaign.play import recording
from rollbook.web.menu import ACTIONS
from tests.helpers import Game
from tests.serving import serving


def drawn(secret):
    """A word and a number that must not matter; totals and effects stay the same."""
    return f"W{secret.random():.6f}"[2:].replace(".", "W"), secret.randint(1, 9)


def force_story(secret):
    word, n = drawn(secret)
    return [
        "add Kira str=3 will=2 attunement=4 light=5 attack=str defense=str",
        "add Tam str=1 attack=str defense=str",
        f"add Sh{word} hidden=yes T{word}={n} dark={n}",
        f"add Vorn hidden=yes T{word}={n} will={n} attunement={n + 9} dark={n} stamina={n + 20}"
        f" attack=T{word} defense=T{word} cost={n}",
        f"adjust Sh{word} health=-1",
        f"post Sh{word}",
        f"roll {n}d{n + 1} secret=yes for={word}",
        f"check Kira str+{n} dc={n} secret=yes for={word} dice={n + 9}",
        f"amend dc={n - 1}",
        "undo",
        f"tempt Sh{word} secret=yes choose=dark dice={n}",
        f"add Gone{word} hidden=yes",
        "undo",
        f"check Vorn T{word} dc=9 dice={15 - n}",
        f"power Vorn P{word} cost={n}",
        "fight Kira vs Vorn",
        f"declare Vorn deal=stamina dice={12 - n},{11 - n}",
        "declare Kira dice=10,10",
        "join Tam with=Vorn",
        "add Ash",
        "join Ash with=Kira",  # who never declares, so the seals hold
        f"declare Tam target=Ash attack=str+{n} for={word} "
        f"give-up={secret.choice(['attack', 'defense'])}",
        secret.choice(
            [f"declare Vorn less={n} dice={n},{n}", "meditate Vorn", "declare Vorn target=Ash"]
        ),
    ]


def crusade_story(secret):
    word, n = drawn(secret)
    return [
        "add Kira str=3",
        "add Tam str=1",
        f"add Sh{word} hidden=yes",
        f"add Vorn hidden=yes T{word}={n} blessings=B{word}",
        f"check Vorn T{word} plus=B{word} dice={20 - n}",
        f"contest Vorn T{word} against=Kira plus=B{word} dice={20 - n}",
        "resist Kira str dice=10",
        f"set Vorn U{word}={n}",
        f"check Tam str+{n} secret=yes for={word} dice={1 + n % 2}",  # a Mishap, or none
        f"contest Sh{word} 0 against=Tam secret=yes",
        "set Tam str=2",
        "stop Tam",
        f"contest Tam str+{n} against=Kira secret=yes plus={word} dice={n}",
    ]


LINES = [
    "status", "log", "log Vorn", "log Kira", "characters", "seats", "sheet Vorn", "sheet Sh",
    "sheet Nobody", "odds check Vorn T dc=5", "odds check Vorn T", "odds fight Kira vs Vorn",
    "odds declare Kira target=Vorn", "odds declare Vorn", "odds declare Vorn attack=T1",
    "odds advance Kira", "odds tempt Kira dark=Vorn", "odds resist Kira str", "advise Kira",
    "advise Tam", "declare Kira", "declare Vorn attack=nonsense", "declare Tam", "post Sh",
    "check Kira str frees=Vorn", "tempt Kira bonded=Vorn", "set Sh str=1", "amend who=Sh dc=1",
    "fight Kira vs Sh", "contest Kira str against=Vorn", "luck", "luck Vorn", "luck Kira",
]  # fmt: skip
PAGES = ["", "/cast", "/log", "/seats", "/sheet?name=Vorn", "/sheet?name=Sh", "/advice?as=Kira"]
PAGES += ["/do/set?as=Vorn", "/do/check?as=Vorn", "/do/amend?entry=9", "/do/add?entry=9", "/record"]


def all_that_a_player_gets(book, story, path, monkeypatch):
    codes = itertools.count()
    monkeypatch.setattr(recording, "token_hex", lambda size: f"{next(codes):016x}")
    with serving(path) as served:
        served.now = datetime(2030, 1, 1, tzinfo=UTC)
        with Game(book, path) as game:
            game.referee._clock = served.clock
            game.run(*story)
        ana = served.guest("Ana role=player plays=Kira")
        numbers = range(1, len(story) + 1)
        replies = [ana.api(line) for line in [*LINES, *(f"show {n}" for n in numbers)]]
        replies += [ana.get(page) for page in PAGES + [f"/log/{n}" for n in numbers]]
        replies += [ana.get(f"/do/{verb}?as=Kira") for verb in ACTIONS[book]]
        replies += [ana.client.get(f"/r/{n}-{n - 1:016x}") for n in numbers]
        bearer = {"Authorization": f"Bearer {ana.token}"}
        for line in ("check ", "check Vorn ", "check Sh ", "set Vorn ", "odds check Vorn "):
            replies.append(
                ana.client.get("/api/completions", params={"line": line}, headers=bearer)
            )
        with ana.client.stream("GET", ana.table + "/live") as stream:
            assert re.fullmatch(r"data: \d+", next(stream.iter_lines()))
        assert all(reply.status_code < 500 for reply in replies)
        noise = rf'{re.escape(served.url)}|{ana.table}|_csrf_token" value="\w+'
        return [(reply.status_code, re.sub(noise, "", reply.text)) for reply in replies]


@pytest.mark.parametrize(("book", "story"), [("force", force_story), ("crusade", crusade_story)])
def test_changing_the_secrets_changes_nothing_that_a_player_gets(
    book, story, tmp_path, monkeypatch
):
    first, *others = (
        all_that_a_player_gets(book, story(random.Random(n)), tmp_path / f"{n}.db", monkeypatch)
        for n in range(4)
    )
    assert sum(status == 200 for status, _ in first) > len(first) / 2
    for other in others:
        for one, two in zip(first, other, strict=True):
            assert one == two
