"""Open questions as buttons.

A button's id is a digest of its question and its answer, and a click is matched against the
questions that are open then. So it works after any restart, and never answers a later question.
"""

from hashlib import sha256

from rollbook.core.moves import Button, Move
from rollbook.discord.forms import fields_for
from rollbook.discord.messages import ROW, Key, shortened
from rollbook.render.layout import printable
from rollbook.store.campaigns import Campaign

LONGEST_LABEL = 80
MOST_ANSWERS = ROW * ROW - 1  # a message's last button is left for the form
MY_MOVES = Key("moves", "Show my move")
FORM = "form:"


def question_id(campaign: Campaign, move: Move) -> str:
    return _digest(campaign.slug, move.since, move.who, move.what, move.detail)


def answer_id(campaign: Campaign, move: Move, button: Button) -> str:
    return _digest(question_id(campaign, move), button.label, str(button.command))


def form_id(campaign: Campaign, move: Move) -> str:
    return FORM + question_id(campaign, move)


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:24]


def keys_for(campaign: Campaign, move: Move, *, named: bool = False) -> list[Key]:
    """Give a button for each answer, and one for the form. `named` adds whose move it is."""

    def label(text: str) -> str:
        who = f"{shortened(move.who, 30)}: " if named else ""
        return shortened(printable(who + text), LONGEST_LABEL)

    keys = [
        Key(answer_id(campaign, move, button), label(button.label), primary=True)
        for button in move.buttons[:MOST_ANSWERS]
    ]
    if fields_for(move):
        keys.append(Key(form_id(campaign, move), label(f"{move.form_label}…"), primary=not keys))
    return keys


def rows_for_all(campaign: Campaign, moves: list[Move]) -> list[list[Key]]:
    """Give each move a row. Those that are secret or do not fit share "Show my move"."""
    rows = [keys_for(campaign, move, named=len(moves) > 1) for move in moves]
    if len(rows) >= ROW:
        return [[MY_MOVES]]
    fitting = [row for row in rows if 0 < len(row) <= ROW]
    if len(fitting) < len(rows):
        fitting.append([MY_MOVES])
    return fitting


def rows_for_one(campaign: Campaign, move: Move) -> list[list[Key]]:
    """Spread one move's buttons over as many rows as they need."""
    keys = keys_for(campaign, move)
    return [keys[start : start + ROW] for start in range(0, len(keys), ROW)]
