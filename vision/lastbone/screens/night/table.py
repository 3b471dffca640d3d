"""One table's page: the round, my hand, who is still missing, and the scorecard."""

import htpy as h

from lastbone.game.words import either
from lastbone.night.clashes import round_clashes
from lastbone.night.openings import opening_double
from lastbone.night.scorecard import RoundLine, Scorecard
from lastbone.screens.context import Context
from lastbone.screens.night.certificate import certificate_button
from lastbone.screens.night.champion import celebration, table_win
from lastbone.screens.night.grid import open_score, scorecard
from lastbone.screens.night.hand_entry import hand_entry, points_in_play
from lastbone.screens.night.late_changes import late_changes
from lastbone.screens.night.opening import how_it_opens
from lastbone.screens.night.recap import recap_card
from lastbone.screens.night.roll import hand_to_check, roll
from lastbone.screens.night.words import describe, round_title
from lastbone.screens.seat import hand_of, load_draft, seating
from lastbone.screens.ui.controls import button, card, chip, columns, icon, name, note, reveal, row
from lastbone.screens.ui.tiles import tile
from lastbone.screens.ui.typed import plural
from lastbone.screens.ui.voice import announced
from lastbone.store.records import Player


def table_view(ctx: Context, score: Scorecard, me: Player | None) -> h.Node:
    is_host, line = ctx.visitor.is_host, score.current
    if line is None:
        play: h.Node = [
            score.put_away and note("info", "This night has been put away. Reopen it to change anything."),
            score.over and (celebration(table_win(ctx, score)) or note("info", "No round was finished.")),
            certificate_button(ctx, [score]),
            _warnings(score),
        ]
    elif len(score.players) < score.rules.fewest_players:
        play = note("check", "This table needs another player. The host can add one.")
    else:
        counting = _is_counting(ctx, score, me, line)
        checking = hand_to_check(ctx, score, line) if is_host and not counting else None
        play = [
            checking or (not counting and _round_card(ctx, score, line)),
            _warnings(score),
            me is not None and me.plays_in(line.number) and _my_hand(ctx, score, me, line),
            _everyone(ctx, score, line) if is_host else _waiting_for(score, line),
        ]
    return [
        reveal(_my_progress(me, line)),
        is_host and _table_chips(ctx, score),
        _title(ctx, score, me),
        me is not None and _where_to_go(ctx, score, me),
        columns(
            play,
            [
                scorecard(ctx, score),
                late_changes(ctx, score),
                _host_buttons(ctx, score) if is_host else _seat_button(ctx, me),
            ],
        ),
    ]


def _my_progress(me: Player | None, line: RoundLine | None) -> list[str]:
    """Changes when I sit down, when my hand is saved, and when the round ends."""
    if me is None or line is None:
        return [str(line and line.number)]
    return [str(line.number), str(me.id), str(len(line.cells[me.id].results))]


def _is_counting(ctx: Context, score: Scorecard, me: Player | None, line: RoundLine) -> bool:
    return me is not None and bool(load_draft(ctx, hand_of(me, line.number), score.rules))


def _title(ctx: Context, score: Scorecard, me: Player | None) -> h.Element:
    line, table = score.current, score.table
    double = line and opening_double(score, line.number)
    return h.header(".round-title")[
        h.div[
            h.h1[round_title(score)],
            h.p(".soft")[
                me is not None and [h.b[name(me.name)], " · "], name(table.name), f" · {score.rules.title}"
            ],
        ],
        isinstance(double, int) and tile(ctx, (double, double)),
    ]


def _where_to_go(ctx: Context, score: Scorecard, me: Player) -> h.Node:
    """For someone whose phone has followed them here from a table that is no longer in play."""
    if not ctx.visitor.followed or any(entry.player == me.id for entry in score.sheet.entries):
        return None
    here, place = score.table.name, ctx.store.tables.with_key(score.table.key)[0].name
    text = f"You are in “{here}”. Go to {place}." if here != place else f"Your seat is at {place} now."
    return h.div(announced(text))[note("check", h.b[text], " There is no need to scan again.")]


def _table_chips(ctx: Context, score: Scorecard) -> h.Node:
    tables = ctx.store.tables.of(score.table.night)
    chips = [chip(name(t.name), ctx.link("night", table=t.id), t.id == score.table.id) for t in tables]
    return len(tables) > 1 and row(chips)


