"""Following only a character's own renames gives what following every rename would."""

import random

from rollbook.core.names import fold
from rollbook.store import renames
from tests.support.helpers import Game

NAMES = ["Kira", "Tam", "Vorn", "Asha", "Mira"]


def test_following_some_renames_agrees_with_following_all():
    rng = random.Random(1)
    with Game("force") as game:
        cast = NAMES[:3]
        game.run(*(f"add {name} attack=1 defense=1" for name in cast), "fight Kira vs Tam")
        for _ in range(12):
            place = rng.randrange(len(cast))
            new = rng.choice([name for name in NAMES if name not in cast])
            game.run(f"adjust {rng.choice(cast)} light=+1", f"rename {cast[place]} {new}")
            if rng.random() < 0.3:
                game.run("undo")
            else:
                cast[place] = new
        log = game.log
        for entry in list(log.between(1, log.length())):
            expected = entry
            called = list(NAMES)
            for names in log.renames.since(entry.number):
                expected = renames._swapped_entry(game.session().book.sheet, expected, names)
                by_id = {fold(old): new for old, new in names.items()}
                called = [by_id.get(fold(name), name) for name in called]
            assert log.renames.applied(entry) == expected
            assert list(map(log.renames.today(entry.number), NAMES)) == called


def test_a_history_reads_nobody_elses_renames(monkeypatch):
    with Game("force") as game:
        game.run("add Kira", "add Tam", "adjust Kira light=+1", "rename Kira Asha")
        game.run("rename Tam Vorn", "rename Vorn Tam")
        read = []
        load = renames.load
        monkeypatch.setattr(
            renames, "load", lambda text, kind: read.append(text) or load(text, kind)
        )
        assert len(game.run("history Asha")["entries"]) == 3
    assert any("Asha" in text for text in read)
    assert not any("Vorn" in text for text in read)
