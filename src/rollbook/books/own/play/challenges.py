"""A move that waits for its targets to roll, or to declare something."""

from msgspec.structs import replace

from rollbook.books.own.game import Game
from rollbook.books.own.play import fights
from rollbook.books.own.play.dice import AnsweredDice, MoveDice
from rollbook.books.own.play.guards import challenges_of, known_challenges
from rollbook.books.own.play.outcomes import land, title_of
from rollbook.books.own.play.plays import Attempt, actor_party, target_party
from rollbook.books.own.play.telling import announce, include, label_of, tell_opening
from rollbook.books.own.records import Challenge, Declared, Response, Sheet
from rollbook.books.own.rules.moves import play_move
from rollbook.books.own.rules.requirements import require_playable
from rollbook.books.own.rules.results import Opening, Step
from rollbook.books.own.rules.standing import Play
from rollbook.books.own.standings import sheet_of
from rollbook.books.own.verbs.fights import Stop
from rollbook.books.own.verbs.moves import MakeMove, Respond
from rollbook.books.own.verbs.value_kinds import kind_of
from rollbook.kit import EVERYONE, CommandContext, Die, Move, Refusal, exactly, listed


def issue(
    ctx: CommandContext, command: MakeMove, attempt: Attempt, opening: Opening, *, takes_turn: bool
) -> None:
    """Show the actor's roll, and keep it until the targets have answered."""
    actor = attempt.actor
    names = tuple(target.name for target in attempt.targets)
    challenge = Challenge(
        opened=ctx.entry,
        verb=command.verb(),
        actor=actor.name,
        targets=names,
        opening=opening,
        options=command.declared,
        bonus=command.modifier,
        reason=command.reason,
        secret=command.secret,
        dice=tuple(ctx.dice.used),
        later_faces=_later_faces(ctx, attempt),
        takes_turn=takes_turn,
        fight=actor.fight,
        responses=tuple(Response(target.name) for target in attempt.targets if not target.is_up),
    )
    ctx.put(challenge)
    for sheet in (actor, *attempt.targets):
        sheet.challenges += (challenge.opened,)
    tell_opening(ctx, Step("move", challenge.verb, actor.name, names[0], totals=opening.totals))
    include(ctx, names)
    ctx.result = {"move": challenge.verb, "roll": opening.roll}


def _later_faces(ctx: CommandContext, attempt: Attempt) -> tuple[int, ...]:
    """On a forum, damage is rolled along with the blow, before the target has answered."""
    if ctx.dice.has_more and ctx.forum_dice() and attempt.dice_count.later:
        return tuple(ctx.dice.set_aside())
    return ()


def asked(challenge: Challenge, name: str) -> Move:
    """What is awaited from one target, without the ways to give it."""
    whose = "a secret move" if challenge.secret else f"{challenge.actor}'s {challenge.verb}"
    return Move(who=name, what=f"{name} answers {whose}", answer=None, since=challenge.opened)


def to_answer(ctx: CommandContext, sheet: Sheet) -> list[Challenge]:
    """The challenges that a character has yet to answer, in scenes that are open."""
    theirs = [each for each in known_challenges(ctx, sheet) if sheet.name in each.unanswered]
    return [each for each in theirs if not ctx.closed_scene(each.opened)]


def _meant(ctx: CommandContext, sheet: Sheet, actor: str | None) -> Challenge:
    for challenge in to_answer(ctx, sheet):
        # A player cannot unmask a secret move by trying names.
        is_named = challenge.actor == actor and (ctx.by_gm or not challenge.secret)
        if actor is None or is_named:
            return challenge
    whose = f" of {actor}'s" if actor else ""
    raise Refusal("illegal", f"No move{whose} waits for {sheet.name} in an open scene.")


def respond(game: Game, ctx: CommandContext, command: Respond) -> None:
    meant = {name: _meant(ctx, sheet_of(ctx, name), command.to) for name in command.actors}
    if len({challenge.opened for challenge in meant.values()}) > 1:
        raise Refusal("illegal", "They have different moves to answer, so send one at a time.")
    challenge = meant[command.name]
    options = _options(game, challenge, command)
    if command.modifier and game.rules.moves[challenge.verb].target_counts == "nowhere":
        raise Refusal("illegal", "A bonus would change nothing in the answer to that move.")
    responses = [Response(name, options, command.modifier) for name in meant]
    if ctx.hides(challenge.actor) and not is_playable(game, ctx, challenge, responses):
        raise Refusal("illegal", f"{command.name} cannot declare that against this move.")
    require_playable(game.rules, _play_of(ctx, challenge, responses))
    ctx.answers(asked(challenge, command.name))
    ctx.secret_from_sender = challenge.secret
    for response in responses:
        challenge.responses += (replace(response, dice=_roll_against(ctx, challenge, response)),)
    if len(meant) > 1:
        ctx.actor = EVERYONE
    if challenge.unanswered:
        ctx.title = f"{listed(meant)}: an answer to {label_of(challenge.verb)}"
        ctx.announce("The outcome waits until every target has answered.", "aside")
        include(ctx, [challenge.actor, *meant])
    else:
        _resolve(game, ctx, challenge)


