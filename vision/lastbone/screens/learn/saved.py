"""This browser's practice game. It is in the store, so it outlasts a locked phone."""

from lastbone.coach.practice import Practice
from lastbone.screens.context import Context


def saved_practice(ctx: Context) -> Practice | None:
    saved = ctx.preference("practice")
    if not saved:
        return None
    try:
        practice = Practice.from_json(saved)
        return practice if practice.states else None
    except (LookupError, TypeError, ValueError):  # damaged, or from a newer release
        return None


def save_practice(ctx: Context, practice: Practice | None) -> None:
    ctx.prefer("practice", practice and practice.to_json())
