"""The typed verbs, and their reports."""

from collections import Counter
from typing import get_args

from msgspec import to_builtins

from rollbook.core.records import Data
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Block, Fact, Line, Report
from rollbook.features.campaigns.owner import FileOwner
from rollbook.features.catching_up import pasting
from rollbook.features.catching_up.dice_lines import shape_of
from rollbook.features.catching_up.markup import require_within_limit
from rollbook.features.catching_up.model import (
    LONGEST_PAGE,
    Corrections,
    Outcome,
    PlainPosts,
    Row,
    Side,
    State,
)
from rollbook.features.catching_up.storage import Shapes
from rollbook.features.catching_up.verbs import CatchUp, DiceLine
from rollbook.language.decoding import decode
from rollbook.referee.context import SeatContext
from rollbook.store import files

_LARGEST_FILE = 4 * LONGEST_PAGE + 4  # bytes, in any encoding and with a byte-order mark
_PASSED_OVER: tuple[State, ...] = ("known", "quoted")


def catch_up(owner: FileOwner, command: CatchUp, public: bool) -> Answer:
    session = owner.session()
    with files.reading(command.file) as file:
        content = file.read(_LARGEST_FILE + 1)
    if len(content) > _LARGEST_FILE:
        require_within_limit(len(content))
    text = decode(content)
    corrections = Corrections(
        dropped=frozenset(command.drop),
        confirmed=frozenset(command.confirm),
        rolled_here=frozenset(command.roll),
        plain_posts=Counter(command.posts),
    )
    with owner.transaction():
        act = pasting.preview if command.preview else pasting.play
        outcome = act(session, session.usual_scene(), text, corrections)
        for key in (*command.drop, *command.confirm, *command.roll):
            if key > len(outcome.rows):
                raise Refusal("unknown", f"The page has no row {key}. Nothing was played.")
    title = "What the page would play" if command.preview else "Caught up"
    if public:  # The rows are the GM's to see: a claim, or a refusal, can tell of a hidden sheet.
        return Answer(Report(title, (Line(_summary(outcome)),)), _counts(outcome))
    return Answer(Report(title, tuple(_blocks(outcome))), _counts(outcome) | _details(outcome))


def _counts(outcome: Outcome) -> Data:
    counts = {state: outcome.count(state) for state in get_args(State)}
    return counts | {"unsure": outcome.count("unsure", "edited")}


def _details(outcome: Outcome) -> Data:
    return {
        "rows": [_row_data(row) for row in outcome.rows],
        "differs": to_builtins(outcome.differs),
        "plain_posts": to_builtins(outcome.plain_posts),
    }


def _row_data(row: Row) -> Data:
    return {
        "row": row.key,
        "who": row.who,
        "line": row.line,
        "state": row.state,
        "why": row.why,
        "command": str(row.command) if row.command else None,
        "faces": list(row.faces),
        "dice_line": row.dice_line,
        "entry": row.entry,
    }


def _summary(outcome: Outcome) -> str:
    counts = Counter(row.state for row in outcome.rows)
    told = ", ".join(f"{count} {state}" for state, count in counts.items())
    return f"Action lines: {told or 'none'}."


def _blocks(outcome: Outcome) -> list[Block]:
    blocks: list[Block] = [Line(outcome.notice or _summary(outcome))]
    for row in outcome.rows:
        if row.state in _PASSED_OVER:
            continue
        blocks.append(Fact(f"Row {row.key}, {row.state}", row.line))
        if row.dice_line:
            blocks.append(Line(f"Its dice line is: {row.dice_line}", "aside"))
        if row.why:
            blocks.append(Line(row.why, "aside"))
    blocks += [Line(str(difference), "bad") for difference in outcome.differs]
    for posts in outcome.plain_posts:
        if posts.suggested or posts.entered or posts.why:
            blocks.append(Fact(f"Plain posts of {posts.who}", _plain_posts(posts)))
    return blocks


def _plain_posts(posts: PlainPosts) -> str:
    told = f"{posts.found} found, {posts.counted} counted before, {posts.entered} counted now."
    return f"{told} {posts.why}".strip()


def dice_line(ctx: SeatContext, command: DiceLine) -> None:
    shapes = ctx.store.rows(Shapes)
    if command.forget:
        shapes.save(None)
    elif command.example:
        side: Side = "above" if command.side == "above" else "below"
        shapes.save(shape_of(command.example, command.faces, side))
    shape = shapes.get()
    ctx.title = "The forum's dice lines"
    ctx.say(str(shape) if shape else "No dice lines are read.")
    ctx.result = {"shape": to_builtins(shape)}
