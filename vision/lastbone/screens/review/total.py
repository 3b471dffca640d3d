"""A hand's score, with the sum worked out."""

import htpy as h

from lastbone.api.results import HandScore
from lastbone.play.draft import Draft
from lastbone.screens.ui.controls import badge
from lastbone.screens.ui.typed import plural
from lastbone.screens.ui.voice import announced, read_aloud


def total_card(answer: HandScore, draft: Draft, title: h.Node = None) -> h.Node:
    """Nothing when no tile was read: that is not a score of 0."""
    if not answer.tiles:
        return None
    rules, count = answer.rules, len(answer.tiles)
    unit = ("pair" if rules.shape == "grid" else "point") + "s" * (answer.score != 1)
    blank = rules.blank_rule(answer.tiles)
    words = f"{answer.score} {unit}, from {plural(count, 'tile')}." + " Please check." * answer.needs_review
    return h.section(
        announced(words), class_=["total", {"unsure": answer.needs_review}], data_score=str(answer.score)
    )[
        h.h2[title] if title else None,
        h.div(".figure")[h.strong[answer.score], h.span[unit], _trust(answer, draft)],
        # The count is the quickest way to see that the camera missed a tile.
        h.div(".sum")[
            h.p(".working")[count > 1 and h.b[f"{count} tiles: "], answer.working], read_aloud(words)
        ],
        h.p[blank] if blank else None,
    ]


def _trust(answer: HandScore, draft: Draft) -> h.Node:
    if answer.needs_review:
        return badge("Please check", "check", "help")
    if not draft.photos:
        return None
    told = [bool(piece.place.told) for piece in draft.pieces]
    return badge("Checked" if all(told) else "Corrected" if any(told) else "Read clearly", "good", "check")
