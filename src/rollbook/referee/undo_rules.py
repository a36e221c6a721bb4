"""Taking entries back: what undo and amend may touch."""

from collections.abc import Iterable, Set

from rollbook.core.apart_keys import usual_key
from rollbook.core.hints import Hint
from rollbook.core.names import fold
from rollbook.core.records import RULES_TEXT, Change, Character, Data, is_of, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.wording import listed
from rollbook.referee.correction_verbs import Undo
from rollbook.referee.pending_records import Overlay
from rollbook.store.apart_records import StoredRecords
from rollbook.store.entry import Entry
from rollbook.store.log import LogStore

_MOST_NAMED = 8


def standing(log: LogStore, number: int | None, verb: str) -> Entry:
    """The entry to undo or amend: the one named, or else the latest that stands."""
    if number is None:
        for latest in log.in_force():
            return latest
        raise Refusal("illegal", f"There is no entry to {verb}.")
    entry = log.entry(number)
    if entry.undoes is not None:
        raise Refusal(
            "illegal", f"#{number} is an undo, which is final. Play #{entry.undoes} again."
        )
    if reversal := log.reversed_by(number):
        hints = []
        if reversal.amends:
            instead = str(reversal.number)
            hints.append(Hint(verb, instead, given=(("entry", instead),)))
        raise Refusal("illegal", f"#{number} was already {reversal.reversal}.", *hints)
    return entry


def require_clear(
    log: LogStore,
    chain: list[Entry],
    verb: str,
    writes: set[str],
    reads: Set[str] = frozenset(),
    leaving: Set[str] = frozenset(),
) -> None:
    """Refuse if a later entry that stands used what would be written, or changed what is read.

    Play on a copy is in the way only if its character is among those `leaving`, by their keys.
    """
    if not writes and not reads:
        return
    entry = chain[-1]
    # A rename rests only on there being such a character, under the name that they had.
    named = {*entry.made, *_renamed_in(log, entry)} if verb == Undo.verb() else set()
    in_the_way = []
    note = ""
    for later in map(log.renames.applied, log.in_force(after=chain[0].number)):
        if later.number == entry.number:
            continue
        shares_records = writes & later.binding_reads or reads & later.writes
        needs_them = leaving & set(map(usual_key, later.reads))
        if shares_records or needs_them or named & _renamed_in(log, later):
            in_the_way.append(later.number)
            if RULES_TEXT in later.writes:
                note = f" The rules changed in #{later.number}."
            if len(in_the_way) > _MOST_NAMED:
                break
    if in_the_way:
        raise _play_has_gone_on(entry, verb, in_the_way, note)


def _play_has_gone_on(entry: Entry, verb: str, in_the_way: list[int], note: str) -> Refusal:
    cited = [f"#{number}" for number in in_the_way[:_MOST_NAMED]]
    if len(in_the_way) > _MOST_NAMED:
        cited.append("more")
    cause = f"Cannot {verb} #{entry.number}: play has gone on from it in {listed(cited)}.{note}"
    if verb == "amend" and entry.shared and not entry.rollers:
        cause += " If its dice were rolled in a later entry, amend that one, for the right side."
    return Refusal("conflict", cause, Undo(in_the_way[0]).hint("To take the latest back"))


def undone_keys(log: LogStore, entry: Entry) -> set[str]:
    """The keys of the records that undoing an entry would write."""
    return entry.writes | _renamed_keys(log, entry)


def leaving_play(changes: Iterable[Change]) -> set[str]:
    """The keys of the characters whom these changes remove or retire."""
    sheets = (change for change in changes if is_of(change.key, Character))
    return {each.key for each in sheets if _is_in_play(each.before) and not _is_in_play(each.after)}


def leaving_if_undone(log: LogStore, entry: Entry) -> set[str]:
    """The keys under which undoing an entry would leave nobody in play."""
    backwards = (Change(each.key, each.after, each.before) for each in entry.changes)
    return leaving_play(backwards) | _renamed_keys(log, entry)


def _is_in_play(sheet: Data | None) -> bool:
    return sheet is not None and not sheet.get("retired")


def _renamed_keys(log: LogStore, entry: Entry) -> set[str]:
    return {key_of(Character, fold(name)) for name in _renamed_in(log, entry)}


def _renamed_in(log: LogStore, entry: Entry) -> set[str]:
    """Today's names of the characters whom an entry renamed on purpose."""
    renaming = entry.renaming
    if renaming is None:
        return set()
    today = log.renames.today(entry.number)
    chosen = renaming.names.keys() - {*renaming.displaced, *renaming.gone}
    return {today(renaming.names[old]) for old in chosen}


class Rewound(Overlay):
    """The records as they would be without some entries."""

    def __init__(self, under: StoredRecords, entries: list[Entry]) -> None:
        changes = (change for entry in reversed(entries) for change in entry.changes)
        super().__init__(under, {change.key: change.before for change in changes})

    def net(self, changes: Iterable[Change] = ()) -> list[Change]:
        """The changes that turn the present records into the rewound ones, with these on top."""
        wanted = {**self._changed, **{change.key: change.after for change in changes}}
        return [Change(key, self._under.get(key), after) for key, after in wanted.items()]
