-- Why the host gave a bonus or a penalty.
ALTER TABLE entries ADD COLUMN reason TEXT NOT NULL DEFAULT '';

-- Spellings of a regular's name that the season counts under another. `spelling` is case-folded.
CREATE TABLE spellings (
    spelling TEXT PRIMARY KEY,
    name TEXT NOT NULL
);
