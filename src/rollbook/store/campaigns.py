"""The campaigns in a file."""

from datetime import UTC, datetime
from secrets import token_hex
from sqlite3 import Cursor

from msgspec import Struct

from rollbook.books import open_book
from rollbook.core.hints import Hint
from rollbook.core.names import exactly, fold, quote
from rollbook.core.refusal import Refusal
from rollbook.store.database import Database

DEFAULT_PORT = 8420
LARGEST_GROUP_CAMPAIGN = 100_000_000  # characters of its entries, posts and drafts
MOST_GROUP_CAMPAIGNS = 20
FIRST_SCENE = "Opening scene"
_WHOLE = "campaigns WHERE arriving IS NULL"
COLUMNS = "campaigns.id, name, book, slug, of_group"  # the fields of a `Campaign`, in order


class Campaign(Struct, frozen=True):
    id: int
    name: str
    book: str
    slug: str
    group: str = ""  # that started it, if the host did not

    @property
    def label(self) -> str:
        """Its name as the host is shown it, since two groups may use one name."""
        return f"{self.name} ({self.group})" if self.group else self.name


class CampaignRows:
    """One campaign's rows of some kind, to be used inside a transaction of the database."""

    def __init__(self, database: Database, campaign: Campaign) -> None:
        self._database = database
        self._campaign = campaign

    def _run(self, sql: str, *values: object) -> Cursor:
        """Run a statement whose first parameter is the campaign's id."""
        return self._database.run(sql, self._campaign.id, *values)

    def _touch(self) -> None:
        """Have pages, bots and notices look at this campaign again."""
        self._run("UPDATE campaigns SET revision = revision + 1 WHERE id = ?")


def every(database: Database) -> list[Campaign]:
    """All the campaigns. The one in use comes first."""
    rows = database.run(f"SELECT {COLUMNS} FROM {_WHOLE} ORDER BY chosen DESC")
    return [Campaign(*row) for row in rows]


def at_address(database: Database, slug: str) -> Campaign | None:
    found = _listed(database, "slug = ?", slug)
    return found[0] if found else None


def of_group(database: Database, group: str) -> list[Campaign]:
    """A group's campaigns. The host's own belong to the group with no name."""
    return _listed(database, "of_group = ? ORDER BY chosen DESC", group)


def with_receipt(database: Database, code: str) -> list[Campaign]:
    """The campaigns that have an entry with this receipt. A restored copy has its original's."""
    receipt = "iif(json_valid(body), json_extract(body, '$.receipt'), 0)"
    return _listed(database, f"id IN (SELECT campaign FROM entries WHERE {receipt} = ?)", code)


def _listed(database: Database, where: str, value: str) -> list[Campaign]:
    rows = database.run(f"SELECT {COLUMNS} FROM {_WHOLE} AND {where}", value)
    return [Campaign(*row) for row in rows]


def called(database: Database, name: str, group: str = "") -> str | None:
    """The name of the group's campaign that looks the same as this name, if there is one."""
    return exactly(name, (campaign.name for campaign in of_group(database, group)))


def name_key(name: str, group: str) -> str:
    return f"{fold(name)}\n{group}" if group else fold(name)


def rename(database: Database, campaign: Campaign, name: str) -> None:
    other = called(database, name, campaign.group)
    if other not in (None, campaign.name):
        raise Refusal("illegal", f"There is already a campaign {other}.")
    sql = "UPDATE campaigns SET key = ?, name = ?, revision = revision + 1 WHERE id = ?"
    database.write(sql, name_key(name, campaign.group), name, campaign.id)


def require_place_in(database: Database, group: str) -> None:
    if group and len(of_group(database, group)) >= MOST_GROUP_CAMPAIGNS:
        raise Refusal("limit", f"A group has at most {MOST_GROUP_CAMPAIGNS} campaigns. Delete one.")


def require_room(database: Database, campaign: Campaign) -> None:
    """Refuse to add to a campaign that is full or has been deleted."""
    size = database.value(f"SELECT size FROM {_WHOLE} AND id = ?", campaign.id)
    if size is None:
        raise Refusal("unknown", "This campaign has been deleted.")
    if size >= LARGEST_GROUP_CAMPAIGN:
        raise Refusal(
            "limit",
            f"This campaign has reached its limit of {LARGEST_GROUP_CAMPAIGN // 10**6} MB. It can "
            "still be read and exported. Start another to play on.",
        )


