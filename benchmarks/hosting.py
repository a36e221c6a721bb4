"""Campaigns that share a server: 1,000 against 10, and a small one beside a very large one."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx

from benchmarks.guild import largest_roster
from benchmarks.measuring import ROLLBOOK, Figure, medians, ratio
from benchmarks.servers import started
from rollbook import Rollbook

FEW = 10
MANY = 1_000
IDLE = 20  # seconds
PAGES = ("", "/s/1", "/cast", "/overview", "/overview.csv", "/log", "/seats", "/do/invite")


def build(path, campaigns):
    """Each has a fight, a deadline and a feed. Returns the last one's token and a receipt."""
    with Rollbook(path) as book:
        book.database.run("PRAGMA synchronous = OFF")  # only while it is built
        for number in range(campaigns):
            book.play(f"new C{number} rules=force")
            for name in ("Kira", "Vorn", "Tam"):
                book.play(f"add {name} str=3 attack=5 defense=5")
            for line in ("table deadline=48h", "fight Kira vs Vorn", "feed"):
                book.play(line)
        receipt = book.session().result(book.play("roll d6").entry).receipt
        return book.play("invite Ana role=player plays=Tam").result["token"], receipt


def settled(server):
    """At its start a server makes a backup, and looks at every deadline and feed."""
    before = -1
    while server.cpu() - before > 0.2:
        before = server.cpu()
        time.sleep(6)


def requests(client, token, receipt):
    scene = client.get(f"/join/{token}").headers["location"]
    bearer = {"Authorization": f"Bearer {token}"}
    line = {"line": "check Tam str+30 dc=12"}
    return {
        "A page": lambda: client.get(scene).raise_for_status(),
        "A receipt": lambda: client.get(f"/r/{receipt}").raise_for_status(),
        "A command": lambda: client.post(
            "/api/commands", json=line, headers=bearer
        ).raise_for_status(),
    }


def client_of(server):
    return httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False, timeout=None)


def seconds_for(request):
    start = time.perf_counter()
    request()
    return time.perf_counter() - start


def beside_the_slowest_page(folder):
    """The other campaign has the largest roster, and its GM opens its slowest page five times."""
    path = folder / "neighbours.db"
    keys = build(path, 1)
    (folder / "roster.csv").write_bytes(largest_roster())
    with Rollbook(path) as book:
        book.play("new Large rules=force")
        book.play(f'import "{folder}/roster.csv"')
        token = book.play("invite Gil role=gm").result["token"]
        table = f"/c/{book.campaign.slug}"
    with (
        started(ROLLBOOK, "--db", path, "serve", "--port", 0) as server,
        client_of(server) as player,
        client_of(server) as gm,
        ThreadPoolExecutor(1) as thread,
    ):
        gm.get(f"/join/{token}")

        def open_large(page):
            return seconds_for(lambda: gm.get(table + page).raise_for_status())

        for page in PAGES:  # the first visit also compiles its templates
            open_large(page)
        slowest = max(PAGES, key=open_large)
        small_page = requests(player, *keys)["A page"]
        settled(server)
        (idle,) = medians(small_page, rounds=101)
        slow = [thread.submit(open_large, slowest) for _ in range(5)]
        waits = []
        while not slow[-1].done():
            waits.append(seconds_for(small_page))
    # The mean, because a median would hide a few long stalls.
    what = "A page beside another campaign's slowest, against idle"
    figure = ratio(what, statistics.mean(waits), idle, at_most=3)
    figure.detail += f"; longest {max(waits) * 1e3:,.0f} ms, of {len(waits)}"
    figure.detail += f"; {slowest} took {slow[-1].result():.1f} s"
    return figure


def measure(folder):
    yield from many_campaigns(folder)
    yield beside_the_slowest_page(folder)


def many_campaigns(folder):
    with ExitStack() as stack:
        asked = []
        for campaigns in (FEW, MANY):
            path = folder / f"hosting-{campaigns}.db"
            keys = build(path, campaigns)
            server = stack.enter_context(started(ROLLBOOK, "--db", path, "serve", "--port", 0))
            asked.append(requests(stack.enter_context(client_of(server)), *keys))
        settled(server)
        before = server.cpu()
        time.sleep(IDLE)
        share = (server.cpu() - before) / IDLE * 100
        yield Figure(f"Share of a core while idle, with {MANY:,} campaigns", share, "%", at_most=1)
        for what in asked[0]:
            few, many = medians(asked[0][what], asked[1][what], rounds=301)
            yield ratio(f"{what} with {MANY:,} campaigns, against {FEW}", many, few, at_most=1.2)
