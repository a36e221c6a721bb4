"""The words after free dice. They are a label only if they cannot be meant to change a roll."""

import re

from rollbook.core.hints import Blank, Hint
from rollbook.core.refusal import Refusal
from rollbook.dice.scanner import DiceText

_MORE_DICE = r"(?<![^\W\dx])\d*d(?:\d|%|f\b)"
_SECRET = r"secret(?:ly)?|private(?:ly)?|hidden|whisper|blind|gm"
_OPTION = rf"^\W*(?:{_SECRET})\b|\b(?:{_SECRET})(?:\W+(?:yes|true))?\W*$"
_NOTATION = "|".join(
    (
        r"^[^\w#\[('\"]|^\W*\d",  # it starts as no word does
        r"[-*/<>] ?\d|[+=]| -[a-z]",  # arithmetic, an option or a flag
        r"^(?:[a-z]{1,3}\d|(?:[b-hj-z]|ea|sa|sd|ul|nr)(?: |$))|\b[a-z]{1,2}\d+$",  # a modifier
        r"^\w+:? \d|\bdice:? ?\d|^as\b",  # an option without its =
        r"^(?:plus|minus|times|twice|doubled?|halved?|half)(?: |$)|\b(?:highest|lowest)\b",
        r"^(?:keep|drop|take) (?:the )?(?:high|low|best|worst|top|bottom|one|two|three)\b",
        r"\b(?:re-?roll\w*|explod\w+|adv|dis|disadv|(?:dis)?advantage)\b",
    )
)


def has_dice(words: str) -> bool:
    return bool(re.search(_MORE_DICE, words, re.IGNORECASE))


def read_label(text: DiceText) -> str:
    """The rest of the text as a label. Words that may be meant to change the roll are refused."""
    dice = text.done
    label = text.rest
    if not label:
        return ""
    if not text.sees(r"[:,]? |#"):
        raise text.unreadable(text.hint("Without it", dice))
    label = re.sub(r"^(?:[#:,]|for |// )", "", label).strip()
    as_reason = text.hint("If it is only a label", dice, reason=label)
    if has_dice(label):
        mends = _mends_for_more_dice(text, label)
        cause = f'"{label}" has more dice in it. Join dice with + or -, or roll them apart.'
        raise Refusal("malformed", cause, *mends, as_reason)
    if re.search(_OPTION, label, re.IGNORECASE):
        secretly = text.hint("To roll in secret", dice, secret=True)
        raise Refusal("ambiguous", f'"{label}" could be an option.', secretly, as_reason)
    if match := re.fullmatch(r"as\b:? ?(.*)", label, re.IGNORECASE):
        for_them = text.hint("To roll for a character", dice, name=match[1] or Blank("NAME"))
        raise Refusal("ambiguous", f'"{label}" could be an option.', for_them, as_reason)
    edge = re.fullmatch(r"(.+?) (?:with )?(adv|dis)(?:adv)?(?:antage)?", label, re.IGNORECASE)
    if edge and not re.search(r"(?i)\b(?:no|not|without|the|an?)$", edge[1]):
        before = text.hint("To roll it so", f"{dice} {edge[2]} {edge[1]}")
        raise Refusal("ambiguous", f"{edge[2]} goes straight after the dice.", before, as_reason)
    if re.search(_NOTATION, label, re.IGNORECASE):
        raise text.unreadable(as_reason)
    return label


def _mends_for_more_dice(text: DiceText, label: str) -> list[Hint]:
    """The lines that may have been meant, when more dice follow the roll with no sign."""
    mends = []
    if re.match(_MORE_DICE, label):
        mends.append(text.hint("To add them", f"{text.done}+{label}"))
    drop = re.fullmatch(r"(?P<rolled>\d+)d\d+ d(?P<dropped>\d+)", text.text)
    if drop and int(drop["dropped"]) < int(drop["rolled"]):
        mends.append(text.hint("To drop the lowest", text.done + label))
    return mends
