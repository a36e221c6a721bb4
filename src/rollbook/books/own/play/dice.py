"""Where the dice of the rules come from: the referee, or faces that the sender may enter."""

from collections import deque
from collections.abc import Sequence

from rollbook.books.own.formulas.rolling import Source
from rollbook.books.own.play.crossings import crosses
from rollbook.books.own.records import Challenge, Sheet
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
        self._has_taken_over = False

    def __call__(self, sides: int, purpose: str, who: str, lowest: int) -> int:
        owner = self._owner(purpose, who)
        if self._may_be_entered(owner):
            return self._ctx.dice.roll(sides, purpose, owner, lowest=lowest).face
        return self._ctx.dice.referee_rolls(sides, purpose, owner).face

    def _may_be_entered(self, owner: str) -> bool:
        """A player need not give another's faces, and the referee rolls on from where they stop."""
        ctx = self._ctx
        if not ctx.dice.by_hand or self._has_taken_over:
            return False
        if ctx.plays(owner) or ctx.by_gm:
            return True
        if owner in self._hidden:
            return False
        self._has_taken_over = not (ctx.dice.has_more and ctx.may_enter_dice())
        return not self._has_taken_over

    def _owner(self, purpose: str, who: str) -> str:
        """A die is a hidden character's if its size, or its being rolled, may tell of them.

        Otherwise "too few dice" would give away an outcome, and log nothing.
        """
        others = [name for name in self._hidden if name != who]
        if not others or who in self._hidden:
            return who
        rules = self._actor.rules
        own = ("roll", "against", *rules.file.moves[self._verb].values)
        if purpose not in own:
            return others[0]
        line = rules.moves[self._verb].roll.lines.get(purpose)
        is_plain = line is not None and line.has_only_own_dice
        is_harmless = is_plain or not crosses(rules, "move", self._verb, purpose)
        return who if is_harmless else others[0]


class AnsweredDice(MoveDice):
    """The rest of a move's dice, once its targets have rolled theirs."""

    def __init__(self, ctx: CommandContext, challenge: Challenge, parties: Sequence[Sheet]) -> None:
        super().__init__(ctx, challenge.verb, parties)
        self._given = {response.name: deque(response.dice) for response in challenge.responses}
        self._later_faces = deque(challenge.later_faces)

    def __call__(self, sides: int, purpose: str, who: str, lowest: int) -> int:
        given = self._given.get(who)
        if purpose == "against" and given and given[0].sides == sides:
            return given.popleft().face
        if purpose != "against" and who == self._actor.name and self._later_faces:
            face = self._later_faces.popleft()
            # A face that the die lacks must not keep the target from answering.
            if lowest <= face < lowest + sides:
                with self._ctx.dice.entering([face]):
                    owner = self._owner(purpose, who)
                    return self._ctx.dice.roll(sides, purpose, owner, lowest=lowest).face
        return super().__call__(sides, purpose, who, lowest)

    def _may_be_entered(self, owner: str) -> bool:
        """Whoever answers need give only their own faces, and can give nobody else's."""
        return self._ctx.plays(owner) and self._ctx.dice.has_more
