"""Commands for the sets that Last Bone has learnt."""

from pathlib import Path

import click

from lastbone.cli.errors import plain_errors
from lastbone.cli.options import data_option


@click.group()
def sets() -> None:
    """Teach Last Bone your own dominoes. The app's "Learn my set" does the same on screen."""


@sets.command("list")
@data_option
@plain_errors
def list_sets(data: Path | None) -> None:
    """Name the learnt sets."""
    from lastbone.api.profiles import profiles_in

    for found in profiles_in(data).summaries():
        photos = f"{found.photos} photo{'s' * (found.photos != 1)}"
        click.echo(f"{found.name}: {photos}{', used by the app' * found.active}")


@sets.command()
@click.argument("name")
@click.argument("photo")
@click.option(
    "--fix", multiple=True, metavar="N=TILE", help="Correct the tile numbered N, or remove it with N=none."
)
@click.option("--yes", is_flag=True, help="Keep the reading without asking.")
@data_option
@plain_errors
def learn(name: str, photo: str, fix: tuple[str, ...], yes: bool, data: Path | None) -> None:
    """Read a photo of your tiles and, once you confirm it, learn from it."""
    from lastbone.api.photos import native_camera, read_photo
    from lastbone.api.profiles import teach
    from lastbone.camera.photo import PhotoError
    from lastbone.game import InputError, parse_tiles
    from lastbone.native.photo_files import load_photo

    try:
        picture = load_photo(photo)
    except PhotoError as error:
        raise click.ClickException(f"{photo}: {error}") from error
    reading = read_photo(picture)
    kept = list(range(len(reading.tiles)))
    for number, _, text in (each.partition("=") for each in fix):
        index = int(number) - 1 if number.strip().isdecimal() else -1
        tiles = None if text.strip().lower() == "none" else parse_tiles(text)
        if index not in kept or (tiles is not None and len(tiles) != 1):
            raise InputError(f"Write --fix as N=6-2 or N=none, where N is from 1 to {len(reading.tiles)}.")
        if tiles is None:
            kept.remove(index)
        else:
            reading = reading.with_values(index, tiles[0])
    for index in kept:
        tile = reading.tiles[index]
        click.echo(f"{index + 1:3}  {tile.values[0]}-{tile.values[1]}{'  ?' * bool(tile.doubts)}")
    if kept and not yes:
        click.confirm("Are these right, in rows from the top left?", abort=True)
    name = teach(native_camera(), name, data, picture, reading.only(kept))
    click.echo(f"Learnt {len(kept)} tiles of {name}.")


@sets.command()
@click.argument("name")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@data_option
@plain_errors
def export(name: str, folder: Path, data: Path | None) -> None:
    """Write a set's confirmed photos as a labelled folder, for `evaluate` and `train`."""
    from lastbone.api.profiles import exported

    if folder.is_dir() and any(folder.iterdir()):
        raise click.UsageError(f"{folder} is not empty. Name a new folder.")
    for file, content in exported(name, data):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(content)
    click.echo(folder)


@sets.command("import")
@click.argument("name")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@data_option
@plain_errors
def import_from(name: str, source: Path, data: Path | None) -> None:
    """Learn a set from the folder that `export` wrote, or the zip that the app's Export gave."""
    from lastbone.api.photos import native_camera
    from lastbone.api.profiles import import_set, unzipped

    if source.is_dir():
        files = {path.name: path.read_bytes() for path in source.iterdir() if path.is_file()}
    else:
        files = unzipped(source.read_bytes())
    click.echo(f"Learnt {import_set(native_camera(), name, data, files)}.")


@sets.command()
@click.argument("name")
@click.confirmation_option(prompt="Delete this set and its photos?")
@data_option
@plain_errors
def forget(name: str, data: Path | None) -> None:
    """Delete a set and its photos."""
    from lastbone.api.profiles import find_profile, profiles_in

    profiles_in(data).forget(find_profile(name, data).name)
