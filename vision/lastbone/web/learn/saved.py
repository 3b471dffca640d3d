"""This browser's practice game. It is in the store, so it outlasts a locked phone."""

from lastbone.coach.practice import Practice
from lastbone.web.ui.tab import tab


def saved_practice() -> Practice | None:
    now = tab()
    saved = now.store.preferences.get(now.visitor.device, "practice")
    if not saved:
        return None
    try:
        practice = Practice.from_json(saved)
        return practice if practice.states else None
    except (LookupError, TypeError, ValueError):  # damaged, or from a newer release
        return None


def save_practice(practice: Practice | None) -> None:
    now = tab()
    now.store.preferences.set(now.visitor.device, "practice", practice and practice.to_json())
