"""Taking turns in a fight, as functions of plain standings. Play and odds share them.

progress = begin(rules, sides, dice)
while not progress.is_over:
    played = play_move(...)  # by progress.bout.acting
    standings = progress.standings | played.standings
    progress = after_turn(rules, progress.bout, standings, progress.bout.acting, dice)
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rollbook.books.own.formulas.rolling import Source
from rollbook.books.own.rules import fights
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.limits import MOST_WORK
from rollbook.books.own.rules.results import Played, Step, Total
from rollbook.books.own.rules.sheet import is_out, loses_turn
from rollbook.books.own.rules.standing import Standing

MOST_IDLE_ROUNDS = 20  # in which nobody can act, before the fight is a draw


class Bout(Struct, frozen=True, omit_defaults=True):
    """Where a fight has got to."""

    sides: tuple[tuple[str, ...], tuple[str, ...]]
    order: tuple[str, ...]
    round: int = 1
    waiting: tuple[str, ...] = ()  # those whose turn in this round is still to come
    acting: str = ""  # whose turn it is; nobody's, if the rules have no turns
    last_round: int | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return self.sides[0] + self.sides[1]

    def allies_of(self, name: str) -> tuple[str, ...]:
        """That character's side, with them in it."""
        return self.sides[0] if name in self.sides[0] else self.sides[1]

    def enemies_of(self, name: str) -> tuple[str, ...]:
        return self.sides[1] if name in self.sides[0] else self.sides[0]


class NewRound(Struct, frozen=True):
    number: int
    order: tuple[str, ...]
    totals: tuple[Total, ...] = ()  # if the order was found afresh


class LostTurn(Struct, frozen=True):
    name: str
    condition: str


class Fallen(Struct, frozen=True):
    """A fighter whom an event has put out."""

    name: str


class Ended(Struct, frozen=True):
    winner: int | None  # the side's index, or None for a draw
    on_points: bool = False  # The rounds ran out.


Happening = Step | NewRound | LostTurn | Fallen | Ended


class Upkeep:
    """All that the turns ask of the rules. Odds have their own, which remembers its answers."""

    def __init__(self, rules: Rules, source: Source) -> None:
        self.rules = rules
        self.source = source

    def is_out(self, standing: Standing) -> bool:
        return is_out(self.rules, standing)

    def start_fight(self, standings: Sequence[Standing]) -> Played:
        return fights.start_fight(self.rules, standings, self.source)

    def turn_order(self, standings: Sequence[Standing]) -> tuple[list[str], tuple[Total, ...]]:
        return fights.turn_order(self.rules, standings, self.source)

    def start_turn(self, standing: Standing) -> Played:
        return fights.start_turn(self.rules, standing, self.source)

    def end_turn(self, standing: Standing) -> Played:
        return fights.end_turn(self.rules, standing, self.source)

    def end_fight(
        self, winners: Sequence[Standing], losers: Sequence[Standing], drawn: Sequence[Standing]
    ) -> Played:
        return fights.end_fight(self.rules, winners, losers, self.source, drawn)


