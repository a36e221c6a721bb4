"""The file format, as the steps that build it. A released step never changes; add another."""

APPLICATION_ID = int.from_bytes(b"RLBK")

_FORMAT_1 = (
    """CREATE TABLE campaigns (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        book TEXT NOT NULL,
        chosen INTEGER NOT NULL  -- the highest is the campaign in use
    )""",
    """CREATE TABLE records (
        campaign INTEGER NOT NULL REFERENCES campaigns,
        key TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (campaign, key)
    ) WITHOUT ROWID""",
    """CREATE TABLE entries (
        campaign INTEGER NOT NULL REFERENCES campaigns,
        number INTEGER NOT NULL,
        request TEXT,
        undoes INTEGER,
        amends INTEGER,
        body TEXT NOT NULL,
        UNIQUE (campaign, number)
    )""",
    "CREATE UNIQUE INDEX by_request ON entries (campaign, request) WHERE request IS NOT NULL",
    "CREATE INDEX by_undone ON entries (campaign, undoes, number) WHERE undoes IS NOT NULL",
    "CREATE INDEX by_amended ON entries (campaign, amends, number) WHERE amends IS NOT NULL",
    """CREATE TABLE appearances (
        campaign INTEGER NOT NULL REFERENCES campaigns,
        who TEXT NOT NULL,
        entry INTEGER NOT NULL,
        PRIMARY KEY (campaign, who, entry)
    ) WITHOUT ROWID""",
    """CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    """CREATE TRIGGER entries_never_go BEFORE DELETE ON entries
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
)

MIGRATIONS: tuple[tuple[str, ...], ...] = (_FORMAT_1,)
