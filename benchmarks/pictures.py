"""What portraits cost a server, and what the largest pictures and the worst files do."""

import sys
import time

from PIL import Image

from benchmarks.measuring import ROLLBOOK, Figure, medians, peak_megabytes, ratio
from benchmarks.servers import started
from rollbook import Refusal, Rollbook
from rollbook.referee.submission import Submission
from tests.support.browsers import running_chromium
from tests.support.pictures import claiming, encoded, portrayed, prepared

CHARACTERS = 20
ROUNDS = 30
PROSE = "She crosses the hall, and *waits* for an answer. " * 12
SHRINK = (
    "import sys, pathlib; from rollbook.features.pictures.decoding import shrunk;"
    "shrunk(pathlib.Path(sys.argv[1]).read_bytes(), is_portrait=False)"
)


def table(book, name, has_portraits):
    """A scene in which everyone has posted. It gives a player's token."""
    book.play(f"new {name} rules=force")
    for number in range(CHARACTERS):
        who = f"Hero{number}"
        book.play(f"add {who} str=1 attack=str defense=str")
        book.session().send(Submission([], PROSE, speaker=who))
        if has_portraits:
            portrayed(book.session(), who, (number * 12, 90, 90))
    return book.play("invite Ana role=player plays=Hero0").result["token"]


def pages(folder):
    path = folder / "portraits.db"
    with Rollbook(path) as book:
        tokens = [table(book, "Faces", True), table(book, "Plain", False)]
    with (
        started(ROLLBOOK, "--db", path, "serve", "--port", 0) as server,
        running_chromium() as chromium,
    ):
        tab = chromium.new_page()
        addresses = []
        for token in tokens:
            tab.goto(f"http://127.0.0.1:{server.port}/join/{token}")
            addresses.append(tab.url.partition("/s/")[0] + "/s/1")

        def visit(address):
            tab.goto(address)
            time.sleep(0.1)  # for what its scripts go on to ask

        visit(addresses[0])
        shown = tab.evaluate("[...document.images].filter((each) => each.naturalWidth).length")
        assert shown > CHARACTERS / 2
        visits = [lambda each=each: visit(each) for each in addresses]
        yield ratio(
            "Chromium opens a scene with cached portraits, against one without",
            *medians(*visits, rounds=ROUNDS, clock=server.cpu),
            at_most=1.2,
        )
        fetches = [lambda each=each: tab.request.get(each) for each in addresses]
        yield ratio(
            "That page's own request, as a live update makes it",
            *medians(*fetches, rounds=5 * ROUNDS, clock=server.cpu),
            at_most=1.2,
        )


def largest(folder):
    peaks = {}
    square = (3_000, 3_000)
    for name, format, mode, size, options in (
        ("panorama", "JPEG", "CMYK", (12_000, 2_083), {}),
        ("unscaled JPEG", "JPEG", "CMYK", (3_199, 3_199), {}),
        ("progressive JPEG", "JPEG", "CMYK", square, {"progressive": True}),
        ("PNG", "PNG", "RGBA", square, {}),
        ("WebP", "WEBP", "RGBA", square, {"lossless": True, "method": 0}),
        ("GIF", "GIF", "P", square, {}),
    ):
        path = folder / "largest"
        path.write_bytes(encoded(Image.new(mode, size, 9), format, **options))
        peaks[name] = peak_megabytes(sys.executable, "-c", SHRINK, path)
    detail = ", ".join(f"{name} {peak:.0f}" for name, peak in peaks.items())
    return Figure("Shrinking the largest picture", max(peaks.values()), " MB", 200, detail=detail)


def refusal():
    with Rollbook() as book:
        book.play("new Ash rules=force")

        def send(content):
            try:
                prepared(book.session(), content)
            except Refusal:
                return

        huge = claiming(12_000, 12_000)
        usual = encoded(Image.linear_gradient("L").resize((4_000, 3_000)), "JPEG")
        times = medians(lambda: send(huge), lambda: send(usual), rounds=5)
    return ratio("Refusing 144 million pixels, against taking a photograph", *times, at_most=0.1)


def measure(folder):
    yield from pages(folder)
    yield largest(folder)
    yield refusal()
