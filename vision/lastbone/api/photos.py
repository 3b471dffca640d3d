"""Answers from photos."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from lastbone.api.fitted import shipped_fit
from lastbone.api.networks import run_onnx
from lastbone.api.readings import Options, check_reading, rules_fitting, score_reading
from lastbone.api.results import HandScore, RoundScore, TableCheck
from lastbone.api.rounds import round_from_reading
from lastbone.api.typed import Hand, tiles_of
from lastbone.camera.doubts import Doubt
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Decoded, Photo
from lastbone.camera.photo_files import load_photo
from lastbone.camera.pipeline import find_tiles, interpret, photo_to_reading
from lastbone.camera.profile import Profile
from lastbone.camera.reading import Reading, Subject
from lastbone.camera.views import pooled
from lastbone.game.errors import InputError
from lastbone.game.games import DEFAULT_GAME, rules_for
from lastbone.game.layout import Layout, Tag
from lastbone.game.tiles import Tile, Values, smallest_set

Source = str | Path | bytes | Decoded | Photo


def read_photo(
    photo: Source,
    *,
    top: int | None = None,
    expect: Subject = "hand",
    profile: Profile | None = None,
    networks: Networks = run_onnx,
) -> Reading:
    """What the camera sees, for a person to correct before `score_reading` or `check_reading` answers."""
    return photo_to_reading(_loaded(photo), networks, shipped_fit(), top=top, subject=expect, profile=profile)


def guess_and_read(
    photo: Source, *, top: int | None = None, profile: Profile | None = None, networks: Networks = run_onnx
) -> tuple[Subject, Reading]:
    """For a photo taken with no word of what it is for: what it seems to show, and its reading as that."""
    loaded, fitted = _loaded(photo), shipped_fit()
    found = find_tiles(loaded, networks, fitted, "round")
    read_as = cache(partial(interpret, loaded.size, found, fitted, top=top, profile=profile, photo=loaded))
    table = read_as(subject="table")
    layout = Layout(tuple(_values(table)), table.joints)
    matched = sum(map(layout.matches, layout.joints))
    subject: Subject
    # A few tiles of a hand may match by chance, but then they seldom make up the whole of it.
    if matched >= max(2 if len(table.joints) == len(table.tiles) - 1 else 4, 0.75 * len(table.joints)):
        hands = sum(group.kind == "hand" for group in read_as(subject="round").groups)
        subject = "round" if hands > 1 else "table"
    else:
        subject = "round" if len(read_as(subject="hand").groups) > 1 else "hand"
    return subject, read_as(subject=subject)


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


def score_together(
    photos: Sequence[Source],
    *,
    game: str = DEFAULT_GAME,
    top: int | None = None,
    options: Options = None,
    profile: Profile | None = None,
    networks: Networks = run_onnx,
) -> HandScore:
    """Add up one hand that is spread over several photos. A tile that two of them show counts once."""
    rules_for(game, top, options)
    if isinstance(photos, str | bytes) or not len(photos):
        raise InputError("Give a list of one or more photos.")
    reading = pooled(
        [read_photo(each, top=top, profile=profile, networks=networks) for each in photos]
    ).reading
    return score_reading(reading, rules_fitting(_values(reading), game, top, options))


def score_round(
    photo: Source,
    *,
    game: str = DEFAULT_GAME,
    top: int | None = None,
    options: Options = None,
    profile: Profile | None = None,
    networks: Networks = run_onnx,
) -> RoundScore:
    """Score every face-up hand round the table, from one photo of the end of a round."""
    rules_for(game, top, options)
    reading = read_photo(photo, top=top, expect="round", profile=profile, networks=networks)
    return round_from_reading(reading, rules_fitting(_values(reading), game, top, options))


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


def _loaded(photo: Source) -> Photo:
    return photo if isinstance(photo, Photo) else load_photo(photo)


def _values(reading: Reading) -> list[Values]:
    return [tile.values for tile in reading.tiles]
