"""The `lastbone` command."""

import io
import sys
from pathlib import Path

import click

from lastbone import __version__
from lastbone.cli import photos, pocket, sets, training, typed, watch
from lastbone.cli.options import data_option


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--port", type=click.IntRange(1, 65535), help="The port to serve the app on.")
@data_option
@click.option("--no-browser", is_flag=True, help="Do not open the app in a browser.")
@click.option("--lan", is_flag=True, help="Let phones on this network join, by the QR code.")
@click.option("--https", is_flag=True, help="Serve over HTTPS, which a phone needs to be the table camera.")
@click.option("--restore", is_flag=True, help="If the scores file is damaged, go back to its newest backup.")
@click.version_option(__version__, message="Last Bone %(version)s")
@click.pass_context
def main(
    context: click.Context,
    port: int | None,
    data: Path | None,
    no_browser: bool,
    lan: bool,
    https: bool,
    restore: bool,
) -> None:
    """Last Bone: a camera assistant for real dominoes. With no command, starts the app."""
    # Windows would write redirected output in a code page that lacks most of the world's letters.
    for output in (sys.stdout, sys.stderr):
        if isinstance(output, io.TextIOWrapper) and not output.isatty():
            output.reconfigure(encoding="utf-8", errors="backslashreplace")
    if context.invoked_subcommand is None:
        from lastbone.hosts.streamlit.launch import serve

        serve(port=port, data=data, open_browser=not no_browser, lan=lan, https=https, restore=restore)
    elif port or data or no_browser or lan or https or restore:
        raise click.UsageError(
            "Options before a command are for the app. Put the command's own options after it."
        )


for command in (
    photos.look,
    photos.score,
    photos.round_end,
    photos.table,
    photos.plan,
    typed.plays,
    typed.hint,
    typed.settle,
    typed.games,
):
    main.add_command(command)
for command in (
    watch.watch,
    pocket.pocket,
    sets.sets,
    training.evaluate,
    training.generate,
    training.train,
    training.export,
    training.calibrate,
):
    main.add_command(command)
