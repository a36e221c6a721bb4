"""Making a move, alone or as a squad."""

from rollbook.books.own.game import Game
from rollbook.books.own.play import challenges, days, fights, guards
from rollbook.books.own.play.dice import MoveDice
from rollbook.books.own.play.outcomes import land, title_of
from rollbook.books.own.play.plays import Attempt, attempt_of, fight_of
from rollbook.books.own.play.telling import announce, include
from rollbook.books.own.rules.moves import open_move, play_move
from rollbook.books.own.rules.results import Played
from rollbook.books.own.standings import sheet_of
from rollbook.books.own.turns import brought_forward
from rollbook.books.own.verbs.fights import Pass
from rollbook.books.own.verbs.moves import MakeMove, has_a_part_for_targets
from rollbook.kit import EVERYONE, CommandContext, Line, Refusal, end_attempt, listed, task_sum


def make_move(game: Game, ctx: CommandContext, command: MakeMove) -> None:
    if len(command.actors) > 1:
        _as_a_squad(game, ctx, command)
    else:
        _move(ctx, command, _checked(game, ctx, command), alone=True)


def _takes_turn(command: MakeMove) -> bool:
    return not (command.is_free or command.task)


def _checked(game: Game, ctx: CommandContext, command: MakeMove) -> Attempt:
    actor = sheet_of(ctx, command.name)
    guards.require_ready(ctx, actor)
    if not command.is_free:
        days.require_a_move_today(ctx, actor)
    if _takes_turn(command):
        guards.require_turn(ctx, actor)
    attempt = attempt_of(game, ctx, command)
    if _takes_turn(command):
        guards.require_same_fight(actor, attempt.targets)
    return attempt


def _move(ctx: CommandContext, command: MakeMove, attempt: Attempt, *, alone: bool) -> None:
    actor = attempt.actor
    verb = command.verb()
    names = [target.name for target in attempt.targets]
    ctx.title = title_of(actor.name, verb, [attempt.task.title] if attempt.task else names)
    if not command.is_free:
        days.count_move(ctx, actor)
    dice = MoveDice(ctx, verb, [actor, *attempt.targets])
    if not guards.is_possible(ctx, attempt):
        ctx.announce("It comes to nothing.")
        include(ctx, names)
    elif _may_ask(ctx, command, attempt):
        opening = open_move(attempt.rules, attempt.play, dice)
        if not _gives_both_sides(ctx, command, attempt):
            challenges.issue(ctx, command, attempt, opening, takes_turn=_takes_turn(command))
            return
        played = play_move(attempt.rules, attempt.play, dice, opening)
        land(ctx, attempt.rules, attempt.play, played)
        _set_aside_spare_faces(ctx, attempt)
    else:
        played = play_move(attempt.rules, attempt.play, dice)
        land(ctx, attempt.rules, attempt.play, played)
        _end_task(ctx, attempt, played)
        if alone:
            _set_aside_spare_faces(ctx, attempt)
    if _takes_turn(command) or (command.task and not actor.fight):
        fights.finish_turn(ctx, actor)


def _gives_both_sides(ctx: CommandContext, command: MakeMove, attempt: Attempt) -> bool:
    """Whoever acts for both sides may give both sides' faces, and then nobody is asked.

    On a forum the damage follows the blow, so it takes more faces than those two.
    """
    if not ctx.dice.has_more or not all(ctx.plays(each.name) for each in attempt.targets):
        return False
    if not (command.dice and ctx.forum_dice()):
        return True
    return len(command.dice) > len(ctx.dice.used) + attempt.dice_count.later


def _set_aside_spare_faces(ctx: CommandContext, attempt: Attempt) -> None:
    """Damage may be rolled along with the blow, before anyone knows that it lands."""
    if not ctx.dice.has_more:
        return
    might_have_taken_more = len(ctx.dice.used) < sum(attempt.dice_count)
    if (might_have_taken_more or ctx.forum_dice()) and (spare := ctx.dice.set_aside()):
        ctx.say(f"Entered, but not needed: {listed(map(str, spare))}.", "aside")


def _may_ask(ctx: CommandContext, command: MakeMove, attempt: Attempt) -> bool:
    """Whether the targets should roll or declare for themselves."""
    verb = command.verb()
    if not attempt.targets or not has_a_part_for_targets(attempt.rules, verb):
        return False
    move = attempt.rules.file.moves[verb]
    if command.declared_for_targets or not (move.ask or move.target_options or ctx.forum_dice()):
        return False
    return any(target.is_up for target in attempt.targets)


