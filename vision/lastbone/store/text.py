"""Names as people type them."""

import unicodedata

from lastbone.store.database import StoreError

LONGEST_NAME = 40
# These would turn the rest of a line around, neighbours' names and scores included.
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def one_line(typed: str) -> str:
    """The text on one line, in any script, without control characters."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFC", " ".join(typed.split()))
        if unicodedata.category(letter) not in ("Cc", "Cs")
        and unicodedata.bidirectional(letter) not in _DIRECTION_OVERRIDES
    ).strip()


def clean_name(typed: str) -> str:
    if not (name := one_line(typed)):
        raise StoreError("A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise StoreError(f"“{name[:20]}…” is too long for a name. Keep it to {LONGEST_NAME} letters.")
    return name
