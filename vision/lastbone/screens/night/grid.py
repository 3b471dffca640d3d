"""The scorecard: a row for each player, best first, and a column for each round."""

import htpy as h

from lastbone.night.openings import opening_double
from lastbone.night.scorecard import RoundLine, Scorecard
from lastbone.night.standings import Standing, by_side, table_standings
from lastbone.screens.context import Attributes, Context
from lastbone.screens.night.opening import choose_opening, doubles_strip, opening_sheet
from lastbone.screens.night.words import long_date
from lastbone.screens.ui.controls import button, card, icon, name
from lastbone.screens.ui.tiles import tile
from lastbone.store.records import Player


def open_score(ctx: Context, player: Player, number: int) -> Attributes:
    return ctx.link("night", table=player.table, player=player.id, round=number)


def scorecard(ctx: Context, score: Scorecard, title: h.Node = "Scorecard", *, notable: bool = True) -> h.Node:
    """`notable`: a round's opening double can be changed by tapping it."""
    notable = notable and not score.put_away and score.rules.lead == "unused-double"
    cells = [cell for line in score.rounds for cell in line.cells.values()]
    unfinished = [cell for line in score.rounds if not line.finished for cell in line.cells.values()]
    key = [
        f"{'Lowest' if score.rules.lowest_wins else 'Highest'} total wins.",
        " A score in brackets is the others' average, for a missed round."
        * any(cell.averaged and not cell.carried for cell in cells),
        " A score in square brackets was made at another table."
        * (any(cell.carried for cell in cells) and not score.rules.partners),
        " A star marks a changed score." * any(len(cell.results) > 1 for cell in cells),
        " A dagger marks a bonus or a penalty." * any(cell.adjustment for cell in cells),
        " Pale scores are not in the total yet." * any(c.points is not None for c in unfinished),
    ]
    night = score.sheet.night
    caption = f"{night.title}\n{score.rules.title} · {long_date(night.started_at)}"
    sharing = {"data-share": "last-bone-scorecard.png", "data-caption": caption}
    head = h.tr[
        h.th(scope="col")["Round"],
        [_round_heading(ctx, score, line, notable) for line in score.rounds],
        h.th(scope="col")["Total"],
    ]
    return [
        card(
            h.div(".scroller")[
                h.table(".grid")[
                    h.thead[head], h.tbody[[_row(ctx, score, row) for row in by_side(table_standings(score))]]
                ]
            ],
            h.p(".soft")[key, h.span(".no-print")[" Tap a score to see or change it."]],
            doubles_strip(score),
            bool(score.written) and button("Share as a picture", sharing, "quiet", "share"),
            title=title,
        ),
        notable and opening_sheet(ctx, score),
    ]


def _round_heading(ctx: Context, score: Scorecard, line: RoundLine, notable: bool) -> h.Element:
    double = opening_double(score, line.number)
    shown = [line.number, None if double is None else tile(ctx, (double, double), 19)]
    if not notable:
        return h.th(scope="col")[h.div[shown]]
    label = f"Round {line.number}, opening double {'not noted' if double is None else double}"
    unknown = double is None and h.span(".unknown")["?"]
    return h.th(scope="col")[
        h.button(choose_opening(ctx, line.number), type="button", aria_label=label)[shown, unknown]
    ]


def _row(ctx: Context, score: Scorecard, row: Standing) -> h.Element:
    """Partners share one. A tap on it opens my own score, if it is mine."""
    player = next((p for p in row.side if p.device == ctx.visitor.device), row.side[0])
    return h.tr(class_={"me": player.device == ctx.visitor.device})[
        h.th(scope="row")[
            h.div[
                h.span(".place")[icon("crown") if row.place == 1 else row.place],
                h.span(".who")[
                    name(row.name),
                    row.left and h.small["moved" if score.has_moved(row.player) else "left early"],
                    bool(score.played) and not row.rounds and not row.left and h.small["not played yet"],
                    any(p.help_on for p in row.side) and not score.over and h.small["help is on"],
                ],
            ]
        ],
        [_cell(ctx, line, player, row) for line in score.rounds],
        h.td(".sum")[int(row.score)],
    ]


def _cell(ctx: Context, line: RoundLine, player: Player, row: Standing) -> h.Element:
    cell, side = line.cells[player.id], [line.cells[p.id] for p in row.side]
    counts_already = cell.in_play or cell.adjustment
    if cell.points is not None or counts_already:
        brackets = "{}" if row.partner or not cell.averaged else "[{}]" if cell.carried else "({})"
        text = brackets.format(cell.so_far)
    else:
        text = "in" if all(each.result and not each.away for each in side) else "·"
    marks = "*" * any(len(each.results) > 1 for each in side) + "†" * bool(cell.adjustment)
    return h.td(class_={"pending": not line.finished and (cell.points is not None or not counts_already)})[
        h.button(
            open_score(ctx, player, line.number), type="button", title=f"{row.name}, round {line.number}"
        )[text, marks]
    ]
