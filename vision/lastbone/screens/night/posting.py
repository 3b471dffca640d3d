"""Attributes that send a score through the browser's outbox."""

import json
from collections.abc import Sequence

from lastbone.game.tiles import Values, format_tiles
from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Attributes
from lastbone.screens.night.routes import SCORES_URL
from lastbone.store.records import EntryKind, Player

# How the outbox names a score that is waiting. It fills in the braces.
_LABELS = {
    "tiles": "went out",
    "total": "{amount}",
    "points": "+{amount}",
    "last-pair": "the last pair",
    "away": "sat out",
    "silent": "no call",
    "adjustment": "a bonus or penalty of {amount}",
}


def post_score(
    score: Scorecard, player: Player, number: int, kind: EntryKind, **fields: object
) -> Attributes:
    """For a button, or for a form, whose fields are sent as well. It names the result that is on the page."""
    shown = score.line(number).cells[player.id].result
    sent = {"player": player.id, "round": number, "kind": kind, "replaces": shown.token if shown else ""}
    label = f"{player.name}, round {number}: {fields.pop('label', _LABELS[kind])}"
    return {"data-post": SCORES_URL, "data-fields": json.dumps(sent | fields), "data-label": label}


def post_hand(
    score: Scorecard,
    player: Player,
    number: int,
    tiles: Sequence[Values] = (),
    photos: Sequence[str] = (),
    draft: str = "",
) -> Attributes:
    """With no tiles, the player went out. `draft` is the part of the round that this finishes with."""
    held = format_tiles(tiles)
    said = (
        {"tiles": held, "label": f"{score.rules.hand_score(tiles)}, from {held}"} if tiles else {"out": True}
    )
    return post_score(score, player, number, "tiles", photos=photos, draft=draft, **said)
