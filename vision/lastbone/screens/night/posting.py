"""Attributes that send a score through the browser's outbox."""

import json

from lastbone.game import parse_tiles
from lastbone.game.tiles import Values
from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Attributes
from lastbone.screens.night.routes import SCORES_URL
from lastbone.store.records import EntryKind, Player

# How the outbox names a score that is waiting. It fills in the braces.
_LABELS = {
    "tiles": "{tiles}",
    "total": "{amount}",
    "points": "+{amount}",
    "last-pair": "the last pair",
    "away": "sat out",
    "silent": "no call",
    "adjustment": "a bonus or penalty of {amount}",
}


def _values(tile: str) -> Values:
    """One at a time, since a doubtful reading may have a tile twice."""
    return parse_tiles(tile)[0]


def post_score(
    score: Scorecard, player: Player, number: int, kind: EntryKind, **fields: object
) -> Attributes:
    """For a button, or for a form, whose fields are sent as well. It names the result that is on the page."""
    shown = score.line(number).cells[player.id].result
    sent = {
        "player": player.id,
        "round": number,
        "kind": kind,
        "replaces": shown.token if shown else "",
        **fields,
    }
    what = "went out" if fields.get("out") else _LABELS[kind]
    if tiles := fields.get("tiles"):
        what = f"{score.rules.hand_score(map(_values, str(tiles).split()))}, from {what}"
    return {
        "data-post": SCORES_URL,
        "data-fields": json.dumps(sent),
        "data-label": f"{player.name}, round {number}: {what}",
    }
