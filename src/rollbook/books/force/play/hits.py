"""Dealing a hit."""

from rollbook.books.force.commands import Deal
from rollbook.books.force.house import House
from rollbook.books.force.open_questions import Hit
from rollbook.books.force.play import guards
from rollbook.books.force.play.posts import add_taint
from rollbook.books.force.reports import part_name
from rollbook.books.force.rules import body
from rollbook.books.force.sheet import Sheet
from rollbook.kit import EVERYONE, CommandContext, Refusal, listed


def deal(ctx: CommandContext, command: Deal) -> None:
    sheet = ctx.character(Sheet, command.name)
    hit = hit_to_deal(sheet)
    if command.damage not in hit.options:
        raise Refusal("illegal", f"This hit offers {hit.offer()}.", hit.answer(sheet.name).hint())
    most = hit.most_restraint(command.damage)
    if command.less > most:
        allowed = f"at most {most}" if most else "nothing"
        raise Refusal(
            "illegal",
            f"{sheet.name} can hold back {allowed} here. "
            "Unarmed, any amount may be held back; otherwise half the attack's best technique.",
        )
    guards.close(ctx, sheet, hit)
    ctx.title = f"{sheet.name}'s hit on {hit.target}"
    amount = land(ctx, sheet, hit, command.damage, command.less)
    if command.maim:
        health = amount if command.damage == "health" else 0
        _maim(ctx, ctx.character(Sheet, hit.target), command.maim, health)
    ctx.result = {"amount": amount, "damage": command.damage, "target": hit.target}


def hit_to_deal(sheet: Sheet) -> Hit:
    hit = sheet.question(Hit)
    if hit is None:
        raise Refusal("illegal", f"{sheet.name} has no hit to deal.")
    return hit


def land(ctx: CommandContext, attacker: Sheet, hit: Hit, damage: str, less: int = 0) -> int:
    """Deal the hit as this kind of damage, and return the amount."""
    victim = ctx.character(Sheet, hit.target)
    if victim.fight is not None:
        guards.fight_of(ctx, victim).end_order(victim.name)
    amount = hit.options[damage] - less
    about = EVERYONE
    news = f"deals {amount} {damage} to {victim.name}"
    if damage == "stamina":
        victim.change_stamina(-amount)
    elif damage == "health":
        victim.change_health(-amount)
    elif damage == "weapon":
        victim.disarmed = True
        news = f"destroys {victim.name}'s weapon"
    elif ctx.rules(House).attunement_hit == "gain":
        gained = attacker.change_attunement(amount)
        news = f"gains {gained} attunement"
        about = attacker.name
    else:
        drained = -victim.change_attunement(-amount)
        news = f"drains {drained} attunement from {victim.name}"
        about = victim.name
    if less:
        news += f", holding back {less}"
    ctx.say(f"{attacker.name} {news}.", "bad", about)
    if damage == "health" and amount and hit.with_force and victim.living:
        add_taint(ctx, attacker)
    return amount


def _maim(ctx: CommandContext, victim: Sheet, named: tuple[str, ...], health: int) -> None:
    if len(set(named)) < len(named):
        raise Refusal("malformed", "A part to destroy is named twice.")
    for part in named:
        if body.is_gone(part, victim.lost):
            raise Refusal("illegal", f"{victim.name} has already lost their {part_name(part)}.")
    row = body.maiming(named)
    if row is None:
        raise Refusal(
            "illegal",
            "One hit can destroy one or two hands or feet, or up to four limbs, or the torso, "
            "or the head with the limbs; not a mix of those.",
        )
    if health < row.health:
        raise Refusal(
            "illegal", f"That maiming needs {row.health} health dealt, and this deals {health}."
        )
    if "head" in named:
        named += tuple(limb for limb in body.LIMBS if limb not in named + victim.lost)
    victim.lose_parts(named, row.attunement)
    parts = listed(map(part_name, named))
    ctx.announce(
        f"{victim.name} loses their {parts}, and {row.attunement} attunement for good.", "bad"
    )
