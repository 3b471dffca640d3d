"""The secrets in the app's links. They outlast a restart, so phones stay joined."""

import re
import secrets

from lastbone.store.database import Database

# The id of a browser, a photo or a score.
TOKEN = re.compile(r"[0-9a-f]{32}")


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Keys:
    """`host` opens everything. `guest` opens the screens that belong to no table."""

    def __init__(self, database: Database) -> None:
        if not database.row("SELECT 1 FROM keys"):
            database.change(
                "INSERT OR IGNORE INTO keys VALUES ('host', ?), ('guest', ?)", new_key(), new_key()
            )
        kept = {row["role"]: row["key"] for row in database.rows("SELECT * FROM keys")}
        self.host: str = kept["host"]
        self.guest: str = kept["guest"]
