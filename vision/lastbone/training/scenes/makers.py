"""Sets that are harder than the ordinary ones of `style`: other fonts and cuts, wear, odd pips, no seams."""

from dataclasses import replace

from lastbone.training.scenes import fonts, pips, strokes
from lastbone.training.scenes.chance import Rng, colour, pick
from lastbone.training.scenes.designs import any_design
from lastbone.training.scenes.style import NUMBERS, TURNS, Lettering, Spots, Style, random_style

DESIGNED, MORE_DESIGNS = 0.45, 0.25


def any_style(rng: Rng, held_out: bool = False, numerals: bool | None = None) -> Style:
    """`held_out` keeps to fonts that are never trained on."""
    numerals = rng.random() < 0.5 if numerals is None else numerals
    designed = numerals and rng.random() < DESIGNED
    style = random_style(rng, held_out, numerals, bold=numerals and rng.random() < 0.12 + 0.35 * designed)
    face = style.face
    return replace(
        style,
        face=_any_lettering(rng, face, held_out) if isinstance(face, Lettering) else _any_spots(rng, face),
        wear=rng.random() * (rng.random() < (0.08 if designed else 0.2)),
        dirt=rng.uniform(0.3, 1.2) * (rng.random() < 0.12),
        split_divider=rng.random() < 0.08,
        rounding=style.rounding if rng.random() < 0.9 else rng.uniform(0.18, 0.28),
        wrinkles=rng.uniform(0.3, 1) if rng.random() < 0.07 else style.wrinkles,
        design=any_design(rng) if designed else None,
    )


def practice_style(rng: Rng) -> Style:
    """Designs take the longest to learn, so training has more of them than the tests do, and doodles too."""
    if rng.random() > MORE_DESIGNS:
        return any_style(rng)
    style = any_style(rng, numerals=True)
    design = replace(style.design or any_design(rng), doodles=pick(rng, (0, 1, 2, 3), (3, 5, 2, 0.5)))
    return replace(style, design=design, wear=0, wrinkles=0)


def unfamiliar_style(rng: Rng) -> Style:
    """A new numeral set, in a font and with a design that are both left out of training."""
    style = random_style(rng, held_out=True, numerals=True, bold=rng.random() < 0.5)
    return replace(style, design=any_design(rng, unfamiliar=True), wrinkles=0)


def seamless_style(rng: Rng) -> Style:
    """A cheap black wooden set: sharp edges, and a groove or nothing between the halves."""
    style = random_style(rng, numerals=False)
    assert isinstance(style.face, Spots)
    body = colour(rng, (0, 0.15), (0, 0.35), (0.03, 0.2))
    ink = colour(rng, (0.05, 0.2), (0, 0.25), (0.45, 1))
    reach = rng.uniform(0.22, 0.32)
    grooved = rng.random() < 0.7
    return replace(
        style,
        face=replace(style.face, reach=(reach, reach), radius=rng.uniform(0.055, 0.11), shine=0, ring=False),
        body=body,
        back=body,
        inks=(ink,) * len(NUMBERS),
        thickness=rng.uniform(0.18, 0.38),
        rounding=rng.uniform(0.01, 0.05),
        bevel=rng.uniform(0, 0.05) * grooved,
        emboss=style.emboss * grooved,
        divider=(1, rng.uniform(0.02, 0.07)),
        divider_ink=body * rng.uniform(0.3, 1) + pick(rng, (0, rng.uniform(0, 20))) if grooved else body,
        spinner=0,
        grain=rng.uniform(0, 0.15),
        wrinkles=0,
        wear=rng.random() * (rng.random() < 0.3),
    )


def _any_lettering(rng: Rng, letters: Lettering, held_out: bool) -> Lettering:
    if not held_out and fonts.collection() and rng.random() < 0.65:
        letters = replace(letters, digits=fonts.digits(pick(rng, pick(rng, fonts.collection()))))
    if not held_out and rng.random() < 0.12:
        digits = pick(rng, (strokes.pen_digits, strokes.segment_digits), (3, 1))(rng)
        letters = replace(letters, digits=digits, weight=0, slant=max(0, rng.normal(0, 0.12)))
    return replace(
        letters,
        cut=pick(rng, ("solid", "hollow", "edged", "stencil", "shadowed"), (20, 1.3, 1.5, 1, 1)),
        # The first two turn both numerals along the tile, about its divider.
        turns=pick(rng, TURNS, (3.2, 3.2, 2, 2, 0.7, 0.7)),
    )


def _any_spots(rng: Rng, spots: Spots) -> Spots:
    odd = rng.random() < 0.45
    patterns = tuple(
        pips.odd_pattern(rng, value) if odd and value > 9 and rng.random() < 0.7 else pattern
        for value, pattern in enumerate(spots.patterns)
    )
    if rng.random() < 0.2:
        # Large pips, out to the very edge.
        reach = rng.uniform(0.28, 0.33)
        spots = replace(spots, reach=(reach, reach), radius=rng.uniform(0.11, 0.145), one_size=False)
    return replace(spots, patterns=patterns)
