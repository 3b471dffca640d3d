-- The journal of each round in play. lines.py explains the kinds. With no game on, a line has no table.
-- earlier_rounds.py empties `earlier_shots` into it.
ALTER TABLE shots RENAME TO earlier_shots;
CREATE TABLE lines (
    id TEXT PRIMARY KEY,
    table_id INTEGER REFERENCES tables ON DELETE CASCADE,
    round INTEGER NOT NULL,
    device TEXT NOT NULL,
    part TEXT NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    fields TEXT NOT NULL,
    seen BLOB,
    photo TEXT REFERENCES photos ON DELETE SET NULL
);
CREATE INDEX lines_by_round ON lines (table_id, round);
CREATE INDEX lines_by_device ON lines (device, at);
CREATE INDEX lines_by_photo ON lines (photo);

-- The camera over a table, by the table's key, which lasts from game to game. With no game on, the key is ''.
-- `done` counts the frames of a video or a folder that have been followed.
CREATE TABLE cameras (
    key TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    address TEXT NOT NULL,
    done INTEGER NOT NULL
);
-- An address may hold a password, so it does not outlast its night.
CREATE TRIGGER cameras_put_away AFTER UPDATE OF closed_at ON nights WHEN NOT new.replaced BEGIN
    DELETE FROM cameras WHERE key != '' AND key NOT IN (
        SELECT key FROM tables JOIN nights ON nights.id = night WHERE closed_at IS NULL);
END;
CREATE TRIGGER cameras_deleted AFTER DELETE ON tables BEGIN
    DELETE FROM cameras WHERE key = old.key AND key NOT IN (
        SELECT key FROM tables JOIN nights ON nights.id = night WHERE closed_at IS NULL);
END
