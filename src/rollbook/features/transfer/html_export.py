"""A campaign as one HTML page to publish: all that a spectator may see, and nothing else."""

from collections.abc import Iterator
from itertools import count
from typing import IO

from rollbook.core.report import Report
from rollbook.features.pictures.view import embedder
from rollbook.features.sheets.view import SheetView
from rollbook.referee.session import Session
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.model import Post, Scene


def write(store: CampaignStore, public: Session, file: IO[bytes]) -> None:
    from rollbook.render.html import STYLES, environment  # Jinja is slow to import

    total, _ = public.last_post()
    done = count(1)

    def posts_in(scene: Scene) -> Iterator[tuple[Post, list[Report]]]:
        for post in public.secrecy.posts(store.posts.whole(scene.number)):
            yield post, [result.report for result in public.results(post.first, post.last)]
            store.progress(next(done) / total)

    styles = (STYLES / "results.css").read_text("utf-8")
    page = environment().get_template("record.html")
    parts = page.generate(
        view=public,
        cast=SheetView(public).cast(),
        styles=styles,
        posts_in=posts_in,
        embedded=embedder(public),
    )
    file.writelines(part.encode() for part in parts)
