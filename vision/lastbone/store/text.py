"""Names as people type them."""

import unicodedata

from lastbone.store.database import StoreError

LONGEST_NAME = 40
# These would turn the rest of a line around, neighbours' names and scores included.
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean_name(typed: str) -> str:
    """The name on one line, in any script, without control characters."""
    name = "".join(
        letter
        for letter in unicodedata.normalize("NFC", " ".join(typed.split()))
        if unicodedata.category(letter) not in ("Cc", "Cs")
        and unicodedata.bidirectional(letter) not in _DIRECTION_OVERRIDES
    ).strip()
    if not name:
        raise StoreError("A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise StoreError(f"“{name[:20]}…” is too long for a name. Keep it to {LONGEST_NAME} letters.")
    return name
