"""A guild of 500 characters, 20 fights and 50 open pages, beside a small campaign."""

import asyncio
import itertools
import statistics
import time
from contextlib import AsyncExitStack
from typing import NamedTuple

import httpx

from benchmarks.measuring import ROLLBOOK, Figure, campaign, ratio
from benchmarks.pages import Page, client_for, hidden_fields
from benchmarks.servers import started
from rollbook import Rollbook
from rollbook.features.importing.readings import MOST_CELLS, MOST_CHARACTERS

CHARACTERS = 500
DUELS = 12
BATTLES = 8
SIDE = 25
PAGES = 50
POSTS = 20  # in each scene: a full page
QUIET = 1.2  # seconds, in which the server has twice looked for changes
PACE = 0.05  # seconds from one check to the next
IDLE = 10  # seconds
SAVE = "the largest import's save"
RESTORE = "the largest restore"


def build(book, name, characters, sides, pages):
    """A scene for each fight, and a tavern. Returns the seats, each with its scene's address."""
    book.play(f"new {name} rules=force")
    book.play("table deadline=48h")
    names = [f"C{number:03}" for number in range(characters)]
    for each in names:
        book.play(f"add {each} str=3 attack=5 defense=5 attunement=5 deal=health")
    free = iter(names)
    casts = [[*itertools.islice(free, 2 * side)] for side in sides]
    for number, cast in enumerate(casts, 2):
        book.play(f"scene Fight{number}")
        for who in itertools.islice(itertools.cycle(cast), POSTS):
            book.play(f"check {who} str+30 dc=12")
        book.play(f"fight {','.join(cast[::2])} vs {','.join(cast[1::2])}")
    book.play("scene Tavern")
    # One from each fight in turn, so that every scene is watched.
    rounds = itertools.zip_longest(*([(who, n) for who in cast] for n, cast in enumerate(casts, 2)))
    places = [*itertools.islice(filter(None, itertools.chain(*rounds)), pages)]
    seats = []
    for who, scene in [*places, (next(free), len(casts) + 2)]:
        token = book.play(f"invite {who} role=player plays={who}").result["token"]
        table = f"/c/{book.campaign.slug}"
        title = book.session().scene(scene).title
        seat = {"who": who, "token": token, "table": table, "title": title}
        seats.append(seat | {"scene": f"{table}/s/{scene}"})
    return seats


def largest_roster():
    """As many characters and cells as are allowed."""
    traits = ["".join(each) for each in itertools.product("BDGKMPRV", "aeiou", ["rnish"])]
    traits = traits[: MOST_CELLS // (MOST_CHARACTERS + 1) - 1]
    rows = (f"Trooper {n}{',3' * len(traits)}" for n in range(MOST_CHARACTERS))
    return "\n".join([f"Name,{','.join(traits)}", *rows]).encode()


def largest_export(folder, size=25_000_000):
    def export(entries):
        with Rollbook(campaign(folder, entries, "exported")) as book:
            book.play(f'export "{folder}/upload.json" overwrite=yes')
        return (folder / "upload.json").read_bytes()

    return export(int(0.97 * size / len(export(1_000)) * 1_000))


class Waits(NamedTuple):
    reads: list[float]  # seconds for a check's odds
    writes: list[float]  # seconds for the check


class Guild:
    def __init__(self, server, stack):
        self.server = server
        self.stack = stack
        self.pages = []
        self.peak = 0

    async def browser(self, link):
        client = await self.stack.enter_async_context(client_for(self.server))
        await client.get(link)
        return client

    async def page(self, seat):
        page = Page(await self.browser(f"/join/{seat['token']}"), seat["scene"])
        await page.load()
        return page

    async def play(self, client, seat, line):
        body = {"line": line, "scene": seat["title"]}
        headers = {"Authorization": f"Bearer {seat['token']}"}
        reply = await client.post("/api/commands", json=body, headers=headers)
        assert reply.is_success, reply.text

    async def settled(self):
        await asyncio.sleep(QUIET)
        while any(page.busy for page in self.pages):
            await asyncio.sleep(QUIET)

    async def cpu_of(self, work):
        before = self.server.cpu()
        await work
        return self.server.cpu() - before

    async def watch_memory(self):
        while True:
            self.peak = max(self.peak, self.server.megabytes())
            await asyncio.sleep(0.05)

    async def waits_during(self, work, client, seat):
        """Checks are sent at a steady pace, answered or not, so that a stall counts in full."""
        check = f"check {seat['who']} str+30 dc=12"

        async def timed(line):
            start = time.perf_counter()
            await self.play(client, seat, line)
            return time.perf_counter() - start

        running = asyncio.ensure_future(work)
        reads = []
        writes = []
        while not running.done():
            reads.append(asyncio.create_task(timed(f"odds {check}")))
            writes.append(asyncio.create_task(timed(check)))
            await asyncio.sleep(PACE)
        await running
        return Waits(await asyncio.gather(*reads), await asyncio.gather(*writes))


async def page_costs(guild, small):
    """Each is opened afresh, as by a browser that has never seen it."""
    costs = [[], [], []]
    for _ in range(41):
        for page, taken in zip((small, guild.pages[0], guild.pages[DUELS]), costs, strict=True):
            taken.append(await guild.cpu_of(Page(page.client, page.address).load()))
    return map(statistics.median, costs)


async def roll_cost(guild, seat):
    async def roll():
        await guild.play(guild.pages[0].client, seat, "roll d6")
        await guild.settled()

    return statistics.median([await guild.cpu_of(roll()) for _ in range(5)])


async def heavy_work(guild, seats, export):
    host = await guild.browser(guild.server.link)
    table = seats[0]["table"]
    sent = {}
    marks = hidden_fields((await host.get(f"{table}/import")).text)

    async def preview():
        files = {"file": ("roster.csv", largest_roster())}
        reply = await host.post(f"{table}/import", data=marks, files=files)
        sent.update(hidden_fields(reply.raise_for_status().text), save="yes")

    async def save():
        reply = await host.post(f"{table}/import", data=sent, follow_redirects=True)
        assert "saved" in reply.raise_for_status().url.params

    async def restore():
        reply = await host.post("/restore", data=marks, files={"file": ("a.json", export)})
        assert reply.status_code == 303, reply.text

    async def simulate():
        asking = zip(guild.pages[DUELS : DUELS + 4], seats[DUELS:], strict=False)
        await asyncio.gather(*(guild.play(p.client, s, f"advise {s['who']}") for p, s in asking))

    return {
        "four simulations of 25 against 25": simulate,
        "the largest import's preview": preview,
        SAVE: save,
        RESTORE: restore,
    }


def unlimited_client_for(server):
    url = f"http://127.0.0.1:{server.port}"
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=20)
    return httpx.AsyncClient(base_url=url, timeout=None, trust_env=False, limits=limits)


