"""A draft follows its character's new name, and so does a page that still has the old one."""

from msgspec import convert, to_builtins
from msgspec.structs import replace

from rollbook.core.renaming import Names, swapped
from rollbook.features.drafts.merging import LINES, WORDS
from rollbook.features.drafts.model import Draft, Moved, Writing
from rollbook.features.drafts.storage import Drafts
from rollbook.language.catalogue import Catalogue
from rollbook.store.campaign_store import CampaignStore

_MOST_MOVES = 8  # that one voice remembers


def carry_drafts(store: CampaignStore, catalogue: Catalogue, seat: int, names: Names) -> None:
    """In steps, since one character may take the name that another leaves."""
    kinds = catalogue.verbs
    moving = []
    for draft in store.rows(Drafts).of(seat):
        actions = {
            id: to_builtins(swapped(convert(data, kinds[data["verb"]]), names), enc_hook=int)
            for id, data in draft.actions.items()
        }
        if names.get(draft.voice, draft.voice) != draft.voice:
            moving.append(replace(draft, actions=actions))
            store.rows(Drafts).save(
                seat, Draft(draft.scene, draft.voice, draft.id + 1, moves=draft.moves)
            )
        elif actions:
            store.rows(Drafts).save(seat, replace(draft, actions=actions))
    for draft in moving:
        there = store.rows(Drafts).get(seat, draft.scene, names[draft.voice])
        arrived = replace(
            draft,
            voice=there.voice,
            id=there.id,  # a post is known by its draft's id, so none may come round again
            prose=WORDS.joined(there.prose, draft.prose),
            lines=LINES.joined(there.lines, draft.lines),
            actions=there.actions | draft.actions,
            corrected=there.corrected,
            moves=there.moves,
        )
        store.rows(Drafts).save(seat, arrived)
        left = store.rows(Drafts).get(seat, draft.scene, draft.voice)
        store.rows(Drafts).save(seat, with_move(left, draft.id, arrived))


def with_move(left: Draft, id: int, arrived: Draft) -> Draft:
    moves = (*left.moves, Moved(id, arrived.voice, arrived.id))
    return replace(left, moves=moves[-_MOST_MOVES:])


def followed(store: CampaignStore, seat: int, writing: Writing) -> Writing:
    """The same writing, addressed to where its draft is kept today."""
    for _ in range(_MOST_MOVES):
        moves = store.rows(Drafts).get(seat, writing.scene, writing.voice).moves
        move = next((move for move in moves if move.id == writing.id), None)
        if move is None:
            break
        writing = replace(writing, voice=move.to_voice, id=move.to_id)
    return writing
