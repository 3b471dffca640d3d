"""Commands that read photos. Vision libraries load only once there is a photo to read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lastbone.api.planner import ALWAYS_EXACT, SECONDS, TRAIN_GAME, check_plan, plan_train
from lastbone.api.results import PhotoAnswer, RoundScore, TableCheck, TilesAnswer
from lastbone.api.typed import score_tiles, tiles_of
from lastbone.cli.errors import plain_errors
from lastbone.cli.options import (
    Settings,
    chosen_profile,
    data_option,
    game_options,
    overlay_option,
    profile_option,
)
from lastbone.cli.report import hand_report, photo_report, plan_report
from lastbone.game import InputError, rules_for
from lastbone.game.notation import parse_entries
from lastbone.game.tiles import Values, parse_double

if TYPE_CHECKING:
    from lastbone.camera.photo import Photo

_SUBJECTS = {"hand": "a hand", "table": "the table", "round": "the end of a round"}


@click.command()
@click.argument("photos", nargs=-1, required=True)
@click.option("--players", type=click.IntRange(2), help="How many are playing, which helps to tell.")
@overlay_option
@profile_option
@data_option
@game_options
def look(
    settings: Settings,
    photos: tuple[str, ...],
    players: int | None,
    overlay: Path | None,
    profile: str | None,
    data: Path | None,
) -> None:
    """Say whether each photo shows a hand, the table or a round's end, and answer for that."""
    from lastbone.api.photos import look

    learned = chosen_profile(profile, data)
    _answer_each(
        photos, partial(look, players=players, profile=learned, **settings.choice), settings, overlay
    )


@click.command()
@click.argument("photos", nargs=-1)
@click.option("--tiles", metavar="TILES", help='Typed tiles instead of photos, such as "6-2 0-0".')
@click.option(
    "--together", is_flag=True, help="The photos show one hand between them. Each tile counts once."
)
@overlay_option
@profile_option
@data_option
@plain_errors
@game_options
def score(
    settings: Settings,
    photos: tuple[str, ...],
    tiles: str | None,
    together: bool,
    overlay: Path | None,
    profile: str | None,
    data: Path | None,
) -> None:
    """Read the hand or rack in each photo and add it up."""
    if bool(photos) == (tiles is not None):
        raise click.UsageError("Give either photos or --tiles.")
    if tiles is not None:
        result = score_tiles(tiles, **settings.choice)
        settings.show(result.to_json(), hand_report(result))
        return
    from lastbone.api.photos import score_photo, score_together

    learned = chosen_profile(profile, data)
    if together:
        _answer_together(
            photos, partial(score_together, profile=learned, **settings.choice), settings, overlay
        )
    else:
        _answer_each(photos, partial(score_photo, profile=learned, **settings.choice), settings, overlay)


@click.command("round")
@click.argument("photos", nargs=-1, required=True)
@overlay_option
@profile_option
@data_option
@game_options
def round_end(
    settings: Settings, photos: tuple[str, ...], overlay: Path | None, profile: str | None, data: Path | None
) -> None:
    """Score every face-up hand round the table, clockwise from the one nearest the camera."""
    from lastbone.api.photos import score_round

    learned = chosen_profile(profile, data)
    _answer_each(photos, partial(score_round, profile=learned, **settings.choice), settings, overlay)


@click.command()
@click.argument("photos", nargs=-1, required=True)
@click.option("--hand", metavar="TILES", help='Your tiles, such as "6-2 5-5".')
@click.option("--rack", metavar="PHOTO", help="A photo of your tiles.")
@click.option(
    "--trains", default="", metavar="TAGS", help='Whose trains are whose, such as "12-5=me 12-3=Ann*".'
)
@overlay_option
@profile_option
@data_option
@plain_errors
@game_options
def table(
    settings: Settings,
    photos: tuple[str, ...],
    hand: str | None,
    rack: str | None,
    trains: str,
    overlay: Path | None,
    profile: str | None,
    data: Path | None,
) -> None:
    """Read the layout in each photo, and list the legal plays for a hand."""
    if hand is not None and rack is not None:
        raise click.UsageError("Give either --hand or --rack.")
    held = None if hand is None else tiles_of(hand, settings.choice["top"])
    tags = _train_tags(trains, settings)
    from lastbone.api.photos import check_table, score_photo
    from lastbone.camera.photo import PhotoError

    learned = chosen_profile(profile, data)
    try:
        racked = None if rack is None else score_photo(rack, profile=learned, **settings.choice).reading
    except PhotoError as error:
        for path in photos:
            _show_failure(path, f"The rack photo {rack} could not be read. {error}", settings)
        raise SystemExit(1) from error

    def read(photo: "Photo") -> TableCheck:
        return check_table(photo, held, rack=racked, trains=tags, profile=learned, **settings.choice)

    _answer_each(photos, read, settings, overlay)


