"""A place in the text of a free roll, and refusals that offer the line mended there."""

import re
from typing import Any

from msgspec.structs import replace

from rollbook.core.hints import Hint
from rollbook.core.names import MINUS_SIGNS, tidy
from rollbook.core.refusal import Refusal
from rollbook.dice.verb import FreeRoll

_SIGNS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-") | {"×": "*", "≥": ">=", "≤": "<="})


class DiceText:
    """The text of a free roll, and how far it has been read."""

    def __init__(self, command: FreeRoll) -> None:
        self.command = command
        self.text = tidy(command.using).translate(_SIGNS)
        self.at = 0

    @property
    def done(self) -> str:
        return self.text[: self.at].strip()

    @property
    def rest(self) -> str:
        return self.text[self.at :].strip()

    def sees(self, pattern: str) -> re.Match[str] | None:
        """Match what comes next, without moving on."""
        return re.compile(pattern, re.IGNORECASE).match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Match what comes next, and move past it."""
        if match := self.sees(pattern):
            self.at = match.end()
        return match

    def hint(self, why: str, using: str, **options: Any) -> Hint:
        """The line with other dice. Its options stay, so a mended secret roll is still secret."""
        return replace(self.command, using=using, **options).hint(why)

    def choices(self, match: re.Match[str], cause: str, *mends: tuple[str, str]) -> Refusal:
        """A refusal with a hint for each mend: what it would do, and the match's replacement."""
        before = self.text[: match.start()]
        after = self.text[match.end() :]
        hints = (self.hint(why, before + text + after) for why, text in mends)
        return Refusal("ambiguous" if len(mends) > 1 else "malformed", cause, *hints)

    def unreadable(self, *hints: Hint) -> Refusal:
        """The refusal of whatever comes next, with examples of what can be read."""
        fault = f'"{self.rest}" cannot be read as dice' if self.rest else "The dice stop short"
        usual = "Rollbook takes 2d6+3, (d8+4)*2, 4d6kh3, 3d6!, 6d10>=7, 4dF, d20 adv and 3x d20"
        return Refusal(
            "malformed", f"{fault}. {usual}.", *hints or [self.hint("For instance", "2d6+3")]
        )