def create(database: Database, name: str, book: str, group: str = "") -> Campaign:
    if other := called(database, name, group):
        raise Refusal("illegal", f"There is already a campaign {other}.", Hint("use", quote(other)))
    require_place_in(database, group)
    open_book(book)  # which refuses one that is not installed
    id = new_id(database)
    slug = token_hex(5)
    sql = """INSERT INTO campaigns (id, key, name, book, slug, of_group, chosen)
        VALUES (?, ?, ?, ?, ?, ?, 0)"""
    database.run(sql, id, name_key(name, group), name, book, slug, group)
    database.run("INSERT INTO scenes VALUES (?, 1, ?, NULL, 0)", id, FIRST_SCENE)
    return Campaign(id, name, book, slug, group)


def new_id(database: Database) -> int:
    """An unused id. It is never a deleted campaign's, which some page or bot may still hold."""
    highest = database.value("SELECT coalesce(max(id), 0) FROM campaigns")
    last_given = int(recall(database, "last campaign") or 0)
    id: int = max(highest, last_given) + 1
    remember(database, "last campaign", str(id))
    return id


def choose(database: Database, campaign: Campaign) -> None:
    """Make this the campaign in use on the terminal."""
    sql = "UPDATE campaigns SET chosen = (SELECT max(chosen) + 1 FROM campaigns) WHERE id = ?"
    database.run(sql, campaign.id)


def revision(database: Database, campaign: Campaign) -> int:
    """A number that rises with any change that a page could show. It is 0 once deleted."""
    return int(database.value("SELECT revision FROM campaigns WHERE id = ?", campaign.id) or 0)


def revisions(database: Database) -> dict[str, int]:
    """Every campaign's revision, by its slug."""
    return dict(database.run(f"SELECT slug, revision FROM {_WHOLE}"))


def due(database: Database, now: int) -> list[Campaign]:
    """The campaigns whose deadlines need a look, as they also do if the clock was put back."""
    # Unless it is given the indexes, a newer SQLite scans the table for a UNION.
    sql = f"""SELECT {COLUMNS} FROM campaigns INDEXED BY by_due WHERE due <= ?1
        UNION SELECT {COLUMNS} FROM campaigns INDEXED BY by_checked WHERE checked > ?1"""
    rows = database.run(sql, now)
    return [Campaign(*row) for row in rows]


def set_due(database: Database, campaign: Campaign, due: int | None, now: int) -> None:
    """Note when a campaign's deadlines next need a look. None is never, and 0 is at once."""
    checked = now if due else due
    sql = "UPDATE campaigns SET due = ?, checked = ? WHERE id = ?"
    database.write(sql, due, checked, campaign.id)


def clock_started(database: Database, campaign: Campaign) -> datetime | None:
    """No deadline of the campaign counts from before this."""
    seconds = database.value("SELECT clock_started FROM campaigns WHERE id = ?", campaign.id)
    return datetime.fromtimestamp(seconds, UTC) if seconds else None


def start_clock(database: Database, campaign: Campaign, now: datetime) -> None:
    sql = "UPDATE campaigns SET clock_started = ?, due = 0 WHERE id = ?"
    database.write(sql, int(now.timestamp()), campaign.id)


def review_deadlines(database: Database, campaign: Campaign) -> None:
    """Have the next sweep look at this campaign."""
    database.write("UPDATE campaigns SET due = 0 WHERE id = ?", campaign.id)


def touch(database: Database, campaign: Campaign) -> None:
    """Have pages, bots and notices look at this campaign again."""
    database.write("UPDATE campaigns SET revision = revision + 1 WHERE id = ?", campaign.id)


def site_url(database: Database) -> str:
    """Where this file was last served, which is where its links lead."""
    return recall(database, "url") or f"http://127.0.0.1:{DEFAULT_PORT}"


def recall(database: Database, key: str) -> str | None:
    """A value that `remember` stored for the whole file."""
    value: str | None = database.value("SELECT value FROM server WHERE key = ?", key)
    return value


def remember(database: Database, key: str, value: str) -> None:
    database.write("REPLACE INTO server VALUES (?, ?)", key, value)
