"""Totals by round. Each line ends in its player's name, so none is told by colour alone."""

from itertools import accumulate

import htpy as h

from lastbone.night.scorecard import RoundLine, Scorecard
from lastbone.night.standings import Standing, by_side, table_standings
from lastbone.screens.night.words import short_names

_WIDTH, _HEIGHT = 690, 400
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 470, 16, 362
_DASHES = ("", "10 6", "2 7")
_COLOURS = 8
_LONGEST_LABEL = 14


def totals_chart(card: Scorecard) -> h.Node:
    """The leader is on top, so where the lowest total wins the scale runs downwards."""
    rounds = [line for line in card.rounds if line.finished or any(line.counted(p.id) for p in card.players)]
    if not rounds:
        return None
    # In the order they sit, so that each keeps a colour as the places change.
    sides = sorted(by_side(table_standings(card)), key=lambda row: row.side[0].id)
    series = [_running_totals(row, rounds) for row in sides]
    least, most = min(map(min, series)), max(1, *map(max, series))
    step: int = next(
        base * 10**power for power in range(12) for base in (1, 2, 5) if base * 10**power * 8 >= most - least
    )
    floor, ceiling = least // step * step, -(-most // step) * step

    def x(number: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * number / len(rounds), 1)

    def y(total: int) -> float:
        behind = total - floor if card.rules.lowest_wins else ceiling - total
        return round(_TOP + (_BOTTOM - _TOP) * behind / (ceiling - floor), 1)

    heights = spread_out([y(totals[-1]) for totals in series])
    names = short_names([row.name for row in sides], _LONGEST_LABEL)
    every = 1 + len(rounds) // 17
    return h.svg(
        ".chart", viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label="Totals after each round"
    )[
        [
            [
                h.path(".rule", d=f"M{_LEFT} {y(total)}H{_RIGHT}"),
                h.text(".tick", x=_LEFT - 8, y=str(y(total) + 6))[total],
            ]
            for total in range(floor, ceiling + 1, step)
        ],
        h.text(".round", x=_LEFT - 16, y=_HEIGHT - 10)["Round"],
        [
            h.text(".round", x=str(x(n)), y=_HEIGHT - 10)[rounds[n - 1].number]
            for n in range(every, len(rounds) + 1, every)
        ],
        [
            _line(index, name, totals[-1], [(x(n), y(total)) for n, total in enumerate(totals)], height)
            for index, (name, totals, height) in enumerate(zip(names, series, heights, strict=True))
        ],
    ]


def _running_totals(row: Standing, rounds: list[RoundLine]) -> list[int]:
    played = [line for line in rounds if not row.left or line.number <= (row.player.last_round or 0)]
    return [0, *accumulate(line.counted(row.player.id) for line in played)]


def spread_out(heights: list[float]) -> list[float]:
    """Moves labels apart, keeping their order and keeping them inside the chart."""
    gap = min(22, (_BOTTOM - _TOP) / max(len(heights), 1))
    order = sorted(range(len(heights)), key=heights.__getitem__)
    moved, above = list(heights), _TOP - gap
    for rank, index in enumerate(order):
        lowest = _BOTTOM - gap * (len(order) - 1 - rank)
        moved[index] = above = min(max(heights[index], above + gap), lowest)
    return moved


def _line(index: int, name: str, total: int, points: list[tuple[float, float]], height: float) -> h.Element:
    end_x, end_y = points[-1]
    return h.g(f".series-{index % _COLOURS}")[
        h.polyline(
            points=" ".join(f"{x},{y}" for x, y in points), stroke_dasharray=_DASHES[index % len(_DASHES)]
        ),
        h.circle(cx=str(end_x), cy=str(end_y), r=5),
        end_x == _RIGHT and h.path(".leader", d=f"M{end_x} {end_y}L{_RIGHT + 20} {height:.1f}"),
        h.text(x=_RIGHT + 24, y=f"{height + 6:.1f}")[f"{total} {name}"],
    ]
