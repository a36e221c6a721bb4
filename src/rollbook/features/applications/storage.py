"""The link by which people apply, and their applications. Only digests of links are stored."""

from rollbook.features.applications.model import Application
from rollbook.store.campaigns import COLUMNS, Campaign, CampaignRows
from rollbook.store.codec import dump, load
from rollbook.store.database import Database
from rollbook.store.tokens import digest, new_token

TABLES = (
    """CREATE TABLE application_links (
        campaign INTEGER PRIMARY KEY REFERENCES campaigns,
        token TEXT NOT NULL,
        is_open INTEGER NOT NULL
    )""",
    """CREATE TABLE applications (
        campaign INTEGER NOT NULL REFERENCES campaigns,
        token TEXT NOT NULL,  -- of the applicant's own link, which becomes their seat's
        declined INTEGER NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (campaign, token)
    )""",
)
_MOST_DECLINED = 100


def recruiting(database: Database, token: str) -> Campaign | None:
    """The campaign that can be applied to by the link with this token."""
    sql = f"""SELECT {COLUMNS} FROM application_links JOIN campaigns ON id = campaign
        WHERE token = ? AND is_open"""
    row = database.run(sql, digest(token)).fetchone()
    return Campaign(*row) if row else None


def applicant(database: Database, token: str) -> tuple[Campaign, Application] | None:
    """The application whose own link has this token."""
    sql = f"SELECT {COLUMNS}, body FROM applications JOIN campaigns ON id = campaign"
    row = database.run(f"{sql} WHERE token = ?", digest(token)).fetchone()
    if row is None:
        return None
    *campaign, body = row
    return Campaign(*campaign), load(body, Application)


class Applications(CampaignRows):
    def link(self) -> tuple[str, bool]:
        """The digest of the link, and whether it works."""
        sql = "SELECT token, is_open FROM application_links WHERE campaign = ?"
        hashed, is_open = self._run(sql).fetchone() or ("", False)
        return hashed, bool(is_open)

    def set_link(self, hashed: str | None) -> None:
        """A link that is ended leaves a new digest, by which an old form is known to be stale."""
        row = (hashed or digest(new_token()), hashed is not None)
        self._run("REPLACE INTO application_links VALUES (?, ?, ?)", *row)

    def waiting(self) -> dict[str, Application]:
        """By the digest of each one's link, the oldest first."""
        sql = "SELECT token, body FROM applications WHERE campaign = ? AND NOT declined"
        rows = self._run(f"{sql} ORDER BY rowid")
        return {hashed: load(body, Application) for hashed, body in rows}

    def save(self, hashed: str, application: Application) -> None:
        row = (hashed, application.declined, dump(application))
        self._run("REPLACE INTO applications VALUES (?, ?, ?, ?)", *row)
        sql = """DELETE FROM applications WHERE rowid IN (SELECT rowid FROM applications
            WHERE campaign = ? AND declined ORDER BY rowid DESC LIMIT -1 OFFSET ?)"""
        self._run(sql, _MOST_DECLINED)
        self._touch()

    def drop(self, hashed: str) -> None:
        self._run("DELETE FROM applications WHERE campaign = ? AND token = ?", hashed)

    def clear(self) -> None:
        self._run("DELETE FROM application_links WHERE campaign = ?")
        self._run("DELETE FROM applications WHERE campaign = ?")
