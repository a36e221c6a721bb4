"""What one command costs."""

import sys

from benchmarks.measuring import ROLLBOOK, Figure, campaign, medians, peak_megabytes, process, ratio
from rollbook import Rollbook

CHECK = "check Kira str+100 dc=12"


def measure(folder):
    small, large = campaign(folder, 100), campaign(folder, 100_000)
    ours, ours_large, d20 = medians(
        lambda: process(ROLLBOOK, "--db", small, CHECK),
        lambda: process(ROLLBOOK, "--db", large, CHECK),
        lambda: process(sys.executable, "-c", "import d20; d20.roll('1d20+5')"),
        rounds=31,
    )
    yield ratio("A saved check against d20's roll, whole process", ours, d20, at_most=1.25)
    yield ratio("100,000 entries against 100, whole process", ours_large, ours, at_most=1.2)
    with Rollbook(small) as few, Rollbook(large) as many:
        times = medians(lambda: many.play(CHECK), lambda: few.play(CHECK), rounds=501)
    yield ratio("100,000 entries against 100, in process", *times, at_most=1.2)
    peak = peak_megabytes(ROLLBOOK, "--db", large, CHECK)
    yield Figure("Peak memory of a check at 100,000 entries", peak, " MB", at_most=60)
