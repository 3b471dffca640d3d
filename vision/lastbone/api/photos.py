"""Answers from photos."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from lastbone.api.networks import run_onnx
from lastbone.api.readings import Options, check_reading, rules_fitting, score_reading
from lastbone.api.results import HandScore, TableCheck
from lastbone.api.typed import Hand, tiles_of
from lastbone.camera.doubts import Doubt
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Decoded, Photo
from lastbone.camera.photo_files import load_photo
from lastbone.camera.pipeline import photo_to_reading
from lastbone.camera.profile import Profile
from lastbone.camera.reading import Reading
from lastbone.game.errors import InputError
from lastbone.game.games import DEFAULT_GAME, rules_for
from lastbone.game.layout import Tag
from lastbone.game.tiles import Tile, Values, smallest_set

Source = str | Path | bytes | Decoded | Photo


def read_photo(
    photo: Source,
    *,
    top: int | None = None,
    expect: Literal["hand", "table"] = "hand",
    profile: Profile | None = None,
    networks: Networks = run_onnx,
) -> Reading:
    """What the camera sees, for a person to correct before `score_reading` or `check_reading` answers."""
    loaded = photo if isinstance(photo, Photo) else load_photo(photo)
    return photo_to_reading(loaded, networks, top=top, table=expect == "table", profile=profile)


def score_photo(
    photo: Source,
    *,
    game: str = DEFAULT_GAME,
    top: int | None = None,
    options: Options = None,
    profile: Profile | None = None,
    networks: Networks = run_onnx,
) -> HandScore:
    """Read the hand or rack in a photo and add it up. A photo is a path, bytes, a BGR frame or an image."""
    rules_for(game, top, options)  # refuse a wrong setting before the slow part
    reading = read_photo(photo, top=top, profile=profile, networks=networks)
    return score_reading(reading, rules_fitting(_values(reading), game, top, options))


def check_table(
    photo: Source,
    hand: Hand | None = None,
    *,
    rack: Source | Reading | None = None,
    trains: Sequence[tuple[Values, str, bool]] = (),
    game: str = DEFAULT_GAME,
    top: int | None = None,
    options: Options = None,
    profile: Profile | None = None,
    networks: Networks = run_onnx,
) -> TableCheck:
    """Read the layout in a photo, with the plays for a typed `hand`, a `rack` photo, or a rack in view.

    Each of `trains` is a tile in a train, that train's owner, and whether it has a marker.
    """
    rules_for(game, top, options)
    if hand is not None and rack is not None:
        raise InputError("Give your hand as tiles or as a photo of your rack, not both.")
    held: tuple[Tile, ...] | Reading | None = None if hand is None else tiles_of(hand, top)
    if isinstance(rack, Reading):
        held = rack
    elif rack is not None:
        held = read_photo(rack, top=top, profile=profile, networks=networks)
    reading = read_photo(photo, top=top, expect="table", profile=profile, networks=networks)
    everything = [*_values(reading), *(_values(held) if isinstance(held, Reading) else held or ())]
    rules = rules_fitting(everything, game, top, options)

    places = {Tile.of(values): index for index, values in enumerate(_values(reading))}
    named = [(Tile.of(values), owner, marked) for values, owner, marked in trains]
    tags = [Tag(places[tile], owner, marked) for tile, owner, marked in named if tile in places]
    check = check_reading(reading, rules, held, tags=tags)
    unseen = [Doubt("train-not-seen", (tile,)) for tile, _, _ in named if tile not in places]
    notices = check.notices
    if top is None and check.incomplete and check.problems and smallest_set(everything) < rules.top:
        notices += (
            f"This was judged as a double-{rules.top} table. If your set is smaller, say which it is.",
        )
    return replace(check, doubts=(*check.doubts, *unseen), notices=notices)


def _values(reading: Reading) -> list[Values]:
    return [tile.values for tile in reading.tiles]
