"""Save round: every named hand, and whoever went out, through the outbox in one tap."""

import json

import htpy as h

from lastbone.game import Tile
from lastbone.game.words import either
from lastbone.play.draft import Draft
from lastbone.play.owners import Owners
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyGame
from lastbone.screens.night.posting import post_hand
from lastbone.screens.night.words import describe
from lastbone.screens.seat import keeper
from lastbone.screens.sweep.hands import Hand
from lastbone.screens.ui.controls import button, note


def save_round(
    ctx: Context, game: MyGame, draft: Draft, hands: list[Hand], owners: Owners, *, sure: bool
) -> h.Node:
    score, line = game.card, game.line
    if not score or not line or owners.asks_who_went_out or not hands or len(owners.by_hand) < len(hands):
        return None
    held = {owners.by_hand[hand.number]: hand.answer.tiles for hand in hands}
    held |= {owners.out: ()} if owners.out else {}
    left_out = [player.name for player in line.missing if player not in held]
    remarks = (
        [note("check", f"No hand here is {either(left_out)}'s. Enter it afterwards.")] if left_out else []
    )
    mine = {player: tiles for player, tiles in held.items() if keeper(ctx).may_score(player)}
    if len(mine) < len(held):
        remarks.append(note("info", "Only the host can save other players' hands."))
    posts, replaced = [], []
    for number, (player, tiles) in enumerate(mine.items(), 1):
        before = line.cells[player.id].result
        if before and (before.kind != "tiles" or {*map(Tile.of, before.tiles)} != {*map(Tile.of, tiles)}):
            replaced.append(f"{player.name}'s score ({describe(before, score.rules)})")
        finished = draft.where.part * (number == len(mine))
        posts.append(post_hand(score, player, line.number, tiles, draft.photos, finished))
    label = "Save round" if len(mine) == len(held) else "Save my hand"
    label = label if sure else f"I checked: {label.lower()}"
    already = f"Round {line.number} is saved already. " * line.finished
    warning = replaced and note("check", f"{already}This replaces {either(replaced, 'and')}.")
    saving = button(label, {"data-posts": json.dumps(posts)}, "main", "check")
    return [remarks, posts and h.div(".save")[warning, saving]]
