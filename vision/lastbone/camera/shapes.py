"""Tile outlines: the detector's encoding of them, and the reader's crops.

An outline is four corners, clockwise, the first two at the outer end of the first half.
"""

from collections.abc import Callable

import numpy as np

from lastbone.camera.arrays import Floats, Image

UNIT = np.array([(-0.5, -1), (0.5, -1), (0.5, 1), (-0.5, 1)], np.float32)
STRIDE = 8
USUAL_WIDTH = 24
# In tile widths: outlines this near to each other are of one tile.
SAME_TILE = 0.42
# The reader is given a tile from the smallest copy of the photo in which it has this size.
READ_SIZE = 32
CROP = 48
# A half's crop, in tile widths: it takes in the tile's edges and the divider, which is at the bottom.
_REACH, _TOP = 0.63, -1.1
_CROP_TO_TILE = np.array(
    [[2 * _REACH / CROP, 0, _REACH / CROP - _REACH], [0, 2 * _REACH / CROP, _REACH / CROP + _TOP], [0, 0, 1]]
)
_PROBES = np.array([(x, y) for y in np.linspace(-0.85, 0.85, 8) for x in (-0.36, -0.12, 0.12, 0.36)])
_COMPLEX = np.array([1, 1j])
_HALF_TURN = np.diag([-1.0, -1.0, 1.0])
_UNIT_TO_SQUARE = np.array([[1, 0, 0.5], [0, 0.5, 0.5], [0, 0, 1]])


def axes(outlines: Floats) -> Floats:
    """For each outline, the pixels moved by one tile width across it (row 0) and along it (row 1)."""
    fitted: Floats = (UNIT / (1, 4)).T @ outlines
    return fitted


def widths(outlines: Floats) -> Floats:
    """Pixels to a tile's width in the direction that is least foreshortened."""
    # The larger singular value of the axes, in closed form.
    both = axes(outlines) @ _COMPLEX
    across, along = both[..., 0], both[..., 1] * 1j
    longest: Floats = (abs(across - along) + abs(across + along)) / 2
    return longest


def sizes(outlines: Floats) -> Floats:
    """The side of a square with the area of one half, so that a squashed tile counts as a small one."""
    both = axes(outlines)
    sides: Floats = np.sqrt(
        np.abs(both[..., 0, 0] * both[..., 1, 1] - both[..., 0, 1] * both[..., 1, 0]) + 1e-6
    )
    return sides


def probes(outlines: Floats) -> Floats:
    """Points spread evenly over each outline's printed area, those of the first half first."""
    points: Floats = _PROBES @ axes(outlines) + outlines.mean(-2, keepdims=True)
    return points


def between(these: Floats, those: Floats) -> Floats:
    """From the middle of each of these outlines to that of each of those."""
    (x, y), (u, v) = (each.mean(1, dtype=np.float32).T for each in (these, those))
    pixels: Floats = np.sqrt((x[:, None] - u) ** 2 + (y[:, None] - v) ** 2)
    return pixels


def _within(points: Floats, outlines: Floats, which: Floats) -> tuple[Floats, Floats]:
    """How far across and along its outline each row of points lies, from the middle and in tile widths."""
    across, along = (axes(outlines) @ _COMPLEX).T.conj()
    area = np.abs((across * along.conj()).imag) + 1e-6
    ways = points @ _COMPLEX - (outlines.mean(1) @ _COMPLEX)[which, None]
    return np.abs(((along / area)[which, None] * ways).imag), np.abs(
        ((across / area)[which, None] * ways).imag
    )


def overlaps(these: Floats, those: Floats) -> Floats:
    """The share of each of these outlines that lies on each of those."""
    shares = np.zeros((len(these), len(those)))
    a, b = np.nonzero(between(these, those) < widths(these)[:, None] + widths(those))
    across, along = _within(probes(these)[a], those, b)
    shares[a, b] = ((across < 0.5) & (along < 1)).mean(1)
    return shares


def distances(points: Floats, outlines: Floats) -> Floats:
    """About how many pixels each point lies outside the nearest outline, or infinity if none is near."""
    a, b = np.nonzero(between(points[:, None], outlines) < 1.7 * widths(outlines))
    across, along = _within(points[a, None], outlines, b)
    wide, long = np.linalg.norm(axes(outlines), axis=2).T[:, b]
    nearest = np.full(len(points), np.inf)
    np.minimum.at(nearest, a, np.maximum((across[:, 0] - 0.5) * wide, (along[:, 0] - 1) * long))
    return nearest


def encode(outlines: Floats) -> Floats:
    """The nearest parallelogram, as five numbers that do not change when the tile is turned end for end.

    With complex numbers it is z -> p z + q conj(z); the five are log |p|, (p / |p|)^2 and q / conj(p).
    Corners or an angle would jump at some rotation, and a network learns a jump badly.
    """
    across, along = np.moveaxis(axes(outlines) @ _COMPLEX, -1, 0)
    p, q = (across - 1j * along) / 2, (across + 1j * along) / 2
    turn, skew = (p / abs(p)) ** 2, q / p.conj()
    return np.stack([np.log(abs(p) / USUAL_WIDTH), turn.real, turn.imag, skew.real, skew.imag], -1)


def decode(centres: Floats, codes: Floats) -> Floats:
    p = USUAL_WIDTH * np.exp(codes[:, 0] + 0.5j * np.arctan2(codes[:, 2], codes[:, 1]))
    skew = codes[:, 3] + 1j * codes[:, 4]
    q = skew / np.maximum(1, abs(skew) / 0.85) * p.conj()
    z = UNIT @ _COMPLEX
    corners = p[:, None] * z + q[:, None] * z.conj()
    outlines: Floats = np.stack([corners.real, corners.imag], -1) + centres[:, None]
    return outlines


def tile_to_image(outline: Floats) -> Floats:
    """The homography that takes `UNIT` to an outline, in closed form by way of the unit square."""
    a, b, c, d = (complex(x, y) for x, y in outline.astype(np.float32).tolist())
    bend, right, down = a - b + c - d, b - c, d - c
    area = (right.conjugate() * down).imag or 1e-12
    g, h = (bend.conjugate() * down).imag / area, (right.conjugate() * bend).imag / area
    across, along = b - a + g * b, d - a + h * d
    square = np.array([[across.real, along.real, a.real], [across.imag, along.imag, a.imag], [g, h, 1]])
    homography: Floats = square @ _UNIT_TO_SQUARE
    return homography


def transform(points: Floats, homography: Floats) -> Floats:
    lifted = points @ homography[:, :2].T + homography[:, 2]
    moved: Floats = lifted[..., :2] / lifted[..., 2:]
    return moved


def cut_halves(image: Image, outline: Floats, warped: Callable[[Image, Floats, int], Image]) -> list[Image]:
    """Both halves, each with its divider at the bottom. Training and reading share this."""
    warp = tile_to_image(outline - 0.5)
    return [warped(image, half @ _CROP_TO_TILE, CROP) for half in (warp, warp @ _HALF_TURN)]


def apart(a: Floats, others: Floats) -> Floats:
    """How far the corners of `a` are from others', in tile widths, whichever end is first.

    `a` is one outline, or one for each of the others.
    """
    straight, turned = (np.linalg.norm(others - b, axis=-1).mean(-1) for b in (a, a[..., [2, 3, 0, 1], :]))
    lengths = np.linalg.norm(a[..., 0, :] - a[..., 3, :], axis=-1)
    distances: Floats = np.minimum(straight, turned) / lengths * 2
    return distances
