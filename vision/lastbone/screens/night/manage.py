"""The host's page for a table: who is playing, and for how long."""

import htpy as h

from lastbone.night.organiser import TablePlan
from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Context, Fields
from lastbone.screens.night.names import forget_names, names_box, names_sent
from lastbone.screens.seat import organiser, seating, watched_card
from lastbone.screens.ui.controls import (
    ask_first,
    button,
    card,
    chip,
    columns,
    fold,
    heading,
    icon,
    labelled,
    name,
    number_input,
    row,
    sheet,
    submit,
)
from lastbone.screens.ui.typed import number_or_none
from lastbone.store.records import Player


def manage_view(ctx: Context, score: Scorecard) -> h.Node:
    table = score.table.id
    arrival = h.form(".inline", ctx.on_submit(_add_player, table), data_key=str(len(score.players)))[
        labelled(
            "Someone has just arrived", h.input(name="name", maxlength=40, dir="auto", autocomplete="off")
        ),
        submit("Add", "plain"),
    ]
    seated = [
        p.name for each in ctx.store.tables.of(score.table.night) for p in ctx.store.players.at(each.id)
    ]
    another = h.form(".stack", ctx.on_submit(_add_table, table))[
        names_box(ctx, "names", seated), submit("Add the table", "plain")
    ]
    return [
        heading("Players and rounds", name(score.table.name), ctx.link("night", table=table)),
        columns(
            card(h.ul(".roll")[[_player(ctx, player) for player in score.players]], arrival, title="Players"),
            [
                card(_settings(ctx, score), _ending(ctx, score), _removal(ctx, score), title="This table"),
                card(fold("Another table", another)),
            ],
        ),
        [_player_sheet(ctx, score, player) for player in score.players if ctx.sheet_is("player", player.id)],
    ]


def _player(ctx: Context, player: Player) -> h.Element:
    seated, unseated = ("you", "") if ctx.visitor.alone else ("on a phone", "no phone")
    state = "left" if player.last_round is not None else seated if player.device else unseated
    return h.li[
        h.button(ctx.opens("player", player.id), type="button")[
            h.span(".who")[name(player.name), h.small(".soft")[state]], icon("chevron_right")
        ],
        chip(
            "Help is on" if player.help_on else "Turn help on",
            ctx.on_tap(_set_help, player.id, not player.help_on),
            player.help_on,
        ),
    ]


def _player_sheet(ctx: Context, score: Scorecard, player: Player) -> h.Element:
    has_scores = any(entry.player == player.id for entry in (*score.sheet.entries, *score.sheet.held))
    box = h.input(name="name", value=player.name, maxlength=40, dir="auto", autocomplete="off")
    return sheet(
        ctx,
        name(player.name),
        h.form(".stack", ctx.on_submit(_rename, player.id))[
            h.div(".inline")[labelled("Name", box), submit("Save", "plain")], _who_it_is(ctx, score, player)
        ],
        button(
            "This is not me" if ctx.visitor.alone else "Free the seat for another phone",
            ctx.on_tap(_seat, player.id, False),
            symbol="mobile_off",
        )
        if player.device
        else button("This is me", ctx.on_tap(_seat, player.id, True), symbol="person"),
        button("Has left", ctx.on_tap(_leave, player.table, player.id, True), symbol="logout")
        if player.last_round is None
        else button("Is back", ctx.on_tap(_leave, player.table, player.id, False), symbol="login"),
        player.last_round is None
        and row(
            [
                chip(["Move to ", name(other.name)], ctx.on_tap(_move, player.table, player.id, other.id))
                for other in ctx.store.tables.of(score.table.night)
                if other.id != player.table
            ]
        ),
        # Partners go by seat, so taking a name out would change the teams.
        not has_scores
        and (not score.rules.partners or len(set(score.seats.values())) > 4)
        and button("Remove this name", ctx.on_tap(_remove, player.id), "danger", "delete"),
    )


def _who_it_is(ctx: Context, score: Scorecard, player: Player) -> h.Node:
    tonight = {table.id for table in ctx.store.tables.of(score.table.night)}
    if all(seat.table in tonight for seat in ctx.store.players.of_regular(player.regular)):
        return None
    ways = {"other": "Someone else", "same": f"The {player.name} who has played here before"}
    return labelled(
        "With a new name, this is",
        h.select(name="who")[[h.option(value=k)[text] for k, text in ways.items()]],
    )


