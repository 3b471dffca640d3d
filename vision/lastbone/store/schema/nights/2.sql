-- Who sent each entry, what it replaces, and whether it waits for a person. records.py explains each.
ALTER TABLE entries ADD COLUMN device TEXT;
ALTER TABLE entries ADD COLUMN replaces TEXT;
ALTER TABLE entries ADD COLUMN late INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN held TEXT;
ALTER TABLE entries ADD COLUMN accepted_by TEXT;
UPDATE entries SET device = (SELECT device FROM players WHERE id = player) WHERE NOT by_host;
CREATE INDEX entries_by_device ON entries (device);
CREATE INDEX waiting_entries ON entries (id) WHERE held IS NOT NULL AND accepted_by IS NULL;

CREATE TABLE undos (
    id INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    undone INTEGER NOT NULL,
    by_host INTEGER NOT NULL,
    late INTEGER NOT NULL,
    made_at TEXT NOT NULL
);
CREATE INDEX undos_by_entry ON undos (entry);

-- Every phone that has held a seat: a score may still be on its way from one that no longer does.
CREATE TABLE seat_holders (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    device TEXT NOT NULL,
    PRIMARY KEY (player, device)
);
INSERT INTO seat_holders SELECT id, device FROM players WHERE device IS NOT NULL;

CREATE TABLE seat_requests (
    device TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
);

-- Put away by starting a new game with the same players.
ALTER TABLE nights ADD COLUMN replaced INTEGER NOT NULL DEFAULT 0;
