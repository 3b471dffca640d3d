"""Ways to say what a player had left: a photo, tiles tapped in, a total, or that they went out."""

import htpy as h

from lastbone.game import Rules
from lastbone.game.tiles import format_tiles
from lastbone.night.checks import takes_a_total
from lastbone.night.scorecard import RoundLine, Scorecard
from lastbone.screens.context import Attributes, Context
from lastbone.screens.night.grid import open_score
from lastbone.screens.night.posting import post_hand, post_score
from lastbone.screens.night.words import describe
from lastbone.screens.review import edits
from lastbone.screens.seat import hand_of, load_draft
from lastbone.screens.ui.controls import badge, button, card, chip, icon, labelled, name, number_input, submit
from lastbone.screens.ui.photo import camera, photo_buttons
from lastbone.screens.ui.voice import announced
from lastbone.store.lines import Where
from lastbone.store.records import Player


def roll(ctx: Context, score: Scorecard, line: RoundLine) -> h.Element:
    """The host's list for a round, filled in like paper."""
    players = [player for player in score.players if player.plays_in(line.number)]
    every_hand = camera(Where(score.table.id, line.number, "round"))
    return card(
        h.ul(".roll.by-hand")[[_row(ctx, score, line, player) for player in players]],
        score.rules.method != "last-pair"
        and button("One photo of every hand", every_hand, "quiet", "photo_camera"),
        title=f"{len(players) - len(line.missing)} of {len(players)} are in",
    )


def last_hand(ctx: Context, score: Scorecard, line: RoundLine) -> h.Node:
    """Usually the one player who shows no tiles has none."""
    results = [cell.result for cell in line.cells.values() if cell.result and not cell.away]
    someone_is_out = any(result.kind == "tiles" and not result.tiles for result in results)
    if len(line.missing) != 1 or not results or someone_is_out or score.rules.shape == "grid":
        return None
    (player,) = line.missing
    return h.section(".card", announced(f"Did {player.name} go out?"))[
        h.h2["Did ", name(player.name), " go out?"],
        button("Yes: finish the round", post_hand(score, player, line.number), "main", "check"),
        button("No: enter their tiles", open_score(ctx, player, line.number)),
    ]


def my_hand(ctx: Context, score: Scorecard, me: Player, line: RoundLine) -> h.Node:
    number = line.number
    if result := line.cells[me.id].result:
        text = f"Saved: {describe(result, score.rules)}"
        return h.div(".note.good.saved", announced(text))[
            icon("check_circle"), h.div[h.b[text]], chip("Change", open_score(ctx, me, number))
        ]
    return me.plays_in(number) and ways_in(ctx, score, me, number, f"When round {number} ends")


def ways_in(ctx: Context, score: Scorecard, player: Player, number: int, title: str) -> h.Node:
    rules, mine, cell = score.rules, player.device == ctx.visitor.device, score.line(number).cells[player.id]
    if rules.method == "last-pair":
        label = "I took the last pair" if mine else "Took the last pair"
        return card(button(label, post_score(score, player, number, "last-pair"), "main"), title=title)
    where, held = hand_of(player, number), format_tiles(cell.result.tiles) if cell.result else ""
    what, out = "pile" if rules.shape == "grid" else "tiles", post_hand(score, player, number)
    other_points = h.form(".inline", post_score(score, player, number, "points"), data_key=str(cell.in_play))[
        number_input("amount", placeholder="Another number", aria_label="Other points"),
        submit("Add", "plain"),
    ]
    return [
        rules.scores_in_play
        and card(_points(score, player, number, 35), other_points, title=f"Scored in play: {cell.in_play}"),
        card(
            photo_buttons(where, f"Photograph {'my' if mine else 'the'} {what}", "plain"),
            h.div(".pair")[
                rules.shape != "grid" and button("I went out" if mine else "Went out", out),
                button(
                    "Fix the tiles" if held else "Tap in tiles",
                    ctx.on_tap(_tap_in, player, number, rules, held),
                ),
            ],
            _total_form(score, player, number, "Or type the total"),
            bool(rules.double_blank) and h.small(".soft")[rules.blank_rule()],
            title=title,
            key=str(where),
        ),
    ]


def _row(ctx: Context, score: Scorecard, line: RoundLine, player: Player) -> h.Element:
    rules, number, opens = score.rules, line.number, open_score(ctx, player, line.number)

    def way(label: h.Node, action: Attributes, said: str) -> h.Element:
        return h.button(".chip.way", action, type="button", aria_label=said)[label]

    if result := line.cells[player.id].result:
        ways: h.Node = badge(describe(result, rules), "good", "check")
    elif rules.method == "last-pair":
        ways = chip("Took the last pair", post_score(score, player, number, "last-pair"))
    else:
        ways = [
            _total_form(score, player, number),
            way(icon("photo_camera"), camera(hand_of(player, number)), f"Photograph {player.name}'s tiles"),
            rules.shape != "grid" and way("Out", post_hand(score, player, number), f"{player.name} went out"),
            rules.scores_in_play and _points(score, player, number, 20, chip("More", opens)),
        ]
    return h.li(data_key=str(player.id))[h.button(opens, type="button")[name(player.name)], ways]


def _points(score: Scorecard, player: Player, number: int, most: int, more: h.Node = None) -> h.Element:
    """The outbox writes under them any points that this drawing lacks, so that nobody taps them again."""
    entries = (*score.sheet.entries, *score.sheet.held)
    kept = " ".join(e.token for e in entries if (e.player, e.round) == (player.id, number))
    return h.div(".points", role="group", aria_label=player.name)[
        [chip(f"+{n}", post_score(score, player, number, "points", amount=n)) for n in range(5, most + 1, 5)],
        more,
        h.span(".unsent", data_unsent=f"{player.id} {number}", data_kept=kept),
    ]


def _total_form(score: Scorecard, player: Player, number: int, label: h.Node = None) -> h.Node:
    if not takes_a_total(score.rules):
        return None
    what = "Pairs" if score.rules.shape == "grid" else "Total"
    box = number_input("amount", placeholder=what, aria_label=f"{what} for {player.name}")
    key = f"{player.id} {number} {len(score.line(number).cells[player.id].history)}"
    return h.form(".inline", post_score(score, player, number, "total"), data_key=key)[
        labelled(label, box) if label else box, submit("Save", "plain")
    ]


def _tap_in(ctx: Context, player: Player, number: int, rules: Rules, held: str) -> None:
    """It starts from the tiles on the card, unless some are waiting to be saved."""
    if held and not load_draft(ctx, where := hand_of(player, number), rules):
        edits.add_tiles(ctx, where, rules, (), False, held)
    ctx.go_to("score", table=player.table, player=player.id, round=number)
