"""Practising techniques: a tally of posts for each, and the ranks that it may buy."""

from msgspec.structs import replace

from rollbook.books.force import reports
from rollbook.books.force.commands import Train
from rollbook.books.force.house import House
from rollbook.books.force.play import guards
from rollbook.books.force.play.posts import require_whole_post, several_posts, spend_post
from rollbook.books.force.sheet import Sheet
from rollbook.kit import (
    CommandContext,
    counted,
    distinct,
    exactly,
    fitting,
    trait_meant,
    traits_meant,
    usable_name,
)


def technique_meant(typed: str, sheet: Sheet, house: House) -> str:
    """A trait, a tally or a power, matched as any trait is. What fits none is a new technique."""
    names = distinct([*sheet.traits, *sheet.practice_halves, *sheet.costs])
    known = replace(sheet, traits=dict.fromkeys(names, 0))
    if traits_meant(typed, known) or fitting(typed, names):
        return trait_meant(typed, known)
    return usable_name(house.full_name(typed))


def train(ctx: CommandContext, command: Train) -> None:
    require_whole_post(ctx, command)
    sheet = guards.ready(ctx, command.name)
    guards.require_peace(sheet)
    technique = technique_meant(command.technique, sheet, ctx.rules(House))
    spent = 0
    with several_posts(ctx):
        while spent < command.posts and sheet.state == "up":
            spend_post(ctx, sheet, extra=command.extra)
            spent += 1
    ctx.title = f"{sheet.name} trains in {technique} for {counted(spent, 'post')}"
    ctx.plain_title = f"{sheet.name} trains"
    ranks = practise(ctx, sheet, technique, half_posts=2 * spent)
    ctx.result = {"technique": technique, "posts": spent, "ranks": ranks}


def practise(ctx: CommandContext, sheet: Sheet, technique: str, half_posts: int) -> int:
    """Add to a tally, and return the ranks that it buys."""
    price = ctx.rules(House).posts_a_rank
    tally = exactly(technique, sheet.practice_halves) or technique
    halves = sheet.practice_halves.get(tally, 0) + half_posts
    ranks = 0
    if price:
        ranks, halves = divmod(halves, 2 * price)
    sheet.practice_halves[tally] = halves
    if ranks:
        trait = exactly(technique, sheet.traits) or technique
        rating = sheet.traits.get(trait, 0) + ranks
        sheet.traits[trait] = rating
        ctx.say(f"Practice raises {sheet.name}'s {technique} to {rating}.", "good", sheet.name)
    progress = reports.tally(halves, price)
    ctx.say(f"{sheet.name} has {progress} of practice in {technique}.", "aside", sheet.name)
    return ranks
