"""Keeping names apart when one is taken, given back or used again."""

from msgspec.structs import replace

from rollbook.core.command import Command
from rollbook.core.names import fold, tidy, unused
from rollbook.core.records import Change, Character, is_of
from rollbook.core.refusal import Refusal
from rollbook.core.renaming import Names
from rollbook.referee.character_lookup import CharacterLookup
from rollbook.referee.judging import JudgingContext
from rollbook.referee.secrecy import SecrecyFilter
from rollbook.store.entry import Entry, Renaming


def make_way(ctx: JudgingContext, command: Command, sender: SecrecyFilter) -> None:
    """To refuse a name would tell of a hidden character who has it, so they give it up."""
    everyone, names = CharacterLookup(ctx.store.log), dict[str, str]()
    for claimed in command.claims:
        if (holder := everyone.exactly(tidy(claimed))) and not sender.knows(holder):
            taken = [*ctx.store.log.names(), *command.claims, *names.values()]
            names[holder] = unused(f"{holder} (hidden)", taken)
    if names:
        ctx.rename(names, displaced=tuple(names))


def names_given_back(ctx: JudgingContext, entry: Entry) -> Names:
    """What undoing an entry renames. A hidden character gets their name back only if it is free."""
    if entry.renaming is None:
        return {}
    renaming, today = entry.renaming, ctx.store.log.renames.today(entry.number)
    back = {new: old for old, new in renaming.names.items() if old not in renaming.gone}
    leaving = {*back, *entry.made}
    for new, old in list(back.items()):
        holder = CharacterLookup(ctx.store.log).exactly(old)
        if today(new) != new or (holder and holder not in leaving):
            if old not in renaming.displaced:
                cause = f"Cannot undo #{entry.number}: the name {old} has been taken since."
                raise Refusal("conflict", cause)
            del back[new]
    return back


def apart_from_the_gone(ctx: JudgingContext, changes: list[Change]) -> Renaming | None:
    """Whoever comes by the name of a character who was undone does not come by their log."""
    renaming = ctx.renaming or Renaming({})
    made = (
        c.after["name"] for c in changes if is_of(c.key, Character) and c.after and not c.before
    )
    arriving = [*renaming.names.values(), *(() if ctx.taken_back else made)]
    leaving = set(map(fold, renaming.names))
    gone = {
        name: f"{name} (until #{ctx.entry})"
        for name in arriving
        if fold(name) not in leaving and ctx.store.log.last_noticed(name)
    }
    renaming = replace(renaming, names=renaming.names | gone, gone=tuple(gone))
    return renaming if renaming.names else None
