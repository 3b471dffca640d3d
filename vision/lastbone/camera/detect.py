"""Step 1: what may be tiles. A glance at the whole photo for their size, then a close look at them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image, sigmoid
from lastbone.camera.imaging import resized
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Photo

FAINTEST = 0.15
LOOK_WIDTH = 25
LARGEST_LOOK = 1800
MOST_CANDIDATES = 450
SQUASHED = 0.62
SURELY_STANDING = 0.9
# Long sides of the glances. The detector sees tiles from about 9 to 50 pixels wide.
HAND_GLANCES = (416, 128)
TABLE_GLANCES = (608, 192)
LAST_RESORTS = (72, 1000)

Box = tuple[Floats, Floats]


@dataclass(frozen=True)
class Candidate:
    outline: Floats
    face: float
    back: float
    standing: float


# Candidates at one size of tile after another, each found only when it is asked for.
Search = Iterator[list[Candidate]]


def detect(photo: Photo, networks: Networks, small_tiles: bool) -> tuple[Search, Search]:
    """The usual search, and one to fall back on."""
    glances = TABLE_GLANCES if small_tiles else HAND_GLANCES
    return _likely_sizes(photo, networks, glances), _last_resorts(photo, networks)


def candidates_in(image: Image, networks: Networks) -> list[Candidate]:
    height, width = image.shape[:2]
    padded = np.pad(shapes.brightened(image), ((0, -height % 32), (0, -width % 32), (0, 0)), "edge")
    cells = networks("detector", padded[None])[0][
        0, :, : -(-height // shapes.STRIDE), : -(-width // shapes.STRIDE)
    ]
    face, back, standing = sigmoid(cells[:3])
    rows, columns = np.nonzero(np.maximum(face, back) > FAINTEST * 0.7)
    face, back, standing = face[rows, columns], back[rows, columns], standing[rows, columns]
    centres = (np.column_stack([columns, rows]) + 0.5) * shapes.STRIDE + cells[3:5, rows, columns].T * 16
    codes = cells[5:, rows, columns].T
    heat = np.maximum(face, back)
    inverses = np.linalg.inv(shapes.axes(shapes.decode(centres, codes)))
    left = np.ones(len(heat), bool)
    votes = np.column_stack([centres, codes, standing])
    means, peaks = [], list[tuple[float, float]]()
    for cell in np.argsort(-heat):
        if heat[cell] < FAINTEST or len(peaks) == MOST_CANDIDATES:
            break
        if not left[cell]:
            continue
        # Every cell that points at the same centre votes on the outline.
        apart = np.abs((centres - centres[cell]) @ inverses[cell]).max(1)
        voters = left & (apart < 0.4)
        left &= ~voters
        weights = heat[voters] ** 3
        means.append(weights @ votes[voters] / weights.sum())
        peaks.append((float(face[voters].max()), float(back[voters].max())))
    mean = np.array(means).reshape(-1, votes.shape[1])
    outlines = shapes.decode(mean[:, :2], mean[:, 2:7])
    return [Candidate(outlines[n], *peak, float(mean[n, 7])) for n, peak in enumerate(peaks)]


def detect_in(photo: Photo, networks: Networks, box: Box, scale: float) -> list[Candidate]:
    image, factor, offset = photo.part(*box, scale, least=0.9)
    return [
        replace(found, outline=found.outline * factor + offset) for found in candidates_in(image, networks)
    ]


def _likely_sizes(photo: Photo, networks: Networks, sides: tuple[int, ...]) -> Search:
    """Candidates at the likeliest size of tile, then at each other size that a glance suggested."""
    tried: list[float] = []
    glances = [_glance(photo, networks, side) for side in sides]
    for glance in sorted(glances, key=lambda seen: -sum(c.face**5 * shapes.widths(c.outline) for c in seen)):
        if any(c.face > 0.35 for c in glance) and all(
            abs(np.log(usual_width(glance) / w)) > 0.4 for w in tried
        ):
            tried.append(usual_width(glance))
            yield _look_closer(photo, networks, glance)


def _last_resorts(photo: Photo, networks: Networks) -> Search:
    """For tiles that are specks in the photo, or one that fills it."""
    for side in LAST_RESORTS:
        glance = _glance(photo, networks, side)
        if any(candidate.face > 0.35 for candidate in glance):
            yield _look_closer(photo, networks, glance)


def _glance(photo: Photo, networks: Networks, side: int) -> list[Candidate]:
    return detect_in(photo, networks, (np.zeros(2), np.array(photo.size, float)), side / max(photo.size))


def usual_width(candidates: list[Candidate]) -> float:
    """The median width, counting sure faces most."""
    widths = shapes.widths(np.array([c.outline for c in candidates]))
    order = np.argsort(widths)
    weight = np.cumsum(np.array([c.face for c in candidates])[order] ** 4)
    return float(widths[order[np.searchsorted(weight, weight[-1] / 2)]])


def _around(photo: Photo, candidates: list[Candidate], margin: float) -> Box:
    points = np.vstack([c.outline for c in candidates])
    return np.maximum(points.min(0) - margin, 0), np.minimum(points.max(0) + margin, photo.size)


def _look_closer(photo: Photo, networks: Networks, glance: list[Candidate]) -> list[Candidate]:
    width = usual_width(glance)
    faces = [
        c for c in glance if c.face > max(0.2, c.back / 2) and 0.35 < shapes.widths(c.outline) / width < 3
    ] or glance
    box = _around(photo, faces, 2 * width)
    # Reading wants more pixels than looking does; asking now saves decoding twice.
    photo.finest(shapes.READ_WIDTH * 0.75 / width)
    for _ in range(4):
        found = detect_in(
            photo, networks, box, min(LOOK_WIDTH / width, LARGEST_LOOK / (box[1] - box[0]).max())
        )
        sure = [c for c in found if c.face > 0.4]
        if not sure:
            break
        low, high = _around(photo, sure, 0.6 * width)
        misjudged = not 0.72 < usual_width(sure) / width < 1.4
        if (low >= box[0]).all() and (high <= box[1]).all() and not misjudged:
            break
        # The glance missed the end of an arm, or mistook the size.
        width = usual_width(sure)
        box = _around(photo, faces + sure, 4 * width)
    centres = np.array([c.outline.mean(0) for c in found if c.face > 0.3]).reshape(-1, 2)
    missed = [
        c
        for c in faces
        if c.face > 0.4 and not (np.linalg.norm(centres - c.outline.mean(0), axis=1) < 0.6 * width).any()
    ]
    found += [replace(c, face=c.face * 0.7) for c in missed]
    return found + _look_steeply(photo, networks, found)


def _look_steeply(photo: Photo, networks: Networks, found: list[Candidate]) -> list[Candidate]:
    """The far side of a table seen from a chair is squashed. Stretched back, it shows more tiles."""
    sure = [c for c in found if c.face > 0.4 and c.standing < 0.5]
    if not sure:
        return []
    spans = np.linalg.norm(shapes.axes(np.array([c.outline for c in sure])), axis=1)
    squashed = spans[:, 1] < SQUASHED * spans[:, 0]
    if not squashed.any():
        return []
    across, down = np.median(spans[squashed], axis=0)
    box = _around(photo, [c for c, far in zip(sure, squashed, strict=True) if far], 4 * across)
    scale = min(LOOK_WIDTH / across, LARGEST_LOOK / (box[1] - box[0]).max())
    stretch = min(2.5, across / down)
    image, factor, offset = photo.part(*box, scale * stretch, least=0.7)
    narrow = resized(image, (max(1, round(image.shape[1] / stretch)), image.shape[0]))
    factor = factor * (image.shape[1] / narrow.shape[1], 1)
    again = [
        replace(c, outline=c.outline * factor + offset, standing=0) for c in candidates_in(narrow, networks)
    ]
    known = np.array([c.outline for c in found if c.face > 0.6] or [np.zeros((4, 2))])
    inside = [c for c in again if (c.outline > box[0]).all() and (c.outline < box[1]).all()]
    return [c for c in inside if c.face > 0.45 and shapes.apart(c.outline, known).min() > 0.12]
