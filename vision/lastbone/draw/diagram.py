"""A table as a clean SVG diagram."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

from lastbone.camera.reading import Reading
from lastbone.draw.frames import around, close_up
from lastbone.draw.marks import COLOURS, Mark, table_marks
from lastbone.draw.placing import Placement, place
from lastbone.draw.plane import Port, Spot, unit
from lastbone.draw.tile import Face, outline, text, tile_shapes
from lastbone.game.layout import ME
from lastbone.game.status import LegalPlay, Status

FELT, HUB = "#dfeadf", "#b9cdbb"
_PIXELS_PER_HALF = 36
_SMALLEST = complex(9, 5)  # so that a lone tile is not blown up to fill the page
_CLOSE_UP = complex(15, 11)  # halves that a phone can show, and still be read


def table_svg(
    status: Status,
    plays: Iterable[LegalPlay] = (),
    *,
    face: Face = "numerals",
    marks: Sequence[Mark] | None = None,
    reading: Reading | None = None,
    attributes: Mapping[Mark | int, Mapping[str, str]] | None = None,
    near: Iterable[int] = (),
) -> str:
    """Draw the table with its open ends, unfinished doubles and wrong plays, and where `plays` can go.

    `marks` replaces all of those. Given the `reading`, arms point the way they do in its photo.
    Tiles carry `data-tile`, and ends `data-at` and `data-on`. `attributes` adds more to a mark, or
    by its index to a tile, for a page that takes taps. A large table is framed close on the
    tiles in `near`; `data-whole` is then the frame that shows it all.
    """
    layout = status.layout
    if status.tree:
        placed = place(status.tree, status.rules, _seen(reading))
    else:
        placed = Placement({index: Spot(2.4 * index, 1) for index in range(len(layout.tiles))})
    shown = [
        mark for mark in (table_marks(status, plays) if marks is None else marks) if mark.tile in placed.spots
    ]
    reach = [corner for spot in placed.spots.values() for corner in spot.corners]
    parts = [f"<circle r='{placed.hub_radius + 0.5:.2f}' fill='{HUB}'/>"] if placed.hub_radius else []
    parts += [_bridge(start, stop) for start, stop in placed.bridges]
    for ghost in _ghosts(status, placed):
        style = f"fill='none' stroke='{COLOURS['waiting']}' stroke-width='.06' stroke-dasharray='.2 .15'"
        parts.append(outline(*ghost, style, grow=-0.04))
        reach += ghost.corners
    for index, spot in placed.spots.items():
        drawn = tile_shapes(layout.tiles[index], *spot, face)
        parts.append(f"<g data-tile='{index}'{_extra(attributes, index)}>{drawn}</g>")
    for mark in shown:
        more = _extra(attributes, mark)
        for at, shapes in _mark(mark, status, placed):
            parts.append(f"<g{more}>{shapes}</g>" if more else shapes)
            reach.append(at)
    for at, width, shapes in _owners(status, placed):
        parts.append(shapes)
        reach += [at - width / 2, at + width / 2]
    action = [placed.spots[index].centre for index in near if index in placed.spots]
    return _framed("".join(parts), reach, action, _description(status))


def _extra(attributes: Mapping[Mark | int, Mapping[str, str]] | None, of: Mark | int) -> str:
    return "".join(f" {name}='{escape(said)}'" for name, said in (attributes or {}).get(of, {}).items())


def _seen(reading: Reading | None) -> Mapping[int, Spot]:
    spots = {}
    for index, tile in enumerate(reading.tiles if reading else ()):
        if len(tile.corners) == 4:
            a, b, c, d = (complex(*corner) for corner in tile.corners)
            spots[index] = Spot((a + b + c + d) / 4, unit(c + d - a - b))
    return spots


def _free_ports(status: Status, placed: Placement, index: int, half: int) -> list[Port]:
    return placed.ports.get((index, 0 if status.layout.is_double(index) else half), [])


def _ghosts(status: Status, placed: Placement) -> Iterator[Spot]:
    for end in status.board.waiting:
        yield from (port.end_on() for port in _free_ports(status, placed, end.at, 0)[: end.room])


def _bridge(start: complex, stop: complex) -> str:
    line = f"M{start.real:.2f} {start.imag:.2f}L{stop.real:.2f} {stop.imag:.2f}"
    dotted = "stroke-width='.14' stroke-dasharray='.02 .24' stroke-linecap='round'"
    return f"<path d='{line}' stroke='#5b5346' {dotted}/>"


def _badge(at: complex, label: str, colour: str, radius: float, filled: bool) -> str:
    fill, ink = (colour, "#fff") if filled else ("#fff", colour)
    style = f"fill='{fill}' stroke='{ink}' stroke-width='.06'"
    disc = f"<circle cx='{at.real:.2f}' cy='{at.imag:.2f}' r='{radius}' {style}/>"
    return disc + text(at, escape(label), radius * (1.25 if len(label) < 2 else 1.0), ink)


def _mark(mark: Mark, status: Status, placed: Placement) -> Iterator[tuple[complex, str]]:
    spot, colour = placed.spots[mark.tile], COLOURS[mark.kind]
    if mark.half is None:
        corner = min(spot.corners, key=lambda point: point.imag - point.real)
        ring = outline(*spot, f"fill='none' stroke='{colour}' stroke-width='.13'", grow=0.03)
        yield corner, ring + (_badge(corner, mark.label, colour, 0.33, filled=True) if mark.label else "")
        return
    ports = _free_ports(status, placed, mark.tile, mark.half)
    number = sum(end.at == mark.tile and end.half == mark.half for end in status.free_ends)
    points = [port.point + port.heading * 0.62 for port in ports[: max(1, number)]] or [spot.centre]
    is_target = mark.kind == "target"
    value = status.layout.tiles[mark.tile][mark.half]
    for at in points:
        badge = _badge(at, mark.label, colour, 0.56 if is_target else 0.36, filled=is_target)
        yield at, f"<g class='{mark.kind}' data-at='{mark.tile}' data-on='{value}'>{badge}</g>"


def _owners(status: Status, placed: Placement) -> Iterator[tuple[complex, float, str]]:
    for train in status.trains:
        if not train.owner or not train.tiles or not status.tree:
            continue
        last = train.tiles[-1]
        ports = _free_ports(status, placed, last, status.tree.free_half(last))
        port = ports[0] if ports else Port(*placed.spots[last])
        name = ("You" if train.owner == ME else train.owner[:12]) + " \u25c6" * train.marked
        width = 0.36 * len(name) + 0.3
        at = port.point + port.heading * 1.6 + port.heading.real * (width / 2 - 0.3)
        yield at, width, text(at, escape(name), 0.5, "#22302a")


def _description(status: Status) -> str:
    ends = ", ".join(map(str, status.open_ends)) or "none"
    size = len(status.tree.order) if status.tree else len(status.layout.tiles)
    return " ".join(
        [f"Tiles on the table: {size}. Open ends: {ends}.", *(f.message for f in status.incomplete)]
    )


def _framed(shapes: str, reach: list[complex], action: list[complex], description: str) -> str:
    whole = around(reach or [0], 0.9, _SMALLEST)
    view = close_up(whole, action, 3, _CLOSE_UP)
    # The zoom buttons aim at the action, or else at the first tile, and never at bare cloth.
    aim = action[-1] if action else 0j
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='{view}' data-whole='{whole}' "
        f"data-aim='{aim.real:.2f} {aim.imag:.2f}' "
        f"width='{view.width * _PIXELS_PER_HALF:.0f}' height='{view.height * _PIXELS_PER_HALF:.0f}' "
        f"style='max-width:100%;height:auto' role='img' aria-label='{escape(description)}'>"
        f"<rect x='{whole.left:.2f}' y='{whole.top:.2f}' width='{whole.width:.2f}' "
        f"height='{whole.height:.2f}' rx='.4' fill='{FELT}'/>{shapes}</svg>"
    )
