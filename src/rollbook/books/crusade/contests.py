"""Contested rolls."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import asdict, replace

from rollbook.books.crusade import rules
from rollbook.books.crusade.commands import Contest, Resist, Stop
from rollbook.books.crusade.efforts import Effort, effort_of, make_roll, tell_synergy
from rollbook.books.crusade.records import OpenContest, Sheet
from rollbook.kit import (
    Blank,
    Button,
    CommandContext,
    Move,
    Prefill,
    Refusal,
    counted,
    distinct,
    listed,
)


def contest(ctx: CommandContext, command: Contest) -> None:
    effort = effort_of(ctx, command)
    defenders = distinct(command.against)
    if command.name in defenders:
        raise Refusal("illegal", f"{command.name} needs someone else to contest.")
    for place, name in enumerate(defenders):
        die = ctx.dice.roll(20, "contest", command.name) if ctx.dice.by_hand else None
        challenge = replace(command, using=str(effort.goal), against=(name,), dice=())
        opened = OpenContest(ctx.entry, challenge, die, place)
        ctx.put(opened)
        for sheet in (effort.sheet, ctx.character(Sheet, name)):
            sheet.contests += (opened.number,)
    ctx.sealed = ctx.dice.by_hand  # or a defender would choose a goal knowing the die
    ctx.title = f"{command.name} challenges {listed(defenders)}"
    ctx.say(
        f"{command.name} will roll {effort.goal} against {effort.difficulty}.", about=command.name
    )
    tell_synergy(ctx, effort)
    if ctx.sealed:
        ctx.announce("The die was entered by hand, and is shown with the result.", "aside")


def resist(ctx: CommandContext, command: Resist) -> None:
    opened = contest_to_resist(ctx, command)
    challenge = ctx.amended(opened.challenge, opener=True)
    if challenge.against != (command.name,):
        raise Refusal("illegal", "An amended contest keeps its two sides.")
    active = _challenger(ctx, challenge)
    defender = effort_of(ctx, command)
    ctx.title = f"Contest: {challenge.name} vs {command.name}"
    ctx.secret_from_sender = challenge.secret
    if challenge.reason:
        ctx.announce(f"{challenge.name}: {challenge.reason}", "aside")
    first = opened.die or ctx.dice.referee_rolls(20, "contest", challenge.name)
    second = ctx.dice.roll(20, "contest", command.name)
    outcomes = (
        make_roll(ctx, active, first, bonus_against(active, defender)),
        make_roll(ctx, defender, second, bonus_against(defender, active)),
    )
    verdict = rules.decide(
        outcomes, (active.net, defender.net), challenge.tie, active.house.synergy_by_difference
    )
    _close(ctx, opened)
    _report(ctx, (active, defender), outcomes, verdict)


def _challenger(ctx: CommandContext, challenge: Contest) -> Effort:
    """The challenger's effort. A player is not told why a secret or hidden one fails."""
    try:
        return effort_of(ctx, challenge)
    except Refusal:
        if ctx.by_gm or not (challenge.secret or ctx.hides(challenge.name)):
            raise
        raise Refusal("illegal", "That challenge can no longer be rolled. Ask the GM.") from None


def bonus_against(side: Effort, other: Effort) -> int:
    return rules.contest_bonus(side.net, other.net, side.house.synergy_by_difference)


def _report(
    ctx: CommandContext,
    sides: tuple[Effort, Effort],
    outcomes: tuple[rules.Outcome, rules.Outcome],
    verdict: rules.Verdict,
) -> None:
    names = [side.sheet.name for side in sides]
    winners = [names[side] for side in verdict.winners]
    for side, other in (sides, sides[::-1]):
        if side.net > 0 and not bonus_against(side, other):
            ctx.say(f"{side.sheet.name} has no lead in synergy, so gets no bonus.", "aside")
    scores = [f"succeeds with {counted(o.vp, 'VP')}" if o.success else "fails" for o in outcomes]
    ctx.announce(f"{names[0]} {scores[0]}; {names[1]} {scores[1]}.")
    if verdict.tie:
        ctx.announce(f"A tie, which goes to {listed(winners) or 'neither side'}.")
    elif winners:
        lost = f", after losing {verdict.lost_vp} to negative synergy" if verdict.lost_vp else ""
        ctx.announce(f"{winners[0]} wins with {counted(verdict.net_vp, 'net VP')}{lost}.", "good")
    else:
        ctx.announce("Nobody wins.")
    ctx.result = {
        "winners": winners,
        "net_vp": verdict.net_vp,
        "tie": verdict.tie,
        "sides": {
            side.sheet.name: asdict(outcome) | side.synergy_data()
            for side, outcome in zip(sides, outcomes, strict=True)
        },
    }


def stop(ctx: CommandContext, command: Stop) -> None:
    sheet = ctx.character(Sheet, command.name)
    challenges = list(_challenges_to(ctx, sheet))
    spoilt = [each for each in challenges if _is_spoilt(ctx.afresh(), each)]
    opened = next(chain(spoilt, challenges, _contests_of(ctx, sheet)), None)
    if opened is None:
        raise Refusal("illegal", f"{command.name} is in no contest.")
    _close(ctx, opened)
    ctx.title = f"{opened.challenge.name}'s contest with {opened.defender} is called off"
    if opened.die:
        ctx.show_roll(opened.challenge.name, "had rolled", opened.die, ())
    ctx.secret_from_sender = opened.challenge.secret