@click.command()
@click.argument("photos", nargs=-1)
@click.option("--double", required=True, metavar="N", help="The round's double, such as 12 or 12-12.")
@click.option("--tiles", metavar="TILES", help='Typed tiles instead of photos, such as "12-5 5-9".')
@click.option(
    "--seconds",
    type=click.FloatRange(0, 600),
    default=SECONDS,
    show_default=True,
    help=f"How long to search a rack of more than {ALWAYS_EXACT} tiles.",
)
@overlay_option
@profile_option
@data_option
@partial(game_options, default=TRAIN_GAME)
def plan(
    settings: Settings,
    photos: tuple[str, ...],
    double: str,
    tiles: str | None,
    seconds: float,
    overlay: Path | None,
    profile: str | None,
    data: Path | None,
) -> None:
    """Plan your Mexican Train from a photo of your rack: the longest, and the one that sheds most points."""
    if bool(photos) == (tiles is not None):
        raise click.UsageError("Give either photos or --tiles.")
    if not 0 <= seconds <= 600:  # click lets "nan" through
        raise click.UsageError("Give --seconds as a number from 0 to 600.")
    number = parse_double(double)
    check_plan(number, rules_for(**settings.choice), settings.choice["top"])
    planned = partial(plan_train, number, seconds=seconds, **settings.choice)
    if tiles is not None:
        result = planned(tiles)
        settings.show(result.to_json(), plan_report(result))
        return
    learned = chosen_profile(profile, data)
    _answer_each(photos, lambda photo: planned(rack=photo, profile=learned), settings, overlay)


def _train_tags(text: str, settings: Settings) -> list[tuple[Values, str, bool]]:
    entries = parse_entries(text)
    if entries and not rules_for(**settings.choice).has_owners:
        raise InputError("Nobody owns a train in this game, so leave out --trains.")
    if not all(entry.owners for entry in entries):
        raise InputError("Give each tile in --trains an owner, such as 12-5=me.")
    return [(entry.values, *owner) for entry in entries for owner in entry.owners]


def _answer_each(
    paths: Sequence[str],
    read: Callable[["Photo"], TilesAnswer | PhotoAnswer],
    settings: Settings,
    folder: Path | None,
) -> None:
    failed = False
    taken = {Path(path).resolve() for path in paths}
    for path in paths:
        if (photo := _opened(path, settings)) is None:
            failed = True
            continue
        _show(result := read(photo), [path], settings)
        if folder:
            answer = result.answer if isinstance(result, PhotoAnswer) else result
            failed |= not _save_overlay(photo, answer, _unused_name(folder, Path(path).stem, taken))
    if failed:
        raise SystemExit(1)


def _answer_together(
    paths: Sequence[str],
    read: Callable[[list["Photo"]], TilesAnswer],
    settings: Settings,
    folder: Path | None,
) -> None:
    """With one photo missing, the sum of the rest would be nobody's score, so none is given."""
    photos = [photo for path in paths if (photo := _opened(path, settings))]
    if len(photos) < len(paths):
        raise SystemExit(1)
    _show(result := read(photos), paths, settings)
    taken = {Path(path).resolve() for path in paths}
    for number, (path, photo) in enumerate(zip(paths, photos, strict=True)):
        its_part = replace(result, reading=result.reading.in_photo(number, photo.size))
        if folder and not _save_overlay(photo, its_part, _unused_name(folder, Path(path).stem, taken)):
            raise SystemExit(1)


def _opened(path: str, settings: Settings) -> "Photo | None":
    from lastbone.camera.photo import PhotoError
    from lastbone.native.photo_files import load_photo

    try:
        return load_photo(path)
    except PhotoError as error:
        _show_failure(path, str(error), settings)
        return None


def _show(result: TilesAnswer | PhotoAnswer, paths: Sequence[str], settings: Settings) -> None:
    names = {"image": paths[0]} | ({"images": list(paths)} if len(paths) > 1 else {})
    title = ", ".join(map(click.format_filename, paths))
    if isinstance(result, PhotoAnswer):
        title += f" shows {_SUBJECTS[result.shows]}"
    report = photo_report(result.answer if isinstance(result, PhotoAnswer) else result)
    settings.show(names | result.to_json(), f"{title}\n{_indented(report)}")


def _indented(text: str) -> str:
    return "\n".join(f"  {line}" for line in text.splitlines())


def _show_failure(path: str, why: str, settings: Settings) -> None:
    if settings.as_json:
        settings.show({"image": path, "error": why}, "")
    else:
        click.echo(f"{click.format_filename(path)}: {why}", err=True)


def _unused_name(folder: Path, stem: str, taken: set[Path]) -> Path:
    """Never the name of a photo being read, nor of an overlay already saved in this run."""
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.overlay.jpg" for n in count(1))
    name = next(name for name in names if name.resolve() not in taken)
    taken.add(name.resolve())
    return name


def _save_overlay(photo: "Photo", result: TilesAnswer, target: Path) -> bool:
    from lastbone.draw.marks import hand_marks, round_marks, table_marks
    from lastbone.draw.overlay import overlay

    marks = hand_marks(result.reading)
    if isinstance(result, TableCheck) and result.rules.shape != "grid":
        quiet = [mark if mark.kind == "doubt" else mark._replace(label="") for mark in marks]
        marks = quiet + table_marks(result.status, result.plays or ())
    elif isinstance(result, RoundScore):
        marks = round_marks(
            result.reading, [hand.tiles for hand in result.hands], [hand.score for hand in result.hands]
        )
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(photo.jpeg(overlay(photo, result.reading, marks)))
    except OSError as error:
        click.echo(f"Could not write {target}: {error.strerror}.", err=True)
        return False
    return True
