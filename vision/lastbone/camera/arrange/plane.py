"""Recovers the table's plane from the tiles on it: each is a 2 by 1 rectangle of the same size."""

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats


def flatten(outlines: Floats) -> Floats:
    """The outlines as seen from straight above, in tile widths."""
    centre = outlines.mean((0, 1))
    points = (outlines - centre) / np.median(shapes.widths(outlines))
    fit = np.zeros(5)
    for _ in range(6):
        errors = _errors(points, fit)
        slopes = np.stack([_errors(points, fit + nudge) - errors for nudge in np.eye(5) * 1e-5], -1) / 1e-5
        # A badly outlined or propped-up tile must not tilt the table.
        trust = 1 / np.sqrt(1 + (errors**2).sum(1) / 0.02)
        system = np.vstack([(slopes * trust[:, None, None]).reshape(-1, 5), np.diag([0.01] * 3 + [0.15] * 2)])
        wanted = np.concatenate([(errors * trust[:, None]).ravel(), np.zeros(3), 0.15 * fit[3:]])
        fit -= (step := np.linalg.lstsq(system, wanted)[0])
        if np.abs(step).max() < 0.002:
            break
    return _warped(points, fit)


def _warped(points: Floats, fit: Floats) -> Floats:
    stretch = np.array([[1 + fit[0], fit[1]], [fit[1], 1 + fit[2]]])
    warped: Floats = points @ stretch / np.maximum(0.2, 1 + points @ fit[3:] / 10)[..., None]
    return warped


def _errors(points: Floats, fit: Floats) -> Floats:
    axes = shapes.axes(_warped(points, fit))
    across, along = axes[:, 0], axes[:, 1]
    lengths = np.linalg.norm(axes, axis=2)
    return np.column_stack([np.log(lengths), (across * along).sum(1) / lengths.prod(1)])


def face_alike(outlines: Floats) -> Floats:
    """For each two tiles, whether they are foreshortened alike, as tiles in parallel planes are."""
    axes = shapes.axes(outlines)
    squash = axes.transpose(0, 2, 1) @ axes
    squash = squash / np.trace(squash, axis1=1, axis2=2)[:, None, None]
    widths = np.log(shapes.widths(outlines))
    alike: Floats = np.abs(squash[:, None] - squash).max((2, 3)) < 0.055
    alike &= np.abs(widths[:, None] - widths) < 0.2
    return alike


def in_line(outlines: Floats) -> Floats:
    """For each two tiles, whether each lies on the other's long axis."""
    centres = outlines.mean(1)
    across = np.einsum("abi,ai->ab", centres - centres[:, None], np.linalg.inv(shapes.axes(outlines))[..., 0])
    aligned: Floats = np.maximum(np.abs(across), np.abs(across.T)) < 0.5
    return aligned


def gaps(outlines: Floats) -> Floats:
    """The clear space between each two tiles in tile widths, from outlines in the plane or in the photo."""
    along = shapes.axes(outlines)[:, 1]
    spine = outlines.mean(1)[:, None] + along[:, None] * np.array([-0.5, 0, 0.5])[:, None]
    points = spine @ np.array([1, 1j])
    apart = np.abs(points[:, None, :, None] - points[None, :, None, :]).min((2, 3))
    widths = shapes.widths(outlines)
    clear: Floats = np.maximum(0, apart / ((widths[:, None] + widths) / 2) - 1)
    return clear
