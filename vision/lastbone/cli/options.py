"""Options and error handling that the commands share."""

import functools
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

import click

from lastbone.game import DEFAULT_GAME, GAMES, SETS, InputError, preset, rules_for

if TYPE_CHECKING:
    from lastbone.camera.profile import Profile

Command = Callable[..., None]


class GameChoice(TypedDict):
    game: str
    top: int | None
    options: dict[str, str]


@dataclass(frozen=True)
class Settings:
    """`choice` unpacks into `rules_for` and the public functions."""

    choice: GameChoice
    as_json: bool

    def show(self, answer: dict[str, Any], text: str) -> None:
        click.echo(json.dumps(answer) if self.as_json else text)


def game_options(command: Command, default: str = DEFAULT_GAME) -> Command:
    """Add the game's options and --json, passed as `settings`. An `InputError` becomes wrong usage."""

    @click.option("--game", type=click.Choice(list(GAMES)), default=default, show_default=True)
    @click.option(
        "--set", "top", type=click.Choice(SETS), help="The set's top number. Default: the game's usual set."
    )
    @click.option(
        "--rule", "rules", multiple=True, metavar="NAME=VALUE", help="A house rule; see `lastbone games`."
    )
    @click.option("--preset", "named", metavar="NAME", help="Named house rules, which --rule may change.")
    @click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
    @functools.wraps(command)
    def with_settings(
        game: str, top: int | None, rules: tuple[str, ...], named: str | None, as_json: bool, **others: Any
    ) -> None:
        try:
            options = {} if named is None else preset(game, named.strip().lower())
            choice = GameChoice(game=game, top=top, options=options | dict(map(_house_rule, rules)))
            rules_for(**choice)
            command(settings=Settings(choice, as_json), **others)
        except InputError as error:
            raise click.UsageError(str(error)) from error

    return with_settings


def _house_rule(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"Write a house rule as NAME=VALUE, not {text!r}. `lastbone games` lists them.")
    return name.strip().lower().replace("_", "-"), value


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where game nights and profiles are kept. Default: your user data folder.",
)
profile_option = click.option("--profile", metavar="NAME", help="Read with what was learned about this set.")
overlay_option = click.option(
    "--overlay",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save each photo here with its marks.",
)


def chosen_profile(name: str | None, data: Path | None) -> "Profile | None":
    if name is None:
        return None
    from lastbone.api.photos import load_set

    return load_set(name, data)
