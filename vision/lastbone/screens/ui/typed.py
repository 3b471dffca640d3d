"""Numbers as people type them."""

from lastbone.game import InputError


def whole_number(typed: str, what: str) -> int:
    """Digits of any script. `what` starts the sentence that refuses anything else."""
    text = typed.strip()
    if not text.isdecimal() or len(text) > 9:
        raise InputError(f"{what} must be a whole number" + (f", not “{text[:20]}”." if text else "."))
    return int(text)


def number_or_none(typed: str, what: str) -> int | None:
    return whole_number(typed, what) if typed.strip() else None
