"""Names for the things that screens watch for changes."""

NIGHTS = "nights"
# Scores and seats that wait for a person's yes.
WAITING = "waiting"
# A night has been erased.
DELETED = "deleted"
# The table when there is no game on.
HOME = 0


def table_topic(table: int) -> str:
    return f"table:{table}"


def device_topic(device: str) -> str:
    """Topics are shown to the page, so this holds only part of the device's secret."""
    return f"device:{device[:8]}"


def round_topic(table: int) -> str:
    """The round in play there, and its camera."""
    return f"round:{table}"
