"""The file format, as the steps that build it. A released step never changes; add another."""

APPLICATION_ID = int.from_bytes(b"RLBK")

_FORMAT_1 = (
    """CREATE TABLE campaigns (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        book TEXT NOT NULL,
        slug TEXT NOT NULL UNIQUE,  -- its address on the web, which tells nothing
        revision INTEGER NOT NULL DEFAULT 0,  -- rises with any change that a page could show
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
        undoes INTEGER,
        amends INTEGER,
        body TEXT NOT NULL,
        UNIQUE (campaign, number)
    )""",
    "CREATE INDEX by_undone ON entries (campaign, undoes, number) WHERE undoes IS NOT NULL",
    "CREATE INDEX by_amended ON entries (campaign, amends, number) WHERE amends IS NOT NULL",
    """CREATE TABLE appearances (
        campaign INTEGER NOT NULL REFERENCES campaigns,
        who TEXT NOT NULL,
        entry INTEGER NOT NULL,
        rolled INTEGER NOT NULL,
        overt INTEGER NOT NULL,  -- everyone learnt of the character
        PRIMARY KEY (campaign, who, entry)
    ) WITHOUT ROWID""",
    """CREATE TABLE scenes (
        campaign INTEGER NOT NULL REFERENCES campaigns,
        number INTEGER NOT NULL,
        title TEXT NOT NULL,
        PRIMARY KEY (campaign, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE posts (
        campaign INTEGER NOT NULL REFERENCES campaigns,
        number INTEGER NOT NULL,
        scene INTEGER NOT NULL,
        request TEXT,
        body TEXT NOT NULL,
        PRIMARY KEY (campaign, number)
    ) WITHOUT ROWID""",
    "CREATE INDEX by_scene ON posts (campaign, scene, number)",
    "CREATE UNIQUE INDEX by_request ON posts (campaign, request) WHERE request IS NOT NULL",
    """CREATE TABLE seats (
        campaign INTEGER NOT NULL REFERENCES campaigns,
        number INTEGER NOT NULL,
        token TEXT UNIQUE,  -- a SHA-256; null if the seat has no link
        body TEXT NOT NULL,
        PRIMARY KEY (campaign, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE members (
        campaign INTEGER NOT NULL REFERENCES campaigns,
        account TEXT NOT NULL,  -- on Discord or a MUSH
        seat INTEGER NOT NULL,
        token TEXT,  -- the SHA-256 of the invitation that they sat with, if any
        PRIMARY KEY (campaign, account)
    ) WITHOUT ROWID""",
    """CREATE TABLE channels (
        id TEXT PRIMARY KEY,  -- on Discord
        campaign INTEGER NOT NULL REFERENCES campaigns,
        body TEXT NOT NULL
    ) WITHOUT ROWID""",
    "CREATE TABLE server (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    """CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    """CREATE TRIGGER entries_never_go BEFORE DELETE ON entries
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
)

_FORMAT_2 = (
    "ALTER TABLE records ADD COLUMN look TEXT NOT NULL DEFAULT ''",  # for look-alike keys
    "CREATE INDEX by_look ON records (campaign, look)",
    """CREATE TABLE excerpts (  -- where Discord shows a post's prose
        id TEXT PRIMARY KEY,
        campaign INTEGER NOT NULL REFERENCES campaigns,
        post INTEGER NOT NULL,
        changes INTEGER NOT NULL,  -- to the post, which Discord does not show yet
        body TEXT NOT NULL
    ) WITHOUT ROWID""",
    "CREATE INDEX by_post ON excerpts (campaign, post)",
    "CREATE INDEX by_changes ON excerpts (changes) WHERE changes > 0",
    "ALTER TABLE scenes ADD COLUMN body TEXT",
    "ALTER TABLE posts ADD COLUMN seat INTEGER NOT NULL DEFAULT 0",
    "DROP INDEX by_scene",
    "CREATE INDEX by_scene ON posts (campaign, scene, number, seat)",
    # Who could notice the entry on that character: 0 the GM, 1 their player too, 2 anyone.
    "ALTER TABLE appearances ADD COLUMN noticed INTEGER NOT NULL DEFAULT 0",
    # In seconds: when its deadlines must next be looked at, and when they last were.
    "ALTER TABLE campaigns ADD COLUMN due INTEGER",
    "ALTER TABLE campaigns ADD COLUMN checked INTEGER",
    "CREATE INDEX by_due ON campaigns (due) WHERE due IS NOT NULL",
    "CREATE INDEX by_checked ON campaigns (checked) WHERE checked IS NOT NULL",
    "ALTER TABLE campaigns ADD COLUMN arriving REAL",  # null once it is whole; see `arrivals`
    "DROP TRIGGER entries_never_go",
    """CREATE TRIGGER entries_never_go BEFORE DELETE ON entries
        WHEN (SELECT arriving FROM campaigns WHERE id = old.campaign) IS NULL
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    """CREATE TABLE awaited (  -- at least those characters from whom something is
        campaign INTEGER NOT NULL REFERENCES campaigns,
        who TEXT NOT NULL,
        PRIMARY KEY (campaign, who)
    ) WITHOUT ROWID""",
    """CREATE TABLE renames (
        campaign INTEGER NOT NULL REFERENCES campaigns,
        entry INTEGER NOT NULL,
        first_use INTEGER NOT NULL,  -- the first entry that has the new names
        displaces INTEGER NOT NULL,  -- a hidden character
        body TEXT NOT NULL,
        PRIMARY KEY (campaign, entry)
    ) WITHOUT ROWID""",
    """CREATE TABLE casts (
        campaign INTEGER NOT NULL REFERENCES campaigns,
        scene INTEGER NOT NULL,
        who TEXT NOT NULL,
        since INTEGER,  -- the first post in which everyone saw them there
        PRIMARY KEY (campaign, scene, who)
    ) WITHOUT ROWID""",
    """CREATE TABLE last_posts (  -- in which a character spoke, or acted in the open
        campaign INTEGER NOT NULL REFERENCES campaigns,
        who TEXT NOT NULL,
        post INTEGER NOT NULL,
        scene INTEGER NOT NULL,
        at TEXT NOT NULL,
        PRIMARY KEY (campaign, who)
    ) WITHOUT ROWID""",
    """CREATE TABLE bookmarks (
        campaign INTEGER NOT NULL REFERENCES campaigns,
        seat INTEGER NOT NULL,
        scene INTEGER NOT NULL,
        read INTEGER NOT NULL,  -- the last post
        voice TEXT,
        PRIMARY KEY (campaign, seat, scene)
    ) WITHOUT ROWID""",
    """INSERT INTO bookmarks
        SELECT campaign, s.number, scene, max(posts.number), NULL FROM posts
        JOIN (SELECT campaign, number FROM seats UNION SELECT id, 0 FROM campaigns) s
        USING (campaign) GROUP BY 1, 2, 3""",
    "CREATE TABLE groups (name TEXT PRIMARY KEY, token TEXT UNIQUE) WITHOUT ROWID",
    "ALTER TABLE campaigns ADD COLUMN of_group TEXT NOT NULL DEFAULT ''",
    "CREATE INDEX by_group ON campaigns (of_group)",
    "ALTER TABLE campaigns ADD COLUMN size INTEGER NOT NULL DEFAULT 0",  # counted only for a group
    *(
        f"""CREATE TRIGGER {table}_count AFTER INSERT ON {table} BEGIN
        UPDATE campaigns SET size = size + length(new.body)
        WHERE id = new.campaign AND of_group != ''; END"""
        for table in ("entries", "posts")
    ),
    """CREATE TRIGGER edits_count AFTER UPDATE OF body ON posts BEGIN
        UPDATE campaigns SET size = size + length(new.body) - length(old.body)
        WHERE id = new.campaign AND of_group != ''; END""",
    """CREATE INDEX by_receipt
        ON entries (iif(json_valid(body), json_extract(body, '$.receipt'), 0))""",
    """CREATE TABLE listeners (  -- seats that want notices, each with its outbox
        campaign INTEGER NOT NULL REFERENCES campaigns,
        seat INTEGER NOT NULL,
        feed TEXT UNIQUE,  -- a SHA-256
        revision INTEGER NOT NULL,  -- the campaign's, when its notices were last worked out
        wake INTEGER,  -- in seconds: when it needs a look even if nothing changes
        body TEXT NOT NULL,
        PRIMARY KEY (campaign, seat)
    )""",
    """CREATE TABLE drafts (
        campaign INTEGER NOT NULL REFERENCES campaigns,
        seat INTEGER NOT NULL,
        scene INTEGER NOT NULL,
        voice TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (campaign, seat, scene, voice)
    )""",
)

