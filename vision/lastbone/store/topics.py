"""Names for the things that screens watch for changes."""

NIGHTS = "nights"


def table_topic(table: int) -> str:
    return f"table:{table}"


def device_topic(device: str) -> str:
    """Topics are shown to the page, so this holds only part of the device's secret."""
    return f"device:{device[:8]}"
