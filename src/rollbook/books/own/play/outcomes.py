"""Writing a move's outcome on the sheets, in the report and in the result."""

from collections.abc import Sequence

from rollbook.books.own.play.declarations import tell_declared, tell_idle_modifiers
from rollbook.books.own.play.telling import include, label_of, tell_out, tell_steps
from rollbook.books.own.records import Sheet
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.results import Played, Step
from rollbook.books.own.rules.sheet import is_out
from rollbook.books.own.rules.standing import Play
from rollbook.books.own.standings import store
from rollbook.kit import CommandContext, Data, Die, listed

_PUBLIC = ("move", "outcome", "outcomes", "success", "task", "round", "winners")


def title_of(actor: str, verb: str, targets: Sequence[str]) -> str:
    title = f"{actor}: {label_of(verb)}"
    return f"{title} on {listed(targets)}" if targets else title


def land(
    ctx: CommandContext, rules: Rules, play: Play, played: Played, earlier: Sequence[Die] = ()
) -> None:
    """`earlier` are the move's dice that other entries rolled."""
    sheets = [sheet for sheet in ctx.in_hand(Sheet) if sheet.name in played.standings]
    fallen = []
    for sheet in sheets:
        before = sheet.standing
        after = played.standings[sheet.name]
        if after != before:
            store(sheet, after)
            if is_out(sheet.rules, after) and not is_out(sheet.rules, before):
                fallen.append(sheet.name)
        if not sheet.fight and sheet.name != played.moves[0].actor:
            sheet.fresh = ()  # Their next move is a whole turn.
    tell_declared(ctx, rules, play)
    tell_steps(ctx, played.steps, earlier)
    for name in fallen:
        tell_out(ctx, name)
    tell_idle_modifiers(ctx, rules, play)
    include(ctx, played.standings)
    ctx.result = _result(played)


def _result(played: Played) -> Data:
    moves = played.moves
    result = {"move": moves[0].title, **_figures(moves[0])}
    if len(moves) > 1:
        result["outcomes"] = {step.target: step.outcome for step in moves}
    if follow_ups := [step for step in played.steps if step.kind == "follow-up"]:
        result["follow_ups"] = [{"name": step.title, **_figures(step)} for step in follow_ups]
    result["changes"] = [
        {"who": change.who, "name": change.name, "before": change.before, "after": change.after}
        for step in played.steps
        for change in step.changes
    ]
    return result


def _figures(step: Step) -> Data:
    figures = {"roll": step.roll, "against": step.against, "margin": step.margin}
    given = {key: value for key, value in figures.items() if value is not None}
    return {"outcome": step.outcome, **given}


def public(result: Data) -> Data:
    """The part of a result that anyone may see. A total may have a hidden sheet's number in it."""
    return {key: result[key] for key in _PUBLIC if key in result}


def in_a_few_words(result: Data) -> str:
    parts = [f"{name} {outcome}" for name, outcome in result.get("outcomes", {}).items()]
    if not parts and "outcome" in result:
        parts = [result["outcome"]]
    if "winners" in result:
        parts.append(f"won by {listed(result['winners'])}" if result["winners"] else "no winner")
    return "; ".join(parts)
