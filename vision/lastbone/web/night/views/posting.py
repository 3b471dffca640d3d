"""Attributes that send a score through the browser's outbox."""

import json

from lastbone.store.records import EntryKind, Player
from lastbone.web.night.routes import SCORES_URL
from lastbone.web.ui.taps import Attributes


def post_score(player: Player, number: int, kind: EntryKind, **fields: object) -> Attributes:
    """For a button, or for a form, whose fields are sent as well."""
    sent = {"player": player.id, "round": number, "kind": kind, **fields}
    return {"data-post": SCORES_URL, "data-fields": json.dumps(sent)}
