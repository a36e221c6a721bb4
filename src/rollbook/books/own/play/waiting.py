"""What play waits for, with the buttons that give it."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from rollbook.books.own.game import Game
from rollbook.books.own.play import guards
from rollbook.books.own.play.challenges import asked, is_playable
from rollbook.books.own.play.plays import attempt_of, fight_of, only_enemy, still_up
from rollbook.books.own.records import Challenge, Fight, House, Response, Sheet
from rollbook.books.own.rules.file import Option
from rollbook.books.own.standings import sheet_of
from rollbook.books.own.verbs.fights import Pass
from rollbook.books.own.verbs.moves import MakeMove, may_be_own_target
from rollbook.books.own.verbs.value_kinds import default_of
from rollbook.kit import Blank, Button, CommandContext, Move, Refusal, called_rolls, exactly, listed

MOST_BUTTONS = 7  # and one to pass


def awaited(game: Game, ctx: CommandContext, sheets: list[Sheet]) -> list[Move]:
    challenges = {
        each.opened: each for sheet in sheets for each in guards.challenges_of(ctx, sheet)
    }
    moves: list[Move] = []
    for fight in fights_of(ctx, sheets):
        moves += _turns(game, ctx, fight, challenges)
    for _, challenge in sorted(challenges.items()):
        moves += [_answering(game, ctx, challenge, name) for name in challenge.unanswered]
    if game.moves:
        moves += [
            move for move in called_rolls(ctx, game.task, sheets) if _is_open(game, ctx, move)
        ]
    return moves


def _is_open(game: Game, ctx: CommandContext, call: Move) -> bool:
    """A call waits while the character cannot make its move."""
    task = ctx.get(game.task, str(call.encounter))
    sheet = sheet_of(ctx, call.who)
    if task.lost_part() or guards.own_challenge(ctx, sheet):
        return False
    return guards.could_make(ctx, sheet, task.move)


def fights_of(ctx: CommandContext, sheets: list[Sheet]) -> list[Fight]:
    found = {fight.began: fight for sheet in sheets if (fight := fight_of(ctx, sheet))}
    return [found[began] for began in sorted(found)]


def _turns(
    game: Game, ctx: CommandContext, fight: Fight, challenges: dict[int, Challenge]
) -> Iterator[Move]:
    """The turn of each who may act. If their move is open, it is noted among the challenges."""
    bout = fight.bout
    for name in [bout.acting] if bout.acting else still_up(ctx, bout.order):
        sheet = sheet_of(ctx, name)
        own = [each for each in guards.challenges_of(ctx, sheet) if each.actor == name]
        challenges.update((each.opened, each) for each in own)
        if not own:
            yield _turn(game, ctx, fight, sheet)


def _turn(game: Game, ctx: CommandContext, fight: Fight, sheet: Sheet) -> Move:
    name = sheet.name
    verbs = [verb for verb in game.moves if guards.could_make(ctx, sheet, verb)]
    commands = list(islice(_playable(game, ctx, fight, sheet, verbs), MOST_BUTTONS))
    passing = Button("Pass", Pass(name))
    buttons = [Button(_label(command), command) for command in commands]
    has_acted = not fight.bout.acting and name not in fight.bout.waiting
    what = f"{name} takes a turn in round {fight.bout.round}"
    is_in_the_open = not any(sheet_of(ctx, other).hidden for other in fight.bout.names)
    return Move(
        who=name,
        what=f"{name} may act again" if has_acted else what,
        answer=_usual_answer(game, ctx, sheet, verbs[0]) if verbs else passing.command,
        since=fight.since,
        encounter=fight.began,
        optional=has_acted,
        routine=True,
        buttons=(*buttons, passing),
        shared=() if has_acted else (passing,),
        other_ways="Other ways" if verbs else "",
        other_verbs=tuple(game.moves.values()),
        advice=commands[0] if commands and is_in_the_open else None,
        overdue=_when_overdue(game, ctx, buttons) or passing,
    )


def _usual_answer(game: Game, ctx: CommandContext, sheet: Sheet, verb: str) -> MakeMove:
    kind = game.moves[verb]
    if not kind.most_targets or only_enemy(ctx, sheet, verb):
        return kind(sheet.name)
    if kind.most_targets > 1:
        return replace(kind(sheet.name), target=(Blank("NAME"),))
    return kind.at(sheet.name, Blank("NAME"))


def _playable(
    game: Game, ctx: CommandContext, fight: Fight, sheet: Sheet, verbs: list[str]
) -> Iterator[MakeMove]:
    """Each move that would be accepted as it stands: first each at one target, then at others."""
    choices = {verb: likely_targets(game, ctx, fight, sheet, verb) for verb in verbs}
    for place in range(max(map(len, choices.values()), default=0)):
        for verb, targets in choices.items():
            if place < len(targets):
                command = game.moves[verb].at(sheet.name, targets[place])
                if _is_accepted(game, ctx, command):
                    yield command


def likely_targets(
    game: Game, ctx: CommandContext, fight: Fight, sheet: Sheet, verb: str
) -> list[str | None]:
    if not game.moves[verb].most_targets:
        return [None]
    enemies = still_up(ctx, fight.bout.enemies_of(sheet.name))
    if not may_be_own_target(game.rules, verb):
        return list(enemies)
    allies = fight.bout.allies_of(sheet.name)
    outcomes = game.rules.file.moves[verb].outcomes
    pools = game.rules.file.pools
    heals = any(name in pools for outcome in outcomes for name in outcome.target_gains)
    return [*allies] if heals else [*enemies, *allies]


def _is_accepted(game: Game, ctx: CommandContext, command: MakeMove) -> bool:
    try:
        guards.is_possible(ctx, attempt_of(game, ctx, command))
    except Refusal:
        return False
    return True


def _label(command: MakeMove) -> str:
    return f"{command.label()}: {command.targets[0]}" if command.targets else command.label()


def _when_overdue(game: Game, ctx: CommandContext, buttons: list[Button]) -> Button | None:
    """If the table plays overdue turns, it is with the first move that does harm."""
    if ctx.rules(House).overdue != "play":
        return None
    harmful = (button for button in buttons if game.rules.moves[button.command.verb()].harms)
    return next(harmful, None)


def _answering(game: Game, ctx: CommandContext, challenge: Challenge, name: str) -> Move:
    sheet = sheet_of(ctx, name)
    has_several = sum(name in each.unanswered for each in guards.challenges_of(ctx, sheet)) > 1
    whose = challenge.actor if has_several and not challenge.secret else None
    plain = game.respond(name, to=whose)
    rolling = Button(_usual_label(game, challenge.verb), plain)
    buttons = [rolling]
    for option, value in islice(_unusual_options(game, ctx, challenge, sheet), MOST_BUTTONS):
        field = game.respond.keys[exactly(option, game.respond.keys) or option]
        buttons.append(Button(f"{option} {value}", replace(plain, **{field: value})))
    return replace(
        asked(challenge, name),
        answer=plain,
        encounter=challenge.fight or challenge.opened,
        buttons=tuple(buttons),
        shared=(rolling,) if len(challenge.targets) > 1 and not has_several else (),
        other_ways="Other ways",
        overdue=rolling,
    )


def _usual_label(game: Game, verb: str) -> str:
    """The plain answer is named for what it declares, as the other buttons are."""
    move = game.rules.moves[verb]
    options = move.written.target_options.items()
    declared = [f"{name} {default_of(option)}" for name, option in options if default_of(option)]
    if declared:
        return ", ".join(declared)
    if move.target_rolls:
        return "Roll"
    return f"No {listed(move.written.target_options, 'or')}" if options else "Go on"


def _unusual_options(
    game: Game, ctx: CommandContext, challenge: Challenge, sheet: Sheet
) -> Iterator[tuple[str, int | str]]:
    """Each value of a target's option, other than its default, that they could declare."""
    for name, option in game.rules.file.moves[challenge.verb].target_options.items():
        for value in _other_values(option):
            if is_playable(game, ctx, challenge, [Response(sheet.name, {name: value})]):
                yield name, value


def _other_values(option: Option) -> list[int | str]:
    values = option.choices or range(option.least, option.most + 1)
    first_few: list[int | str] = list(islice(values, MOST_BUTTONS + 1))
    return [value for value in first_few if value != default_of(option)]
