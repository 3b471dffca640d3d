"""Step 1: what may be tiles. Glances at the whole photo give their size, and close looks their outlines."""

from dataclasses import dataclass, replace

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.looks import Box, Candidate, Look, look_at, outlines_of
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.reading import Subject
from lastbone.camera.showing import bare, nearest_sizes, patches_in, shown, sides_of

# A tile's size in a look, in pixels: the best, the range that needs no other look, the least surely seen.
BEST_SIZE, GOOD_SIZES, SEEN_SIZE = 21, (16, 33), 13
# The long sides of the glances.
GLANCES: dict[Subject, tuple[int, int]] = {"hand": (416, 128), "table": (480, 160), "round": (480, 160)}
WIDEST_GLANCE, NARROWEST_GLANCE, LARGEST_LOOK = 1280, 64, 1800
MOST_LOOKS = 10
# In tile sizes: the room to be seen round every tile, and how far to look on where there was less.
ROOM, ONWARDS = 1.5, 7
# Small looks at what is still unclear: how many, the size of a tile in them, and their reach in tile sizes.
SECOND_LOOKS, SECOND_SIZE, SECOND_REACH = 5, 26, 3
# The detector's chances.
WORTH_A_LOOK, A_BACK, FIRM = 0.4, 0.6, 0.7
# A tile smaller than this in the photo itself cannot be read.
LEAST_SIZE = 9


@dataclass(frozen=True)
class Detection:
    """`looks` also say where any face shows, so that what no tile explains can be doubted."""

    candidates: list[Candidate]
    looks: list[Look]
    markers: Floats


def detect(photo: Photo, networks: Networks, subject: Subject) -> Detection:
    whole = np.zeros(2), np.array(photo.size, float)

    def glance(side: float) -> Look:
        return look_at(photo, networks, whole, side / max(photo.size))

    def look_closer() -> None:
        while len(looks) < MOST_LOOKS and (
            wanted := _next_look(photo, looks) or (subject == "table" and _look_on(photo, looks))
        ):
            looks.append(look_at(photo, networks, *wanted))

    looks = [glance(side) for side in GLANCES[subject]]
    look_closer()
    firm = shapes.sizes(outlines_of([c for look in looks for c in look.candidates if c.face > FIRM]))
    if not len(firm):
        looks += [glance(min(WIDEST_GLANCE, max(photo.size))), glance(NARROWEST_GLANCE)]
    elif (smallest := np.percentile(firm, 10)) * looks[0].scale < SEEN_SIZE and subject != "table":
        # Tiles this small could lie unseen elsewhere. On a table, each tile leads to the next.
        looks.append(glance(min(WIDEST_GLANCE, 1.05 * GOOD_SIZES[0] / smallest * max(photo.size))))
    look_closer()
    markers = _markers(looks)
    looks += [look_at(photo, networks, *wanted) for wanted in _second_looks(photo, looks)]
    return Detection(_best_of(photo, looks), looks, markers)


def _serves(photo: Photo, look: Look, outlines: Floats) -> Floats:
    """Which outlines the look saw whole, and at a good size."""
    sizes = shapes.sizes(outlines)
    inside = outlines.clip(0, photo.size)
    low, high = (inside.min(1) >= look.box[0] - 1).all(1), (inside.max(1) <= look.box[1] + 1).all(1)
    served: Floats = low & high & (sizes * look.scale > GOOD_SIZES[0]) & (sizes * look.scale < GOOD_SIZES[1])
    return served


def _next_look(photo: Photo, looks: list[Look]) -> tuple[Box, float] | None:
    """A box and a scale for the likeliest tiles that no look has served."""
    waiting = [c for look in looks for c in look.candidates if c.face > max(WORTH_A_LOOK, c.back / 2)]
    outlines, face = outlines_of(waiting), np.array([c.face for c in waiting])
    served, sizes = (
        np.array([_serves(photo, look, outlines) for look in looks]).any(0),
        shapes.sizes(outlines),
    )
    firm = served & (face > FIRM)
    # What was seen well needs no other look because a glance mistook its size, or found specks in the cloth.
    left = ~served & (shapes.overlaps(outlines, outlines[firm]).sum(1) < np.where(face > FIRM, 0.6, 0.25))
    left &= (sizes > LEAST_SIZE) & ((face > FIRM) | (sizes > 0.6 * min(sizes[firm], default=0)))
    if not left.any():
        return None
    outlines, sizes, weights = outlines[left], sizes[left], face[left] ** 6
    # The scale that serves the most, aiming a little inside the good range.
    scales = BEST_SIZE / sizes
    suited = np.abs(np.log(scales[:, None] * sizes / np.sqrt(np.prod(GOOD_SIZES)))) < 0.33
    best = int(np.argmax(suited @ weights))
    points, margin = outlines[suited[best]].reshape(-1, 2), 2.2 * sizes[best]
    box = np.maximum(points.min(0) - margin, 0), np.minimum(points.max(0) + margin, photo.size)
    if (box[1] - box[0]).min() < 1:
        return None
    scale = min(scales[best], LARGEST_LOOK / (box[1] - box[0]).max())
    tried = any(abs(np.log(look.scale / scale)) < 0.1 and look.holds(np.array(box)).all() for look in looks)
    return None if tried else (box, scale)


