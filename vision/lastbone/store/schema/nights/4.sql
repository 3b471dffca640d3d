-- A photo's bytes are in the album. upgrade.py has moved them there, and left a checksum in their place.
ALTER TABLE photos RENAME COLUMN jpeg TO checksum;

-- A photo that backs a score belongs to that score's night, whenever it was taken.
ALTER TABLE photos ADD COLUMN scored INTEGER NOT NULL DEFAULT 0;
CREATE INDEX unscored_photos ON photos (id) WHERE NOT scored;
CREATE INDEX photos_by_night ON photos (night);
UPDATE photos SET scored = 1, night = (
    SELECT tables.night FROM entry_photos JOIN entries ON entries.id = entry
    JOIN players ON players.id = player JOIN tables ON tables.id = table_id WHERE photo = photos.id
) WHERE id IN (SELECT photo FROM entry_photos);

-- Photos whose rows have gone, and whose bytes are still to be erased.
CREATE TABLE dropped_photos (id TEXT PRIMARY KEY);

-- A table's key is no longer unique: the games that follow one another at a table share it.
CREATE TABLE new_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    night INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    hand_size INTEGER NOT NULL,
    rounds INTEGER,
    target INTEGER,
    ended_early INTEGER NOT NULL DEFAULT 0
);
INSERT INTO new_tables SELECT * FROM tables;
DELETE FROM sqlite_sequence WHERE name = 'new_tables';
UPDATE sqlite_sequence SET name = 'new_tables' WHERE name = 'tables';
DROP TABLE tables;
ALTER TABLE new_tables RENAME TO tables;
CREATE INDEX tables_by_night ON tables (night);
CREATE INDEX tables_by_key ON tables (key);

CREATE TRIGGER photo_scored AFTER INSERT ON entry_photos BEGIN
    UPDATE photos SET scored = 1, night = (
        SELECT tables.night FROM entries JOIN players ON players.id = player
        JOIN tables ON tables.id = table_id WHERE entries.id = NEW.entry
    ) WHERE id = NEW.photo AND NOT scored;
END;
CREATE TRIGGER photo_dropped AFTER DELETE ON photos BEGIN
    INSERT OR IGNORE INTO dropped_photos VALUES (OLD.id);
END;

-- What a night is known by on another device. Earlier nights have none, and go by their title and start.
ALTER TABLE nights ADD COLUMN token TEXT;

-- The people who play. `folded` is the name, case-folded. upgrade.py gives each earlier player a regular.
CREATE TABLE regulars (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE,
    counts_as INTEGER REFERENCES regulars ON DELETE SET NULL
);
INSERT OR IGNORE INTO regulars (name, folded) SELECT name, casefold(name) FROM spellings;
INSERT OR IGNORE INTO regulars (name, folded, counts_as)
    SELECT spelling, spelling, (SELECT id FROM regulars WHERE folded = casefold(spellings.name)) FROM spellings;
DROP TABLE spellings;
ALTER TABLE players ADD COLUMN regular INTEGER REFERENCES regulars;
CREATE INDEX players_by_regular ON players (regular);

-- In a game of partners, the player whose seat this one took.
ALTER TABLE players ADD COLUMN took_over INTEGER;

-- What the season needs of a night, as JSON. It is worked out again whenever `stamp` no longer fits.
CREATE TABLE tallies (
    night INTEGER PRIMARY KEY REFERENCES nights ON DELETE CASCADE,
    stamp TEXT NOT NULL,
    tally TEXT NOT NULL
);
