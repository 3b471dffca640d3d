"""Which tiles I hold now, when my rack and the table were photographed at different times."""

from lastbone.camera.reading import Reading
from lastbone.game import Tile
from lastbone.game.words import either
from lastbone.screens.review.draft import Draft


def hand_in_play(table: Draft, rack: Draft) -> tuple[Reading | None, str | None]:
    """The hand, and a remark if it differs from `rack`. None leaves it to the table's own photo."""
    if not rack or rack.crowded:
        return None, None
    if rack.shots[-1].id > table.shots[0].id:
        return rack.reading, None
    seen = table.reading
    if any(group.kind == "rack" for group in seen.groups):
        return None, "The plays are for the rack in this photo, not the tiles that you gave earlier."
    joined = (seen.tiles[place] for joint in seen.joints for place in (joint.a, joint.b))
    laid = {Tile.of(tile.values) for tile in joined if not tile.doubts}
    played = {
        place: str(Tile.of(tile.values))
        for place, tile in enumerate(rack.reading.tiles)
        if Tile.of(tile.values) in laid and not tile.doubts
    }
    kept = [place for place in range(len(rack.reading.tiles)) if place not in played]
    if not played or not kept:
        return rack.reading, None
    remark = f"Left out of your tiles, being on the table now: {either(list(played.values()), 'and')}."
    return rack.reading.only(kept), remark
