"""The box for a table's names, with the list as it was understood. What is typed outlasts a reload."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

import htpy as h

from lastbone.game import InputError
from lastbone.game.words import either, plural
from lastbone.night.names import NameList, read_names
from lastbone.screens.context import Context, Fields
from lastbone.screens.ui.controls import chip, fold, labelled, name, note, row

_TYPED, _REGULARS_SHOWN = "names typed", 8
# A line is one person where it could be, or is several people, or is a name as it stands, commas and all.
Lines = Literal["joined", "apart", "exact"]


class Box(NamedTuple):
    """The page keeps what is being typed until `refills` changes."""

    typed: str = ""
    lines: Lines = "joined"
    refills: int = 0

    @property
    def found(self) -> NameList:
        if self.lines == "exact":
            return NameList(self.typed.splitlines())
        return read_names(self.typed, join=self.lines == "joined")


def boxes(ctx: Context) -> defaultdict[str, Box]:
    return defaultdict(Box, {field: Box(*box) for field, box in (ctx.preference(_TYPED) or {}).items()})


def names_box(ctx: Context, field: str, seated: Sequence[str] = ()) -> h.Node:
    """The roster under it leaves out those who are `seated` already."""
    box, everyone = boxes(ctx)[field], [*seated, *(n for b in boxes(ctx).values() for n in b.found.names)]
    found, tonight = box.found, Counter(map(str.casefold, everyone))
    typing = {"autocapitalize": "words", "spellcheck": "false", "data-key": f"{field} {box.refills}"}
    area = h.textarea(ctx.on_value(_keep_typed, field), typing, name=field, rows=2, dir="auto")[box.typed]
    readings: dict[Lines, str] = {"joined": "One player a line", "apart": "Several a line"}
    left_out = [f"“{cell[:20]}”" for cell in found.left_out[:4]]
    left_out += [f"{len(found.left_out) - 4} more"] * (len(found.left_out) > 4)
    return [
        labelled("Names", area, "One to a line, or with commas, in the order they sit."),
        _roster(ctx, field, tonight),
        h.input(type="hidden", name=f"{field} as shown", value=ascii(found.names)),
        (found.guessed or len(found.names) > 2)
        and [h.b[plural(len(found.names), "player")], numbered(found.names)],
        box.lines != "exact"
        and read_names(box.typed).joined
        and row(
            [chip(text, ctx.on_tap(_read_as, field, way), way == box.lines) for way, text in readings.items()]
        ),
        _namesakes(ctx, found.names, tonight),
        left_out and note("info", f"Not taken for names: {either(left_out, 'and')}."),
    ]


def numbered(names: Sequence[str]) -> h.Element:
    return h.ol(".understood")[[h.li[name(each)] for each in names]]


def names_sent(ctx: Context, fields: Fields, field: str) -> list[str]:
    """A list that took some guessing is used only once it has been on the screen."""
    _keep_typed(ctx, field, fields.get(field, ""))
    found = boxes(ctx)[field].found
    if found.guessed and fields.get(f"{field} as shown") != ascii(found.names):
        raise InputError("Check the list of names, then tap again.")
    return found.names


def fill_in(ctx: Context, field: str, names: list[str]) -> None:
    _keep(ctx, field, Box("".join(f"{each}\n" for each in names), "exact", boxes(ctx)[field].refills + 1))


def forget_names(ctx: Context) -> None:
    ctx.prefer(_TYPED, None)


def _roster(ctx: Context, field: str, tonight: Counter[str]) -> h.Node:
    free = [regular for regular in ctx.store.regulars.roster() if regular.casefold() not in tonight]
    usual, others = (
        [chip(name(each), ctx.on_tap(_pick, field, each)) for each in some]
        for some in (free[:_REGULARS_SHOWN], sorted(free[_REGULARS_SHOWN:], key=str.casefold))
    )
    chips = row(usual), others and fold("Everyone else", row(others))
    return free and h.div(".stack.roster", role="group", aria_label="Regulars")[chips]


def _namesakes(ctx: Context, names: list[str], tonight: Counter[str]) -> h.Node:
    """The season tells two people of one name apart by a number, so the host must know who has which."""
    said = []
    for each in dict.fromkeys(names):
        second = f"{each} 2"
        if tonight[each.casefold()] > 1:
            said.append(f"More than one player is called {each}. The second will be {second}.")
        elif not tonight[second.casefold()] and ctx.store.regulars.find(second):
            said.append(f"{each} and {second} have both played here. Check which this is.")
    return said and note("check", " ".join(said))


def _pick(ctx: Context, field: str, regular: str) -> None:
    if regular not in (names := boxes(ctx)[field].found.names):
        fill_in(ctx, field, [*names, regular])


def _keep_typed(ctx: Context, field: str, typed: str) -> None:
    if typed.splitlines() != (box := boxes(ctx)[field]).typed.splitlines():
        _keep(ctx, field, Box(typed, "apart" if box.lines == "apart" else "joined", box.refills))


def _read_as(ctx: Context, field: str, lines: Lines) -> None:
    _keep(ctx, field, boxes(ctx)[field]._replace(lines=lines))


def _keep(ctx: Context, field: str, box: Box) -> None:
    ctx.prefer(_TYPED, {**boxes(ctx), field: box})
