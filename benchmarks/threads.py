"""What reading a pasted forum page costs."""

import time

from benchmarks.measuring import medians, ratio
from rollbook import Rollbook
from rollbook.features.catching_up import pasting
from rollbook.features.catching_up.model import LONGEST_PAGE

PROSE = "Hall {0} echoes {0} times, {0} lamps {0} gutter, {0} shadows {0} lengthen {0} more. "
AWKWARD = ["[quote=", "[b", "_*", "1d20 ", "Tam: ", "a\n", "ben wrote:\n"]


def page(posts):
    """Each post quotes the one before it, and all repeat the same action line."""
    lines = []
    for number in range(posts):
        lines += ["ben", f"Post by ben » Mon Mar 09, 2026 {number // 60}:{number % 60:02}"]
        if number:
            lines += ["[quote=ben]" + PROSE.format(number - 1), "Tam: check int vs 5[/quote]"]
        lines += [PROSE.format(number) * 12, "Tam: check int vs 5", "Rolled 1d20 : 12, total 12"]
    return "\n\n".join(lines)


def measure(folder):
    with Rollbook(folder / "threads.db") as book:
        book.play("new Bench rules=force")
        book.play("add Tam int=2")
        book.play("invite ben role=player plays=Tam link=no")
        book.play('dice-line "Rolled 2d6 : 4, 1, total 5" faces=4,1')

        def cost(long, short):
            return medians(
                lambda: pasting.preview(book.session(), 1, long),
                lambda: pasting.preview(book.session(), 1, short),
                rounds=5,
                clock=time.process_time,
            )

        long = page(200)
        short = page(20)
        assert pasting.preview(book.session(), 1, long).count("ready") == 200
        yield ratio("Reading 200 new posts, against 20", *cost(long, short), at_most=12)
        pasting.play(book.session(), 1, long)
        yield ratio("Reading them again once they are entered", *cost(long, short), at_most=12)
        for marks in AWKWARD:
            times = LONGEST_PAGE // len(marks) // 10
            costs = cost(marks * times * 10, marks * times)
            yield ratio(f"The longest paste of {marks!r}, against a tenth", *costs, at_most=12)