_FORMAT_3 = (
    # The seat that a group's link gives. It is the owner's, unless the host gave it the campaign.
    "ALTER TABLE campaigns ADD COLUMN group_seat INTEGER NOT NULL DEFAULT 0",
    # In seconds. No deadline counts from before this, and an upgrade may bring new ones to light.
    "ALTER TABLE campaigns ADD COLUMN clock_started INTEGER",
    "UPDATE campaigns SET clock_started = strftime('%s', 'now')",
    """UPDATE campaigns SET size = size
        + (SELECT coalesce(sum(length(body)), 0) FROM drafts WHERE campaign = id)
        WHERE of_group != ''""",
    """CREATE TABLE former_names (  -- by which a character's own renames are found
        campaign INTEGER NOT NULL REFERENCES campaigns,
        who TEXT NOT NULL,
        entry INTEGER NOT NULL,  -- that took the name from them
        first_use INTEGER NOT NULL,  -- as in `renames`
        PRIMARY KEY (campaign, who, entry)
    ) WITHOUT ROWID""",
    """CREATE TABLE private_entries (  -- those in a scene that is private today
        campaign INTEGER NOT NULL REFERENCES campaigns,
        entry INTEGER NOT NULL,
        scene INTEGER NOT NULL,
        PRIMARY KEY (campaign, entry)
    ) WITHOUT ROWID""",
    "ALTER TABLE scenes ADD COLUMN private INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX by_private ON scenes (campaign, number) WHERE private",
    "DROP TABLE last_posts",
    """CREATE TABLE last_posts (  -- in which a character spoke or acted, in each scene
        campaign INTEGER NOT NULL REFERENCES campaigns,
        who TEXT NOT NULL,
        post INTEGER NOT NULL,
        scene INTEGER NOT NULL,
        at TEXT NOT NULL,
        PRIMARY KEY (campaign, who, scene)
    ) WITHOUT ROWID""",
)

MIGRATIONS: tuple[tuple[str, ...], ...] = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
