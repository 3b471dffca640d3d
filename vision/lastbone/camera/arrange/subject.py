"""What a photo shows: one hand, the table, or the end of a round."""

import numpy as np

from lastbone.camera.arrange.groups import Grouping
from lastbone.camera.arrange.positions import TOUCHING
from lastbone.camera.fitted import Evidence, Fitted
from lastbone.camera.reading import Subject


def subject_of(grouping: Grouping, players: int | None, fitted: Fitted) -> Subject:
    evidence = subject_evidence(grouping, players)
    if fitted["round"].odds(evidence)[0] > 0:
        return "round"
    return "table" if fitted["table"].odds(evidence)[0] > 0 else "hand"


def subject_evidence(grouping: Grouping, players: int | None) -> Evidence:
    positions, layout, chain, count = (
        grouping.positions,
        grouping.layout,
        grouping.chain,
        len(grouping.values),
    )
    matched = sum(map(layout.matches, grouping.joints))
    ending = grouping.as_round()
    hands = [list(group.tiles) for group in ending.groups if group.kind != "layout"]
    seats = np.array([positions.middle(hand) for hand in hands] or [0j])
    middle = positions.middle(chain) if ending.layout else seats.mean()
    turns = np.sort(np.angle(seats - middle))
    clear = [positions.gap(hand, [n for n in range(count) if n not in hand]) for hand in hands] or [0]
    nearest = (positions.gaps + 99 * np.eye(count)).min(1)
    against = positions.gaps[np.ix_(grouping.rest, chain)].min(1, initial=9) < TOUCHING
    counts = {
        "tiles": count,
        "matched": matched,
        "mismatched": len(grouping.joints) - matched,
        "matched elsewhere": sum(map(layout.matches, layout.joints)) - matched,
        "doubtful joints": sum(grouping.joining.risks.values()),
        "loose": len(grouping.rest),
        "loose, and touching": against.sum(),
        "standing": len(positions.standing),
        "racks": len(grouping.racks),
        "hands": len(hands),
        "hands of several": sum(len(hand) > 1 for hand in hands),
        "spread groups": len(grouping.as_hand().groups),
        "largest hand": max(map(len, hands), default=0),
    }
    clues = {name: np.log1p(each) for name, each in counts.items()} | {
        "has a layout": bool(ending.layout),
        "share matched": matched / max(1, len(positions.lying) - 1),
        "share touching": (nearest < TOUCHING).mean(),
        "usual gap": np.log1p(min(9, np.median(nearest))),
        "all round": 1 - np.diff(turns, append=turns[0] + 2 * np.pi).max() / (2 * np.pi),
        "least room": np.log1p(min(12, *clear)),
        "usual room": np.log1p(min(12, np.median(clear))),
        "players known": bool(players),
        "hands lacking": np.clip(players - 1 - len(hands), 0, 3) if players else 0,
        "hands too many": np.clip(len(hands) - players, 0, 3) if players else 0,
    }
    return {name: np.array([clue], float) for name, clue in clues.items()}
