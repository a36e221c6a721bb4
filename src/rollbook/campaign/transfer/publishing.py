"""A campaign as one HTML page to publish: all that a spectator may see, and nothing else."""

from collections.abc import Iterator
from typing import IO

from rollbook.campaign.queries.lookout import Lookout
from rollbook.campaign.referee import Referee
from rollbook.campaign.storage.seats import PUBLIC
from rollbook.campaign.storage.threads import Post, Scene
from rollbook.core.report import Report
from rollbook.core.table import Progress
from rollbook.render.html import STYLES, environment


def publish(referee: Referee, file: IO[bytes]) -> int:
    """Returns the number of entries."""
    with referee.look(PUBLIC) as lookout:
        page = (
            environment()
            .get_template("record.html")
            .generate(
                campaign=referee.campaign,
                book=referee.book,
                styles=(STYLES / "results.css").read_text("utf-8"),
                scenes=lookout.ledger.threads.scenes(),
                posts_in=_Posts(lookout, referee.ledger.progress).of,
                cast=map(referee.book.describe, lookout.sheets()),
            )
        )
        file.writelines(part.encode() for part in page)
        return lookout.ledger.store.length()


class _Posts:
    def __init__(self, lookout: Lookout, progress: Progress) -> None:
        self._lookout, self._progress = lookout, progress
        self._done, self._whole = 0, lookout.ledger.threads.latest()[0]

    def of(self, scene: Scene) -> Iterator[tuple[Post, list[Report]]]:
        ledger = self._lookout.ledger
        for post in ledger.threads.whole(scene.number):
            entries = ledger.store.between(post.first, post.last)
            yield post, [self._lookout.shown(entry, asks=False).report for entry in entries]
            self._done += 1
            self._progress(self._done / self._whole)
