"""The API under load, on loopback."""

import asyncio
import json
import re
import statistics
import sys
import time
from contextlib import contextmanager

import httpx

from benchmarks.measuring import ROLLBOOK, Figure, campaign, medians, ratio
from benchmarks.servers import started
from rollbook import Rollbook

CAMPAIGNS = 10
CLIENTS = 50
LISTENERS = 200
COMMANDS = 60
ROUNDS = 5


async def connected(port, path, headers):
    """A client that costs little, so that the server is what is measured."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    return reader, writer, f"{path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n{headers}\r\n"


async def play(port, seat, round):
    """Entry numbers for a client's commands. Every tenth is a retry of the one before."""
    reader, writer, head = await connected(
        port, "POST /api/commands", f"Authorization: Bearer {seat['token']}"
    )
    body = json.dumps({"line": f"check {seat['person']} str+30 dc=12"})
    numbers = []
    for count in range(COMMANDS):
        is_retry = count % 10 == 9
        key = f"{round}-{count - 1 if is_retry else count}"
        writer.write(
            f"{head}Idempotency-Key: {key}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        reply = await reader.readuntil(b"\r\n\r\n")
        assert reply.startswith(b"HTTP/1.1 200"), reply
        size = int(re.search(rb"content-length: (\d+)", reply)[1])
        numbers.append(json.loads(await reader.readexactly(size))["entry"])
    writer.close()
    return numbers


async def listen(port, seat, heard):
    path = f"GET /c/{seat['slug']}/live"
    cookie = f"Cookie: seat-{seat['slug']}={seat['token']}"
    reader, writer, head = await connected(port, path, cookie)
    writer.write(f"{head}\r\n".encode())
    while line := await reader.readline():
        if line.startswith(b"data:"):
            heard.append(line)


async def load(ours, bare, seats):
    heard = [[] for _ in range(LISTENERS)]
    listeners = [
        asyncio.create_task(listen(ours, seats[n % CLIENTS], h)) for n, h in enumerate(heard)
    ]
    await asyncio.sleep(2)
    times = {ours: [], bare: []}
    shown = {}
    for round in range(ROUNDS):
        for port, taken in times.items():
            start = time.perf_counter()
            played = await asyncio.gather(*(play(port, seat, round) for seat in seats))
            taken.append(time.perf_counter() - start)
            if port == ours:
                for seat, numbers in zip(seats, played, strict=True):
                    shown.setdefault(seat["campaign"], []).extend(set(numbers))
    assert all(len(set(lines)) > ROUNDS for lines in heard), "a listener missed the changes"
    for listener in listeners:
        listener.cancel()
    return statistics.median(times[ours]), statistics.median(times[bare]), shown


def measure(folder):
    path = folder / "served.db"
    seats = []
    with Rollbook(path) as book:
        for number in range(CAMPAIGNS):
            book.play(f"new C{number} rules=force")
            for name in (f"P{n}" for n in range(CLIENTS // CAMPAIGNS)):
                book.play(f"add {name} str=3")
                seat = book.play(f"invite {name} role=player plays={name}").result
                seats.append(seat | {"slug": book.campaign.slug, "campaign": f"C{number}"})
    with (
        started(ROLLBOOK, "--db", path, "serve", "--port", 0) as ours,
        started(sys.executable, "-m", "benchmarks.bare", folder / "bare.db") as bare,
    ):
        our_time, bare_time, shown = asyncio.run(load(ours.port, bare.port, seats))
        peak = ours.own_peak()
    first = CLIENTS // CAMPAIGNS + 1
    each = CLIENTS // CAMPAIGNS * ROUNDS * (COMMANDS - COMMANDS // 10)
    faults = 0
    for name, numbers in shown.items():
        with Rollbook(path, campaign=name) as book:
            faults += abs(book.play("show").result["entry"] - (first + each - 1))
        faults += (
            len(set(range(first, first + each)) ^ set(numbers)) + len(numbers) - len(set(numbers))
        )
    yield Figure(f"Commands lost or doubled, of {each * CAMPAIGNS:,}", faults, "", at_most=0)
    rates = (
        f"{CLIENTS * COMMANDS / our_time:,.0f} and {CLIENTS * COMMANDS / bare_time:,.0f} a second"
    )
    yield Figure(
        "Throughput against a bare endpoint", bare_time / our_time, "x", at_least=0.5, detail=rates
    )
    yield Figure("Peak memory of the server", peak, " MB", at_most=250)
    yield table_page(folder)


def table_page(folder):
    @contextmanager
    def visiting(entries):
        path = campaign(folder, entries, "page")
        with Rollbook(path) as book:
            token = book.play("invite Ana role=player plays=Kira").result["token"]
        with (
            started(ROLLBOOK, "--db", path, "serve", "--port", 0) as server,
            httpx.Client(trust_env=False) as client,
        ):
            link = f"http://127.0.0.1:{server.port}/join/{token}"
            url = client.get(link, follow_redirects=True).url
            yield lambda: client.get(url).raise_for_status()

    with visiting(100_000) as large, visiting(100) as small:
        times = medians(large, small, rounds=101)
    return ratio("A scene's page at 100,000 entries against 100", *times, at_most=1.5)
