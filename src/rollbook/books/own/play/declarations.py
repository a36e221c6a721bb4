"""Reporting what each side brought to a move: its options, and modifiers that may surprise."""

from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.declaring import declared_by, modifiers_of
from rollbook.books.own.rules.standing import Play
from rollbook.kit import CommandContext, Line, listed


def tell_declared(ctx: CommandContext, rules: Rules, play: Play) -> None:
    """An option that is 0 was not taken up, and so is left out."""
    move = rules.file.moves[play.verb]
    sides = [(play.actor, move.options)]
    sides += [(target, move.target_options) for target in play.targets]
    for party, options in sides:
        who = party.standing.name
        taken = [f"{name} {value}" for name, value in declared_by(party, options).items() if value]
        if taken:
            line = Line(f"{who} declares {listed(taken, most=len(taken))}.", "plain", who)
            ctx.tell(line)
            ctx.brief.append(line)


def tell_idle_modifiers(ctx: CommandContext, rules: Rules, play: Play) -> None:
    """Say so if a condition or a bonus does nothing, or may do the opposite of what was meant."""
    move = rules.moves[play.verb]
    who = play.actor.standing.name
    labels = [label for label, _ in modifiers_of(rules, play.actor)]
    if not labels or move.written.unmodified:
        return
    if move.rolls_under:
        text = (
            f"Bonuses and conditions are added to this roll, so a plus makes {move.rolls_under} "
            'rarer. To have it help, the GM can add "+ modifier" to what the roll must be under.'
        )
    elif move.counts == "nowhere" and move.written.roll is not None:
        text = (
            f"This move reads its dice one by one, so {listed(labels)} made no difference. "
            'The GM can write "modifier" where conditions should count.'
        )
    else:
        return
    ctx.say(text, about=who)
