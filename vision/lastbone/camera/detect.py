"""Step 1: what may be tiles. Glances at the whole photo give their size, and close looks their outlines."""

from dataclasses import replace

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, softmax
from lastbone.camera.looks import Box, Look, Networks, look_at
from lastbone.camera.photo import Photo
from lastbone.camera.seen import FACE, Candidates

# A tile's size in a look, in pixels: the best; the range that needs no other look; the least that is surely
# seen; and that for a look at the whole photo, which is slow.
BEST_SIZE, GOOD_SIZES, SEEN_SIZE, WHOLE_SIZE = 21, (15, 33), 14, 19
# Long sides, in pixels: of the first glances, of those for a photo that seems empty, and of the largest look.
GLANCES, FURTHER_GLANCES, LARGEST_LOOK = (416, 128), (1280, 64), 1800
MOST_LOOKS, SEVERAL = 9, 3
# A look at this share of the photo takes in the rest too, which may save another.
MOSTLY = 0.6
# The detector's chances.
WORTH_A_LOOK, A_BACK, FIRM = 0.4, 0.6, 0.7
# A tile smaller than this in the photo itself cannot be read.
LEAST_SIZE = 9


def survey(photo: Photo, networks: Networks) -> list[Look]:
    """Looks that between them see all of the photo, and every tile at a good size."""
    looks, firm = _glanced(photo, networks, GLANCES, [], np.zeros((0, 4, 2)))
    # From afar, a rack or two can pass for tiles while the real ones are too small. Close up, a speck can.
    if len(firm) < SEVERAL:
        further, more = _glanced(photo, networks, FURTHER_GLANCES, looks, firm)
        if not len(firm) or (shapes.overlaps(more, firm).sum(1) < 0.5).sum() >= SEVERAL:
            return further
    return looks


def _glanced(
    photo: Photo, networks: Networks, sides: tuple[int, ...], looks: list[Look], firm: Floats
) -> tuple[list[Look], Floats]:
    """The looks and the sure outlines, with these glances added, and the close looks that they call for."""
    whole = np.zeros(2), np.array(photo.size, float)
    wanted = [(whole, min(side / max(photo.size), 4)) for side in sides]
    while wanted:
        looks = [*looks, look_at(photo, networks, *wanted.pop(0))]
        firm = np.concatenate([firm, _firm(photo, networks, looks[-1])])
        wanted = wanted or _next_look(whole, looks, firm) * (len(looks) < MOST_LOOKS)
    return looks, firm


def _firm(photo: Photo, networks: Networks, look: Look) -> Floats:
    """Its sure outlines, if the reader finds a number on one. From afar, a plank can pass for a blank."""
    found = look.candidates
    firm: Floats = found.outline[(found.face > FIRM) & (shapes.sizes(found.outline) * look.scale > SEEN_SIZE)]
    if not len(firm):
        return firm
    faces, kinds, *_ = networks("reader", photo.halves(firm[:3]))
    numbered = (softmax(faces)[:, 1:].sum(2).max(1) > 0.5) & (kinds.argmax(1) == FACE)
    return firm if numbered.any() else firm[:0]


def _served(looks: list[Look], outlines: Floats) -> Floats:
    """For each look, which outlines it saw at a good size, and as whole as the first look did."""
    sizes = np.outer([look.scale for look in looks], shapes.sizes(outlines))
    bounds = np.array([outlines.min(1), outlines.max(1)]).clip(*looks[0].box)
    served: Floats = (sizes > GOOD_SIZES[0]) & (sizes < GOOD_SIZES[1])
    served &= [look.holds(bounds).all(0) for look in looks]
    return served


def _widest(whole: Box, looks: list[Look]) -> float:
    """The largest scale at which all of the photo has been seen."""
    return max(look.scale for look in looks if look.holds(np.array(whole)).all())


def _true_sizes(look: Look) -> Floats:
    """The detector overstates the size of tiles that are too small for it."""
    seen = shapes.sizes(look.candidates.outline) * look.scale
    sizes: Floats = np.minimum(seen, (2.2 * seen - 14.4).clip(0.65 * seen)) / look.scale
    return sizes


