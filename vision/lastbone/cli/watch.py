"""The command that follows a table."""

import contextlib
from pathlib import Path

import click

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
    from lastbone.api import watching
    from lastbone.api.aim import aim
    from lastbone.tracking.sources import SourceError, public_name

    states = watching.watch(
        source, hand, players=players, profile=chosen_profile(profile, data), **settings.choice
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
            for state in states:
                if state.error:
                    failed = True
                    tell(state.image, {"error": state.error}, state.error, error=True)
                    continue
                scores = (f"Round {n}. {each.message}" for n, each in enumerate(state.rounds or (), 1))
                events = "".join(f"{event.message}\n" for event in state.events)
                tell(
                    state.image,
                    state.to_json(),
                    "\n".join([table_report(state.check), *aim(state.check.reading), *scores]),
                    events,
                )
    except SourceError as error:
        failed = True
        tell(public_name(source), {"error": str(error)}, str(error), error=True)
    if failed:
        raise SystemExit(1)
