"""For programs: one line of JSON."""

import json

from msgspec import to_builtins

from rollbook.core.records import Data
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Roll
from rollbook.render import text


def accepted(answer: Answer) -> Data:
    result = dict(answer.result)
    blocks = answer.report.blocks
    rolls = [block for block in blocks if isinstance(block, Roll) and not block.signed]
    if rolls:
        result["rolls"] = rolls
        result["by_hand"] = any(roll.by_hand for roll in rolls)
    shown = text.render(answer.report)
    return {"ok": True, "entry": answer.entry, "result": to_builtins(result), "text": shown}


def refused(refusal: Refusal) -> Data:
    return {"ok": False, "error": {"kind": refusal.kind, "message": refusal.message}}


def render(outcome: Answer | Refusal) -> str:
    """In ASCII, so that no character in a name can break the line or reach a terminal."""
    body = refused(outcome) if isinstance(outcome, Refusal) else accepted(outcome)
    return json.dumps(body).replace("\x7f", "\\u007f")
