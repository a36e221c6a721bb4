"""Where on a written sheet a known label can be trusted.

A pet, a ship or a cloak may have the same labels as its owner. So a number is sure only in an
unbroken run that follows the name or a known heading. Whatever is unknown or nested breaks the
run, and nothing here asks what it means.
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
        self._is_broken = False
        self._is_over = False
        self._has_numbers = False
        self._has_sure_numbers = False
        self._has_others_numbers = False  # whether any came after those, and after the break
        self._follows_a_heading = False
        self._headings: set[str] = set()

    @property
    def is_own(self) -> bool:
        return not (self.unknown or self.aside or self._is_broken or self._is_over)

    def end(self) -> None:
        """Nothing more is sure."""
        self._is_over = True

    def interrupt(self) -> None:
        """Nothing is sure until the next known heading."""
        self._is_broken = True

    def unknown_heading(self, heading: Heading) -> None:
        self.unknown = self.unknown or heading
        self.aside = ""
        self._follows_a_heading = True

    def known_heading(self, heading: Heading) -> None:
        """One that comes a second time, or within an unknown part, may be someone else's."""
        is_repeated = fold(heading.text) in self._headings
        if self.is_own or not is_repeated:
            self._headings.add(fold(heading.text))
        if self._follows_a_heading or (is_repeated and self._has_numbers):
            return
        if self._starts_a_part(heading):
            self.unknown = None
            self.aside = ""
            self._is_broken = False
            self._has_others_numbers = False

    def _starts_a_part(self, heading: Heading) -> bool:
        """Whether it is no subheading of the unknown thing above it."""
        if self.unknown and self._has_numbers:
            # Only a rule shows that two headings are of one rank.
            return bool(heading.rule) and heading.is_like(self.unknown)
        if self.aside and self._has_others_numbers:
            return bool(heading.rule)
        return heading.apart

    def words(self, unknown_label: str = "") -> None:
        self.aside = unknown_label or self.aside
        self._follows_a_heading = False

    def number(self, *, is_stat: bool) -> bool:
        """Whether this number is the character's own, if its label is known."""
        self._follows_a_heading = False
        self._has_numbers = True
        if self.is_own:
            self._has_sure_numbers = True
        elif self._has_sure_numbers and (self.unknown or self.aside):
            self._has_others_numbers = True
            if is_stat:
                self.end()  # Whoever has these stats may have headings too.
        return self.is_own
