"""Photos, each kept for as long as a draft or a score shows it."""

from lastbone.store.database import Database


class Photos:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, photo: str, device: str, jpeg: bytes) -> None:
        """Keeps a picture that carries no metadata. One taken during a night is deleted with that night."""
        self._db.change(
            "INSERT INTO photos VALUES (?, ?, (SELECT id FROM nights WHERE closed_at IS NULL), ?)",
            *(photo, device, jpeg),
        )

    def jpeg(self, photo: str) -> bytes | None:
        row = self._db.row("SELECT jpeg FROM photos WHERE id = ?", photo)
        return row["jpeg"] if row else None

    def taken_on(self, photo: str) -> str | None:
        """The device that sent the photo."""
        row = self._db.row("SELECT device FROM photos WHERE id = ?", photo)
        return row["device"] if row else None

    def scored_for(self, photo: str) -> set[int]:
        """The players whose scores show this photo."""
        rows = self._db.rows(
            "SELECT player FROM entry_photos JOIN entries ON id = entry WHERE photo = ?", photo
        )
        return {row["player"] for row in rows}

    def drop_past(self, kept: int) -> None:
        """Of the photos from nights that have been put away, keeps only the newest. Scores are untouched."""
        self._db.change(
            """DELETE FROM photos WHERE rowid IN (SELECT rowid FROM photos
            WHERE night IN (SELECT id FROM nights WHERE closed_at IS NOT NULL)
            ORDER BY rowid DESC LIMIT -1 OFFSET ?)""",
            kept,
        )

    def drop_unused(self) -> None:
        self._db.change(
            """DELETE FROM photos WHERE id NOT IN (SELECT photo FROM entry_photos)
            AND id NOT IN (SELECT photo FROM shots WHERE photo IS NOT NULL)"""
        )