class Progress:
    """A fight as it moves on to the next turn that someone can take, or to its end."""

    def __init__(
        self, rules: Rules, bout: Bout, standings: Mapping[str, Standing], source: Source | Upkeep
    ) -> None:
        self.bout = bout
        self.standings = dict(standings)
        self.happenings: list[Happening] = []
        self.ending: Ended | None = None
        self.upkeep = source if isinstance(source, Upkeep) else Upkeep(rules, source)
        self._rules = rules
        self._work = 0

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def is_past_the_limit(self) -> bool:
        """Whether its events have taken more work than one command may."""
        return self._work > MOST_WORK

    def take(self, played: Played) -> None:
        were_up = [name for name in played.standings if played.steps and self._was_up(name)]
        self.standings.update(played.standings)
        self.happenings.extend(played.steps)
        self.happenings.extend(Fallen(name) for name in were_up if not self.is_up(name))
        self._work += played.work

    def _was_up(self, name: str) -> bool:
        return name in self.standings and self.is_up(name)

    def is_up(self, name: str) -> bool:
        return not self.upkeep.is_out(self.standings[name])

    def start_turn(self, name: str) -> None:
        self.take(self.upkeep.start_turn(self.standings[name]))

    def end_turn(self, name: str) -> None:
        self.take(self.upkeep.end_turn(self.standings[name]))

    def open_round(self, number: int, *, reorder: bool, upkeep: Upkeep) -> None:
        order = self.bout.order
        totals: tuple[Total, ...] = ()
        if reorder and self._rules.file.fight.turns:
            able = [self.standings[name] for name in self.bout.names if self.is_up(name)]
            names, totals = upkeep.turn_order(able)
            order = (*names, *(name for name in order if name not in names))
        self.bout = replace(self.bout, round=number, order=order, waiting=order, acting="")
        self.happenings.append(NewRound(number, tuple(filter(self.is_up, order)), totals))

    def move_on(self) -> None:
        """Go on until someone who can act is awaited, or the fight is over."""
        first_round = self.bout.round
        while not self.end_if_won() and not self._awaits_someone():
            is_idle = self.bout.round - first_round > MOST_IDLE_ROUNDS
            if is_idle or self.is_past_the_limit:
                self.end(Ended(None))
            elif any(map(self.is_up, self.bout.waiting)):
                self._next_turn()
            else:
                self._next_round()

    def end_if_won(self) -> bool:
        """End the fight if a side has nobody left, and say whether it is over."""
        left = [place for place, side in enumerate(self.bout.sides) if any(map(self.is_up, side))]
        if not self.is_over and len(left) < len(self.bout.sides):
            self.end(Ended(left[0] if left else None))
        return self.is_over

    def end(self, ending: Ended) -> None:
        self.ending = ending
        self.happenings.append(ending)
        first, second = self._sides()
        if ending.winner is None:
            self.take(self.upkeep.end_fight([], [], first + second))
        elif ending.winner == 0:
            self.take(self.upkeep.end_fight(first, second, []))
        else:
            self.take(self.upkeep.end_fight(second, first, []))

    def _sides(self) -> list[list[Standing]]:
        return [[self.standings[name] for name in side] for side in self.bout.sides]

    def _awaits_someone(self) -> bool:
        if self._rules.file.fight.turns:
            return bool(self.bout.acting) and self.is_up(self.bout.acting)
        return any(map(self.is_up, self.bout.waiting))

    def _next_turn(self) -> None:
        name, *waiting = self.bout.waiting
        self.bout = replace(self.bout, acting="", waiting=tuple(waiting))
        if not self.is_up(name):
            return
        self.start_turn(name)
        if not self.is_up(name):
            return
        if condition := loses_turn(self._rules, self.standings[name]):
            self.happenings.append(LostTurn(name, condition))
            self.end_turn(name)
        else:
            self.bout = replace(self.bout, acting=name)

    def _next_round(self) -> None:
        last = self.bout.last_round
        if last is not None and self.bout.round >= last:
            self.end(Ended(fights.winner_on_points(self._rules, self._sides()), on_points=True))
        else:
            reorder = self._rules.file.fight.each_round
            self.open_round(self.bout.round + 1, reorder=reorder, upkeep=self.upkeep)


def begin(
    rules: Rules,
    sides: Sequence[Sequence[Standing]],
    source: Source | Upkeep,
    order_source: Source | None = None,
) -> Progress:
    """Start a fight. The dice for its first order may come from a source of their own."""
    first, second = (tuple(standing.name for standing in side) for side in sides)
    everyone = [standing for side in sides for standing in side]
    bout = Bout((first, second), first + second, last_round=fights.round_limit(rules, everyone))
    progress = Progress(rules, bout, {standing.name: standing for standing in everyone}, source)
    progress.take(progress.upkeep.start_fight(everyone))
    ordering = Upkeep(rules, order_source) if order_source else progress.upkeep
    progress.open_round(1, reorder=True, upkeep=ordering)
    if not rules.file.fight.turns:
        for name in filter(progress.is_up, bout.names):
            if progress.is_past_the_limit:
                progress.end(Ended(None))
                break
            progress.start_turn(name)
    progress.move_on()
    return progress


