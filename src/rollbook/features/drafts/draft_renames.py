"""A draft follows its character's new name, and so does a page that still has the old one."""

from msgspec import to_builtins
from msgspec.structs import replace

from rollbook.core.renaming import Names, swapped
from rollbook.features.drafts.merging import LINES, WORDS
from rollbook.features.drafts.model import Draft, Moved, Writing
from rollbook.features.drafts.save_history import edits_heard, joined_counts
from rollbook.features.drafts.storage import Drafts
from rollbook.language.catalogue import Catalogue
from rollbook.language.verbs import Outdated
from rollbook.store.campaign_store import CampaignStore

_MOST_MOVES = 8  # that one voice remembers


def carry_drafts(store: CampaignStore, catalogue: Catalogue, seat: int, names: Names) -> None:
    """Give a seat's drafts the new names.

    All leave before any arrives, since one character may take the name that another leaves.
    """
    drafts = store.rows(Drafts)
    moving = []
    for draft in drafts.of(seat):
        renamed = _with_actions_renamed(draft, catalogue, names)
        if names.get(draft.voice, draft.voice) != draft.voice:
            moving.append(renamed)
            drafts.save(seat, _vacated(draft))
        elif draft.actions:
            drafts.save(seat, renamed)
    for draft in moving:
        there = drafts.get(seat, draft.scene, names[draft.voice])
        drafts.save(seat, _moved_into(there, draft))
        left = drafts.get(seat, draft.scene, draft.voice)
        drafts.save(seat, with_move(left, Moved(draft.id, there.voice, there.id)))


def _with_actions_renamed(draft: Draft, catalogue: Catalogue, names: Names) -> Draft:
    actions = {}
    for id, data in draft.actions.items():
        command = catalogue.read_back(data)
        if isinstance(command, Outdated):  # it is kept, since the change of rules can be undone
            actions[id] = {key: swapped(value, names) for key, value in data.items()}
            actions[id]["verb"] = command.was
        else:
            actions[id] = to_builtins(swapped(command, names), enc_hook=int)
    return replace(draft, actions=actions)


def _vacated(draft: Draft) -> Draft:
    """What stays under the old name."""
    return Draft(
        draft.scene, draft.voice, draft.id + 1, edits_heard=edits_heard(draft), moves=draft.moves
    )


def _moved_into(there: Draft, draft: Draft) -> Draft:
    """The draft under its new name, after whatever was already written there."""
    return replace(
        draft,
        voice=there.voice,
        id=there.id,  # a post is known by its draft's id, so none may come round again
        prose=WORDS.joined(there.prose, draft.prose),
        lines=LINES.joined(there.lines, draft.lines),
        actions=there.actions | draft.actions,
        edits_heard=joined_counts(edits_heard(there), edits_heard(draft)),
        corrected=there.corrected,
        moves=there.moves,
    )


def with_move(left: Draft, move: Moved) -> Draft:
    moves = (*left.moves, move)
    return replace(left, moves=moves[-_MOST_MOVES:])


def followed(store: CampaignStore, seat: int, writing: Writing, named_at: int) -> Writing:
    """The same writing, addressed to where its draft is kept today."""
    for _ in range(_MOST_MOVES):
        draft = store.rows(Drafts).get(seat, writing.scene, writing.voice)
        move = _move_of(draft, writing, named_at)
        if move is None:
            break
        writing = replace(writing, voice=move.to_voice, id=move.to_id)
    return writing


def _move_of(draft: Draft, writing: Writing, named_at: int) -> Moved | None:
    for move in draft.moves:
        if move.id == writing.id and move.named_at in (None, named_at):
            return move
    return None


def name_today(store: CampaignStore, name: str, named_at: int) -> str:
    """What a character is called now, who had this name just after that entry."""
    renames = store.log.renames.since(named_at)
    if renames and _ends_with_a_rename(store, named_at):
        del renames[0]  # the name is from after it
    for names in renames:
        name = names.get(name, name)
    return name


def _ends_with_a_rename(store: CampaignStore, number: int) -> bool:
    return any(each.renaming and each.renaming.last for each in store.log.between(number, number))
