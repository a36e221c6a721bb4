"""Time, which passes in a character's own posts, and the simple ways to spend one."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from msgspec.structs import replace

from rollbook.books.force.commands import Heal, Imperil, Meditate, PassPost, Power, Train
from rollbook.books.force.play import guards
from rollbook.books.force.play.perils import crush
from rollbook.books.force.rules.body import DROID_POINTS, DROID_POSTS_A_POINT
from rollbook.books.force.sheet import Sheet
from rollbook.kit import Blank, CommandContext, Line, Refusal, exactly, fitting, for_each, pick


def spend_post(
    ctx: CommandContext,
    sheet: Sheet,
    *,
    extra: bool = False,
    exerted: bool = False,
    meditated: bool = False,
) -> None:
    """End the post that an action took, unless a fight's rounds are keeping the time."""
    if extra or sheet.fight is not None:
        part = "a post" if sheet.fight is None else "the round"
        ctx.say(f"No time passes for {sheet.name}: this is part of {part}.", "aside", sheet.name)
    else:
        end_post(ctx, sheet, exerted=exerted, meditated=meditated)


def require_whole_post(ctx: CommandContext, command: PassPost | Heal | Meditate | Train) -> None:
    if command.extra and not ctx.by_gm:
        raise Refusal(
            "forbidden", f"{command.verb()} takes a whole post. Only the GM can make it an extra."
        )


@contextmanager
def several_posts(ctx: CommandContext) -> Iterator[None]:
    """Within this block, a line that is said in post after post is said once, with a count."""
    start = len(ctx.blocks)
    yield
    told = ctx.blocks[start:]
    times = Counter(block for block in told if isinstance(block, Line))
    del ctx.blocks[start:]
    for block in told:
        if not isinstance(block, Line):
            ctx.tell(block)
        elif count := times.pop(block, 0):
            ctx.tell(replace(block, text=f"{block.text} ({count} times)") if count > 1 else block)


def end_post(
    ctx: CommandContext, sheet: Sheet, *, exerted: bool = False, meditated: bool = False
) -> None:
    """Let one post pass: a weight does its harm, stamina returns, and a surplus fades."""
    if sheet.state == "dead":
        return
    crush(ctx, sheet)
    resting = not (
        exerted or sheet.peril or guards.questions(ctx, sheet) or sheet.fight is not None
    )
    if resting and sheet.stamina_lost:
        asleep = sheet.state == "unconscious"
        sheet.change_stamina(+1)
        wakes = " and wakes" if asleep and sheet.state == "up" else ""
        ctx.say(f"{sheet.name} regains 1 stamina{wakes}.", "good" if wakes else "plain")
    if not meditated:
        sheet.surplus_posts = max(0, sheet.surplus_posts - 1)
        if not sheet.surplus_posts and sheet.attunement > sheet.attunement_max:
            sheet.drop_surplus()
            ctx.say(f"{sheet.name}'s surplus attunement fades.", about=sheet.name)


@for_each("A post passes")
def post(ctx: CommandContext, command: PassPost) -> None:
    require_whole_post(ctx, command)
    guard = guards.alive if command.in_prose else guards.free
    sheet = guard(ctx, command.name)
    guards.require_peace(sheet)
    ctx.title = f"{sheet.name} posts"
    spend_post(ctx, sheet, extra=command.extra, exerted=command.exerted)


def heal(ctx: CommandContext, command: Heal) -> None:
    require_whole_post(ctx, command)
    sheet = guards.free(ctx, command.name)
    guards.require_peace(sheet)
    if sheet.peril:
        raise Refusal(
            "illegal",
            f"{sheet.name} cannot be healed while in peril. Free them first.",
            Imperil(sheet.name, "none").hint("Or, as the GM"),
        )
    if not sheet.health_lost:
        raise Refusal("illegal", f"{sheet.name} is at full health. Stamina returns with each post.")
    if not _can_treat(sheet, command.care):
        raise Refusal(
            "illegal",
            f"A droid restores only {DROID_POINTS} health, and {sheet.name} has had that.",
            Heal(sheet.name, "bacta").hint(),
        )
    healed = 0
    spent = 0
    with several_posts(ctx):
        while spent < command.posts and _can_treat(sheet, command.care):
            healed += _treat(ctx, sheet, command.care)
            spent += 1
            spend_post(ctx, sheet, extra=command.extra)
    place = {"bacta": "in bacta", "surgery": "in surgery", "droid": "in a medical droid's care"}
    time = "a post" if spent == 1 else f"{spent} posts"
    ctx.title = f"{sheet.name} spends {time} {place[command.care]}"
    # Where the posts ran out would tell how badly a hidden character was hurt.
    ctx.plain_title = f"{sheet.name} is {place[command.care]}" if command.posts > 1 else ""
    if not healed:
        ctx.say("One more post with the droid will restore 1 health.")
    ctx.result = {"healed": healed, "posts": spent}


def _can_treat(sheet: Sheet, care: str) -> bool:
    spent = care == "droid" and sheet.droid_posts >= DROID_POINTS * DROID_POSTS_A_POINT
    return sheet.health_lost > 0 and not spent


def _treat(ctx: CommandContext, sheet: Sheet, care: str) -> int:
    """Give one post of care, and return the health that it restores."""
    if care == "droid":
        sheet.droid_posts += 1
        if sheet.droid_posts % DROID_POSTS_A_POINT:
            return 0
    sheet.change_health(+1)
    ctx.say(f"{sheet.name} regains 1 health.", "good")
    return 1


def power(ctx: CommandContext, command: Power) -> None:
    sheet = guards.ready(ctx, command.name)
    name, cost = _priced(sheet, command)
    sheet.require_attunement(cost, name)
    sheet.change_attunement(-cost)
    if not command.secret:  # or the sheet would tell everyone which power it was
        sheet.costs[name] = cost
    ctx.title = f"{sheet.name} uses {name}"
    ctx.plain_title = f"{sheet.name} uses the Force"
    ctx.say(f"It costs {cost} attunement.")
    if command.harm:
        add_taint(ctx, sheet)
    spend_post(ctx, sheet, extra=command.extra, exerted=command.exerted)
    ctx.result = {"power": name, "cost": cost}


def _priced(sheet: Sheet, command: Power) -> tuple[str, int]:
    """The power's name and cost. With a cost it may be new, so its name is taken as typed."""
    if command.cost is not None:
        return exactly(command.power, sheet.costs) or command.power, command.cost
    if not fitting(command.power, sheet.costs):
        raise Refusal(
            "malformed",
            f"{sheet.name} has no cost noted for {command.power}. Give it the first time.",
            Power(sheet.name, command.power, cost=cast(int, Blank("N"))).hint(),
        )
    name = pick(command.power, sheet.costs, f"{sheet.name} has no power")
    return name, sheet.costs[name]


def add_taint(ctx: CommandContext, sheet: Sheet) -> None:
    sheet.taint += 1
    ctx.say(f"Harming the living with the Force taints {sheet.name}.", "bad", sheet.name)
