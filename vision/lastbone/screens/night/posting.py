"""Attributes that send a score through the browser's outbox."""

import json

from lastbone.screens.context import Attributes
from lastbone.screens.night.routes import SCORES_URL
from lastbone.store.records import EntryKind, Player


def post_score(player: Player, number: int, kind: EntryKind, **fields: object) -> Attributes:
    """For a button, or for a form, whose fields are sent as well."""
    sent = {"player": player.id, "round": number, "kind": kind, **fields}
    return {"data-post": SCORES_URL, "data-fields": json.dumps(sent)}