def _settings(ctx: Context, score: Scorecard) -> h.Element:
    table = score.table
    return h.form(".stack", ctx.on_submit(_change_table, table.id))[
        labelled("Table's name", h.input(name="name", value=table.name, maxlength=40, dir="auto")),
        h.div(".pair")[
            labelled("Rounds", number_input("rounds", table.rounds, placeholder="No limit")),
            score.rules.shape != "grid" and labelled("Tiles each", number_input("size", table.hand_size)),
            not score.rules.lowest_wins and labelled("Play to", number_input("target", table.target)),
        ],
        submit("Save changes", "plain"),
    ]


def _ending(ctx: Context, score: Scorecard) -> h.Node:
    table = score.table
    if table.ended_early:
        return button("Carry on playing", ctx.on_tap(_end, table.id, False), "quiet", "play_arrow")
    question = "The totals stand as they are. Hands from a round that is not finished will not count."
    return not score.over and ask_first(
        ctx, "End the game now", question, "End it", ctx.on_tap(_end, table.id, True), "flag"
    )


def _removal(ctx: Context, score: Scorecard) -> h.Node:
    if score.sheet.entries or score.sheet.held or len(ctx.store.tables.of(score.table.night)) < 2:
        return None
    question = "Its names go with it. Move anyone who is staying first."
    action = ctx.on_tap(_remove_table, score.table.id)
    return ask_first(ctx, "Remove this table", question, "Remove it", action, "delete")


def _remove_table(ctx: Context, table: int) -> None:
    organiser(ctx).remove_table(table)
    ctx.go_to("night")


def _move(ctx: Context, table: int, player: int, to: int) -> None:
    moved = organiser(ctx).move_player(table, player, to)
    there = watched_card(ctx, to)
    arrival = there.player(moved)
    first = next((line.number for line in there.rounds if arrival in line.missing), len(there.rounds) + 1)
    ctx.notify(f"{arrival.name} joins {there.table.name} from round {first}.")
    ctx.close_sheet()


def _add_player(ctx: Context, table: int, fields: Fields) -> None:
    organiser(ctx).add_player(table, fields.get("name", ""))
    player = ctx.store.players.at(table)[-1]
    before = ctx.store.players.get(player.took_over or 0)
    joins = f"takes over from {before.name} in" if before else "joins from"
    ctx.notify(f"{player.name} {joins} round {player.first_round}.")


def _add_table(ctx: Context, beside: int, fields: Fields) -> None:
    sheet = ctx.store.sheet(beside)
    plan = TablePlan(names_sent(ctx, fields, "names"))
    table = organiser(ctx).add_table(sheet.night, sheet.table.rounds, plan, sheet.table.target)
    forget_names(ctx)
    ctx.go_to("night", table=table)


def _change_table(ctx: Context, table: int, fields: Fields) -> None:
    size = number_or_none(fields.get("size", ""), "The number of tiles each")
    rounds = number_or_none(fields.get("rounds", ""), "The number of rounds")
    target = number_or_none(fields.get("target", ""), "The target")
    organiser(ctx).change_table(table, fields.get("name", ""), size, rounds, target)
    ctx.notify("Saved.")


def _set_help(ctx: Context, player: int, on: bool) -> None:
    ctx.store.players.set_help(player, on)


def _rename(ctx: Context, player: int, fields: Fields) -> None:
    organiser(ctx).rename(player, fields.get("name", ""), same_person=fields.get("who") == "same")
    ctx.close_sheet()


def _seat(ctx: Context, player: int, mine: bool) -> None:
    if mine:
        seating(ctx).take_seat(player)
    else:
        ctx.store.players.free_seat(player)
    ctx.close_sheet()


def _leave(ctx: Context, table: int, player: int, left: bool) -> None:
    (organiser(ctx).mark_left if left else organiser(ctx).mark_back)(table, player)
    ctx.close_sheet()


def _remove(ctx: Context, player: int) -> None:
    ctx.store.players.remove(player)
    ctx.close_sheet()


def _end(ctx: Context, table: int, ended: bool) -> None:
    organiser(ctx).set_ended_early(table, ended)
    ctx.go_to("night", table=table)
