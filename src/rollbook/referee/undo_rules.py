"""Taking entries back: what undo and amend may touch."""

from collections.abc import Iterable, Set
from itertools import islice

from rollbook.core.hints import Hint
from rollbook.core.names import fold
from rollbook.core.records import Change, Character, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.wording import listed
from rollbook.referee.correction_verbs import Undo
from rollbook.referee.overlays import Overlay
from rollbook.store.entry import Entry
from rollbook.store.log import LogStore

_MOST_NAMED = 8


def standing(log: LogStore, number: int | None, verb: str) -> Entry:
    """The entry to undo or amend: the one named, or else the latest that stands."""
    if number is None:
        if latest := next(log.in_force(), None):
            return latest
        raise Refusal("illegal", f"There is no entry to {verb}.")
    entry = log.entry(number)
    if entry.undoes is not None:
        raise Refusal(
            "illegal", f"#{number} is an undo, which is final. Play #{entry.undoes} again."
        )
    if by := log.reversed_by(number):
        hints = (
            [Hint(verb, str(by.number), given=(("entry", str(by.number)),))] if by.amends else []
        )
        raise Refusal("illegal", f"#{number} was already {by.reversal}.", *hints)
    return entry


def require_clear(
    log: LogStore, chain: list[Entry], verb: str, writes: set[str], reads: Set[str] = frozenset()
) -> None:
    """Refuse if a later entry that stands used what would be written, or changed what is read."""
    entry = chain[-1]
    # A rename rests only on there being such a character, under the name that they had.
    named = {*entry.made, *_renamed_in(log, entry)} if verb == Undo.verb() else set()
    in_the_way = (
        later.number
        for later in map(log.renames.applied, log.in_force(after=chain[0].number))
        if later.number != entry.number
        if writes & set(later.reads) or reads & later.writes or named & _renamed_in(log, later)
    )
    numbers = list(islice(in_the_way, _MOST_NAMED + 1)) if writes or reads else []
    if numbers:
        cited = [f"#{number}" for number in numbers[:_MOST_NAMED]]
        cited += ["more"] * (len(numbers) > _MOST_NAMED)
        cause = f"Cannot {verb} #{entry.number}: play has gone on from it in {listed(cited)}."
        if verb == "amend" and entry.shared and not entry.rollers:
            cause += (
                " If its dice were rolled in a later entry, amend that one, for the right side."
            )
        raise Refusal("conflict", cause, Undo(numbers[0]).hint("To take the latest back"))


def undone_keys(log: LogStore, entry: Entry) -> set[str]:
    return entry.writes | {key_of(Character, fold(name)) for name in _renamed_in(log, entry)}


def _renamed_in(log: LogStore, entry: Entry) -> set[str]:
    """By today's names, the characters whom it renamed on purpose."""
    if (renaming := entry.renaming) is None:
        return set()
    chosen = renaming.names.keys() - {*renaming.displaced, *renaming.gone}
    return {log.renames.today(entry.number)(renaming.names[old]) for old in chosen}


class Rewound(Overlay):
    """The records as they would be without some entries."""

    def __init__(self, under: LogStore | Overlay, entries: list[Entry]) -> None:
        changes = (change for entry in reversed(entries) for change in entry.changes)
        super().__init__(under, {change.key: change.before for change in changes})

    def net(self, changes: Iterable[Change] = ()) -> list[Change]:
        """What takes the present records to the rewound ones with these changes on top."""
        wanted = {**self._changed, **{change.key: change.after for change in changes}}
        return [Change(key, self._under.get(key), after) for key, after in wanted.items()]
