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
    everyone = CharacterLookup(ctx.store.log)
    names: dict[str, str] = {}
    for claimed in command.claims:
        holder = everyone.exactly(tidy(claimed))
        if holder and not sender.knows(holder):
            taken = [*ctx.store.log.names(), *command.claims, *names.values()]
            names[holder] = unused(f"{holder} (hidden)", taken)
    if names:
        ctx.rename(names, displaced=tuple(names))


def names_given_back(ctx: JudgingContext, entry: Entry) -> Names:
    """What undoing an entry renames. A hidden character gets their name back only if it is free."""
    if entry.renaming is None:
        return {}
    today = ctx.store.log.renames.today(entry.number)
    old_names = {new: old for old, new in entry.renaming.living.items()}
    leaving = {*old_names, *entry.made}
    given_back = {}
    for new, old in old_names.items():
        holder = CharacterLookup(ctx.store.log).exactly(old)
        is_free = not holder or holder in leaving
        if is_free and today(new) == new:
            given_back[new] = old
        elif old not in entry.renaming.displaced:
            cause = f"Cannot undo #{entry.number}: the name {old} has been taken since."
            raise Refusal("conflict", cause)
    return given_back


def renaming_to_store(ctx: JudgingContext, changes: list[Change]) -> Renaming | None:
    """The entry's renaming, which also moves aside any undone character whose name is used again.

    Otherwise whoever comes by that name would come by their log too.
    """
    renaming = ctx.renaming or Renaming({})
    arriving = list(renaming.names.values())
    if not ctx.taken_back:
        for change in changes:
            if is_of(change.key, Character) and change.after and not change.before:
                arriving.append(change.after["name"])
    leaving = set(map(fold, renaming.names))
    gone = {
        name: f"{name} (until #{ctx.entry})"
        for name in arriving
        if fold(name) not in leaving and ctx.store.log.last_noticed(name)
    }
    renaming = replace(renaming, names=renaming.names | gone, gone=tuple(gone))
    return renaming if renaming.names else None
