"""Playing a move on faces that the GM makes up. Nothing is logged."""

import re
from collections.abc import Iterator

from rollbook.books.own.formulas.text import tidied
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.moves import play_move
from rollbook.books.own.rules.results import Change, Item, Step
from rollbook.books.own.rules.standing import Play
from rollbook.core.refusal import Refusal
from rollbook.core.report import Line
from rollbook.core.wording import listed


class _GivenFaces:
    """Hands out the faces in turn. Once they run out, it notes the die that is wanted next."""

    def __init__(self, faces: list[int]) -> None:
        self.left = faces
        self.wanted = ""

    def __call__(self, sides: int, purpose: str, who: str, lowest: int) -> int:
        if not self.left:
            self.wanted = self.wanted or f"Add a face for the next die, a d{sides} for {purpose}."
            return 1
        face = self.left.pop(0)
        if not lowest <= face < lowest + sides:
            raise Refusal("malformed", f"The d{sides} for {purpose} cannot show {face}.")
        return face - lowest + 1


def tried(rules: Rules, play: Play, typed: str) -> list[Line]:
    try:
        dice = _GivenFaces(_faces_in(typed))
        played = play_move(rules, play, dice)
    except Refusal as refusal:
        cause = refusal.cause.replace(f"cannot {play.verb}", "cannot make this move")
        return [Line(cause.replace(play.verb, "this move"), "bad")]
    if dice.wanted:
        return [Line(dice.wanted, "aside")]
    lines = [line for step in played.steps for line in _told(step)]
    if dice.left:
        lines.append(Line(f"No die was needed for {listed(dice.left)}.", "aside"))
    return lines


def _faces_in(typed: str) -> list[int]:
    words = tidied(typed).replace(",", " ").split()
    if not all(re.fullmatch(r"[-+]?[0-9]{1,7}", word) for word in words):
        raise Refusal("malformed", "Type the faces as numbers, such as 17, 4.")
    return [int(word) for word in words]


def _told(step: Step) -> Iterator[Line]:
    if step.outcome:
        yield Line(f"{step.outcome}. {step.says}".strip(), "good")
    changed = {change.name for change in step.changes}
    for total in step.totals:
        items = ", ".join(map(_item, total.items))
        if total.label not in changed:
            yield Line(f"{total.label}: {total.value} ({items})", "aside")
        elif any(item.label for item in total.items):
            # An effect's total is left out, since the change that it makes may be smaller.
            yield Line(f"For {total.label}: {items}", "aside")
    yield from map(_change, step.changes)


def _change(change: Change) -> Line:
    if change.after == change.before:
        return Line(f"{change.who}'s {change.name} stays at {change.before}.")
    return Line(f"{change.who}'s {change.name} goes from {change.before} to {change.after}.")


def _item(item: Item) -> str:
    return f"{item.label} {item.value}".strip()
