"""Names for the things that screens watch for changes."""

NIGHTS = "nights"
# Scores and seats that wait for a person's yes.
WAITING = "waiting"
# A night has been erased.
DELETED = "deleted"
# The live table that is followed when there is no game night.
HOME = 0


def table_topic(table: int) -> str:
    return f"table:{table}"


def device_topic(device: str) -> str:
    """Topics are shown to the page, so this holds only part of the device's secret."""
    return f"device:{device[:8]}"


def slot_topic(slot: str) -> str:
    return f"slot:{slot}"


def live_topic(table: int) -> str:
    return f"live:{table}"
