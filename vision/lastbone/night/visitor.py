"""Who is asking: the host, someone with a table's key, or a guest."""

from dataclasses import dataclass


class NotAllowedError(Exception):
    """The message is for the user."""


@dataclass(frozen=True)
class Visitor:
    """`device` tells one browser from another. `table` is the table whose code it scanned.

    `alone` is for the pocket edition, where there is no laptop and no other device can join.
    `at_laptop`: the browser runs on the computer that serves the app.
    `followed`: the table that it scanned is no longer in play, and `table` is where its seat is now.
    """

    device: str
    is_host: bool
    table: int | None
    alone: bool = False
    at_laptop: bool = False
    followed: bool = False

    def may_see(self, table: int) -> bool:
        return self.is_host or table == self.table

    def require_host(self) -> None:
        if not self.is_host:
            raise NotAllowedError("Only the host can do that.")
