"""A photo in, a reading out: detect, read, infer, arrange, review."""

from lastbone.camera.arrange import arrange
from lastbone.camera.detect import detect
from lastbone.camera.fitted import Fitted
from lastbone.camera.infer import infer
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.profile import Profile
from lastbone.camera.read import Found, read
from lastbone.camera.reading import Reading, Subject
from lastbone.camera.review import nothing_found, review


def photo_to_reading(
    photo: Photo,
    networks: Networks,
    fitted: Fitted,
    *,
    top: int | None,
    subject: Subject,
    profile: Profile | None,
) -> Reading:
    """`top` is the set's highest number, where known. Safe to call from several threads."""
    found = find_tiles(photo, networks, fitted, subject)
    return interpret(photo.size, found, fitted, top=top, subject=subject, profile=profile, photo=photo)


def find_tiles(photo: Photo, networks: Networks, fitted: Fitted, subject: Subject) -> Found:
    """The two steps that run a network. A table followed over time keeps their result between frames."""
    detection = detect(photo, networks, subject)
    return read(photo, networks, fitted, detection)


def interpret(
    size: tuple[int, int],
    found: Found,
    fitted: Fitted,
    *,
    top: int | None,
    subject: Subject,
    profile: Profile | None,
    photo: Photo | None = None,
) -> Reading:
    if not found.tiles:
        return nothing_found(size, found.leftovers)
    inferred = infer(found.tiles, top, profile)
    arrangement, inferred = arrange(inferred, subject, fitted)
    return review(size, found, inferred, arrangement, fitted, top=top, subject=subject, photo=photo)
