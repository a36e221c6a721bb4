"""The sources of a roll's synergy: those that its player names, and those that its task lists."""

from collections.abc import Sequence

from msgspec import Struct

from rollbook.books.crusade import rules
from rollbook.books.crusade.commands import Attempt, SetTask
from rollbook.books.crusade.records import Sheet
from rollbook.books.crusade.task import Task
from rollbook.kit import (
    CommandContext,
    Refusal,
    Sum,
    by_whole_words,
    distinct,
    exactly,
    handle_task,
    listed,
    rejoined,
    stats_named,
    traits_meant,
)


class Synergy(Struct, frozen=True):
    plus: list[str]
    minus: list[str]
    claimed: list[str]  # those that are not on the sheet
    from_task: list[str]  # those that count whether or not they are named
    advice: list[str]

    @property
    def net(self) -> int:
        """The positive sources less the negative ones."""
        return len(self.plus) - len(self.minus)

    def in_words(self) -> str:
        signed = [f"+{self._marked(source)}" for source in self.plus]
        signed += [f"-{self._marked(source)}" for source in self.minus]
        return ", ".join(signed)

    def _marked(self, source: str) -> str:
        return f"{source} (claimed)" if source in self.claimed else source


def synergy_of(sheet: Sheet, goal: Sum, command: Attempt, task: Task | None) -> Synergy:
    """Every source that counts for a roll, each once. Whatever the rules forbid is refused."""
    plus = _named(sheet, goal, command.plus)
    minus = _named(sheet, goal, command.minus)
    claimed = distinct(source for source in plus + minus if source not in sheet.vocabulary())
    advice = [
        f"{shortfall} even for a clear link. It counts unless the GM amends it."
        for source in plus
        if (shortfall := _shortfall(sheet, goal, source))
    ]
    if task is None:
        return Synergy(plus, minus, claimed, [], advice)

    _require_same_sign(task, plus, task.minus, "hinders")
    _require_same_sign(task, minus, task.plus, "helps")
    helping = []
    for source in _held(sheet, goal, task.plus):
        shortfall = _shortfall(sheet, goal, source)
        if not shortfall:
            helping.append(source)
        elif source not in plus:
            advice.append(f"{shortfall}, so it does not help with {task.title}.")
    hindering = _held(sheet, goal, task.minus)
    plus = distinct(plus + helping)
    minus = distinct(minus + hindering)
    return Synergy(plus, minus, claimed, helping + hindering, advice)


def _whole(labels: Sequence[str], known: Sequence[str]) -> list[str]:
    """The labels, with any known name that has a comma in it put together again."""
    return rejoined(labels, lambda run: exactly(run, known) is not None)


def _named(sheet: Sheet, goal: Sum, typed: Sequence[str]) -> list[str]:
    """The typed sources, spelt as on the sheet where they fit just one name. Any label will do."""
    known = distinct(sheet.vocabulary())
    sources = []
    for label in _whole(typed, known):
        source = by_whole_words(label, known)
        is_short_for_a_stat = source not in known and stats_named(source, sheet.stats)
        meant = traits_meant(source, sheet) if is_short_for_a_stat else [source]
        if set(meant) & set(goal.traits):
            raise Refusal("illegal", f"{source} is in the goal, so it cannot also give synergy.")
        sources.append(meant[0] if len(meant) == 1 else source)
    return distinct(sources)


def _held(sheet: Sheet, goal: Sum, labels: Sequence[str]) -> list[str]:
    """Those of a task's sources that the character has, and is not rolling.

    Nobody looks these over before the roll, so only a whole name fits: Short is not Short Temper.
    """
    learnt = [name for name, rating in sheet.traits.items() if rating > 0]
    known = distinct([*learnt, *sheet.blessings, *sheet.curses])
    found = (exactly(label, known) for label in _whole(labels, known))
    return [name for name in found if name and name not in goal.traits]


def _shortfall(sheet: Sheet, goal: Sum, source: str) -> str:
    """Words that say so if the source is a skill too low for synergy by the book's guideline."""
    traits = sheet.traits
    # A sheet does not say which traits are skills, so any in the goal could be the main one.
    main_skill = min((traits.get(name, 0) for name in goal.traits), default=None)
    needed = rules.synergy_threshold(main_skill, source)
    if source not in traits or traits[source] >= needed:
        return ""
    return f"{source} {traits[source]} is below the {needed} that synergy would ask"


def _require_same_sign(task: Task, named: list[str], opposite: Sequence[str], does: str) -> None:
    for label in _whole(opposite, named):
        if source := exactly(label, named):
            raise Refusal("illegal", f"The GM has ruled that {source} {does} at {task.title}.")


def set_task(ctx: CommandContext, command: SetTask) -> None:
    """Set a task, and warn of a source that no open sheet has, in case it is misspelt."""
    handle_task(ctx, command)
    labels = [*(command.plus or ()), *(command.minus or ())]
    if not labels:
        return
    sheets = [sheet for sheet in ctx.every(Sheet) if not sheet.hidden]
    known = distinct(name for sheet in sheets for name in sheet.vocabulary())
    unheard_of = distinct(label for label in _whole(labels, known) if not exactly(label, known))
    if sheets and unheard_of:
        names = listed(unheard_of, "or")
        ctx.announce(f"No open sheet has {names}. A source counts only by its whole name.", "bad")
