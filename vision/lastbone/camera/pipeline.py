"""A photo in, a reading out: detect, read, infer, arrange, review."""

from lastbone.camera.arrange import arrange
from lastbone.camera.detect import detect
from lastbone.camera.infer import infer
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.profile import Profile
from lastbone.camera.read import read
from lastbone.camera.read.sifting import Sifted
from lastbone.camera.reading import Reading
from lastbone.camera.review import nothing_found, review


def photo_to_reading(
    photo: Photo, networks: Networks, *, top: int | None, table: bool, profile: Profile | None
) -> Reading:
    """`top` is the set's highest number, where known. Safe to call from several threads."""
    found = find_tiles(photo, networks, table)
    return interpret(photo.size, found, top=top, table=table, profile=profile, photo=photo)


def find_tiles(photo: Photo, networks: Networks, table: bool) -> Sifted:
    """The two steps that run a network. A table followed over time keeps their result between frames."""
    searches = detect(photo, networks, small_tiles=table)
    return read(photo, networks, searches)


def interpret(
    size: tuple[int, int],
    found: Sifted,
    *,
    top: int | None,
    table: bool,
    profile: Profile | None,
    photo: Photo | None = None,
) -> Reading:
    if not found.tiles:
        return nothing_found(size, found.unread)
    inferred = infer(found.tiles, top, profile)
    arrangement, inferred = arrange(inferred, table)
    return review(size, inferred, arrangement, found.unread, top, table, photo)
