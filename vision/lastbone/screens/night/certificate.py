"""The winner's certificate, to print or to share as a picture."""

from collections.abc import Sequence
from unicodedata import east_asian_width

import htpy as h

from lastbone.game.words import plural
from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import Standing, hall_is_over
from lastbone.screens.context import Context
from lastbone.screens.night.champion import Win, hall_win, table_win
from lastbone.screens.night.words import long_date
from lastbone.screens.seat import watched_card
from lastbone.screens.ui.controls import button, heading, note

# Colours and type are written into the picture, which leaves the page's styles behind when it is shared.
_WIDTH, _HEIGHT, _ROOM = 1120, 790, 940
_GREEN, _GOLD, _PAPER, _INK = "#124a39", "#b98a22", "#fffaf0", "#1d2925"
_PIPS = [(x, y) for x in (-24, 0, 24) for y in (-22, 22)]


def certificate_button(ctx: Context, cards: Sequence[Scorecard]) -> h.Node:
    """For one table's winner, or with several cards for the hall's."""
    hall = len(cards) > 1
    link = ctx.link("night", table=cards[0].table.id, view="certificate", hall=1 if hall else None)
    label = "Champion's certificate" if hall else "Winner's certificate"
    return bool(_win(ctx, cards)) and button(label, link, symbol="workspace_premium")


def certificate_view(ctx: Context, score: Scorecard) -> h.Node:
    tables = ctx.store.tables.of(score.table.night) if ctx.number("hall") else [score.table]
    win = _win(ctx, [watched_card(ctx, table.id) for table in tables])
    title = h.div(".no-print")[heading("Certificate", back=ctx.link("home", table=score.table.id))]
    if win is None:
        return [title, note("info", "There is a certificate once the game has been won.")]
    return [title, [_certificate(score, win, row) for row in win.best]]


def _win(ctx: Context, cards: Sequence[Scorecard]) -> Win | None:
    win = hall_win(cards) if len(cards) > 1 else table_win(ctx, cards[0])
    return win if win.best and hall_is_over(cards) else None


def _certificate(score: Scorecard, win: Win, row: Standing) -> h.Element:
    night = score.sheet.night
    shared = "Sharing the win with" if len(win.best) > 1 else "With"
    lines = [
        ("This is to certify that", 270, 32, _INK),
        (row.name, 385, 92, _GREEN),
        ("are the" if row.partner else "is the" if len(win.best) == 1 else "is one of the", 455, 32, _INK),
        (win.title, 530, 50, _GREEN),
        (f"{shared} {win.score}, in {plural(row.rounds, 'round')} of {score.rules.title}", 625, 28, _INK),
        (f"{night.title} · {long_date(night.started_at)}", 675, 28, _INK),
    ]
    picture = h.svg(
        {"font-family": "Georgia, serif", "text-anchor": "middle"},
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        role="img",
        aria_label=" ".join(text for text, *_ in lines),
    )[
        h.rect(width=_WIDTH, height=_HEIGHT, fill=_PAPER),
        _frame(22, _GREEN, 12),
        _frame(46, _GOLD, 3),
        _double_six(),
        [_text(*line) for line in lines],
    ]
    return h.div(".certificate.stack")[
        picture,
        h.div(".pair")[
            button("Print", {"data-print": ""}, symbol="print"),
            button("Share", {"data-share": "last-bone-certificate.png"}, "main", "share"),
        ],
    ]


def _text(text: str, y: int, largest: int, colour: str) -> h.Element:
    """Smaller where the line would not fit. A letter is taken for 0.62 of the size, or all of it if wide."""
    ems = sum(1 if east_asian_width(letter) in "WF" or letter in "MW" else 0.62 for letter in text)
    return h.text(x=_WIDTH // 2, y=y, fill=colour, font_size=min(largest, int(_ROOM / ems)))[text]


def _frame(inset: int, colour: str, thickness: int) -> h.Element:
    width, height = _WIDTH - 2 * inset, _HEIGHT - 2 * inset
    return h.rect(
        x=inset, y=inset, width=width, height=height, fill="none", stroke=colour, stroke_width=thickness
    )


def _double_six() -> h.Element:
    return h.g(transform=f"translate({_WIDTH // 2} 150)", fill=_PAPER)[
        h.rect(x=-96, y=-48, width=192, height=96, rx=14, fill=_GREEN),
        h.path(d="M0 -34V34", stroke=_GOLD, stroke_width=4),
        [h.circle(cx=half + x, cy=y, r=8) for half in (-48, 48) for x, y in _PIPS],
    ]