def _options(game: Game, challenge: Challenge, command: Respond) -> Declared:
    offered = game.rules.file.moves[challenge.verb].target_options
    options: Declared = {}
    for typed, value in command.declared.items():
        name = exactly(typed, offered)
        if name is None:
            raise Refusal("illegal", f"{typed} cannot be declared against that move.")
        options[name] = kind_of(offered[name]).read(str(value))
    return options


def _play_of(ctx: CommandContext, challenge: Challenge, more: list[Response]) -> Play:
    """The move as it stands. A target who has yet to answer has the usual options."""
    verb = challenge.verb
    responses = {response.name: response for response in (*challenge.responses, *more)}
    targets = []
    for name in challenge.targets:
        response = responses.get(name, Response(name))
        targets.append(target_party(sheet_of(ctx, name), verb, response.options, response.bonus))
    actor = actor_party(sheet_of(ctx, challenge.actor), verb, challenge.options, challenge.bonus)
    return Play(verb, actor, tuple(targets))


def _parties(ctx: CommandContext, challenge: Challenge) -> list[Sheet]:
    return [sheet_of(ctx, name) for name in (challenge.actor, *challenge.targets)]


def _opening(challenge: Challenge) -> Opening:
    """The actor's roll, under the name that they have today."""
    totals = tuple(replace(total, who=challenge.actor) for total in challenge.opening.totals)
    return replace(challenge.opening, totals=totals)


def _roll_against(ctx: CommandContext, challenge: Challenge, response: Response) -> tuple[Die, ...]:
    """Roll one target's own dice, by trying the move with every other die showing 1."""
    parties = _parties(ctx, challenge)
    real = MoveDice(ctx, challenge.verb, parties)

    def source(sides: int, purpose: str, who: str, lowest: int) -> int:
        is_theirs = purpose == "against" and who == response.name
        return real(sides, purpose, who, lowest) if is_theirs else 1

    rolled = len(ctx.dice.used)
    play = _play_of(ctx, challenge, [response])
    play_move(parties[0].rules, play, source, _opening(challenge))
    return tuple(ctx.dice.used[rolled:])


def _resolve(game: Game, ctx: CommandContext, challenge: Challenge) -> None:
    parties = _parties(ctx, challenge)
    dice = AnsweredDice(ctx, challenge, parties)
    play = _play_of(ctx, challenge, [])
    played = play_move(game.rules, play, dice, _opening(challenge))
    fights.close_challenge(ctx, challenge)
    ctx.title = title_of(challenge.actor, challenge.verb, challenge.targets)
    ctx.reason = ctx.reason or challenge.reason
    answered = [die for response in challenge.responses for die in response.dice]
    land(ctx, game.rules, play, played, [*challenge.dice, *answered])
    if challenge.takes_turn:
        fights.finish_turn(ctx, parties[0])


def lapse_if_spoilt(game: Game, ctx: CommandContext, challenge: Challenge) -> None:
    """Call off a move that can no longer be played, so that nobody is awaited in vain."""
    is_answerable = all(sheet_of(ctx, name).is_up for name in challenge.unanswered)
    if is_answerable and is_playable(game, ctx, challenge, []):
        return
    fights.close_challenge(ctx, challenge)
    if not challenge.secret:
        announce(
            ctx, f"{challenge.actor}'s {challenge.verb} cannot be finished, and is called off."
        )
    include(ctx, ())


def is_playable(
    game: Game, ctx: CommandContext, challenge: Challenge, more: list[Response]
) -> bool:
    """Whether the rules allow the move, with these answers besides those that it has."""
    if challenge.verb not in game.moves:
        return False
    try:
        play_move(game.rules, _play_of(ctx, challenge, more), _ones, _opening(challenge))
    except Refusal:
        return False
    return True


def _ones(sides: int, purpose: str, who: str, lowest: int) -> int:
    return 1


def stop(ctx: CommandContext, command: Stop) -> None:
    sheet = sheet_of(ctx, command.name)
    if sheet.fight:
        fights.stop(ctx, sheet)
        return
    challenge = next(iter(challenges_of(ctx, sheet)), None)
    if challenge is None:
        raise Refusal("illegal", f"{sheet.name} is in no fight, and no move waits for an answer.")
    fights.close_challenge(ctx, challenge)
    ctx.answers(asked(challenge, sheet.name))
    ctx.title = f"{challenge.actor}'s {challenge.verb} is called off"