def _next_look(whole: Box, looks: list[Look], firm: Floats) -> list[tuple[Box, float]]:
    """A box and a scale for the likeliest tiles that no look has served, if there are any."""
    widest, known = _widest(whole, looks), shapes.sizes(firm)
    usual = float(np.median(known)) if len(firm) else np.inf
    scale = min(WHOLE_SIZE / usual, LARGEST_LOOK / whole[1].max())
    if usual * widest < SEEN_SIZE and scale > 1.1 * widest:  # tiles this small could lie unseen anywhere
        return [(whole, scale)]
    found = Candidates.joined(*(look.candidates for look in looks))
    outlines, sure, sizes = found.outline, found.face > FIRM, np.concatenate(list(map(_true_sizes, looks)))
    left = (found.face > np.maximum(WORTH_A_LOOK, found.back / 2)) & ~_served(looks, outlines).any(0)
    # What was seen well needs no other look because a glance mistook its size, or found specks in the cloth.
    left &= (sizes > LEAST_SIZE) & (sure | (sizes > 0.6 * min(known, default=0)))
    done = firm[_served(looks, firm).any(0)]
    left[left] = shapes.overlaps(outlines[left], done).sum(1) < np.where(sure, 0.6, 0.25)[left]
    if not left.any():
        return []
    outlines, sizes, weights = outlines[left], sizes[left], found.face[left] ** 6
    # The scale that serves the most, aiming a little inside the good range.
    scales = BEST_SIZE / sizes
    suited = np.abs(np.log(scales[:, None] * sizes / np.sqrt(np.prod(GOOD_SIZES)))) < 0.33
    best = int(np.argmax(suited @ weights))
    points, margin = outlines[suited[best]].reshape(-1, 2), 2.2 * sizes[best]
    if sizes[best] * widest < GOOD_SIZES[0]:
        # Small tiles need a large look, so the first of them is tried by itself.
        points, margin = (points, 3 * margin) if len(firm) else (outlines[best], 1.5 * margin)
    box = np.maximum(points.min(0) - margin, 0), np.minimum(points.max(0) + margin, whole[1])
    if (box[1] - box[0]).min() < 1:
        return []
    box = whole if (box[1] - box[0]).prod() > MOSTLY * whole[1].prod() else box
    scale = min(scales[best], LARGEST_LOOK / (box[1] - box[0]).max())
    tried = any(abs(np.log(look.scale / scale)) < 0.1 and look.holds(np.array(box)).all() for look in looks)
    return [(box, scale)] * (not tried)


def candidates_in(looks: list[Look]) -> Candidates:
    """One for each outline, from a look that served it where there is one."""
    found = Candidates.joined(*(look.candidates for look in looks))
    serving = _served(looks, found.outline)
    whose = np.repeat(np.arange(len(looks)), [len(look.candidates) for look in looks])
    served, chances = serving[whose, np.arange(len(found))], serving.sum(0)
    either_side = np.maximum(found.face, found.back)
    left = ~served & np.where(chances > 0, found.face > FIRM, either_side > WORTH_A_LOOK)
    left[left] = (
        shapes.overlaps(found.outline[left], found.outline[served & (either_side > 0.5)]).sum(1) < 0.5
    )
    order = np.flatnonzero(left | served)
    order = order[np.argsort(-(found.face + served)[order])]
    found, served, chances = found[order], served[order], chances[order]
    sizes = shapes.sizes(found.outline)
    apart = shapes.between(found.outline, found.outline) / sizes[:, None]
    one, other = np.nonzero(same := apart < 0.3)
    same[one, other] = shapes.apart(found.outline[one], found.outline[other]) < 0.3
    agreed = np.minimum(found.face, np.where(chances, same @ (found.face * served) / chances.clip(1), 1))
    kept = np.ones(len(found), bool)
    for n in np.flatnonzero(same.sum(1) > 1):
        kept[n + 1 :] &= ~(same[n, n + 1 :] & kept[n])
    backs = kept & (found.back > A_BACK)
    others = (np.abs(np.log(sizes[:, None] / sizes[backs])) < 0.5) & (apart[:, backs] > 0.5)
    to_a_back = np.where(others, apart[:, backs], 99).min(1, initial=99)
    return replace(found, agreed=agreed, backs=others.sum(1), to_a_back=to_a_back)[kept]