def _look_on(photo: Photo, looks: list[Look]) -> tuple[Box, float] | None:
    """A box and a scale round a tile at the rim of what has been seen well, where its line may go on."""
    outlines = outlines_of([c for look in looks for c in look.candidates if c.face > FIRM])
    sizes = shapes.sizes(outlines)
    rooms = np.stack([outlines.min(1) - ROOM * sizes[:, None], outlines.max(1) + ROOM * sizes[:, None]], 1)
    served = np.array([_serves(photo, look, outlines) for look in looks])
    roomy = np.array([look.holds(rooms.clip(0, photo.size)).all(1) for look in looks])
    for n in np.flatnonzero(served.any(0) & ~(served & roomy).any(0))[:1]:
        centre, reach = outlines[n].mean(0), ONWARDS * sizes[n]
        return (np.maximum(centre - reach, 0), np.minimum(centre + reach, photo.size)), BEST_SIZE / sizes[n]
    return None


def _second_looks(photo: Photo, looks: list[Look]) -> list[tuple[Box, float]]:
    """Boxes and scales for the places where most face shows that no firm candidate explains.

    A speck in the cloth seldom passes for a face at two scales.
    """
    firm = outlines_of([c for c in _best_of(photo, looks) if c.face > FIRM])
    if not len(firm):
        return []
    bares = [bare(look, firm) for look in looks]
    if not len(places := patches_in(looks, bares)):
        return []
    centres, sizes = places.mean(1), nearest_sizes(places, firm)
    area = np.minimum(2, sides_of(places).prod(1) / sizes**2) * shown(looks, bares, places).mean(2).max(0)
    wanted: list[tuple[Box, float]] = []
    while len(wanted) < SECOND_LOOKS and area[n := area.argmax()] > 0.06:
        reach = SECOND_REACH * sizes[n]
        box = np.maximum(centres[n] - reach, 0), np.minimum(centres[n] + reach, photo.size)
        wanted.append((box, SECOND_SIZE / sizes[n]))
        area[np.abs(centres - centres[n]).max(1) < reach / 2] = 0
    return wanted


def _best_of(photo: Photo, looks: list[Look]) -> list[Candidate]:
    """One candidate for each outline, from a look that served it where there is one."""
    everything = [c for look in looks for c in look.candidates]
    if not everything:
        return []
    outlines, face = outlines_of(everything), np.array([c.face for c in everything])
    served = np.concatenate([_serves(photo, look, outlines_of(look.candidates)) for look in looks])
    chances = np.array([_serves(photo, look, outlines) for look in looks]).sum(0)
    seen_better = (chances > 0) & ~served
    either_side = np.maximum(face, [c.back for c in everything])
    clear = shapes.overlaps(outlines, outlines[served & (either_side > 0.5)]).sum(1) < 0.5
    left = served | (clear & np.where(seen_better, face > FIRM, either_side > WORTH_A_LOOK))
    centres, sizes = outlines.mean(1) @ np.array([1, 1j]), shapes.sizes(outlines)
    same = np.abs(centres - centres[:, None]) < 0.3 * sizes[:, None]
    one, other = np.nonzero(same)
    same[one, other] = shapes.apart(outlines[one], outlines[other]) < 0.3
    agreed = np.minimum(face, np.where(chances, same @ (face * served) / chances.clip(1), 1)).tolist()
    kept: list[int] = []
    for n in np.argsort(-face - served).tolist():
        if left[n]:
            left[same[n]] = False
            kept.append(n)
    backs = np.array([n for n in kept if everything[n].back > A_BACK], int)
    others = (np.abs(np.log(sizes[:, None] / sizes[backs])) < 0.5) & (np.arange(len(sizes))[:, None] != backs)
    return [replace(everything[n], agreed=agreed[n], backs=int(others[n].sum())) for n in kept]


def _markers(looks: list[Look]) -> Floats:
    """From the looks in which tiles were large enough."""
    found = [np.zeros((0, 3))]
    for look in looks:
        sizes = shapes.sizes(outlines_of([c for c in look.candidates if c.face > 0.6]))
        if len(sizes) and np.median(sizes) * look.scale > 0.8 * GOOD_SIZES[0]:
            found.append(look.markers)
    return np.vstack(found)
