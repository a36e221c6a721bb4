"""One campaign's rows: its present records and its log."""

from collections.abc import Collection, Iterator
from datetime import datetime

from rollbook.core.apart_keys import APART, key_in, scene_of_key
from rollbook.core.names import fold, look_of
from rollbook.core.records import RULES_TEXT, Character, Data, key_of
from rollbook.core.refusal import Refusal
from rollbook.store.campaigns import CampaignRows
from rollbook.store.codec import dump, load
from rollbook.store.entry import Entry, Noticed
from rollbook.store.renames import Renames

_PAST_THE_END = 2**62
_RULES = " rules"  # the key under which changes to a campaign's own rules appear
# Whether an appearance is outside the private scenes whose numbers are given as a JSON list.
_OUTSIDE = """NOT EXISTS (SELECT 1 FROM private_entries p WHERE p.campaign = appearances.campaign
    AND p.entry = appearances.entry AND p.scene IN (SELECT value FROM json_each(?)))"""
# What has taken entry `e` back: an undo, or an amend that was not itself undone.
_REVERSED_BY = """coalesce(
    (SELECT number FROM entries WHERE campaign = e.campaign AND undoes = e.number),
    (SELECT number FROM entries a WHERE campaign = e.campaign AND amends = e.number
        AND NOT EXISTS (SELECT 1 FROM entries WHERE campaign = e.campaign AND undoes = a.number))
)"""


def _filed_under(name: str, seat: int) -> str:
    """The key of a character's appearances, or with no name, of a seat's free rolls.

    A seat's key starts with a space, as no name does.
    """
    return fold(name) if name else f" {seat}"


def _secret_rolls_of(seat: int) -> str:
    """The key under which a seat's secret rolls appear."""
    return f" {seat} in secret"


