"""Starting a night, or its next game: one form, on which only the names are needed."""

from datetime import date
from random import Random

import htpy as h

from lastbone.game import InputError, Rules
from lastbone.game.words import either
from lastbone.night.lineups import shuffled
from lastbone.night.organiser import MOST_TABLES, TablePlan, is_same_game
from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Context, Fields
from lastbone.screens.night.lineup import lineup, lineup_card
from lastbone.screens.night.names import fill_in, forget_names, names_box, names_sent, understood
from lastbone.screens.seat import organiser
from lastbone.screens.ui.controls import button, card, columns, heading, labelled, note, number_input, submit
from lastbone.screens.ui.game_choice import chosen_rules, game_fields
from lastbone.screens.ui.typed import number_or_none
from lastbone.store.records import Table

_SHORT_GAME = 3


def setup_view(ctx: Context) -> h.Node:
    rules, tables = chosen_rules(ctx), ctx.memory.get("tables wanted", 1)
    return [
        heading("Game night", "Type who is playing, and start."),
        h.form(".stack", ctx.on_submit(_start))[
            columns(
                card(game_fields(ctx), _length(rules), _title(), title="The game"),
                [
                    [_table(ctx, rules, number) for number in range(tables)],
                    h.div(".pair")[
                        tables < MOST_TABLES
                        and button("Another table", ctx.on_tap(_set_tables, tables + 1), "quiet", "add"),
                        button("Shuffle the seats", ctx.on_tap(_shuffle, tables), "quiet", "shuffle"),
                    ],
                    submit("Start the night", symbol="play_arrow"),
                ],
            )
        ],
    ]


def play_again_view(ctx: Context, score: Scorecard) -> h.Node:
    rules, cards = chosen_rules(ctx), [Scorecard(sheet) for sheet in ctx.store.sheets(score.table.night)]
    unfinished = [card.table.name for card in cards if card.sheet.entries and not card.over]
    lead = "Scores so far go to Past nights." + " The codes stay the same." * ctx.app.lan
    seats = tuple(tuple(p.id for p in table) for table in lineup(ctx, score.table.night).seats(cards))
    return [
        heading("New game, same players", lead, ctx.link("night", table=score.table.id)),
        unfinished and note("check", f"Still playing: {either(unfinished, 'and')}. This stops every table."),
        h.form(".stack", ctx.on_submit(_play_again, score.table.night, seats))[
            lineup_card(ctx, cards),
            card(
                game_fields(ctx),
                _length(rules, score.table if is_same_game(rules, score.rules) else None),
                _title(),
            ),
            submit("Start the new game", symbol="play_arrow"),
        ],
    ]


def _length(rules: Rules, before: Table | None = None) -> h.Element:
    """`before` is a table that played this game last, whose length is offered again."""
    if target := before.target if before else rules.target:
        box = number_input(
            "rounds", before.rounds if before else None, placeholder="No limit", data_key="to a target"
        )
        return labelled("Rounds", box, f"The first to {target} wins.")
    full = f"A full game has {rules.usual_rounds}. " if rules.lead != "highest" else ""
    box = number_input("rounds", before.rounds if before else _SHORT_GAME)
    return labelled("Rounds", box, f"{full}You can change it as you go.")


def _title() -> h.Element:
    return labelled("Name for the night", h.input(name="title", placeholder=_usual_title(), maxlength=40))


def _usual_title() -> str:
    return f"{date.today():%A} dominoes"


def _table(ctx: Context, rules: Rules, number: int) -> h.Element:
    players = len(understood(ctx, f"names {number}").names)
    try:
        size = str(rules.suggested_hand_size(players))
        hint = f"{size} is suggested for {players} players."
    except InputError:
        size, hint = "", "Leave it empty for the suggested number."
    return card(
        names_box(ctx, f"names {number}"),
        rules.shape != "grid"
        and labelled("Tiles each", number_input(f"size {number}", placeholder=size), hint),
        title=f"Table {number + 1}",
    )


def _set_tables(ctx: Context, count: int) -> None:
    ctx.memory["tables wanted"] = count


def _shuffle(ctx: Context, tables: int) -> None:
    boxes = [f"names {number}" for number in range(tables)]
    dealt = shuffled([understood(ctx, box).names for box in boxes], Random())
    if not any(dealt):
        raise InputError("Type the players' names first.")
    for box, names in zip(boxes, dealt, strict=True):
        fill_in(ctx, box, names)


def _the_game(ctx: Context, fields: Fields) -> tuple[str, Rules, int | None]:
    rounds = number_or_none(fields.get("rounds", ""), "The number of rounds")
    return fields.get("title", "").strip() or _usual_title(), chosen_rules(ctx), rounds


def _play_again(ctx: Context, night: int, seats: tuple[tuple[int, ...], ...], fields: Fields) -> None:
    way = lineup(ctx, night).way
    moved, table_name = None if way == "same" else seats, "Final" if way == "final" else None
    organiser(ctx).play_again(night, *_the_game(ctx, fields), moved, table_name)
    ctx.go_to("night")


def _start(ctx: Context, fields: Fields) -> None:
    plans = [
        TablePlan(names, number_or_none(fields.get(f"size {number}", ""), "The number of tiles each"))
        for number in range(MOST_TABLES)
        if (names := names_sent(ctx, fields, f"names {number}"))
    ]
    organiser(ctx).start_night(*_the_game(ctx, fields), plans)
    forget_names(ctx)
    _set_tables(ctx, 1)
    ctx.go_to("night", view="codes" if ctx.app.lan else None)
