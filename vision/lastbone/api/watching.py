"""Follows a table from a camera, a stream, a video or a folder of stills."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lastbone.api.live import LiveState, LiveTable
from lastbone.api.photos import native_camera
from lastbone.api.readings import Options
from lastbone.api.typed import Hand, tiles_of
from lastbone.camera.profile import Profile
from lastbone.game.games import DEFAULT_GAME
from lastbone.tracking.sources import frames


def watch(
    source: str | int | Path,
    hand: Hand | None = None,
    *,
    players: int | None = None,
    game: str = DEFAULT_GAME,
    top: int | None = None,
    options: Options = None,
    profile: Profile | None = None,
) -> Iterator[LiveState]:
    """The table after each frame. One that cannot be read has an `error`, and leaves the table as it was."""
    held = None if hand is None else tiles_of(hand, top)
    table = LiveTable(
        native_camera(), game=game, top=top, options=options, profile=profile, hand=held, players=players
    )
    for frame in frames(str(source)):
        state = (
            table.see(frame.photo, frame.at, frame.still) if frame.photo else replace(table.state, events=())
        )
        yield replace(state, image=frame.name, error=frame.error)
