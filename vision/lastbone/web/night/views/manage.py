"""The host's page for a table: who is playing, and for how long."""

import htpy as h

from lastbone.store.records import Player
from lastbone.web.night.organiser import TablePlan, split_names
from lastbone.web.night.scorecard import Scorecard
from lastbone.web.night.seat import keeper, organiser
from lastbone.web.night.views.setup import names_input
from lastbone.web.ui.controls import (
    ask_first,
    button,
    card,
    chip,
    close_sheet,
    columns,
    fold,
    heading,
    icon,
    labelled,
    name,
    number_input,
    open_sheet,
    sheet,
    sheet_is,
    submit,
)
from lastbone.web.ui.tab import go_to, notify, tab
from lastbone.web.ui.taps import Fields, on_submit, on_tap
from lastbone.web.ui.typed import number_or_none


def manage_view(score: Scorecard) -> h.Node:
    table = score.table.id
    arrival = h.form(".inline", on_submit(_add_player, table), data_key=str(len(score.players)))[
        labelled(
            "Someone has just arrived", h.input(name="name", maxlength=40, dir="auto", autocomplete="off")
        ),
        submit("Add", "plain"),
    ]
    another = h.form(".stack", on_submit(_add_table, table))[
        names_input("names"), submit("Add the table", "plain")
    ]
    return [
        heading("Players and rounds", name(score.table.name), on_tap(go_to, "night", table=table)),
        columns(
            card(h.ul(".roll")[[_player(player) for player in score.players]], arrival, title="Players"),
            [
                card(_settings(score), _ending(score), title="This table"),
                card(fold("Another table", another)),
            ],
        ),
        [_player_sheet(score, player) for player in score.players if sheet_is("player", player.id)],
    ]


def _player(player: Player) -> h.Element:
    state = "left" if player.last_round is not None else "on a phone" if player.device else "no phone"
    return h.li[
        h.button(on_tap(open_sheet, "player", player.id), type="button")[
            h.span(".who")[name(player.name), h.small(".soft")[state]], icon("chevron_right")
        ],
        chip(
            "Help is on" if player.help_on else "Turn help on",
            on_tap(_set_help, player.id, not player.help_on),
            player.help_on,
        ),
    ]


def _player_sheet(score: Scorecard, player: Player) -> h.Element:
    has_scores = any(entry.player == player.id for entry in score.sheet.entries)
    box = h.input(name="name", value=player.name, maxlength=40, dir="auto", autocomplete="off")
    return sheet(
        name(player.name),
        h.form(".inline", on_submit(_rename, player.id))[labelled("Name", box), submit("Save", "plain")],
        button("Free the seat for another phone", on_tap(_seat, player.id, False), symbol="mobile_off")
        if player.device
        else button("This is me", on_tap(_seat, player.id, True), symbol="person"),
        button("Has left", on_tap(_leave, player.table, player.id, True), symbol="logout")
        if player.last_round is None
        else button("Is back", on_tap(_leave, player.table, player.id, False), symbol="login"),
        not has_scores and button("Remove this name", on_tap(_remove, player.id), "danger", "delete"),
    )


def _settings(score: Scorecard) -> h.Element:
    table = score.table
    return h.form(".stack", on_submit(_change_table, table.id))[
        labelled("Table's name", h.input(name="name", value=table.name, maxlength=40, dir="auto")),
        h.div(".pair")[
            labelled("Rounds", number_input("rounds", table.rounds, placeholder="No limit")),
            score.rules.shape != "grid" and labelled("Tiles each", number_input("size", table.hand_size)),
            not score.rules.lowest_wins and labelled("Play to", number_input("target", table.target)),
        ],
        submit("Save changes", "plain"),
    ]


def _ending(score: Scorecard) -> h.Node:
    table = score.table
    if table.ended_early:
        return button("Carry on playing", on_tap(_end, table.id, False), "quiet", "play_arrow")
    question = "The totals stand as they are. Hands from a round that is not finished will not count."
    return not score.over and ask_first(
        "End the game now", question, "End it", on_tap(_end, table.id, True), "flag"
    )


def _add_player(table: int, fields: Fields) -> None:
    organiser().add_player(table, fields.get("name", ""))
    player = tab().store.players.at(table)[-1]
    notify(f"{player.name} joins from round {player.first_round}.")


def _add_table(beside: int, fields: Fields) -> None:
    sheet = tab().store.sheet(beside)
    table = organiser().add_table(
        sheet.night, sheet.table.rounds, TablePlan(split_names(fields.get("names", "")))
    )
    go_to("night", table=table)


def _change_table(table: int, fields: Fields) -> None:
    size = number_or_none(fields.get("size", ""), "The number of tiles each")
    rounds = number_or_none(fields.get("rounds", ""), "The number of rounds")
    target = number_or_none(fields.get("target", ""), "The target")
    organiser().change_table(table, fields.get("name", ""), size, rounds, target)
    notify("Saved.")


def _set_help(player: int, on: bool) -> None:
    tab().store.players.set_help(player, on)


def _rename(player: int, fields: Fields) -> None:
    tab().store.players.rename(player, fields.get("name", ""))
    close_sheet()


def _seat(player: int, mine: bool) -> None:
    if mine:
        keeper().take_seat(player)
    else:
        tab().store.players.free_seat(player)
    close_sheet()


def _leave(table: int, player: int, left: bool) -> None:
    (organiser().mark_left if left else organiser().mark_back)(table, player)
    close_sheet()


def _remove(player: int) -> None:
    tab().store.players.remove(player)
    close_sheet()


def _end(table: int, ended: bool) -> None:
    tab().store.tables.set_ended_early(table, ended)
    go_to("night", table=table)
