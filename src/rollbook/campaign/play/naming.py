"""Renaming a character, and making way for a name that someone takes."""

from collections.abc import Iterator

from msgspec.structs import replace

from rollbook.campaign.access.character_lookup import CharacterLookup
from rollbook.campaign.access.context import SeatContext
from rollbook.campaign.access.secrecy import SecrecyFilter
from rollbook.campaign.play.draft_renames import carry_drafts
from rollbook.campaign.play.judging import Judging
from rollbook.campaign.storage.entry import Entry, Renaming
from rollbook.campaign.storage.store import CampaignStore
from rollbook.core.command import Command
from rollbook.core.hints import Blank
from rollbook.core.moves import Button, Move
from rollbook.core.names import fold, tidy, unused
from rollbook.core.records import Change, Character, is_of, key_of
from rollbook.core.refusal import Refusal, Unconfirmed
from rollbook.core.renaming import Names, swapped
from rollbook.core.report import Fact
from rollbook.language.staff import Rename


def rename(ctx: Judging, command: Rename) -> None:
    old, new = command.name, command.to
    other = ctx.afresh().namesake(ctx.book.sheet, new)
    if other and other.name != old:
        raise Refusal("illegal", f"{other.name} is already in the campaign.")
    if old == new and all(new != name for *_, name in ctx.store.log.renames.displaced()):
        raise Refusal("illegal", f"{old} has that name already.")
    if not command.reveal and fold(old) != fold(new) and _is_hidden_but_known(ctx, old):
        raise Unconfirmed(
            "illegal",
            f"The others know of {old}, so they would all see the new name.",
            replace(command, reveal=True).hint("To go ahead"),
        )
    ctx.rename({old: new})
    ctx.actor, ctx.title = new, f"{old} is now {new}" if old != new else f"{old} keeps that name"
    ctx.tell(Fact("Name", f"{new} (was {old})"))
    ctx.result = ctx.book.data(ctx.character(ctx.book.sheet, new)) | {"was": old}
    ctx.only_shown = {key_of(Character, fold(new))}


def _is_hidden_but_known(ctx: Judging, name: str) -> bool:
    return ctx.store.log.is_hidden(name) and ctx.store.log.has_been_met(name)


def make_way(ctx: Judging, command: Command, sender: SecrecyFilter) -> None:
    """To refuse a name would tell of a hidden character who has it, so they give it up."""
    everyone, names = CharacterLookup(ctx.store.log), dict[str, str]()
    for claimed in command.claims:
        if (holder := everyone.exactly(tidy(claimed))) and not sender.knows(holder):
            taken = [*ctx.store.log.names(), *command.claims, *names.values()]
            names[holder] = unused(f"{holder} (hidden)", taken)
    if names:
        ctx.rename(names, displaced=tuple(names))


def displacements(ctx: SeatContext) -> Iterator[Move]:
    """For the GM, until they settle on a name."""
    for entry, old, new in ctx.store.log.renames.displaced() if ctx.by_gm else ():
        if ctx.sheets([new]):
            yield Move(
                who=new,
                what=f"A player has taken the name {old}, so your hidden character is now {new}",
                answer=Rename(new, Blank("NEW")),
                since=entry,
                for_gm=True,
                buttons=(Button("Keep that name", Rename(new, new)),),
            )


def names_given_back(ctx: Judging, entry: Entry) -> Names:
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


def apart_from_the_gone(ctx: Judging, changes: list[Change]) -> Renaming | None:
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


def carry_outside_the_log(store: CampaignStore, renaming: Renaming) -> None:
    """To seats, scenes and drafts."""
    names = {old: new for old, new in renaming.names.items() if old not in renaming.gone}
    for scene in store.scenes.every() if names else ():
        if (named := swapped(scene.named, names)) != scene.named:
            store.scenes.save(replace(scene, named=named))
    for seat in [*store.seats.unlisted(), *store.seats.taken()] if names else ():
        now = replace(seat, plays=swapped(seat.plays, names))
        if now != seat:
            store.seats.save(now)
        # A draft may be in any voice, and one that followed a hidden character would tell of them.
        knows = SecrecyFilter(store, now).knows
        known = {old: new for old, new in names.items() if knows(new)}
        store.bookmarks.revoice(seat.number, known)
        carry_drafts(store, seat.number, known)
