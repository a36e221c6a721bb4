"""Closing a scene apart as one entry, and opening it again if that is undone."""

from itertools import groupby

from msgspec import convert
from msgspec.structs import replace

from rollbook.core.apart_keys import key_in, origin_in
from rollbook.core.records import Calls, Change, Character, is_of
from rollbook.core.refusal import Refusal
from rollbook.core.sheets import under
from rollbook.features.approval.model import Request
from rollbook.features.scenes_apart.changes import (
    CopyChange,
    add_changes,
    copy_changes,
    mark_of,
    obstacle_to_closing,
)
from rollbook.features.scenes_apart.verbs import Carry
from rollbook.referee.context import SeatContext
from rollbook.referee.judging import JudgingContext
from rollbook.referee.moves import book_moves
from rollbook.referee.session import Session
from rollbook.referee.usual_scene import leave_scene
from rollbook.store import campaigns
from rollbook.store.entry import Entry


def carry(ctx: JudgingContext, command: Carry) -> None:
    scene = ctx.secrecy.scene(command.scene)
    if not scene.time:
        raise Refusal("illegal", f"{scene.title} is not an open scene apart.")
    if obstacle := obstacle_to_closing(ctx, scene):
        raise Refusal("waiting", obstacle)
    chosen = _chosen(ctx, command, copy_changes(ctx, scene.number))
    for name, own in groupby(chosen, lambda change: change.copy.name):
        sheet = ctx.character(ctx.book.sheet, name)
        if rows := add_changes(ctx, sheet, list(own)):
            ctx.tell(*under(name, name, rows))
    ctx.elsewhere += _clearing(ctx, scene.number)
    ctx.read_elsewhere |= _requests_for_copies(ctx, scene.number)
    ctx.title = f"{scene.title} closes"
    ctx.announce("Its copies are put away.", "aside")
    _tell_what_lapses(ctx, scene.number)


def _tell_what_lapses(ctx: JudgingContext, scene: int) -> None:
    """Anyone may come to read the closing, so it names no question that is a secret."""
    session = ctx.viewpoint
    assert isinstance(session, Session)
    for move in book_moves(SeatContext(session.public), scene):
        ctx.say(f"No longer awaited: {move.what}.", "aside", move.who)


def _chosen(ctx: JudgingContext, command: Carry, changes: list[CopyChange]) -> list[CopyChange]:
    if command.ticked is not None:
        if command.shown != mark_of(changes):
            cause = "The copies have changed since you were shown them, so the scene is still open."
            raise Refusal("stale", f"{cause} Look at the changes again.")
        return [change for place, change in enumerate(changes) if place in command.ticked]
    if command.carry == "progress":
        return [change for change in changes if ctx.book.copies.is_progress(change.part)]
    return changes if command.carry == "all" else []


def _clearing(ctx: JudgingContext, scene: int) -> list[Change]:
    """The copies go, so that nothing is carried twice if the scene is opened again."""
    records = ctx.store.records_apart(scene)
    changes = []
    for key, data in records.own_records():
        if is_of(key, Character, Calls):
            changes.append(Change(key_in(scene, key), data, None))
        if is_of(key, Character):
            changes.append(Change(origin_in(scene, key), records.origin(key), None))
    return changes


def _requests_for_copies(ctx: JudgingContext, scene: int) -> set[str]:
    """The keys of its answered requests. Closing rests on them, so that no undo brings one back."""
    keys = set()
    for post in ctx.store.posts.whole(scene):
        for entry in ctx.store.log.between(post.first, post.last):
            for change in entry.changes:
                is_a_request = change.after and is_of(change.key, Request)
                if is_a_request and convert(change.after, Request).for_a_copy:
                    keys.add(change.key)
    return keys


def follow_closings(ctx: JudgingContext, entry: Entry) -> None:
    """The entry closes its scene, and its undo opens that scene again."""
    store = ctx.store
    closing = store.log.entry(entry.undoes) if entry.undoes else entry
    if closing.command is None or closing.verb != Carry.verb():
        return
    scene = store.scenes.numbered(closing.command["scene"])
    if entry.undoes:
        store.scenes.save(replace(scene, closed=False, reopened=ctx.now))
    else:
        store.scenes.save(replace(scene, closed=True))
        leave_scene(store, ctx.seat, scene)
    campaigns.review_deadlines(store.database, store.campaign)
