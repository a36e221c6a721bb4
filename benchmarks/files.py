"""Import, export, restore and verify: ten times the work at no more than twelve times the cost."""

import itertools

from benchmarks.measuring import ROLLBOOK, Figure, campaign, medians, peak_megabytes, ratio
from rollbook import Rollbook


def measure(folder):
    serial = itertools.count()

    def job(verb, size):
        """The file and the line for one run."""
        if verb == "import":
            with Rollbook(path := folder / f"fresh-{next(serial)}.db") as book:
                book.play("new Bench rules=force")
            return path, f'import "{folder}/{size}.csv"'
        if verb == "restore":
            return folder / f"fresh-{next(serial)}.db", f'restore "{folder}/{size}.json"'
        export = f'export "{folder}/{size}.json" overwrite=yes'
        return played[size], export if verb == "export" else verb

    def run(verb, size):
        path, line = job(verb, size)
        with Rollbook(path) as book:
            book.play(line)

    played = {size: campaign(folder, size, "files") for size in (10_000, 100_000)}
    for size in (500, 5_000):
        rows = "".join(f"Trooper {n},3,2,4,5,10,60,20,{n}\n" for n in range(size))
        (folder / f"{size}.csv").write_text(
            "Name,Str,Dex,Will,Ataru,Attunement,Light,Dark,Age\n" + rows
        )
    for verb in ("import", "export", "restore", "verify"):
        size = 5_000 if verb == "import" else 100_000
        jobs = (lambda verb=verb, size=each: run(verb, size) for each in (size, size // 10))
        yield ratio(f"{verb} of {size:,} against a tenth", *medians(*jobs, rounds=3), at_most=12)
        path, line = job(verb, size)
        peak = peak_megabytes(ROLLBOOK, "--db", path, line)
        yield Figure(f"Peak memory of that {verb}", peak, " MB", at_most=300)
