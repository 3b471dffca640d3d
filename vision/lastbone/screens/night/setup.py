"""Starting a game: the names and Start, with the rest folded away. And playing the last one again."""

from datetime import UTC, date, datetime, timedelta
from random import Random

import htpy as h

from lastbone.game import GAMES, InputError, Rules
from lastbone.game.words import either, plural
from lastbone.night.lineups import shuffled, staying
from lastbone.night.organiser import MOST_TABLES, TablePlan, is_same_game
from lastbone.night.scorecard import Scorecard
from lastbone.night.season import wins_so_far
from lastbone.screens.context import Attributes, Context, Fields
from lastbone.screens.night.lineup import lineup, lineup_choices
from lastbone.screens.night.names import boxes, fill_in, forget_names, names_box, names_sent
from lastbone.screens.night.words import local_time
from lastbone.screens.seat import organiser
from lastbone.screens.ui.controls import (
    button,
    card,
    chip,
    fold,
    heading,
    labelled,
    name,
    note,
    number_input,
    row,
    submit,
)
from lastbone.screens.ui.game_choice import chosen_rules, game_fields, switch_game
from lastbone.screens.ui.typed import number_or_none

_SHORT_GAME = 3
_ANOTHER_EVENING = timedelta(hours=8)
_TABLES = [f"names {number}" for number in range(MOST_TABLES)]


def setup_view(ctx: Context, before: Scorecard | None = None) -> h.Node:
    """`before` is a table of the game that this one replaces."""
    rules, fields = chosen_rules(ctx), [field for field in _TABLES if field in boxes(ctx)] or _TABLES[:1]
    several = len(fields) > 1
    tables = [card(names_box(ctx, f), title=several and f"Table {n}") for n, f in enumerate(fields, 1)]
    more: h.Node = [
        [_hand_size(ctx, rules, f, f" at table {n}" * several) for n, f in enumerate(fields, 1)],
        h.div(".pair")[
            len(fields) < MOST_TABLES
            and button("Another table", ctx.on_tap(_add_table, fields), "quiet", "add"),
            button("Shuffle the seats", ctx.on_tap(_shuffle, fields), "quiet", "shuffle"),
        ],
    ]
    start = ctx.on_submit(_start, before.table.night if before else None)
    return _form(ctx, start, before, h.div(".tables")[tables], more)


def same_players_view(ctx: Context, before: Scorecard) -> h.Node:
    night = before.table.night
    cards = [Scorecard(sheet) for sheet in ctx.store.sheets(night)]
    seats = lineup(ctx, night).seats(cards)
    start = ctx.on_submit(_start_again, night, [[player.id for player in table] for table in seats])
    others = button("Other players", ctx.link("night", table=before.table.id, view="new"), "quiet", "groups")
    return _form(ctx, start, before, card(lineup_choices(ctx, cards), others), None)


def play_again(ctx: Context, score: Scorecard) -> h.Node:
    """For one table whose game is over, or was left on an earlier evening."""
    night, names = score.sheet.night, [player.name for player in staying(score)]
    last = max(map(local_time, [night.started_at, *(entry.made_at for entry in score.sheet.entries)]))
    going = score.current and datetime.now(UTC) - last < _ANOTHER_EVENING
    if going or not ctx.visitor.is_host or len(names) < 2 or len(ctx.store.tables.of(night.id)) > 1:
        return None
    wins = wins_so_far(ctx.store, score)
    record = [h.li[name(who), h.b[str(won)]] for who, won in wins.items()]
    return card(
        h.p[h.b[score.rules.title], " · games won so far" if any(wins.values()) else ""],
        h.ul(".record")[record] if any(wins.values()) else h.p[name(either(names, "and"))],
        button(
            "Play again", ctx.calls(organiser(ctx).rematch, score.table.id, _usual_title()), "main", "replay"
        ),
    )


def _form(ctx: Context, start: Attributes, before: Scorecard | None, who: h.Node, more: h.Node) -> h.Node:
    """A game that was played last is offered at the same length."""
    rules, cards = chosen_rules(ctx), map(Scorecard, ctx.store.sheets(before.table.night) if before else ())
    last = before.table if before and is_same_game(rules, before.rules) else None
    target = last.target if last else rules.target
    rounds = last.rounds if last else None if target else _SHORT_GAME
    full = f"A full game has {rules.usual_rounds}. " * (rules.lead != "highest")
    length = labelled(
        "Rounds",
        number_input("rounds", rounds, placeholder="No limit" * bool(target), data_key=f"to {target}"),
        f"The first to {target} wins." if target else f"{full}You can change it as you go.",
    )
    title = labelled("Name for the evening", h.input(name="title", placeholder=_usual_title(), maxlength=40))
    games = [chip(game.title, ctx.on_tap(switch_game, key), key == rules.name) for key, game in GAMES.items()]
    summary = f"Double-{rules.top}, {f'to {target}' if target else plural(rounds or 0, 'round')}, and more"
    unfinished = any(one.sheet.entries and not one.over for one in cards)
    return [
        heading("New game", back=ctx.link("home")),
        unfinished and note("check", "This stops the game that is being played. Its scores are kept."),
        h.form(".stack.setup", start)[
            row(games),
            who,
            card(fold(summary, game_fields(ctx, games=False), length, title, more)),
            h.div(".save")[submit("Start", symbol="play_arrow")],
        ],
    ]


def _hand_size(ctx: Context, rules: Rules, field: str, where: str) -> h.Node:
    try:
        size = str(rules.suggested_hand_size(len(boxes(ctx)[field].found.names)))
    except InputError:
        size = ""
    box = number_input(f"size of {field}", placeholder=size)
    return rules.shape != "grid" and labelled(
        f"Tiles each{where}", box, "Leave it empty for the usual number."
    )


def _usual_title() -> str:
    return f"{date.today():%A} dominoes"


def _add_table(ctx: Context, fields: list[str]) -> None:
    for field in _TABLES[: len(fields) + 1]:
        if field not in boxes(ctx):
            fill_in(ctx, field, [])


def _shuffle(ctx: Context, fields: list[str]) -> None:
    dealt = shuffled([boxes(ctx)[field].found.names for field in fields], Random())
    if not any(dealt):
        raise InputError("Type the players' names first.")
    for field, names in zip(fields, dealt, strict=True):
        fill_in(ctx, field, names)


def _the_game(ctx: Context, fields: Fields) -> tuple[str, Rules, int | None]:
    rounds = number_or_none(fields.get("rounds", ""), "The number of rounds")
    return fields.get("title", "").strip() or _usual_title(), chosen_rules(ctx), rounds


def _start_again(ctx: Context, night: int, seats: list[list[int]], fields: Fields) -> None:
    way = lineup(ctx, night).way
    moved, table_name = None if way == "same" else seats, "Final" if way == "final" else None
    organiser(ctx).play_again(night, *_the_game(ctx, fields), moved, table_name)
    ctx.go_to("home")


def _start(ctx: Context, replaced: int | None, fields: Fields) -> None:
    plans = [
        TablePlan(names, number_or_none(fields.get(f"size of {field}", ""), "The number of tiles each"))
        for field in _TABLES
        if field in fields and (names := names_sent(ctx, fields, field))
    ]
    organiser(ctx).start_night(*_the_game(ctx, fields), plans, replaced)
    forget_names(ctx)
    codes = not ctx.visitor.alone and (ctx.app.lan or len(plans) > 1)
    ctx.go_to("night" if codes else "home", view="codes" if codes else None)
