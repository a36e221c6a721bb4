"""`balance`: how strong to make an enemy."""

from collections.abc import Callable
from math import floor
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rollbook.books.own.formulas.numbers import LARGEST
from rollbook.books.own.game import Game
from rollbook.books.own.odds.budget import A_SECOND, Meter
from rollbook.books.own.odds.fights import shown, tell_method, without_end
from rollbook.books.own.odds.forecast import forecast, matchup_of
from rollbook.books.own.odds.model import DRAW, ENDLESS, FIRST_WINS, Forecast, Matchup
from rollbook.books.own.play.fights import MOST_FIGHTERS
from rollbook.books.own.rules.sheet import full_of, is_out, value_of
from rollbook.books.own.verbs.balance import COUNT, Balance, adjustable
from rollbook.books.own.verbs.fights import StartFight
from rollbook.books.own.verbs.sheets import add_verb, set_verb
from rollbook.kit import Command, CommandContext, Refusal, bar, listed, percent

MOST_FORECASTS = 16
TO_SOLVE = A_SECOND // 2
TO_SIMULATE = A_SECOND
_FAR = 0.15  # from the wanted chance


class Range(Struct, frozen=True):
    """The values that may be tried."""

    now: int
    least: int
    most: int


def balance(game: Game, ctx: CommandContext, command: Balance) -> None:
    sides = (command.against, (command.name,))
    fight = StartFight(*sides, moves=command.moves, enemy_moves=command.enemy_moves)
    by = command.by or adjustable(game.rules.file)[0]
    matchup = matchup_of(game.rules, ctx, fight)
    if by == COUNT:
        matchup = replace(matchup, bout=None)
    meter = Meter(ctx.progress, MOST_FORECASTS * TO_SIMULATE)
    tried: dict[int, Forecast] = {}

    def forecast_at(value: int) -> Forecast:
        if value not in tried:
            tried[value] = forecast(_changed(matchup, by, value), meter, TO_SOLVE, TO_SIMULATE)
        return tried[value]

    wanted = command.win / 100
    values = _range(matchup, by)
    try:
        _search(forecast_at, values, wanted, may_weaken=by in game.rules.file.stats)
    except Refusal:
        # The fights at the far end may be too long to work out. The nearer ones still tell.
        if len(tried) < 2:
            raise

    def distance(value: int) -> tuple[float, int]:
        return round(abs(tried[value].ends[FIRST_WINS] - wanted), 3), abs(value - values.now)

    best = min(tried, key=distance)
    nearest = sorted(tried, key=lambda value: abs(value - best))[:4]
    chart = {value: tried[value] for value in sorted({values.now, *nearest})}
    _tell(game, ctx, command, by, chart, best, values.now)
    tell_method(ctx, _changed(matchup, by, best), list(chart.values()))


def _range(matchup: Matchup, by: str) -> Range:
    rules = matchup.rules
    enemy = matchup.sides[1][0].standing
    if by == COUNT:
        return Range(1, 1, MOST_FIGHTERS - len(matchup.sides[0]))
    if by in rules.file.stats:
        return Range(floor(value_of(rules, enemy, by)), -LARGEST, LARGEST)
    now = floor(full_of(rules, enemy, by) or 0)
    is_out_with_none = is_out(rules, replace(enemy, fulls=enemy.fulls | {by: 0}))
    return Range(now, min(now, int(is_out_with_none)), LARGEST)


def _changed(matchup: Matchup, by: str, value: int) -> Matchup:
    party, (enemy,) = matchup.sides
    standing = enemy.standing
    if by == COUNT:
        # No character's name has a line break, so a copy cannot be taken for one of the party.
        copies = (replace(standing, name=f"{enemy.name}\n{n}") for n in range(1, value))
        enemies = (enemy, *(replace(enemy, standing=copy) for copy in copies))
        return replace(matchup, sides=(party, enemies))
    if by in matchup.rules.file.stats:
        standing = replace(standing, stats=standing.stats | {by: value})
    else:
        standing = replace(standing, fulls=standing.fulls | {by: value})
    return replace(matchup, sides=(party, (replace(enemy, standing=standing),)))


def _search(
    forecast_at: Callable[[int], Forecast], values: Range, wanted: float, *, may_weaken: bool
) -> None:
    """Try values in ever longer strides until the wanted chance is passed, and then close in.

    More of a stat `may_weaken` the enemy, as where low rolls are good.
    """

    def chance_at(value: int) -> float:
        return forecast_at(value).ends[FIRST_WINS]

    def is_close_enough(value: int) -> bool:
        """A simulation could not tell a better value from this one."""
        return abs(chance_at(value) - wanted) < forecast_at(value).error / 2

    is_too_easy = chance_at(values.now) > wanted
    direction = 1 if is_too_easy else -1
    stride = max(1, abs(values.now) // 4)
    tries = MOST_FORECASTS - 1
    if may_weaken:
        reach = max(4, 2 * stride)
        tries -= 2
        if chance_at(values.now + reach) > chance_at(values.now - reach):
            direction = -direction

    def is_past(value: int) -> bool:
        return (chance_at(value) > wanted) != is_too_easy

    near = values.now
    far = None
    for _ in range(tries):
        if far is None:
            value = min(max(near + direction * stride, values.least), values.most)
            stride *= 2
        else:
            value = (near + far) // 2
        if value in (near, far) or is_close_enough(value):
            return
        if is_past(value):
            far = value
        else:
            near = value


def _tell(
    game: Game,
    ctx: CommandContext,
    command: Balance,
    by: str,
    chart: dict[int, Forecast],
    best: int,
    now: int,
) -> None:
    name = command.name
    ctx.title = f"The chance of {listed(command.against, most=4)} to beat {name}"

    def described(value: int) -> str:
        return f"{value} of {name}" if by == COUNT else f"{name} with {by} {value}"

    for value, result in chart.items():
        label = f"against {described(value)}"
        for end, words in ((DRAW, "a draw"), (ENDLESS, without_end(result))):
            if result.ends[end]:
                label += f"; {percent(shown(result, end))} {words}"
        ctx.tell(bar(label, shown(result, FIRST_WINS)))
    line = None if best == now else _line(game, name, by, best)
    if line:
        ctx.say(f"Closest to {command.win}% is {described(best)}.", hint=line.hint())
    else:
        ctx.say(f"Nothing that was tried comes closer to {command.win}% than {described(now)}.")
    if abs(chart[best].ends[FIRST_WINS] - command.win / 100) > _FAR:
        ctx.say(f"That is far from {command.win}%. Try changing something else.", "bad")
    ctx.result = {
        "by": by,
        "value": best,
        "line": str(line) if line else None,
        "values": [{"value": value, "win": each.ends[FIRST_WINS]} for value, each in chart.items()],
    }


def _line(game: Game, name: str, by: str, value: int) -> Command:
    """The line that makes the change."""
    file = game.rules.file
    if by == COUNT:
        return add_verb(file)(name, like=name, count=value - 1)
    set_: Any = set_verb(file)
    given = {"traits": ((by, value),)} if by in file.stats else {set_.keys[by]: value}
    line: Command = set_(name, **given)
    return line
