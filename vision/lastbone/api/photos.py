"""Answers from photos."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from lastbone.api.fitted import shipped_fit
from lastbone.api.profiles import load_profile
from lastbone.api.readings import Options, check_reading, rules_fitting, score_reading
from lastbone.api.results import HandScore, PhotoAnswer, RoundScore, TableCheck
from lastbone.api.rounds import round_from_reading
from lastbone.api.typed import Hand, tiles_of
from lastbone.camera.doubts import Doubt
from lastbone.camera.fuse import together
from lastbone.camera.looks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.pipeline import Camera, Interpretation
from lastbone.camera.profile import Profile
from lastbone.camera.reading import Reading, Subject
from lastbone.game.errors import InputError
from lastbone.game.games import DEFAULT_GAME, rules_for
from lastbone.game.layout import Tag
from lastbone.game.tiles import Tile, Values, smallest_set
from lastbone.native.networks import run_onnx
from lastbone.native.photo_files import Decoded, load_photo

Source = str | Path | bytes | Decoded | Photo


@cache
def native_camera() -> Camera:
    return Camera(load_photo, run_onnx, shipped_fit())


def load_set(name: str, data: str | Path | None = None) -> Profile:
    """A set that was learnt in the app or by `lastbone sets learn`, to pass as `profile`."""
    return load_profile(native_camera(), name, None if data is None else Path(data))


def interpret_photo(
    photo: Source, top: int | None = None, profile: Profile | None = None, networks: Networks = run_onnx
) -> Interpretation:
    camera = Camera(load_photo, networks, shipped_fit())
    loaded = photo if isinstance(photo, Photo) else load_photo(photo)
    return Interpretation(camera.see(loaded, profile), camera.fitted, top)


def read_photo(
    photo: Source,
    *,
    top: int | None = None,
    expect: Subject = "hand",
    profile: Profile | None = None,
    networks: Networks = run_onnx,
) -> Reading:
    """What the camera sees, for a person to correct before `score_reading` or `check_reading` answers."""
    return interpret_photo(photo, top, profile, networks).reading(expect)


def look(
    photo: Source,
    *,
    players: int | None = None,
    game: str = DEFAULT_GAME,
    top: int | None = None,
    options: Options = None,
    profile: Profile | None = None,
    networks: Networks = run_onnx,
) -> PhotoAnswer:
    """Say what a photo shows, and give the answer for that. The number of `players` helps to tell."""
    rules_for(game, top, options)
    if players is not None and players < 2:
        raise InputError("A game has two players or more.")
    seen = interpret_photo(photo, top, profile, networks)
    return answer_as(seen.subject(players), seen, game, options)


def answer_as(subject: Subject, seen: Interpretation, game: str, options: Options = None) -> PhotoAnswer:
    reading = seen.reading(subject)
    rules = rules_fitting(_values(reading), game, seen.top, options)
    if subject == "table":
        return PhotoAnswer(subject, _with_a_word_on_the_set(check_reading(reading, rules), seen.top))
    return PhotoAnswer(subject, (score_reading if subject == "hand" else round_from_reading)(reading, rules))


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
    reading = together(
        [interpret_photo(each, top, profile, networks).seen for each in photos], shipped_fit(), top
    )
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
    return _with_a_word_on_the_set(replace(check, doubts=(*check.doubts, *unseen)), top)


def _with_a_word_on_the_set(check: TableCheck, top: int | None) -> TableCheck:
    assumed = check.rules.top
    if (
        top
        or not (check.incomplete and check.problems)
        or smallest_set([*check.tiles, *(check.hand or ())]) >= assumed
    ):
        return check
    word = f"This was judged as a double-{assumed} table. If your set is smaller, say which it is."
    return replace(check, notices=(*check.notices, word))


def _values(reading: Reading) -> list[Values]:
    return [tile.values for tile in reading.tiles]
