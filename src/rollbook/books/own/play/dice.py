"""Where the dice of the rules come from: the referee, or faces that the sender may enter."""

from collections import deque
from collections.abc import Sequence

from rollbook.books.own.formulas.rolling import Source
from rollbook.books.own.play.crossings import crosses
from rollbook.books.own.records import Response, Sheet
from rollbook.kit import CommandContext


def referee_dice(ctx: CommandContext) -> Source:
    """Dice that a command sets off, and which `dice=` cannot supply."""
    return lambda sides, purpose, who, lowest: ctx.dice.referee_rolls(sides, purpose, who).face


def entered_dice(ctx: CommandContext) -> Source:
    def roll(sides: int, purpose: str, who: str, lowest: int) -> int:
        return ctx.dice.roll(sides, purpose, who, lowest=lowest).face

    return roll


class MoveDice:
    """The dice of one move. `parties` are the sheets of its actor and then of its targets."""

    def __init__(self, ctx: CommandContext, verb: str, parties: Sequence[Sheet]) -> None:
        self._ctx = ctx
        self._verb = verb
        self._actor = parties[0]
        self._hidden = [sheet.name for sheet in parties if sheet.hidden]
        self._is_blind = any(map(ctx.hides, self._hidden))

    def __call__(self, sides: int, purpose: str, who: str, lowest: int) -> int:
        owner = self._owner(purpose, who)
        if self._may_be_entered(owner):
            return self._ctx.dice.roll(sides, purpose, owner, lowest=lowest).face
        return self._ctx.dice.referee_rolls(sides, purpose, owner).face

    def _may_be_entered(self, owner: str) -> bool:
        return not (self._is_blind and self._ctx.hides(owner))

    def _owner(self, purpose: str, who: str) -> str:
        """A die is a hidden character's if its size, or its being rolled, may tell of them.

        Otherwise "too few dice" would give away an outcome, and log nothing.
        """
        others = [name for name in self._hidden if name != who]
        if not others or who in self._hidden:
            return who
        file = self._actor.rules.file
        move = file.moves[self._verb]
        own = ("roll", "against", *move.values)
        is_harmless = purpose in own and not crosses(file, move, purpose)
        return who if is_harmless else others[0]


class AnsweredDice(MoveDice):
    """The rest of a move's dice, once its targets have rolled theirs."""

    def __init__(
        self, ctx: CommandContext, verb: str, parties: Sequence[Sheet], given: Sequence[Response]
    ) -> None:
        super().__init__(ctx, verb, parties)
        self._given = {response.name: deque(response.dice) for response in given}

    def __call__(self, sides: int, purpose: str, who: str, lowest: int) -> int:
        given = self._given.get(who)
        if purpose == "against" and given and given[0].sides == sides:
            return given.popleft().face
        return super().__call__(sides, purpose, who, lowest)

    def _may_be_entered(self, owner: str) -> bool:
        """Whoever answers need give only their own faces, and can give nobody else's."""
        is_theirs = self._ctx.plays(owner) and not self._is_blind
        return is_theirs and self._ctx.dice.has_more
