"""Which entries belong to the story, and which stay in the log.

The answer is the same for every seat, and rests only on what a spectator is shown of an entry.
So a post's being in a thread gives no secret away.
"""

from rollbook.core.records import Character, is_of
from rollbook.core.report import EVERYONE, Line, Roll
from rollbook.language.catalogue import Catalogue
from rollbook.store.entry import Entry
from rollbook.store.log import LogStore


def is_story(entry: Entry, log: LogStore, catalogue: Catalogue) -> bool:
    """Whether a thread shows the entry. An undo goes wherever the entry that it undid went."""
    if _is_behind_the_screen(entry):
        return False
    if entry.undoes:
        entry = log.entry(entry.undoes)
        if _is_behind_the_screen(entry):
            return False
    if _has_open_roll(entry):
        return True
    if entry.is_about_a_request:
        return False
    if entry.sealed:
        # A challenge with a sealed die asks someone to answer it, and a declaration does not.
        return bool(entry.asked - set(entry.hidden)) or _has_news(entry)
    kind = catalogue.verbs.get(entry.verb)
    is_bookkeeping = kind.bookkeeping if kind else entry.edits_sheets
    return not is_bookkeeping or _has_news(entry)


def _is_behind_the_screen(entry: Entry) -> bool:
    return entry.secret or entry.is_all_hidden(entry.hidden)


def _has_open_roll(entry: Entry) -> bool:
    rolls = [block for block in entry.report.blocks if isinstance(block, Roll)]
    return any(not (roll.tells_of_sheet and entry.hidden) for roll in rolls)


def _has_news(entry: Entry) -> bool:
    """Whether it openly tells of something good or bad that befell a character, such as a fall."""
    if not any(is_of(change.key, Character) for change in entry.played_changes):
        return False
    # In a sheet edit, or an entry with a hidden sheet, only what is announced to all is news.
    only_announcements = bool(entry.hidden) or entry.edits_sheets
    for block in entry.report.blocks:
        if not isinstance(block, Line) or block.for_sender or block.tone not in ("good", "bad"):
            continue
        if block.about == EVERYONE or not only_announcements:
            return True
    return False
