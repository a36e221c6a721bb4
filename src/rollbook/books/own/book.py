"""A group's own rules, as the referee sees them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from rollbook.books.own import sheet_views
from rollbook.books.own.action_lines import OwnLines
from rollbook.books.own.game import Game, game_of
from rollbook.books.own.play import (
    boards,
    challenges,
    fights,
    moves,
    offers,
    outcomes,
    sheets,
    tasks,
    waiting,
)
from rollbook.books.own.play.following import follow_up
from rollbook.books.own.records import House
from rollbook.books.own.reserved import RESERVED_VERBS
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.file import RulesFile
from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.sheet_copies import OwnCopies
from rollbook.books.own.starting import starters
from rollbook.books.own.verbs.balance import Balance, balance_verb
from rollbook.books.own.verbs.fights import Join, Leave, Pass, StartFight, Stop
from rollbook.books.own.verbs.moves import has_a_part_for_targets
from rollbook.books.own.verbs.sheets import add_verb, adjust_verb, refill_verb, set_verb
from rollbook.books.own.verbs.tasks import task_verb
from rollbook.kit import (
    Book,
    Call,
    Command,
    CommandContext,
    Handler,
    HouseRules,
    Prefill,
    ShowSheet,
    for_each,
    handle_call,
)

Handlers = dict[type[Command], Handler]
Prefills = dict[type[Command], Callable[[CommandContext, Any], Prefill]]

_OVERDUE = (
    "When it passes, the referee rolls for a target who has not answered. A fighter's turn is "
    "passed, or played if the house rules say so."
)


def book_from(rules: Rules) -> Book:
    game = game_of(rules)
    file = rules.file
    add = add_verb(file)
    handlers: Handlers = {
        add: partial(sheets.add, game),
        set_verb(file): sheets.set_,
        ShowSheet: sheets.show,
        **_for_play(game),
        adjust_verb(file): for_each("Sheets change")(sheets.adjust),
    }
    has_cooldowns = any(move.cooldown for move in file.moves.values())
    if file.pools or file.conditions or has_cooldowns or file.daily_moves:
        for_several = for_each("Several are refreshed", after_names="are refreshed")
        handlers[refill_verb(file)] = for_several(sheets.refill)
    return Book(
        title=file.title,
        sheet=game.sheet,
        handlers=handlers,
        house_rules=House if game.moves else HouseRules,
        odds=partial(_odds, game),
        follow_up=partial(follow_up, game),
        awaited=partial(waiting.awaited, game),
        under_way=boards.under_way,
        boards=partial(boards.boards, game),
        copies=OwnCopies(),
        opponents=fights.opponents,
        task=game.task if game.moves else None,
        allows=offers.allows,
        can_roll=lambda sheet: sheet.is_up,
        prefills=_prefills(game),
        condition=sheet_views.condition,
        facts=lambda ctx, sheet: sheet_views.facts(sheet),
        describe=sheet_views.describe,
        as_written=partial(sheet_views.as_written, add.keys),
        not_copied=tuple(add.keys[name] for name, pool in file.pools.items() if pool.counts_up),
        card=sheet_views.card,
        columns=sheet_views.columns,
        vocabulary=sheet_views.vocabulary(file),
        action_lines=OwnLines(game),
        public=outcomes.public,
        outcome=outcomes.in_a_few_words,
        overdue=_OVERDUE if game.moves else "",
        colour="purple",
    )


def _for_play(game: Game) -> Handlers:
    """Rules with no moves have nothing to fight or to meet a task with."""
    if not game.moves:
        return {}
    handlers: Handlers = dict.fromkeys(game.moves.values(), partial(moves.make_move, game))
    if any(has_a_part_for_targets(game.rules, verb) for verb in game.moves):
        handlers[game.respond] = partial(challenges.respond, game)
    return handlers | {
        StartFight: partial(fights.start, game),
        Join: partial(fights.join, game),
        Pass: moves.pass_,
        Leave: partial(fights.leave, game),
        Stop: challenges.stop,
        task_verb(game.rules.file): partial(tasks.set_task, game),
        Call: handle_call,
        balance_verb(game.rules.file): partial(_balance, game),
    }


def _prefills(game: Game) -> Prefills:
    prefills: Prefills = {Join: offers.joining, game.respond: partial(offers.responding, game)}
    for verb, kind in game.moves.items():
        prefills[kind] = partial(offers.moving, game, verb)
    return prefills


def _odds(game: Game) -> Mapping[type[Command], Handler]:
    from rollbook.books.own.odds.handlers import odds_handlers  # Few commands need them.

    return odds_handlers(game)


def _balance(game: Game, ctx: CommandContext, command: Balance) -> None:
    from rollbook.books.own.odds.balance import balance

    balance(game, ctx, command)


def from_text(text: str) -> Book:
    return book_from(load_rules(text, RESERVED_VERBS))


_PLAIN = load_rules(RulesFile("My own rules"))
BOOK = replace(book_from(_PLAIN), from_text=from_text, starters=starters)
