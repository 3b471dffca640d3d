"""The command that follows a table."""

import contextlib
from pathlib import Path

import click

from lastbone.api.typed import tiles_of
from lastbone.cli.errors import plain_errors
from lastbone.cli.options import Settings, chosen_profile, data_option, game_options, profile_option
from lastbone.cli.report import table_report


@click.command()
@click.argument("source")
@click.option("--hand", metavar="TILES", help="Also list the plays for these tiles.")
@click.option("--players", type=click.IntRange(2, 20), help="Also score each round, for this many seats.")
@profile_option
@data_option
@plain_errors
@game_options
def watch(
    settings: Settings,
    source: str,
    hand: str | None,
    players: int | None,
    profile: str | None,
    data: Path | None,
) -> None:
    """Follow a table from a camera number, a stream's address, a video or a folder of stills.

    Ctrl+C stops it.
    """
    held = None if hand is None else tiles_of(hand, settings.choice["top"])
    from lastbone.api.live import LiveTable, aim
    from lastbone.api.photos import native_camera
    from lastbone.tracking.sources import SourceError, frames, public_name

    table = LiveTable(
        native_camera(), profile=chosen_profile(profile, data), hand=held, players=players, **settings.choice
    )
    failed, shown = False, ""

    def tell(name: str, answer: dict[str, object], text: str, events: str = "", error: bool = False) -> None:
        """Programs get every frame. People get only what has changed."""
        nonlocal shown
        if settings.as_json:
            settings.show({"image": name, **answer}, "")
        elif text != shown or events:
            click.echo(f"{click.format_filename(name)}\n{events}{text}\n", err=error)
        shown = text

    try:
        with contextlib.suppress(KeyboardInterrupt):
            for frame in frames(source):
                if frame.photo is None:
                    failed = True
                    tell(frame.name, {"error": frame.error}, str(frame.error), error=True)
                    continue
                state = table.see(frame.photo, frame.at, frame.still)
                scores = (f"Round {n}. {each.message}" for n, each in enumerate(state.rounds or (), 1))
                events = "".join(f"{event.message}\n" for event in state.events)
                tell(
                    frame.name,
                    state.to_json(),
                    "\n".join([table_report(state.check), *aim(state.check), *scores]),
                    events,
                )
    except SourceError as error:
        failed = True
        tell(public_name(source), {"error": str(error)}, str(error), error=True)
    if failed:
        raise SystemExit(1)