def _contests_of(ctx: CommandContext, sheet: Sheet) -> Iterator[OpenContest]:
    """The character's open contests, on either side, that the sender may know of."""
    for number in sheet.contests:
        if _is_kept_private(ctx, number):
            continue
        opened = ctx.get(OpenContest, str(number))
        sent_in_secret = opened.challenge.secret and opened.challenge.name == sheet.name
        if ctx.by_gm or not (sent_in_secret or ctx.keeps_secret(_move(opened))):
            yield opened


def _is_kept_private(ctx: CommandContext, number: int | str) -> bool:
    """The contest is looked at apart, or the referee would refuse the sender for reading it."""
    entry, _, _ = str(number).partition(".")
    if ctx.reads_scene_of(int(entry)):
        return False
    return ctx.keeps_secret(_move(ctx.afresh().get(OpenContest, str(number))))


def _challenges_to(ctx: CommandContext, sheet: Sheet) -> Iterator[OpenContest]:
    return (opened for opened in _contests_of(ctx, sheet) if opened.defender == sheet.name)


def is_challenged(ctx: CommandContext, sheet: Sheet) -> bool:
    """Whether the character has a challenge to resist, in a scene that is open."""
    return any(not ctx.closed_scene(opened.opened) for opened in _challenges_to(ctx, sheet))


def _is_by(ctx: CommandContext, opened: OpenContest, name: str) -> bool:
    """Whether they sent it. A player cannot unmask a secret challenger by trying names."""
    return opened.challenge.name == name and (ctx.by_gm or not opened.challenge.secret)


def resisting(ctx: CommandContext, sheet: Sheet) -> Prefill:
    """The form for resisting, which asks whom to resist only if there is a choice."""
    challenges = [opened.challenge for opened in _challenges_to(ctx, sheet)]
    names = [each.name for each in challenges if ctx.by_gm or not each.secret]
    return Prefill(only={"against": names if len(challenges) > 1 else []})


def contest_to_resist(ctx: CommandContext, command: Resist) -> OpenContest:
    """The challenge that the command answers: the one it names, or the oldest that can go on."""
    name = command.name
    other = command.against
    sheet = ctx.character(Sheet, name)
    # A separate context keeps the result from depending on any other challenger's sheet.
    apart = ctx.afresh()

    def is_stuck(opened: OpenContest) -> bool:
        return bool(ctx.closed_scene(opened.opened)) or _is_spoilt(apart, opened)

    for opened in sorted(_challenges_to(ctx, sheet), key=is_stuck):
        if other is None or _is_by(ctx, opened, other):
            ctx.require_open_scene(opened.opened)
            return opened
    if oldest := next(_challenges_to(ctx, sheet), None):
        cause = f"{name} has no open challenge from {other}."
        raise Refusal("illegal", cause, _answer(oldest).hint("For the oldest"))
    if own := next(_contests_of(ctx, sheet), None):
        raise Refusal("illegal", f"{name} opened this contest.", _answer(own).hint())
    line = Contest(Blank("OTHER"), Blank("SUM"), against=(name,))
    raise Refusal("illegal", f"Nobody has challenged {name}.", line.hint("To open a contest"))


def _close(ctx: CommandContext, opened: OpenContest) -> None:
    for name in (opened.challenge.name, opened.defender):
        sheet = ctx.character(Sheet, name)
        sheet.contests = tuple(number for number in sheet.contests if number != opened.number)
    ctx.drop(opened)
    ctx.answers(_move(opened))


def _answer(opened: OpenContest) -> Resist:
    challenger = None if opened.challenge.secret else opened.challenge.name
    return Resist(opened.defender, Blank("SUM"), against=challenger)


def _move(opened: OpenContest) -> Move:
    defender = opened.defender
    active = "a secret challenge" if opened.challenge.secret else opened.challenge.name
    return Move(
        who=defender,
        what=f"{defender} resists {active}",
        answer=_answer(opened),
        since=opened.opened,
        encounter=opened.opened,
    )


def unresisted(ctx: CommandContext, sheets: list[Sheet]) -> list[Move]:
    """The moves that open contests wait for.

    The oldest comes first. In the order of the sheets, a secret one's place would tell who sent it.
    """
    contests = {(c.opened, c.place): c for sheet in sheets for c in _contests_of(ctx, sheet)}
    return [_next_step(ctx, contests[key]) for key in sorted(contests)]


def _is_spoilt(ctx: CommandContext, opened: OpenContest) -> bool:
    """Whether nobody can resist it, as when the challenger has lost a trait of their goal."""
    try:
        effort_of(ctx, opened.challenge)
    except Refusal:
        return True
    return False


def _next_step(ctx: CommandContext, opened: OpenContest) -> Move:
    if not _is_spoilt(ctx, opened):
        return _move(opened)
    stop = Stop(opened.defender)
    return Move(
        who=opened.defender,
        what=f"The GM calls off a challenge to {opened.defender} that cannot be rolled",
        answer=stop,
        since=opened.opened,
        encounter=opened.opened,
        for_gm=True,
        buttons=(Button("Call it off", stop),),
    )


def under_way(ctx: CommandContext) -> dict[int, str]:
    """A title for each entry that still has open contests."""
    by_entry: dict[int, list[OpenContest]] = {}
    for opened in ctx.every(OpenContest):
        by_entry.setdefault(opened.opened, []).append(opened)
    return {
        entry: f"Contest: {each[0].challenge.name} vs {listed(one.defender for one in each)}"
        for entry, each in by_entry.items()
    }
