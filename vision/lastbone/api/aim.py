"""Advice on where to put a table's camera."""

from math import dist
from statistics import median

from lastbone.camera.reading import Reading

# In pixels, and in tile widths.
COMFORTABLE_WIDTH, MARGIN = 24, 1.5


def aim(reading: Reading) -> tuple[str, ...]:
    """None when it is well placed. Racks may stand at the very edge, and be seen end on."""
    racked = {n for group in reading.groups if group.kind == "rack" for n in group.tiles}
    outlines = [tile.corners for n, tile in enumerate(reading.tiles) if tile.corners and n not in racked]
    if not outlines:
        return ("No face-up tiles in view yet.",)
    widths, (across, down) = [dist(*outline[:2]) for outline in outlines], reading.size
    clear = min(min(x, y, across - x, down - y) for outline in outlines for x, y in outline)
    advice = []
    if clear < MARGIN * median(widths):
        advice.append("Tiles are at the edge of the picture. Raise the camera or turn it.")
    if sorted(widths)[len(widths) // 10] < COMFORTABLE_WIDTH:
        advice.append("The tiles are small in the picture. Bring the camera closer if you can.")
    if sum(bool(tile.doubts) for tile in reading.tiles) > max(2, len(reading.tiles) / 3):
        advice.append("Many tiles are hard to read. Give the table more light, or a plainer cloth.")
    return tuple(advice)
