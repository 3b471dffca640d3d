"""Answers as text for people."""

from collections.abc import Iterator

from lastbone.api.hints import Hint
from lastbone.api.planner import PlannedTrain, TrainPlan
from lastbone.api.results import HandScore, RoundScore, Settlement, TableCheck, TilesAnswer
from lastbone.api.wording import sentences
from lastbone.game import words
from lastbone.game.scoring import TEAMS
from lastbone.game.status import LegalPlay
from lastbone.game.tiles import Tile, format_tiles


def photo_report(result: TilesAnswer) -> str:
    if isinstance(result, RoundScore):
        return _round_report(result)
    if isinstance(result, TrainPlan):
        return plan_report(result)
    if isinstance(result, TableCheck):
        return table_report(result)
    assert isinstance(result, HandScore)
    return hand_report(result)


def _round_report(result: RoundScore) -> str:
    lines = []
    for number, hand in enumerate(result.hands, 1):
        tiles = format_tiles(Tile.of(result.tiles[index]) for index in hand.tiles)
        lines.append(f"Hand {number}: {tiles} scores {hand.score}" + " (check)" * hand.needs_review)
    return "\n".join([*lines, *_remarks(result)])


def hand_report(result: HandScore) -> str:
    lines = [f"Tiles: {format_tiles(map(Tile.of, result.tiles)) or 'none'}"]
    if len(result.groups) > 1:
        for number, group in enumerate(result.groups, 1):
            tiles = format_tiles(Tile.of(result.tiles[index]) for index in group.tiles)
            lines.append(f"Group {number} ({group.kind}): {tiles} scores {group.score}")
    if result.tiles or not result.needs_review:
        lines.append(f"Score: {result.working}")
    return "\n".join([*lines, *_remarks(result)])


def table_report(check: TableCheck) -> str:
    return "\n".join([*_table(check), *_plays(check), *_remarks(check)])


def hint_report(advice: Hint) -> str:
    lines = [*_table(advice.table), *_remarks(advice.table)]
    lines.append(f"Play {_play(advice.table, advice.best)}. {advice.why}" if advice.best else advice.why)
    if advice.then:
        lines.append(f"Then lay {words.either([str(tile) for tile in advice.then], 'and')} in the same turn.")
    if advice.call_last_bone:
        lines.append('Call "Last Bone!" before you let go.')
    return "\n".join(lines)


def plan_report(plan: TrainPlan) -> str:
    lines = [f"Tiles: {format_tiles(map(Tile.of, plan.tiles)) or 'none'}"]
    if not plan.longest.tiles:
        lines += [f"No tile has {words.a_half(plan.double)}, so you cannot start your train."] * bool(
            plan.tiles
        )
    elif plan.longest == plan.heaviest:
        lines += _train("Longest, and most points", plan.longest)
    else:
        lines += [*_train("Longest", plan.longest), *_train("Most points", plan.heaviest)]
    return "\n".join([*lines, *_remarks(plan)])


def _train(title: str, train: PlannedTrain) -> Iterator[str]:
    size = "1 tile" if len(train.tiles) == 1 else f"{len(train.tiles)} tiles"
    found = "" if train.exact else " (best found)"
    yield f"{title}{found}: {format_tiles(train.tiles)} ({size}, worth {train.points})"
    left = f"{format_tiles(train.left_over)} (worth {train.points_left})" if train.left_over else "none"
    yield f"  Left over: {left}"


def settlement_report(result: Settlement) -> str:
    if result.rules.partners:
        return "\n".join(f"Players {a + 1} and {b + 1}: {result.points[a]}" for a, b in TEAMS)
    return "\n".join(f"Player {seat}: {points}" for seat, points in enumerate(result.points, 1))


def _table(check: TableCheck) -> Iterator[str]:
    status = check.status
    size = len(status.tree.order) if status.tree else len(status.layout.tiles)
    tiles = "1 tile" if size == 1 else f"{size} tiles"
    yield f"{check.rules.title}, double-{check.rules.top}: {tiles} on the table"
    if status.pair:
        yield f"{format_tiles(check.tiles)}: {status.pair.message}"
    if check.rules.shape != "grid":
        yield f"Open ends: {', '.join(map(str, check.open_ends)) or 'none'}"
    if status.count is not None:
        spinner = "none yet" if status.spinner is None else Tile.of(check.tiles[status.spinner])
        yield f"Count: {status.count}. Spinner: {spinner}"
    for train in status.trains:
        name = f"from {Tile.of(check.tiles[train.tiles[0]])}" if train.tiles else "not started"
        owner = (train.owner or "no owner given") + ", marked" * train.marked
        yield f"Train {name} ({owner}): ends in {train.end}"
    yield from (formation.message for formation in check.incomplete)
    yield from (f"Wrong: {problem.message}" for problem in check.problems)


def _plays(check: TableCheck) -> Iterator[str]:
    if check.plays is None or check.rules.shape == "grid":
        return
    if check.hand_tiles:
        yield f"Your hand: {format_tiles(check.hand or ())}"
    if not check.plays:
        yield "Nothing fits, so draw." if check.rules.usually_draws else "Nothing fits, so pass."
    yield from (f"Play {_play(check, play)}" for play in check.plays)


def _play(check: TableCheck, play: LegalPlay) -> str:
    if not play.at:
        return f"{play.tile} to open" + (f" for {play.points} points" if play.points else "")
    places = words.either([str(Tile.of(check.tiles[index])) for index in play.at])
    return f"{play.tile} on the {words.half(play.on)} of {places}" + (
        f" for {play.points} points" if play.points else ""
    )


def _remarks(result: TilesAnswer) -> Iterator[str]:
    yield from (f"Check: {doubt}" for doubt in sentences(result.doubts))
    yield from (f"Note: {notice}" for notice in result.notices)
