"""Whether an entry is possible in a game at all, whoever sent it."""

from lastbone.game import InputError, Rules, full_set
from lastbone.game.tiles import check_tiles
from lastbone.store.records import LONGEST_REASON, MOST_POINTS, Entry


def takes_a_total(rules: Rules) -> bool:
    """Where each tile is rounded on its own, a hand's total does not give its points."""
    return rules.method not in ("fives-by-tile", "last-pair")


def check_entry(entry: Entry, rules: Rules) -> None:
    check_tiles(entry.tiles, rules.top)
    fits = {
        "tiles": rules.method != "last-pair",
        "total": takes_a_total(rules),
        "last-pair": rules.method == "last-pair",
        "points": rules.scores_in_play,
        "silent": rules.last_bone,
    }
    if not fits.get(entry.kind, True):
        raise InputError(f"{rules.title} is not scored that way at this table.")
    if entry.kind == "total" and entry.amount > (most := rules.hand_score(full_set(rules.top))):
        raise InputError(f"{entry.amount} is too much: the whole double-{rules.top} set makes {most}.")
    if entry.kind == "points" and (entry.amount % 5 or not 0 < entry.amount <= 8 * rules.top):
        raise InputError(f"One play cannot score {entry.amount}. It scores 5, 10, 15 and so on.")
    if entry.kind == "adjustment":
        if not 0 < abs(entry.amount) <= MOST_POINTS:
            raise InputError(f"A bonus or a penalty is from 1 to {MOST_POINTS} points.")
        if not 0 < len(entry.reason) <= LONGEST_REASON:
            raise InputError(f"A bonus or a penalty needs a reason, in up to {LONGEST_REASON} letters.")