def _round_card(ctx: Context, score: Scorecard, line: RoundLine) -> h.Node:
    """Gives way to the hands once they start coming in."""
    table = score.table
    if any(cell.result for cell in line.cells.values()):
        return None
    facts = [f"{plural(table.hand_size, 'tile')} each."] * bool(table.hand_size)
    facts += [f"First to {table.target}."] * bool(table.target)
    return [
        recap_card(ctx, score, line.number - 1, opener=False),
        h.section(".card.opening")[h.b[" ".join(facts)], how_it_opens(ctx, score, line.number)],
    ]


def _warnings(score: Scorecard) -> h.Node:
    problems = [(line.number, line.problem) for line in score.rounds if line.problem]
    problems += [(line.number, clash) for line in score.rounds for clash in round_clashes(score, line.number)]
    return [note("problem", h.b[f"Round {number}. "], text) for number, text in problems]


def _my_hand(ctx: Context, score: Scorecard, me: Player, line: RoundLine) -> h.Node:
    result = line.cells[me.id].result
    if result is None:
        return [
            not _is_counting(ctx, score, me, line) and _last_round(ctx, score, me, line.number - 1),
            points_in_play(score, me, line.number),
            hand_entry(ctx, score, me, line.number, f"When round {line.number} ends"),
        ]
    return _saved(ctx, me, line.number, f"Saved: {describe(result, score.rules)}")


def _last_round(ctx: Context, score: Scorecard, me: Player, number: int) -> h.Node:
    """The last to confirm goes straight to the next round, and should still see that it was kept."""
    if number < 1 or not me.plays_in(number):
        return None
    return _saved(ctx, me, number, f"Round {number}: you scored {score.line(number).counted(me.id)}")


def _saved(ctx: Context, me: Player, number: int, text: str) -> h.Element:
    return h.div(".note.good.saved", announced(text))[
        icon("check_circle"), h.div[h.b[text]], chip("Change", open_score(ctx, me, number))
    ]


def _waiting_for(score: Scorecard, line: RoundLine) -> h.Node:
    started = len(line.missing) < sum(player.plays_in(line.number) for player in score.players)
    waiting = either([player.name for player in line.missing], "and")
    return started and waiting and note("info", f"Still waiting for {waiting}.")


def _everyone(ctx: Context, score: Scorecard, line: RoundLine) -> h.Element:
    players = [player for player in score.players if player.plays_in(line.number)]
    table = score.table.id
    by_camera = score.rules.method != "last-pair" and [
        button(
            "One photo of several hands",
            ctx.link("round", table=table, round=line.number),
            symbol="photo_camera",
        ),
        score.rules.shape != "grid"
        and button("Photograph the table too", ctx.link("table", table=table, round=line.number), "quiet"),
    ]
    return card(
        roll(ctx, score, line),
        by_camera,
        title=f"{len(players) - len(line.missing)} of {len(players)} are in",
    )


def _host_buttons(ctx: Context, score: Scorecard) -> h.Node:
    table, night = score.table.id, score.sheet.night
    if score.put_away:
        tonight = bool(ctx.store.nights.tonight()) and button("To tonight's game", ctx.link("night"), "main")
        return [
            tonight,
            button("Print, export or reopen", ctx.link("nights", night=night.id), symbol="history"),
        ]
    return [
        not ctx.visitor.alone
        and h.div(".pair")[
            button("Join codes", ctx.link("night", table=table, view="codes"), symbol="qr_code_2"),
            button("Big screen", ctx.link("big"), symbol="tv"),
        ],
        button("Players and rounds", ctx.link("night", table=table, view="manage"), symbol="edit"),
        button("New game, same players", ctx.link("night", table=table, view="again"), symbol="replay"),
        button(
            "Print, export or finish",
            ctx.link("nights", night=night.id),
            "main" if score.over else "plain",
            "flag",
        ),
    ]


def _seat_button(ctx: Context, me: Player | None) -> h.Element:
    if me is None:
        return button("Take a seat", ctx.link("night"))
    return button(["I am not ", name(me.name)], ctx.on_tap(_leave_seat), "quiet")


def _leave_seat(ctx: Context) -> None:
    seating(ctx).leave_seat()