class LogStore(CampaignRows):
    @property
    def renames(self) -> Renames:
        return Renames(self._database, self._campaign)

    def get(self, key: str) -> Data | None:
        body = self.body(key)
        return None if body is None else load(body)

    def body(self, key: str) -> str | None:
        """A record's JSON, as it is stored."""
        sql = "SELECT body FROM records WHERE campaign = ? AND key = ?"
        body: str | None = self._database.value(sql, self._campaign.id, key)
        return body

    def is_hidden(self, name: str) -> bool:
        """A page asks this many times of each character, so the rest of the sheet is not read."""
        sql = "SELECT json_extract(body, '$.hidden') FROM records WHERE campaign = ? AND key = ?"
        return bool(self._database.value(sql, self._campaign.id, key_of(Character, fold(name))))

    def starting(self, prefix: str) -> Iterator[Data]:
        """The records whose keys look as if they start so, in the order of their keys."""
        return (data for _, data in self.keyed(prefix))

    def keyed(self, prefix: str) -> Iterator[tuple[str, Data]]:
        """The records that `starting` gives, each with its key."""
        sql = """SELECT key, body FROM records INDEXED BY by_look
            WHERE campaign = ? AND look BETWEEN ? AND ? ORDER BY key"""
        start = look_of(prefix)
        rows = self._run(sql, start, start + "\U0010ffff" * 2)
        return ((key, load(body)) for key, body in rows.fetchall())

    def names(self) -> Iterator[str]:
        """The characters' names, one at a time, for a caller who may not need them all."""
        sql = "SELECT body FROM records WHERE campaign = ? AND key BETWEEN ? AND ?"
        start = key_of(Character, "")
        rows = self._run(sql, start, start + "\U0010ffff")
        return (load(body)["name"] for (body,) in rows)

    def scenes_with_records(self) -> Iterator[int]:
        """The scenes apart that keep any records. Each takes one look in the index."""
        sql = "SELECT min(key) FROM records WHERE campaign = ? AND key > ? AND key < ?"
        last = "\U0010ffff"
        after = APART
        while key := self._database.value(sql, self._campaign.id, after, APART + last):
            scene = scene_of_key(key)
            if scene:
                yield scene
            after = max(key, key_in(scene, last))

    def records(self) -> Iterator[tuple[str, Data]]:
        sql = "SELECT key, body FROM records WHERE campaign = ? ORDER BY key"
        return ((key, load(body)) for key, body in self._run(sql))

    def append(self, entry: Entry) -> None:
        """The only write: log an entry, and bring the records in line with it."""
        row = (entry.number, entry.undoes, entry.amends, dump(entry))
        self._run("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", *row)
        self._index(entry)
        for change in entry.all_changes:
            self._save(change.key, change.after)

    def reindex(self) -> None:
        """Work out again all that is stored only to find records and entries quickly."""
        for key, data in list(self.records()):
            self._save(key, data)
        self._run("DELETE FROM appearances WHERE campaign = ?")
        self._run("DELETE FROM awaited WHERE campaign = ?")
        self._run("DELETE FROM renames WHERE campaign = ?")
        self._run("DELETE FROM former_names WHERE campaign = ?")
        for entry in self.between(1, self.length()):
            self._index(entry)

    def _index(self, entry: Entry) -> None:
        if entry.renaming and not entry.renaming.last:
            self.renames.note(entry.number, entry.renaming)
        self._index_cast(entry)
        self._index_waits(entry)
        if RULES_TEXT in entry.writes:
            sql = "INSERT INTO appearances VALUES (?, ?, ?, ?, ?, ?)"
            self._run(sql, _RULES, entry.number, False, False, Noticed.ANYONE)
        if entry.renaming and entry.renaming.last:
            self.renames.note(entry.number, entry.renaming)

    def _index_cast(self, entry: Entry) -> None:
        rollers = set() if entry.secret else entry.rollers
        unmet = entry.unmet()
        noticed = entry.noticed()
        names = list(entry.cast)
        if "" in rollers:  # a free roll
            names.append("")
        sql = "INSERT INTO appearances VALUES (?, ?, ?, ?, ?, ?)"
        for name in names:
            rolled = name in rollers
            overt = name not in unmet
            who = _filed_under(name, entry.seat)
            self._run(sql, who, entry.number, rolled, overt, noticed[name])
        if entry.secret and entry.rollers and entry.seat > 0:
            self._run(sql, _secret_rolls_of(entry.seat), entry.number, True, False, Noticed.GM)

    def _index_waits(self, entry: Entry) -> None:
        if entry.apart:  # Those who have copies there are few, and need no index.
            self._run("UPDATE campaigns SET due = 0 WHERE id = ?")
            return
        # Entries of formats 1 and 2 can leave out someone who is awaited in an encounter.
        awaited = {ask.who for ask in entry.asks} | entry.in_encounters()
        for name in set(entry.cast) - awaited:
            self._run("DELETE FROM awaited WHERE campaign = ? AND who = ?", fold(name))
        for name in awaited:
            self._run("INSERT OR IGNORE INTO awaited VALUES (?, ?)", fold(name))
        if awaited or entry.shared:
            self._run("UPDATE campaigns SET due = 0 WHERE id = ?")

    def _save(self, key: str, data: Data | None) -> None:
        if data is None:
            self._run("DELETE FROM records WHERE campaign = ? AND key = ?", key)
        else:
            row = (key, dump(data), look_of(key))
            self._run("REPLACE INTO records VALUES (?, ?, ?, ?)", *row)

    def length(self) -> int:
        """How many entries there are, which is also the number of the last."""
        sql = "SELECT max(number) FROM entries WHERE campaign = ?"
        return self._database.value(sql, self._campaign.id) or 0

    def entry(self, number: int) -> Entry:
        if entry := next(self._entries("number = ?", number), None):
            return entry
        length = self.length()
        end = f"The log ends at #{length}." if length else "The log is empty."
        raise Refusal("unknown", f"There is no entry #{number}. {end}")

    def time_of(self, number: int) -> datetime:
        """When an entry was made. This is far quicker than reading the whole entry."""
        sql = """SELECT json_quote(json_extract(body, '$.at')) FROM entries
            WHERE campaign = ? AND number = ?"""
        return load(self._database.value(sql, self._campaign.id, number), datetime)

    def between(self, first: int, last: int) -> Iterator[Entry]:
        return self._entries("number BETWEEN ? AND ? ORDER BY number", first, last)

    def of_character(self, name: str, after: int = 0) -> Iterator[Entry]:
        """A character's entries, oldest first."""
        return self._appearances(name, "entry > ? ORDER BY entry", after)

    def numbers_of_character(self, name: str) -> list[int]:
        """The numbers of a character's entries, oldest first."""
        sql = "SELECT entry FROM appearances WHERE campaign = ? AND who = ? ORDER BY entry"
        return [number for (number,) in self._run(sql, fold(name))]

    def rule_changes(self) -> list[int]:
        """The numbers of the entries that changed the campaign's own rules, oldest first."""
        sql = "SELECT entry FROM appearances WHERE campaign = ? AND who = ? ORDER BY entry"
        return [number for (number,) in self._run(sql, _RULES)]

    def awaited(self) -> list[str]:
        """The ids of at least those characters from whom something is awaited."""
        return [who for (who,) in self._run("SELECT who FROM awaited WHERE campaign = ?")]

    def last_noticed(
        self, name: str, least: Noticed = Noticed.GM, before: int = _PAST_THE_END
    ) -> int:
        """The number of a character's last entry that was at least so noticeable, or else 0."""
        sql = """SELECT entry FROM appearances WHERE campaign = ? AND who = ? AND noticed >= ?
            AND entry < ? ORDER BY entry DESC LIMIT 1"""
        return self._database.value(sql, self._campaign.id, fold(name), least, before) or 0

    def has_been_met(
        self, name: str, outside: Collection[int], before: int = _PAST_THE_END
    ) -> bool:
        """Whether an entry outside these private scenes has shown the character to its readers."""
        sql = f"""SELECT 1 FROM appearances
            WHERE campaign = ? AND who = ? AND entry < ? AND overt AND {_OUTSIDE} LIMIT 1"""
        return self._run(sql, fold(name), before, dump(list(outside))).fetchone() is not None

    def rolls_around(
        self, entry: Entry, name: str, reach: int, outside: Collection[int]
    ) -> list[Entry]:
        """A character's open rolls on either side of an entry; for no character, that seat's.

        The seat's secret rolls are among them, whoever made them, or secrecy would be a way to
        discard a roll. The private scenes of these numbers are left out.
        """
        sql = f"""SELECT entry FROM appearances
            WHERE campaign = ? AND who = ? AND rolled AND {_OUTSIDE} AND entry """
        numbers = {entry.number}
        name = self.renames.today(entry.number)(name)
        for side in ("< ? ORDER BY entry DESC LIMIT ?", "> ? ORDER BY entry LIMIT ?"):
            for who in (_filed_under(name, entry.seat), _secret_rolls_of(entry.seat)):
                rows = self._run(sql + side, who, dump(list(outside)), entry.number, reach)
                numbers.update(number for (number,) in rows)
        return [self.entry(number) for number in sorted(numbers)]

    def in_force(self, after: int = 0) -> Iterator[Entry]:
        """Later entries that still count, newest first. An undo only cancels, so it does not."""
        standing = f"undoes IS NULL AND {_REVERSED_BY} IS NULL"
        return self._entries(f"number > ? AND {standing} ORDER BY number DESC", after)

    def reversed_by(self, number: int) -> Entry | None:
        """The undo or amendment that has taken an entry back, if there is one."""
        sql = f"SELECT {_REVERSED_BY} FROM entries e WHERE campaign = ? AND number = ?"
        by = self._database.value(sql, self._campaign.id, number)
        return None if by is None else self.entry(by)

    def earlier(self, before: int, who: str | None = None) -> Iterator[Entry]:
        """The entries before a number, or one character's, newest first."""
        if who is None:
            return self._entries("number < ? ORDER BY number DESC", before)
        return self._appearances(who, "entry < ? ORDER BY entry DESC", before)

    def _appearances(self, name: str, where: str, number: int) -> Iterator[Entry]:
        sql = f"SELECT entry FROM appearances WHERE campaign = ? AND who = ? AND {where}"
        rows = self._run(sql, fold(name), number)
        return (self.entry(found) for (found,) in rows)

    def _entries(self, where: str, *values: object) -> Iterator[Entry]:
        sql = f"SELECT body FROM entries e WHERE campaign = ? AND {where}"
        return (load(body, Entry) for (body,) in self._run(sql, *values))
