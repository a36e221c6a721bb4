"""How two sets of rules differ, in sentences. They tell nothing of any sheet."""

from collections.abc import Iterator, Mapping

from rollbook.books.own.changing.renames import Names, Successors
from rollbook.books.own.rules.file import RulesFile
from rollbook.kit import listed

# The parts that are only said to have changed, with what a GM calls each.
_OTHER_PARTS = {
    "about": "the description",
    "halves": "half points",
    "daily_moves": "the moves in a day",
    "day_starts": "the start of a day",
    "values": "the worked-out values",
    "tables": "the tables",
    "follow_ups": "the follow-up rolls",
    "events": "the events",
    "fight": "the rules of a fight",
}


def differences(old: RulesFile, new: RulesFile, successors: Successors) -> list[str]:
    told = []
    if old.title != new.title:
        told.append(f"The rules are called {new.title}.")
    told += _comings_and_goings("Stats", old.stats, new.stats, successors.stats)
    for name, successor in successors.stats.items():
        before = old.stats[name]
        after = new.stats[successor]
        if before != after:
            told.append(f"The default for {successor} goes from {before} to {after}.")
    told += _changes("Choices", old.choices, new.choices, successors.choices)
    for name, words in successors.words.items():
        successor = successors.choices[name]
        kind = f"Words for {successor}"
        told += _comings_and_goings(kind, old.choices[name], new.choices[successor], words)
    told += _changes("Pools", old.pools, new.pools, successors.pools)
    told += _changes("Conditions", old.conditions, new.conditions, successors.conditions)
    told += _changes("Moves", old.moves, new.moves, successors.moves)
    others = [what for part, what in _OTHER_PARTS.items() if _differ(old, new, part)]
    if others:
        told.append(f"There are changes to {listed(others)}.")
    return told or ["Only the order, the layout or the comments of the file change."]


def _differ(old: RulesFile, new: RulesFile, part: str) -> bool:
    return bool(getattr(old, part) != getattr(new, part))


def _changes(
    kind: str, old: Mapping[str, object], new: Mapping[str, object], names: Names
) -> Iterator[str]:
    yield from _comings_and_goings(kind, old, new, names)
    changed = [successor for name, successor in names.items() if old[name] != new[successor]]
    if changed:
        yield f"{kind} changed: {listed(changed)}."


def _comings_and_goings(
    kind: str, old: Mapping[str, object], new: Mapping[str, object], names: Names
) -> Iterator[str]:
    groups = {
        "added": [name for name in new if name not in names.values()],
        "renamed": [f"{name} to {each}" for name, each in names.items() if name != each],
        "removed": [name for name in old if name not in names],
    }
    for what, group in groups.items():
        if group:
            yield f"{kind} {what}: {listed(group)}."