def ninetieth(times):
    return statistics.quantiles(times, n=10)[-1]


def slowdown(what, waits, idle):
    figure = ratio(what, ninetieth(waits), ninetieth(idle), at_most=10)
    figure.detail += f"; longest {max(waits) * 1e3:,.0f} ms, of {len(waits)}"
    return figure


async def figures(server, seats, small_seat, export):
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
        guild = Guild(server, stack)
        *watching, loner = seats
        background = [tasks.create_task(guild.watch_memory())]
        guild.pages = await asyncio.gather(*map(guild.page, watching))
        background += [tasks.create_task(page.follow()) for page in guild.pages]
        await guild.settled()

        share = await guild.cpu_of(asyncio.sleep(IDLE)) / IDLE
        small, duel, battle = await page_costs(guild, await guild.page(small_seat))
        roll = await roll_cost(guild, loner)
        found = [
            Figure("Share of a core while idle, with deadlines", share * 100, "%", at_most=2),
            ratio("CPU of an unrelated roll, in page loads", roll, small, at_most=6),
            ratio("CPU of a duel's page, against a small campaign's", duel, small, at_most=2),
            ratio("CPU of a page of 25 against 25, against that", battle, small, at_most=2),
        ]
        assert not any(page.refreshes for page in guild.pages), "an unrelated page was told"
        await guild.play(guild.pages[0].client, watching[0], f"declare {watching[0]['who']}")
        async with asyncio.timeout(60):  # a page must hear of its own fight
            while not guild.pages[0].refreshes:
                await guild.settled()

        # Waiting writes each hold a connection, and a read must not queue behind them here.
        client = await stack.enter_async_context(unlimited_client_for(server))
        await guild.waits_during(asyncio.sleep(QUIET), client, loner)  # a worker starts meanwhile
        idle = await guild.waits_during(asyncio.sleep(IDLE), client, loner)
        for name, work in (await heavy_work(guild, seats, export)).items():
            waits = await guild.waits_during(work(), client, loner)
            found.append(slowdown(f"A check's odds during {name}", waits.reads, idle.reads))
            if name in (SAVE, RESTORE):
                what = f"The longest wait of a check during {name}"
                found.append(Figure(what, max(waits.writes), " s", at_most=10))
            else:
                found.append(slowdown(f"A check during {name}", waits.writes, idle.writes))
        for task in background:
            task.cancel()
    return [*found, Figure("Peak memory of the server and its workers", guild.peak, " MB", 400)]


def measure(folder):
    path = folder / "guild.db"
    with Rollbook(path) as book:
        book.database.run("PRAGMA synchronous = OFF")  # only while it is built
        small = build(book, "Small", 3, [1], 1)[0]
        seats = build(book, "Guild", CHARACTERS, [1] * DUELS + [SIDE] * BATTLES, PAGES)
    export = largest_export(folder)
    with started(ROLLBOOK, "--db", path, "serve", "--port", 0) as server:
        yield from asyncio.run(figures(server, seats, small, export))
