"""Two campaigns that differ only in their secret pictures must look the same to a player."""

import os
import random
import re
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from rollbook.features.drafts.editing import rewrite_post
from rollbook.features.pictures.tags import tag_for
from rollbook.features.seats.storage import holder_of
from tests.support.helpers import Game
from tests.support.pictures import drafted, portrayed, posted
from tests.support.serving import serving

PAGES = ["/s/1", "/s/1/copy", "/s/1/pictures", "/s/2/pictures", "/cast", "/portrait?name=Spy"]
PAGES += ["/search?words=map", "/story/read?scene=1&view=mine"]
DOWNLOADS = ["/record", "/story/download?scene=1&view=mine"]
START = ["add Kira", "add Tam", "add Spy hidden=yes", "scene Lair private=yes with=Tam"]


class Telling:
    """`shade` is its secret. It is in the pixels, and so in the id, of each private picture."""

    def __init__(self, path, shade, stack):
        self.shade = shade
        served = stack.enter_context(serving(path))
        served.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.game = stack.enter_context(Game("force", path))
        self.game.runtime.clock = served.clock
        self.game.run(*START)
        self.ana = served.guest("Ana role=player plays=Kira")
        self.url = served.url
        token = self.game.run("invite Ben role=player plays=Tam")["token"]
        self.ben = self.game.sit(holder_of(self.game.database, token)[1])
        self.whispers = []

    def play(self, step, number):
        """It gives the id of the picture that the step added."""
        gm = self.game.session()
        secret = (self.shade, number * 20, 0)
        match step:
            case "open":
                return posted(gm, (0, number * 20, 255))[1]
            case "whisper":
                post, id = posted(self.ben, secret, "Hm. [private]{}[/private]")
                self.whispers.append(post)
                return id
            case "private scene":
                return posted(self.ben, secret, scene=2)[1]
            case "draft":
                return drafted(self.ben, secret, scene=2)
            case "hidden portrait":
                return portrayed(gm, "Spy", secret)
            case "open portrait":
                return portrayed(gm, "Tam", (0, number * 20, 255))
        if self.whispers:
            rewrite_post(self.ben, self.whispers.pop(), "Hm.")
        return "0" * 12

    def seen(self, path):
        reply = self.ana.get(path)
        text = reply.text.replace(self.ana.table, "").replace(self.url, "")
        text = re.sub(r'(csrf="|csrf_token" value=")\w+', "", text)
        return reply.status_code, reply.headers["cache-control"], text


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEAK_SEEDS", 1))))
def test_secret_pictures_change_nothing_that_a_player_gets(tmp_path, seed):
    steps = ["open", "whisper", "whisper", "private scene", "draft", "hidden portrait"]
    steps += ["open portrait", "erase"]
    random.Random(seed).shuffle(steps)
    with ExitStack() as stack:
        one, other = (Telling(tmp_path / f"{shade}.db", shade, stack) for shade in (100, 200))
        ids = set()
        for number, step in enumerate(steps):
            ids |= {one.play(step, number), other.play(step, number)}
            for path in [*PAGES, *(f"/pictures/{id}" for id in ids)]:
                assert one.seen(path) == other.seen(path), (step, path)

        # She knows every id, and even posts them all.
        for telling in (one, other):
            telling.ana.write(" ".join(tag_for(id, "Mine") for id in sorted(ids)))
        for path in DOWNLOADS:
            assert one.seen(path) == other.seen(path), path
        served = [id for id in ids if one.seen(f"/pictures/{id}")[0] == 200]
        assert len(served) == 2
