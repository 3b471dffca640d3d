"""Doubts in words, each with something to do about it. The commands and the screens both use these."""

from collections.abc import Iterable

from lastbone.camera.doubts import Doubt, DoubtKind
from lastbone.game import words

SENTENCES: dict[DoubtKind, str] = {
    "cut-off": "The {0} is cut off by the edge of the photo. Check it, or step back.",
    "partly-hidden": "Something hides part of the {0}. Check it, or uncover it.",
    "outside-the-set": "The {0} is not in a double-{number} set. Check the tile, or choose a larger set.",
    "double-blank": "Is that the double blank? It could be face down, or washed out by the light.",
    "wiped-blank": "Glare may have wiped the blank half of the {0}. Check it, or tilt the camera.",
    "hard-to-read": "Is that the {0}? It is hard to read.",
    "maybe-no-tile": "Is the {0} really a face-up tile? Remove it if not.",
    "repeated": "The {0} appears more than once. One may be misread, or from another set.",
    "no-tiles": "No face-up dominoes were found. Move closer, with the whole of each tile in the picture.",
    "unread": "Something here looks like a tile but could not be read. Check that none is missing.",
    "burnt-out": "A patch of glare could be hiding a tile. "
    "Check the marked place, or tilt the camera a little.",
    "arm": "A hand or an arm could be hiding a tile. Check the marked place, or wait until it has gone.",
    "still-standing": "Some tiles are still standing, and could not be read. Lay them face up.",
    "small": "The tiles are very small in this photo. Move closer.",
    "blurred": "The photo is blurred. Hold still, tap the tiles to focus, and take it again.",
    "dark": "The photo is very dark. Turn on a light or the flash.",
    "glare": "There is glare on the tiles. Tilt the camera a little, or turn off the flash.",
    "joint": "Was the {0} played against the {1}? Push them together, or apart.",
    "in-pieces": "Some joined tiles lie apart from the layout and were left out. "
    "Close the gap if they belong.",
    "whose": "Do the {0} and the {1} belong together? Leave a clear space round each hand.",
    "no-hands": "No hand was found beside the layout. "
    "Turn the hands face up, and get them all in the picture.",
    "several-groups": "The tiles lie in {number} groups, so their sum may be nobody's score.",
    "several-hands": "One photo shows more than one hand.",
    "not-joined": "Some tiles are joined to each other but not to the rest, so they were left out.",
    "not-played": "No tiles seem to have been played against each other. "
    "Take the photo with the table in view.",
    "empty": "There are no dominoes in this reading.",
    "copies": "{0} is here {count} times, and a set has only one.",
    "too-high": "{0} is not in a double-{number} set.",
    "unpaired": "Nothing in this pile makes {number} with {any}.",
    "in-hand-and-on-table": "{0} is both in your hand and on the table. Check both.",
    "train-not-seen": "{0} names a train, but was not seen on the table.",
    "marker": "Is there a train marker at the {0}? Check that train.",
    "out-of-sight": "The {0} is out of sight, so somebody may have played on it. Get it in the picture.",
}


def sentence(doubt: Doubt) -> str:
    names = list(map(str, doubt.tiles))
    said = SENTENCES[doubt.kind].format(
        *names, any=words.either(names), number=doubt.number, count=words.count(doubt.number)
    )
    return f"Your rack: {said}" if doubt.of_rack else said


def sentences(doubts: Iterable[Doubt]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(sentence, doubts)))
