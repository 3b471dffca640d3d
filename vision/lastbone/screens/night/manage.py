"""The host's page for a table: who is playing, and for how long."""

import htpy as h

from lastbone.night.organiser import TablePlan
from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Context, Fields
from lastbone.screens.night.names import forget_names, names_box, names_sent
from lastbone.screens.seat import in_a_hall, organiser, seating, watched_card
from lastbone.screens.ui import controls as ui
from lastbone.screens.ui.typed import number_or_none
from lastbone.store.records import Player


def manage_view(ctx: Context, score: Scorecard) -> h.Node:
    table, hall = score.table.id, in_a_hall(ctx, score)
    arrival = h.form(".inline", ctx.on_submit(_add_player, table), data_key=str(len(score.players)))[
        ui.labelled("Someone has just arrived", ui.name_input()), ui.submit("Add", "plain")
    ]
    seated = [player.name for player in ctx.store.players.of_night(score.table.night)]
    another = h.form(".stack", ctx.on_submit(_add_table, table))[
        names_box(ctx, "names", seated), ui.submit("Add the table", "plain")
    ]
    players = h.ul(".roll")[[_player(ctx, player, hall) for player in score.players]]
    return [
        ui.heading("Players and rounds", hall and ui.name(score.table.name), ctx.link("home", table=table)),
        ui.columns(
            ui.card(players, arrival, title="Players"),
            [
                ui.card(_settings(ctx, score, hall), _ending(ctx, score), title="This game"),
                ui.card(ui.fold("Another table" if hall else "Too many to sit together?", another)),
            ],
        ),
        [_player_sheet(ctx, score, player) for player in score.players if ctx.sheet_is("player", player.id)],
    ]


def _player(ctx: Context, player: Player, hall: bool) -> h.Element:
    seated, unseated = ("on a phone", "no phone") if hall and not ctx.visitor.alone else ("you", "")
    state = "left" if player.last_round is not None else seated if player.device else unseated
    switch = ctx.calls(ctx.store.players.set_help, player.id, not player.help_on)
    return h.li[
        h.button(ctx.opens("player", player.id), type="button")[
            h.span(".who")[ui.name(player.name), h.small(".soft")[state]], ui.icon("chevron_right")
        ],
        ui.chip("Help is on" if player.help_on else "Turn help on", switch, player.help_on),
    ]


def _player_sheet(ctx: Context, score: Scorecard, player: Player) -> h.Element:
    players, host, here = ctx.store.players, organiser(ctx), (player.table, player.id)
    tables = {table.id: table.name for table in ctx.store.tables.of(score.table.night)}
    has_scores = any(entry.player == player.id for entry in (*score.sheet.entries, *score.sheet.held))
    regular = any(seat.table not in tables for seat in players.of_regular(player.regular))
    ways = {"other": "Someone else", "same": f"The {player.name} who has played here before"}
    freeing = "This is not me" if player.device == ctx.visitor.device else "Free the seat for another phone"
    moves = [
        ui.chip(["Move to ", ui.name(title)], ctx.on_tap(_move, *here, other))
        for other, title in tables.items()
        if other != player.table
    ]
    return ui.sheet(
        ctx,
        ui.name(player.name),
        h.form(".stack", ctx.on_submit(_rename, player.id))[
            h.div(".inline")[
                ui.labelled("Name", ui.name_input(value=player.name)), ui.submit("Save", "plain")
            ],
            regular and ui.select("With a new name, this is", ways, "other", {"name": "who"}),
        ],
        ui.button(freeing, ctx.calls(players.free_seat, player.id), symbol="mobile_off")
        if player.device
        else ui.button("This is me", ctx.calls(seating(ctx).take_seat, player.id), symbol="person"),
        [ui.button("Has left", ctx.calls(host.mark_left, *here), symbol="logout"), ui.row(moves)]
        if player.last_round is None
        else ui.button("Is back", ctx.calls(host.mark_back, *here), symbol="login"),
        # Partners go by seat, so taking a name out would change the teams.
        not has_scores
        and (not score.rules.partners or len(set(score.seats.values())) > 4)
        and ui.button("Remove this name", ctx.calls(players.remove, player.id), "danger", "delete"),
    )


def _settings(ctx: Context, score: Scorecard, hall: bool) -> h.Element:
    table = score.table
    return h.form(".stack", ctx.on_submit(_change_table, table.id, table.name))[
        hall and ui.labelled("Table's name", ui.name_input(value=table.name)),
        h.div(".pair")[
            ui.labelled("Rounds", ui.number_input("rounds", table.rounds, placeholder="No limit")),
            score.rules.shape != "grid"
            and ui.labelled("Tiles each", ui.number_input("size", table.hand_size)),
            not score.rules.lowest_wins and ui.labelled("Play to", ui.number_input("target", table.target)),
        ],
        ui.submit("Save changes", "plain"),
    ]


def _ending(ctx: Context, score: Scorecard) -> h.Node:
    table, unused = score.table, not (score.sheet.entries or score.sheet.held)
    end, remove = (
        ctx.on_tap(_end, table.id, not table.ended_early),
        ctx.calls(organiser(ctx).remove_table, table.id),
    )
    ending = "The totals stand as they are. Hands from a round that is not finished will not count."
    removal = "Its names go with it. Move anyone who is staying first."
    return [
        table.ended_early and ui.button("Carry on playing", end, "quiet", "play_arrow"),
        not score.over and ui.ask_first(ctx, "End the game now", ending, "End it", end, "flag"),
        unused
        and len(ctx.store.tables.of(table.night)) > 1
        and ui.ask_first(ctx, "Remove this table", removal, "Remove it", remove, "delete"),
    ]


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
    ctx.go_to("home", table=table)


def _change_table(ctx: Context, table: int, name: str, fields: Fields) -> None:
    size = number_or_none(fields.get("size", ""), "The number of tiles each")
    rounds = number_or_none(fields.get("rounds", ""), "The number of rounds")
    target = number_or_none(fields.get("target", ""), "The target")
    organiser(ctx).change_table(table, fields.get("name", name), size, rounds, target)
    ctx.notify("Saved.")


def _rename(ctx: Context, player: int, fields: Fields) -> None:
    organiser(ctx).rename(player, fields.get("name", ""), same_person=fields.get("who") == "same")
    ctx.close_sheet()


def _end(ctx: Context, table: int, ended: bool) -> None:
    organiser(ctx).set_ended_early(table, ended)
    ctx.go_to("home", table=table)
