"""Where a tile that has not been seen yet would lie in a photo of the table, and its picture there."""

from collections.abc import Iterator
from dataclasses import replace

from lastbone.camera.reading import Reading, SeenTile
from lastbone.draw.plane import Port, Spot, turned, unit
from lastbone.draw.tile import Face, tile_shapes
from lastbone.game.board import Board
from lastbone.game.layout import Joint
from lastbone.game.tree import grow

# The camera's outlines wobble, so a tile is moved this many times as far off before it counts as in the way.
_SLACK = 1.25


def with_laid(reading: Reading, board: Board) -> Reading:
    """With the tiles that the board has beyond the reading's. One beside a tile with no corners has none."""
    for joint in board.joints:
        if joint.b >= len(reading.tiles):
            tile = SeenTile(board.tiles[joint.b], 1, _corners(reading, board, joint))
            reading = replace(reading, tiles=(*reading.tiles, tile), joints=(*reading.joints, joint))
    return reading


def tile_in_photo(tile: SeenTile, face: Face) -> str:
    """As SVG, in the photo's pixels."""
    centre, along, across = _frame(tile)
    move = f"translate({centre.real:.1f} {centre.imag:.1f}) scale({(abs(along) + abs(across)) / 2:.1f})"
    return f"<g transform='{move}'>{tile_shapes(tile.values, 0, unit(along), face)}</g>"


def _frame(tile: SeenTile) -> tuple[complex, complex, complex]:
    """Its middle, and one half's length along it and across it."""
    a, b, c, d = (complex(*corner) for corner in tile.corners)
    return (a + b + c + d) / 4, (c + d - a - b) / 4, (a + d - b - c) / 2


def _corners(reading: Reading, board: Board, joint: Joint) -> tuple[tuple[float, float], ...]:
    """Worked out as if the tile that it joins lay at 0 and along 1, which undoes the camera's slant."""
    if not reading.tiles[joint.a].corners:
        return ()
    centre, along, across = _frame(reading.tiles[joint.a])

    area = (along * across.conjugate()).imag

    def flat(step: complex) -> complex:
        return complex((step * across.conjugate()).imag, (along * step.conjugate()).imag) / area

    frames = {n: _frame(tile) for n, tile in enumerate(reading.tiles) if tile.corners and n != joint.a}
    others = {n: Spot(flat(middle - centre), unit(flat(way))) for n, (middle, way, _) in frames.items()}
    tree = grow(reading.layout(), joint.a if board.centre is None else board.centre)
    back = [tree.parent[joint.a].a] if joint.a in tree.parent else [j.b for j in tree.children[joint.a]]
    behind = others.get(back[0]) if back else None
    double = len({*board.tiles[joint.b]}) == 1
    spots = [port.crosswise() if double else port.end_on() for port in _ports(board, joint, behind)]

    def crowding(spot: Spot) -> int:
        eased = (Spot((other.centre - spot.centre) * _SLACK, other.along) for other in others.values())
        return sum(map(Spot(0, spot.along).overlaps, eased))

    a, b, c, d = (centre + along * p.real + across * p.imag for p in min(spots, key=crowding).corners)
    return tuple((point.real, point.imag) for point in (d, a, b, c))


def _ports(board: Board, joint: Joint, behind: Spot | None) -> Iterator[Port]:
    """The usual places first. `behind` is the tile that this one was played against."""
    if len({*board.tiles[joint.a]}) > 1:
        out = 2 * joint.a_half - 1
        yield from (Port(out, out), Port(out / 2 + 0.5j, 1j), Port(out / 2 - 0.5j, -1j))
        return
    sides, tips = [1j, -1j], [1, -1]
    behind = behind if joint.a != board.centre else None
    if behind and abs(behind.centre.real) > abs(behind.centre.imag):  # the double lies in line
        yield from (Port(tip, tip) for tip in tips if tip * behind.centre.real < 0)
    elif behind:
        sides, tips = [-1j if behind.centre.imag > 0 else 1j], []
    yield from (Port(side / 2, side) for side in sides)
    yield from (Port(tip, tip) for tip in tips)
    for side in sides:
        yield from (Port(side * (0.5 + 1.02j * way), side * turned(32 * way)) for way in (1, -1))