def _end_task(ctx: CommandContext, attempt: Attempt, played: Played) -> None:
    task = attempt.task
    if task is None:
        return
    success = played.moves[0].outcome in task.success
    ctx.result["success"] = success
    told = len(ctx.blocks)
    using = task_sum(task, attempt.actor)
    end_attempt(ctx, task, attempt.actor, using, "done" if success else "open")
    ctx.brief += [block for block in ctx.blocks[told:] if isinstance(block, Line)]


def _as_a_squad(game: Game, ctx: CommandContext, command: MakeMove) -> None:
    """Play the move for each in turn. Once a die is rolled, whoever cannot go on is passed over."""
    names = _in_order(ctx, command.actors) if _takes_turn(command) else command.actors
    for name in names:
        sheet = sheet_of(ctx, name)
        guards.require_ready(ctx, sheet)
        attempt = attempt_of(game, ctx, command.for_all([name]))
        guards.is_possible(ctx, attempt)
        if _takes_turn(command):
            guards.require_same_fight(sheet, attempt.targets)
        if _may_ask(ctx, command, attempt):
            raise Refusal(
                "illegal", "That move waits for its target, so send it for one at a time."
            )
    began_in = {name: sheet_of(ctx, name).fight for name in names}
    outcomes = {}
    for name in names:
        single = command.for_all([name])
        possible = _if_still_possible(game, ctx, single)
        if possible is None or possible.actor.fight != began_in[name]:
            continue
        targets = [target.name for target in possible.targets]
        heading = Line(f"{title_of(name, command.verb(), targets)}.", "plain", EVERYONE)
        ctx.tell(heading)
        ctx.brief.append(heading)
        _move(ctx, single, possible, alone=False)
        outcomes[name] = ctx.result.get("outcome")
    ending = {key: ctx.result[key] for key in ("winners", "round") if key in ctx.result}
    ctx.title = f"{command.label()}, by several"
    ctx.actor = EVERYONE
    ctx.result = {"move": command.verb(), "characters": list(names), "outcomes": outcomes} | ending


def _if_still_possible(game: Game, ctx: CommandContext, command: MakeMove) -> Attempt | None:
    """The first of a squad is always tried. The rest spare a target who has just been put out."""
    is_first = not ctx.brief
    try:
        attempt = _checked(game, ctx, command)
        guards.is_possible(ctx, attempt)
    except Refusal:
        if is_first:
            raise
        return None
    is_needless = bool(attempt.targets) and not any(each.is_up for each in attempt.targets)
    if is_needless and not is_first and game.rules.moves[command.verb()].harms:
        return None
    return attempt


def _in_order(ctx: CommandContext, names: tuple[str, ...]) -> tuple[str, ...]:
    """If one of a squad has the turn, the others take theirs of this round straight after."""
    sheets = [sheet_of(ctx, name) for name in names]
    if len({sheet.fight for sheet in sheets}) > 1:
        raise Refusal("illegal", "They are not all in the same fight.")
    fight = fight_of(ctx, sheets[0])
    if fight is None or not fight.bout.acting:
        return names
    acting = fight.bout.acting
    if acting not in names:
        guards.require_turn(ctx, sheets[0])
    others = [name for name in names if name != acting]
    for name in others:
        if name not in fight.bout.waiting:
            raise Refusal("illegal", f"{name} has had a turn in this round.")
    fight.bout = brought_forward(fight.bout, others)
    return (acting, *others)


def pass_(ctx: CommandContext, command: Pass) -> None:
    names = _in_order(ctx, command.actors)
    sheets = [sheet_of(ctx, name) for name in names]
    for sheet in sheets:
        guards.require_ready(ctx, sheet)
        if not guards.has_turns_to_pass(sheet):
            raise Refusal("illegal", f"{sheet.name} is in no fight, and has nothing to wait out.")
    guards.require_turn(ctx, sheets[0])
    ctx.title = f"{names[0]} passes"
    if len(names) > 1:
        ctx.title = "Several pass"
        ctx.actor = EVERYONE
    began_in = sheets[0].fight
    for sheet in sheets:
        fight = fight_of(ctx, sheet)
        has_the_turn = fight is None or fight.bout.acting in ("", sheet.name)
        if sheet.fight != began_in or not has_the_turn:
            continue
        if len(names) > 1:
            announce(ctx, f"{sheet.name} passes.")
        fights.finish_turn(ctx, sheet)
    include(ctx, names)
