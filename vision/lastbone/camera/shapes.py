"""Tile outlines: the detector's encoding of them, and the reader's crops.

An outline is four corners, clockwise, the first two at the outer end of the first half.
"""

import cv2
import numpy as np

from lastbone.camera.arrays import Floats, Image

UNIT = np.array([(-0.5, -1), (0.5, -1), (0.5, 1), (-0.5, 1)], np.float32)
STRIDE = 8
USUAL_WIDTH = 24
READ_WIDTH = 52
CROP = 48
# A half's crop, in tile widths: it takes in the tile's edges and the divider, which is at the bottom.
_REACH, _TOP = 0.63, -1.1
_CROP_TO_TILE = np.array(
    [[2 * _REACH / CROP, 0, _REACH / CROP - _REACH], [0, 2 * _REACH / CROP, _REACH / CROP + _TOP], [0, 0, 1]]
)
_HALF_TURN = np.diag([-1.0, -1.0, 1.0])


def axes(outlines: Floats) -> Floats:
    """For each outline, the pixels moved by one tile width across it (row 0) and along it (row 1)."""
    fitted: Floats = (UNIT / (1, 4)).T @ outlines
    return fitted


def widths(outlines: Floats) -> Floats:
    """Pixels to a tile's width in the direction that is least foreshortened."""
    # The larger singular value of the axes, in closed form.
    both = axes(outlines) @ np.array([1, 1j])
    across, along = both[..., 0], both[..., 1] * 1j
    longest: Floats = (abs(across - along) + abs(across + along)) / 2
    return longest


def encode(outlines: Floats) -> Floats:
    """The nearest parallelogram, as five numbers that do not change when the tile is turned end for end.

    With complex numbers it is z -> p z + q conj(z); the five are log |p|, (p / |p|)^2 and q / conj(p).
    Corners or an angle would jump at some rotation, and a network learns a jump badly.
    """
    across, along = np.moveaxis(axes(outlines) @ np.array([1, 1j]), -1, 0)
    p, q = (across - 1j * along) / 2, (across + 1j * along) / 2
    turn, skew = (p / abs(p)) ** 2, q / p.conj()
    return np.stack([np.log(abs(p) / USUAL_WIDTH), turn.real, turn.imag, skew.real, skew.imag], -1)


def decode(centres: Floats, codes: Floats) -> Floats:
    p = USUAL_WIDTH * np.exp(codes[:, 0] + 0.5j * np.arctan2(codes[:, 2], codes[:, 1]))
    skew = codes[:, 3] + 1j * codes[:, 4]
    q = skew / np.maximum(1, abs(skew) / 0.85) * p.conj()
    z = UNIT @ np.array([1, 1j])
    corners = p[:, None] * z + q[:, None] * z.conj()
    outlines: Floats = np.stack([corners.real, corners.imag], -1) + centres[:, None]
    return outlines


def tile_to_image(outline: Floats) -> Floats:
    return cv2.getPerspectiveTransform(UNIT, outline.astype(np.float32))


def transform(points: Floats, homography: Floats) -> Floats:
    moved = cv2.perspectiveTransform(np.asarray(points, np.float64).reshape(-1, 1, 2), homography)
    return moved.reshape(np.shape(points))


def cut_halves(image: Image, outline: Floats) -> list[Image]:
    """Both halves, each with its divider at the bottom. Training and reading share this."""
    warp = tile_to_image(outline - 0.5)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return [
        cv2.warpPerspective(image, half @ _CROP_TO_TILE, (CROP, CROP), flags=flags)
        for half in (warp, warp @ _HALF_TURN)
    ]


def shared_area(a: Floats, b: Floats) -> float:
    """How much of the smaller outline the other covers."""
    a, b = a.astype(np.float32), b.astype(np.float32)
    return float(cv2.intersectConvexConvex(a, b)[0] / max(1e-6, min(cv2.contourArea(a), cv2.contourArea(b))))


def apart(a: Floats, others: Floats) -> Floats:
    """How far the corners of one outline are from others', in tile widths, whichever end is first."""
    straight, turned = (np.linalg.norm(others - b, axis=-1).mean(-1) for b in (a, a[[2, 3, 0, 1]]))
    distances: Floats = np.minimum(straight, turned) / np.linalg.norm(a[0] - a[3]) * 2
    return distances


def brightened(image: Image) -> Image:
    """The detector sees every photo at a good exposure."""
    return cv2.convertScaleAbs(image, alpha=235 / max(40.0, float(np.percentile(image[::3, ::3], 99.8))))
