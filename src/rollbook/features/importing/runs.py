"""Where on a written sheet a known label can be trusted.

A pet, a ship or a cloak may have the same labels as its owner. Nothing here asks what a heading
means. Anything unknown interrupts the character's own numbers, and a known heading takes them up
again.
"""

from msgspec import Struct

from rollbook.core.names import fold


class Heading(Struct, frozen=True):
    text: str
    rule: str = ""  # how the line that is drawn around it starts
    bold: bool = False
    apart: bool = False  # whether a blank line or a rule sets it off

    def is_like(self, other: "Heading") -> bool:
        return (self.rule, self.bold) == (other.rule, other.bold)


class Run:
    """Follows one character's lines from the top."""

    def __init__(self) -> None:
        self.unknown: Heading | None = None  # the first unknown heading since the last known one
        self.aside = ""  # the unknown label or the prose that has come since any heading
        self.has_numbers = False  # whether any was sure
        self._has_traits = False
        self._is_over = False
        self._follows_a_heading = False
        self._headings: set[str] = set()

    @property
    def is_own(self) -> bool:
        return not (self.unknown or self.aside or self._is_over)

    def end(self) -> None:
        """Nothing more is sure."""
        self._is_over = True

    def unknown_heading(self, heading: Heading) -> None:
        self.unknown = self.unknown or heading
        self.aside = ""
        self._follows_a_heading = True

    def known_heading(self, heading: Heading) -> None:
        """One that comes a second time, or within an unknown part, may be someone else's."""
        is_repeated = fold(heading.text) in self._headings
        if self.is_own or not is_repeated:
            self._headings.add(fold(heading.text))
        if self._follows_a_heading:
            return
        if self.has_numbers:
            # Only a rule shows that two headings are of one rank.
            is_beside = self.unknown is None or (heading.rule and heading.is_like(self.unknown))
            if is_repeated or not (is_beside and heading.apart):
                return
        self.unknown = None
        self.aside = ""

    def words(self, unknown_label: str = "") -> None:
        self.aside = unknown_label or self.aside
        self._follows_a_heading = False

    def stats_begin(self) -> None:
        """Most sheets have a few labels of their own between the name and the first stats."""
        if not self._has_traits:
            self.aside = ""

    def number(self, *, is_stat: bool, is_trait: bool) -> bool:
        """Whether this number is the character's own, if its label is known."""
        self._follows_a_heading = False
        if self.is_own:
            self.has_numbers = True
            self._has_traits |= is_trait
        elif is_stat and self.has_numbers:
            self.end()  # Whoever has these stats may have headings too.
        return self.is_own