def after_turn(
    rules: Rules, bout: Bout, standings: Mapping[str, Standing], name: str, source: Source | Upkeep
) -> Progress:
    """Go on from a move or a pass. Where there is no order, their next turn begins at once."""
    waiting = tuple(other for other in bout.waiting if other != name)
    progress = Progress(rules, replace(bout, acting="", waiting=waiting), standings, source)
    if progress.end_if_won():
        return progress
    if progress.is_up(name):
        progress.end_turn(name)
    if not rules.file.fight.turns and progress.is_up(name):
        progress.start_turn(name)
    progress.move_on()
    return progress


def settled(
    rules: Rules, bout: Bout, standings: Mapping[str, Standing], source: Source | Upkeep
) -> Progress:
    """Go on after something that was nobody's turn, such as the GM putting a fighter out."""
    if bout.acting and not rules.file.fight.turns:  # The rules have changed in mid-fight.
        bout = replace(bout, acting="", waiting=(bout.acting, *bout.waiting))
    progress = Progress(rules, bout, standings, source)
    progress.move_on()
    return progress


def joined(
    rules: Rules,
    bout: Bout,
    standings: Mapping[str, Standing],
    newcomer: Standing,
    ally: str,
    source: Source,
) -> Progress:
    """Add a fighter to an ally's side. They go last, from this round on."""
    name = newcomer.name
    first, second = ((*side, name) if ally in side else side for side in bout.sides)
    order = (*bout.order, name)
    bout = replace(bout, sides=(first, second), order=order, waiting=(*bout.waiting, name))
    progress = Progress(rules, bout, standings, source)
    progress.take(fights.start_fight(rules, [newcomer], source))
    progress.standings.setdefault(name, newcomer)
    if not rules.file.fight.turns:
        progress.start_turn(name)
    progress.move_on()
    return progress


def left(
    rules: Rules, bout: Bout, standings: Mapping[str, Standing], name: str, source: Source
) -> Progress:
    """Take a fighter out. The last who was up on a side gives in, and so loses."""
    progress = Progress(rules, bout, standings, source)
    allies = [other for other in bout.allies_of(name) if other != name]
    if not any(map(progress.is_up, allies)):
        progress.end(Ended(1 if name in bout.sides[0] else 0))
        return progress

    def without(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(other for other in names if other != name)

    progress.bout = replace(
        bout,
        sides=(without(bout.sides[0]), without(bout.sides[1])),
        order=without(bout.order),
        waiting=without(bout.waiting),
        acting="" if bout.acting == name else bout.acting,
    )
    progress.take(fights.end_fight(rules, [], [], source, [standings[name]]))
    progress.move_on()
    return progress


def stopped(
    rules: Rules, bout: Bout, standings: Mapping[str, Standing], source: Source
) -> Progress:
    """End a fight with no winner."""
    progress = Progress(rules, bout, standings, source)
    progress.end(Ended(None))
    return progress


def count_down(rules: Rules, standing: Standing, source: Source) -> Played:
    """Outside a fight there are no turns to start or end, but each move counts as one gone by."""
    events = {moment: each for moment, each in rules.events.items() if moment != "turn end"}
    return fights.end_turn(replace(rules, events=events), standing, source)


def brought_forward(bout: Bout, names: Sequence[str]) -> Bout:
    """Let these fighters take their turns of this round next, as a squad does."""
    early = [name for name in names if name in bout.waiting]
    later = [name for name in bout.waiting if name not in names]
    return replace(bout, waiting=(*early, *later))
