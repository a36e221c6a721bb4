"""An imagined fight, played by the real rules and the real turns, with each result remembered."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from math import lcm
from typing import NamedTuple

from rollbook.books.own import turns
from rollbook.books.own.formulas.branching import Spread, Tally, Work
from rollbook.books.own.formulas.rolling import Dealer
from rollbook.books.own.formulas.tree import steps_of
from rollbook.books.own.odds.model import Matchup
from rollbook.books.own.odds.pools import InPlay, Pools
from rollbook.books.own.rules import fights
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.moves import play_move
from rollbook.books.own.rules.odds import odds_of, standing_key
from rollbook.books.own.rules.requirements import require_playable
from rollbook.books.own.rules.results import Played
from rollbook.books.own.rules.sheet import is_out
from rollbook.books.own.rules.standing import Party, Play, Standing
from rollbook.books.own.turns import Bout, Progress, Upkeep
from rollbook.books.own.verbs.moves import may_be_own_target
from rollbook.kit import Refusal

Happening = Callable[[Dealer], Played]
Standings = dict[str, Standing]


class Result(NamedTuple):
    """What a move or an event left behind."""

    played: Played
    wounds: tuple[tuple[str, int], ...] = ()


_NOTHING = Result(Played((), {}))


class Arena(Upkeep):
    """Equal standings are kept as one object, so that its `id` is a quick key.

    The solver and the simulator differ in how they `draw` a result.
    """

    def __init__(self, matchup: Matchup, work: Work) -> None:
        super().__init__(matchup.rules, self.roll)
        self.matchup = matchup
        self.work = work
        self.is_cut_off = False
        in_play = InPlay(matchup)
        work.spend(10 * in_play.steps + len(matchup.fighters) * self.rules.steps_of_a_sheet)
        self.pools = Pools(matchup, in_play)
        self._steps_to_check = {verb: _steps_to_check(self.rules, verb) for verb in matchup.verbs}
        self._fighters = {fighter.name: fighter for fighter in matchup.fighters}
        self._kept: dict[Hashable, Standing] = {}
        self._is_out: dict[int, bool] = {}
        self._felled: dict[int, Standing] = {}
        self._plays: dict[Hashable, Happening | None] = {}
        self._sides = [[self._keep(each.standing) for each in side] for side in matchup.sides]
        verbs = self.rules.file.moves
        self._most_targets = max((verbs[verb].targets for verb in matchup.verbs), default=1)

    def draw(self, key: Hashable, happening: Happening, before: Sequence[Standing]) -> Result:
        """One result of something that happens to these standings, and is known by this key."""
        raise NotImplementedError

    def roll(self, sides: int, purpose: str, who: str, lowest: int) -> int:
        """One die, for an arena that rolls them."""
        raise NotImplementedError

    def begin(self) -> Progress:
        self.work.spend(30 * len(self._fighters))
        if self.matchup.bout is None:
            return turns.begin(self.rules, self._sides, self)
        standings = {each.name: each for side in self._sides for each in side}
        return turns.settled(self.rules, self.matchup.bout, standings, self)

    def whose_turn(self, bout: Bout, standings: Standings) -> str:
        """Where the rules have no turns, fighters are taken to go in the order named."""
        return bout.acting or next(n for n in bout.waiting if not self.is_out(standings[n]))

    def move(self, bout: Bout, standings: Standings, name: str) -> Result:
        actor = standings[name]
        enemies = []
        for enemy in bout.enemies_of(name):
            if not self._is_out[id(standings[enemy])]:
                enemies.append(standings[enemy])
                if len(enemies) == self._most_targets:
                    break
        key = ("move", id(actor), *map(id, enemies))
        if key not in self._plays:
            self._plays[key] = self._choose(actor, enemies)
        happening = self._plays[key]
        return self.draw(key, happening, [actor, *enemies]) if happening else _NOTHING

    def after_turn(self, bout: Bout, standings: Standings, name: str) -> Progress:
        self.work.spend(50 + 2 * len(standings))
        return turns.after_turn(self.rules, bout, standings, name, self)

    def felled(self, standing: Standing) -> Standing:
        if id(standing) not in self._felled:
            self._felled[id(standing)] = self._keep(self.pools.felled(standing))
        return self._felled[id(standing)]

    def is_out(self, standing: Standing) -> bool:
        return self._is_out[id(standing)]

    def start_fight(self, standings: Sequence[Standing]) -> Played:
        after: Standings = {}
        for standing in standings:  # One fighter's events cannot touch another.
            happening = partial(fights.start_fight, self.rules, [standing])
            after |= self.draw(("fight", id(standing)), happening, [standing]).played.standings
        return Played((), after)

    def start_turn(self, standing: Standing) -> Played:
        self.work.spend(15)
        happening = partial(fights.start_turn, self.rules, standing)
        return self.draw(("start", id(standing)), happening, [standing]).played

    def end_turn(self, standing: Standing) -> Played:
        happening = partial(fights.end_turn, self.rules, standing)
        return self.draw(("end", id(standing)), happening, [standing]).played

    def end_fight(
        self, winners: Sequence[Standing], losers: Sequence[Standing], drawn: Sequence[Standing]
    ) -> Played:
        """Nothing that is played at the end can change who won."""
        return _NOTHING.played

    def every_result(
        self, happening: Happening, before: Sequence[Standing], work: Work
    ) -> Spread[Result]:
        endings = odds_of(happening, work)
        total = lcm(*(ending.chance.denominator for ending in endings))
        tally = Tally[Result]()
        for ending in endings:
            result = self.result_of(ending.standings, before)
            key = (*map(id, result.played.standings.values()), result.wounds)
            tally.add(key, result, int(ending.chance * total), total)
        ways = tally.spread().ways
        counted_ways = sum(some for _, some in ways)
        self.is_cut_off |= counted_ways < total
        return Spread(ways, counted_ways)

    def result_of(self, after: Standings, before: Sequence[Standing]) -> Result:
        standings = {}
        wounds = []
        for old in before:
            new = after.get(old.name, old)
            if new is old:
                standings[old.name] = old
                continue
            self.work.spend(30 + 2 * len(new.stats))
            standings[old.name] = self._keep(self.pools.plain(new))
            if taken := self.pools.wounds(old, new):
                wounds.append((old.name, taken))
        return Result(Played((), standings), tuple(wounds))

    def _keep(self, standing: Standing) -> Standing:
        key = (standing.name, standing_key(standing))
        if key not in self._kept:
            self.work.spend(60 + self.rules.steps_of_a_sheet)
            self._kept[key] = standing
            self._is_out[id(standing)] = is_out(self.rules, standing)
        return self._kept[key]

    def _choose(self, actor: Standing, enemies: list[Standing]) -> Happening | None:
        """The first of the fighter's moves that the rules allow, with its usual options."""
        fighter = self._fighters[actor.name]
        for verb in fighter.verbs:
            self.work.spend(self._steps_to_check[verb] * len(enemies))
            targets = tuple(
                Party(target, modifiers=self._fighters[target.name].opposing[verb])
                for target in _targets(self.rules, verb, actor, enemies)
            )
            play = Play(verb, Party(actor, modifiers=fighter.rolling[verb]), targets)
            try:
                require_playable(self.rules, play)
            except Refusal:
                continue
            return partial(self._play, play)
        return None

    def _play(self, play: Play, dealer: Dealer) -> Played:
        dealer.spend(self._steps_to_check[play.verb] * max(1, len(play.targets)))
        return play_move(self.rules, play, dealer)


def _steps_to_check(rules: Rules, verb: str) -> int:
    """Roughly the work of finding that a move may be made."""
    move = rules.moves[verb]
    formulas = [move.requires, move.uses, *move.worths.values()]
    formulas += [cost.amount for cost in move.costs]
    return 50 + 2 * steps_of(*formulas) + (2 + len(move.costs)) * rules.steps_of_a_sheet


def _targets(rules: Rules, verb: str, actor: Standing, enemies: list[Standing]) -> list[Standing]:
    if not rules.moves[verb].needs_target:
        return []
    move = rules.file.moves[verb]
    heals = any(name in rules.pools for each in move.outcomes for name in each.target_gains)
    if heals and may_be_own_target(rules, verb):
        return [actor]
    return enemies[: move.targets]
