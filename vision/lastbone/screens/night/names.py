"""The box for a table's names, with the list as it was understood."""

import htpy as h

from lastbone.game import InputError
from lastbone.game.words import either
from lastbone.night.names import NameList, read_names
from lastbone.screens.context import Context, Fields
from lastbone.screens.ui.controls import chip, labelled, name, note, row
from lastbone.screens.ui.typed import plural


def names_box(ctx: Context, field: str) -> h.Node:
    typed, found = _typed(ctx).get(field, ""), understood(ctx, field)
    box = h.textarea(
        ctx.on_value(_remember, field),
        name=field,
        rows=4,
        autocapitalize="words",
        spellcheck="false",
        dir="auto",
    )
    apart = field in _apart(ctx)
    return [
        labelled("Names", box[typed], "One to a line, or with commas, in the order they sit."),
        h.input(type="hidden", name=f"{field} as shown", value=ascii(found.names)),
        bool(found.names)
        and [
            h.b[plural(len(found.names), "player")],
            h.ol(".understood")[[h.li[name(n)] for n in found.names]],
        ],
        read_names(typed).joined
        and row(
            chip("One player a line", ctx.on_tap(_take_apart, field, False), not apart),
            chip("Several a line", ctx.on_tap(_take_apart, field, True), apart),
        ),
        bool(found.left_out)
        and note("info", f"Not taken for names: {either(_some(found.left_out), 'and')}."),
    ]


def understood(ctx: Context, field: str) -> NameList:
    return read_names(_typed(ctx).get(field, ""), join=field not in _apart(ctx))


def names_sent(ctx: Context, fields: Fields, field: str) -> list[str]:
    """A list that took some guessing is used only once it has been on the screen."""
    _remember(ctx, field, fields.get(field, ""))
    found = understood(ctx, field)
    if found.guessed and fields.get(f"{field} as shown") != ascii(found.names):
        raise InputError("Check the list of names, then tap again.")
    return found.names


def forget_names(ctx: Context) -> None:
    _typed(ctx).clear()
    _apart(ctx).clear()


def _some(cells: tuple[str, ...]) -> list[str]:
    return [f"“{cell[:20]}”" for cell in cells[:4]] + [f"{len(cells) - 4} more"] * (len(cells) > 4)


def _typed(ctx: Context) -> dict[str, str]:
    return ctx.remember("names typed", dict)


def _apart(ctx: Context) -> set[str]:
    return ctx.remember("names taken apart", set)


def _remember(ctx: Context, field: str, typed: str) -> None:
    _typed(ctx)[field] = typed


def _take_apart(ctx: Context, field: str, apart: bool) -> None:
    (_apart(ctx).add if apart else _apart(ctx).discard)(field)
