"""The box for a table's names, with the list as it was understood."""

from collections import Counter
from collections.abc import Sequence

import htpy as h

from lastbone.game import InputError
from lastbone.game.words import either
from lastbone.night.names import NameList, read_names
from lastbone.screens.context import Context, Fields
from lastbone.screens.ui.controls import chip, fold, labelled, name, note, row
from lastbone.screens.ui.typed import plural

_REGULARS_SHOWN = 12


def names_box(ctx: Context, field: str, seated: Sequence[str] = ()) -> h.Node:
    """The roster under it leaves out those who are `seated` already."""
    typed, found = _typed(ctx).get(field, ""), understood(ctx, field)
    box = h.textarea(
        ctx.on_value(_remember, field),
        name=field,
        rows=4,
        autocapitalize="words",
        spellcheck="false",
        dir="auto",
        data_key=f"{field} {_refills(ctx)[field]}",
    )
    apart = field in _apart(ctx)
    return [
        labelled("Names", box[typed], "One to a line, or with commas, in the order they sit."),
        _roster(ctx, field, seated),
        h.input(type="hidden", name=f"{field} as shown", value=ascii(found.names)),
        bool(found.names)
        and [
            h.b[plural(len(found.names), "player")],
            h.ol(".understood")[[h.li[name(n)] for n in found.names]],
        ],
        (found.joined or (apart and read_names(typed).joined))
        and row(
            chip("One player a line", ctx.on_tap(_take_apart, field, False), not apart),
            chip("Several a line", ctx.on_tap(_take_apart, field, True), apart),
        ),
        _namesakes(ctx, field, seated),
        bool(found.left_out)
        and note("info", f"Not taken for names: {either(_some(found.left_out), 'and')}."),
    ]


def understood(ctx: Context, field: str) -> NameList:
    typed = _typed(ctx).get(field, "")
    if (filled := _filled(ctx).get(field)) and typed.splitlines() == filled:
        return NameList(filled)
    return read_names(typed, join=field not in _apart(ctx))


def names_sent(ctx: Context, fields: Fields, field: str) -> list[str]:
    """A list that took some guessing is used only once it has been on the screen."""
    _remember(ctx, field, fields.get(field, ""))
    found = understood(ctx, field)
    if found.guessed and fields.get(f"{field} as shown") != ascii(found.names):
        raise InputError("Check the list of names, then tap again.")
    return found.names


def fill_in(ctx: Context, field: str, names: list[str]) -> None:
    """Replaces what is in the box. Until it is edited, these are taken as they are, commas and all."""
    _typed(ctx)[field], _filled(ctx)[field] = "".join(f"{each}\n" for each in names), names
    _refills(ctx)[field] += 1


def forget_names(ctx: Context) -> None:
    _filled(ctx).clear()
    _typed(ctx).clear()
    _apart(ctx).clear()


def _roster(ctx: Context, field: str, seated: Sequence[str]) -> h.Node:
    typed = (each for box in _typed(ctx) for each in understood(ctx, box).names)
    taken = {each.casefold() for each in (*seated, *typed)}
    free = [regular for regular in ctx.store.regulars.roster() if regular.casefold() not in taken]
    usual, others = free[:_REGULARS_SHOWN], sorted(free[_REGULARS_SHOWN:], key=str.casefold)

    def chips(names: list[str]) -> h.Element:
        return row([chip(name(each), ctx.on_tap(_pick, field, each)) for each in names])

    return (
        free
        and h.div(".stack.roster", role="group", aria_label="Regulars")[
            h.small(".soft")["Or tap a regular:"],
            chips(usual),
            others and fold("Everyone else", chips(others)),
        ]
    )


def _namesakes(ctx: Context, field: str, seated: Sequence[str]) -> h.Node:
    """The season tells two people of one name apart by a number, so the host must know who has which."""
    typed = [each for box in _typed(ctx) for each in understood(ctx, box).names]
    tonight, said = Counter(each.casefold() for each in (*seated, *typed)), []
    for each in dict.fromkeys(understood(ctx, field).names):
        second = f"{each} 2"
        if tonight[each.casefold()] > 1:
            said.append(f"More than one player is called {each}. The second will be {second}.")
        elif not tonight[second.casefold()] and ctx.store.regulars.find(second):
            said.append(f"{each} and {second} have both played here. Check which this is.")
    return said and note("check", " ".join(said))


def _pick(ctx: Context, field: str, regular: str) -> None:
    if regular not in (names := understood(ctx, field).names):
        fill_in(ctx, field, [*names, regular])


def _filled(ctx: Context) -> dict[str, list[str]]:
    return ctx.remember("names filled in", dict)


def _refills(ctx: Context) -> Counter[str]:
    """The page keeps what was typed in a box until this changes."""
    return ctx.remember("names refilled", Counter)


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
