"""The way from a game to the camera that can keep its score."""

import htpy as h

from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Context
from lastbone.screens.seam import station_at
from lastbone.screens.ui.controls import door
from lastbone.store.topics import round_topic


def camera_offer(ctx: Context, score: Scorecard) -> h.Node:
    """Offered to the host until the first round is scored. Once there is a camera, it leads back to that."""
    if score.current is None or score.rules.shape == "grid":
        return None
    ctx.watch(round_topic(score.table.id))
    there = ctx.link("live", table=score.table.id)
    if station := station_at(ctx.app, score.table.id):
        if station.running:
            return door(there, "videocam", "The camera is on", "Follow the table in large type.")
        return door(there, "videocam_off", "The camera is paused", "Resume it, and it keeps the score.")
    blurb = "Stand it over the tiles. It scores every round by itself."
    is_offered = ctx.visitor.is_host and not score.finished_rounds
    return is_offered and door(there, "videocam", "Let the camera keep score", blurb)
