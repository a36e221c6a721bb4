"""A move: something that play is waiting for, with the ways to give it."""

from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct

from rollbook.core.command import Command
from rollbook.core.names import fold
from rollbook.core.report import Ask


class Button(Struct, frozen=True):
    """A whole answer to a move, given with one press."""

    label: str
    command: Command
    detail: str = ""  # what it will play that the label does not say, such as traits and a cost


class Move(Struct, frozen=True, kw_only=True):
    """Something that play is waiting for from one character."""

    who: str
    what: str
    detail: str = ""  # may give away the roll that asked, unlike `what`
    answer: Command | None  # with a `Blank` for each choice; None if the viewer may not know it
    since: int  # the entry that asked
    encounter: int | None = None  # the entry that began the one that it is part of
    optional: bool = False
    blocks: bool = True  # whether anything else must wait for it
    held_up: bool = False  # another question of that character's must be answered first
    for_gm: bool = False
    routine: bool = False  # it would be asked however that entry had turned out
    tells_of_sheet: bool = False  # merely by being asked
    buttons: tuple[Button, ...] = ()
    shared: tuple[Button, ...] = ()  # answers that the GM can give for several characters at once
    other_ways: str = ""  # the label of a form for the answers that the buttons lack
    other_verbs: tuple[type[Command], ...] = ()  # that answer it, besides those above
    advice: Command | None = None  # a query that weighs the choices, or a roll that has odds
    overdue: Button | None = None  # what the referee does when the campaign's deadline passes

    @property
    def verb(self) -> str:
        return self.answer.verb() if self.answer else ""

    @property
    def given(self) -> dict[str, str]:
        """The values that its answer already holds, by key, for a form to keep."""
        if self.answer is None:
            return {}
        after_the_character = self.answer.hint().given[1:]
        return dict(after_the_character)

    def takes(self, verb: type[Command], names: Collection[str], values: Mapping[str, str]) -> bool:
        """Whether this verb answers it, if sent for these characters with these values by key."""
        if self.answer is None or self.who not in names:
            return False
        verbs = [type(self.answer), *self.other_verbs]
        verbs += [type(button.command) for button in self.buttons]
        agrees = all(_is_short_for(values.get(key, ""), text) for key, text in self.given.items())
        return verb in verbs and agrees

    def is_answered_by(self, command: Command) -> bool:
        values = dict(command.hint().given)
        # If the command has no actors, its first value names the character whom it is about.
        names = command.actors or list(values.values())[:1]
        return self.takes(type(command), names, values)

    @property
    def form_label(self) -> str:
        """The label of the form that answers it. It is empty if the buttons hold every answer."""
        return self.other_ways if self.buttons else self.verb.capitalize()

    @property
    def ask(self) -> Ask:
        """The move as a block of a report."""
        return Ask(
            who=self.who,
            what=f"{self.what}: {self.detail}" if self.detail else self.what,
            hint=str(self.answer) if self.answer else "",
            since=self.since,
            optional=self.optional,
            for_gm=self.for_gm,
            routine=self.routine,
            tells_of_sheet=self.tells_of_sheet,
        )


def _is_short_for(typed: str, whole: str) -> bool:
    return bool(typed) and fold(whole).startswith(fold(typed))


def answers_for_all(moves: Iterable[Move]) -> dict[tuple[str, ...], list[Button]]:
    """For each group that is awaited in one encounter, return the buttons that move them all."""
    by_encounter: dict[int | None, list[Move]] = {}
    for move in moves:
        if move.shared:
            by_encounter.setdefault(move.encounter, []).append(move)
    buttons = {}
    for group in by_encounter.values():
        if len(group) > 1:
            names = tuple(move.who for move in group)
            alike = zip(*(move.shared for move in group), strict=False)
            buttons[names] = [_for_all(names, each) for each in alike]
    return buttons


def _for_all(names: tuple[str, ...], buttons: tuple[Button, ...]) -> Button:
    """Make one button of each character's. Those who would play the same are named together."""
    playing: dict[str, list[str]] = {}
    for name, button in zip(names, buttons, strict=True):
        if button.detail:
            playing.setdefault(button.detail, []).append(name)
    detail = "; ".join(f"{', '.join(who)}: {what}" for what, who in playing.items())
    return Button(buttons[0].label, buttons[0].command.for_all(names), detail)
