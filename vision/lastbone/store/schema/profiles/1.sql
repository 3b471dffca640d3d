-- Released versions never change: a later release adds 2.sql, and so on.

CREATE TABLE IF NOT EXISTS profiles (name TEXT PRIMARY KEY, active INTEGER NOT NULL DEFAULT 0);
CREATE TABLE IF NOT EXISTS photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
    digest TEXT NOT NULL,
    labels TEXT NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (profile, digest)
);
