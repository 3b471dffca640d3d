"""How a round opens, and noting the double that opened it."""

import htpy as h

from lastbone.game.match import opens_with_a_double
from lastbone.game.words import either, half, plural
from lastbone.night.openings import highest_unused, opening_double, starter, used_doubles
from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Attributes, Context
from lastbone.screens.seat import keeper
from lastbone.screens.ui.controls import button, sheet
from lastbone.screens.ui.tiles import tile


def how_it_opens(ctx: Context, card: Scorecard, number: int) -> h.Element:
    double, first, size = opening_double(card, number), starter(card, number), card.table.hand_size
    its, asks = f"double {half(double or 0)}", card.rules.lead == "unused-double" and double is None
    unnoted = [str(earlier) for earlier in range(1, number) if opening_double(card, earlier) is None]
    if asks:
        highest = half(highest_unused(card, number) or 0)
        said = f"Whoever holds the highest unused double opens. Who has the double {highest}?"
    elif card.rules.lead == "unused-double":
        said = f"The {its} opened. Call “Last Bone!” when you are down to one."
    elif first:
        said = f"The {its} goes in the middle. " * (double is not None) + f"{first.name} plays first."
    else:
        said = f"Whoever has the {'highest double' if double is None else its} opens."
    return h.section(".card.opening")[
        h.p[bool(size) and h.b[f"{plural(size, 'tile')} each. "], said],
        asks
        and unnoted
        and h.p(".soft")[f"No double was noted for round {either(unnoted)}, so that one may be used up."],
        asks and button("Note which double opened", choose_opening(ctx, number)),
    ]


def choose_opening(ctx: Context, number: int) -> Attributes:
    return ctx.opens("opening", number)


def opening_sheet(ctx: Context, card: Scorecard) -> h.Node:
    number = next((line.number for line in card.rounds if ctx.sheet_is("opening", line.number)), None)
    if number is None:
        return None
    used, chosen = used_doubles(card, besides=number), opening_double(card, number)
    doubles = [
        h.button(
            ".guess",
            ctx.calls(keeper(ctx).note_opening, card.table.id, number, double),
            type="button",
            disabled=double in used,
            aria_pressed=double == chosen and "true",
        )[tile(ctx, (double, double)), h.small[f"round {used[double]}"] if double in used else None]
        for double in range(card.rules.top, -1, -1)
    ]
    return sheet(
        ctx,
        f"Which double opened round {number}?",
        h.div(".doubles")[doubles],
        chosen is not None
        and button(
            "None of them yet", ctx.calls(keeper(ctx).note_opening, card.table.id, number, None), "quiet"
        ),
    )


def doubles_strip(card: Scorecard) -> h.Node:
    """Every double of the set, with those that have opened a round struck out."""
    if not opens_with_a_double(card.rules):
        return None
    used = used_doubles(card)
    return [
        h.h3["Doubles still to open a round"],
        h.ul(".strip")[
            [
                h.li[h.s(aria_label=f"{double}, used")[double] if double in used else double]
                for double in range(card.rules.top, -1, -1)
            ]
        ],
    ]
