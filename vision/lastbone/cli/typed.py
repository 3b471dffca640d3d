"""Commands that work from typed tiles."""

from pathlib import Path

import click

from lastbone.api import hints, typed
from lastbone.cli.options import Settings, game_options
from lastbone.cli.report import hint_report, settlement_report, table_report
from lastbone.game import GAMES

layout_option = click.option(
    "--layout", required=True, metavar="TILES", help='The table in the order played, such as "6-6 6-2 2-5".'
)


@click.command()
@layout_option
@click.option("--hand", metavar="TILES", help='Your tiles, such as "5-1 3-3".')
@click.option(
    "--diagram", type=click.Path(dir_okay=False, path_type=Path), help="Also draw the table to this SVG file."
)
@game_options
def plays(settings: Settings, layout: str, hand: str | None, diagram: Path | None) -> None:
    """Judge a typed table, and list the legal plays for a hand."""
    check = typed.plays(layout, hand, **settings.choice)
    settings.show(check.to_json(), table_report(check))
    if diagram:
        from lastbone.draw.diagram import table_svg

        try:
            diagram.write_text(table_svg(check.status, check.plays or ()) + "\n", encoding="utf-8")
        except OSError as error:
            raise click.ClickException(f"Could not write {diagram}: {error.strerror}.") from error


@click.command()
@layout_option
@click.option("--hand", required=True, metavar="TILES", help='Your tiles, such as "5-1 3-3".')
@click.option("--players", type=click.IntRange(2, 20), default=4, show_default=True)
@game_options
def hint(settings: Settings, layout: str, hand: str, players: int) -> None:
    """Give the coach's choice of play, and why."""
    advice = hints.hint(layout, hand, players=players, **settings.choice)
    settings.show(advice.to_json(), hint_report(advice))


@click.command()
@click.argument("hands", nargs=-1, required=True)
@click.option(
    "--last", type=click.IntRange(min=1), metavar="N", help="Concentration: player N took the last pair."
)
@game_options
def settle(settings: Settings, hands: tuple[str, ...], last: int | None) -> None:
    """Give each player's points for a finished round.

    One quoted hand for each player, with "" for whoever went out. In Concentration, their piles.
    """
    result = typed.settle(hands, last=None if last is None else last - 1, **settings.choice)
    settings.show(result.to_json(), settlement_report(result))


@click.command()
def games() -> None:
    """List the games with their house rules and presets."""
    for game in GAMES.values():
        click.echo(f"{game.name} (usually double-{game.usual_top}): {game.summary}")
        for option in game.options:
            choices = "|".join([*option.choices, *["NUMBER"] * option.any_number])
            click.echo(f"  --rule {option.name}={choices}  {option.label}")
        for preset in game.presets[1:]:
            click.echo(f"  --preset {preset.name}  {preset.differs}")
    click.echo("The first value of each house rule is its default.")
