"""Who may act: the conditions that most verbs share."""

from rollbook.books.force.commands import Declare, Leave, PassPost
from rollbook.books.force.fight import Fight
from rollbook.books.force.open_questions import Hit, Question
from rollbook.books.force.sheet import Sheet
from rollbook.kit import CommandContext, Hint, Refusal


def alive(ctx: CommandContext, name: str) -> Sheet:
    sheet = ctx.character(Sheet, name)
    if sheet.state == "dead":
        raise Refusal("illegal", f"{sheet.name} is dead.")
    return sheet


def questions(ctx: CommandContext, sheet: Sheet) -> list[Question]:
    """The open questions that the sender may know of. Being held up would betray a secret one."""
    return [asked for asked in sheet.questions if not ctx.keeps_secret(asked.move(sheet.name))]


def close(ctx: CommandContext, sheet: Sheet, question: Question) -> None:
    sheet.questions.remove(question)
    ctx.answers(question.move(sheet.name))


def free(ctx: CommandContext, name: str) -> Sheet:
    """The sheet of someone alive, though perhaps unconscious, with no open question."""
    sheet = alive(ctx, name)
    if asked := questions(ctx, sheet):
        raise _waiting("This comes first", sheet, asked[0])
    return sheet


def _waiting(cause: str, sheet: Sheet, question: Question) -> Refusal:
    move = question.move(sheet.name)
    hints = [move.answer.hint()] if move.answer else []
    held_by = move.encounter or move.since
    return Refusal("waiting", f"{cause}: {move.what}.", *hints, held_by=held_by)


def ready(ctx: CommandContext, name: str) -> Sheet:
    """The sheet of someone who is up, with no open question."""
    sheet = free(ctx, name)
    if sheet.state == "unconscious":
        rest = [PassPost(sheet.name).hint("To rest a post")] if sheet.fight is None else []
        raise Refusal("illegal", f"{sheet.name} is unconscious.", *rest)
    return sheet


def require_peace(sheet: Sheet) -> None:
    if sheet.fight is not None:
        raise Refusal(
            "illegal",
            f"{sheet.name} is in a fight, where each round is a post.",
            Declare(sheet.name).hint(),
            Leave(sheet.name).hint("To flee or yield"),
            held_by=sheet.fight,
        )


def fight_of(ctx: CommandContext, sheet: Sheet) -> Fight:
    if sheet.fight is None:
        raise Refusal(
            "illegal",
            f"{sheet.name} is not in a fight.",
            Hint("fight", "NAME vs NAME", "To start one"),
        )
    return ctx.get(Fight, str(sheet.fight))


def fighters(ctx: CommandContext, fight: Fight) -> list[Sheet]:
    return [ctx.character(Sheet, name) for name in fight.fighters]


def open_hits(ctx: CommandContext, fight: Fight) -> list[tuple[Sheet, Hit]]:
    """Each fighter who has a hit to deal, with that hit."""
    hits = []
    for sheet in fighters(ctx, fight):
        if hit := sheet.question(Hit):
            hits.append((sheet, hit))
    return hits


def has_secret_hit(ctx: CommandContext, fight: Fight) -> bool:
    return any(ctx.keeps_secret(hit.move(sheet.name)) for sheet, hit in open_hits(ctx, fight))


def known_target(ctx: CommandContext, fight: Fight, name: str) -> str | None:
    """Whom a fighter last attacked, unless the round that settled it is secret from the sender."""
    if not ctx.saw(fight.since):
        return None
    if fight.rolled and has_secret_hit(ctx, fight):
        return None
    return fight.targets.get(name)


def require_round_over(ctx: CommandContext, fight: Fight) -> None:
    if has_secret_hit(ctx, fight):
        raise Refusal("waiting", f"Round {fight.round} is not over: a secret roll holds it up.")
    if hits := open_hits(ctx, fight):
        raise _waiting(f"Round {fight.round} is not over", *hits[0])


def fight_to_declare_in(ctx: CommandContext, sheet: Sheet) -> Fight:
    fight = fight_of(ctx, sheet)
    ctx.require_open_scene(fight.started)
    require_round_over(ctx, fight)
    return fight


def require_undecided(fight: Fight, sheet: Sheet) -> None:
    if sheet.name in fight.declarations and fight.declarations[sheet.name].dice:
        raise Refusal(
            "illegal",
            f"{sheet.name}'s dice for round {fight.round} are known, so the declaration stands. "
            "The GM can amend or undo it.",
        )
