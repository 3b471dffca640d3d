-- Released versions never change: a later release adds 2.sql, and so on.
-- Ids are AUTOINCREMENT so that a score waiting in a phone can never land on a newer row.

CREATE TABLE keys (
    role TEXT PRIMARY KEY,
    key TEXT NOT NULL
);

CREATE TABLE preferences (
    device TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (device, name)
);

CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    game TEXT NOT NULL,
    top INTEGER NOT NULL,
    house_rules TEXT NOT NULL,
    started_at TEXT NOT NULL,
    closed_at TEXT
);
CREATE UNIQUE INDEX one_open_night ON nights ((1)) WHERE closed_at IS NULL;

CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    night INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,
    hand_size INTEGER NOT NULL,
    rounds INTEGER,
    target INTEGER,
    ended_early INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    name TEXT NOT NULL,
    first_round INTEGER NOT NULL,
    last_round INTEGER,
    help_on INTEGER NOT NULL DEFAULT 0,
    device TEXT UNIQUE
);
CREATE INDEX players_by_table ON players (table_id);

CREATE TABLE rounds (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    opening INTEGER,
    layout TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (table_id, number)
);

CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token TEXT NOT NULL UNIQUE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    round INTEGER NOT NULL,
    kind TEXT NOT NULL,
    tiles TEXT NOT NULL,
    amount INTEGER NOT NULL,
    by_host INTEGER NOT NULL,
    made_at TEXT NOT NULL,
    undone_at TEXT
);
CREATE INDEX entries_by_player ON entries (player);

CREATE TABLE photos (
    id TEXT PRIMARY KEY,
    device TEXT NOT NULL,
    night INTEGER REFERENCES nights ON DELETE CASCADE,
    jpeg BLOB NOT NULL
);

CREATE TABLE entry_photos (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    photo TEXT NOT NULL REFERENCES photos ON DELETE CASCADE,
    PRIMARY KEY (entry, photo)
);
CREATE INDEX entries_by_photo ON entry_photos (photo);

CREATE TABLE shots (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    device TEXT NOT NULL,
    slot TEXT NOT NULL,
    photo TEXT REFERENCES photos ON DELETE CASCADE,
    reading TEXT NOT NULL,
    edits INTEGER NOT NULL DEFAULT 0,
    taken_at TEXT NOT NULL
);
CREATE INDEX shots_by_slot ON shots (device, slot);
CREATE INDEX shots_by_photo ON shots (photo);
