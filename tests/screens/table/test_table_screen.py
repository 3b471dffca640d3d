"""Each game followed from a generated photo of it. What to expect is worked out from the photo's labels."""

import json
import re

from browsing import button, choose_game, sample, see, send_photo, tap, tap_in, tiles_shown
from playwright.sync_api import expect

from lastbone.game import GAMES, Joint, Layout, Tile, full_set, rules_for
from lastbone.game.status import table_status


def labelled_status(photo):
    rows = map(json.loads, (photo.path.parent / "truth.jsonl").read_text().splitlines())
    tiles, joints = photo.tiles, []
    for pair in next(row for row in rows if row["image"] == photo.path.name)["joints"]:
        a, b = (list(map(Tile.of, tiles)).index(Tile.of(values)) for values in pair)
        (shared,) = set(tiles[a]) & set(tiles[b])
        joints.append(Joint(a, tiles[a].index(shared), b, tiles[b].index(shared)))
    return table_status(Layout(tiles, tuple(joints)), rules_for(photo.game, photo.top))


def photograph(page, game):
    photo = sample(f"table-{game}")
    choose_game(page, GAMES[game].title, photo.top)
    send_photo(page, photo.path)
    see(page, f"All {len(photo.tiles)} tiles")
    assert tiles_shown(page.locator(".fold")) == sorted(map(Tile.of, photo.tiles))
    return photo


def off_the_table(photo):
    return [tile for tile in full_set(photo.top) if tile not in map(Tile.of, photo.tiles)]


def hold(page, tiles):
    page.get_by_text("Tap them in").click()
    tap_in(page, tiles)
    expect(page.locator(".play, .tile-row .guess")).to_have_count(len(tiles))


def expect_plays(page, tiles):
    expect(page.locator(".play")).to_have_count(len(tiles))
    for tile in tiles:
        expect(page.locator(".play").get_by_role("img", name=str(tile), exact=True)).to_be_visible()


def open_tile(page, tile):
    page.locator(".fold").get_by_role("group", name=str(tile), exact=True).get_by_role("button").first.click()


def test_ends_feet_and_plays_in_the_games_without_owners(app, visit):
    page = visit(app.url("table"))
    for game in ("long-beach-bones", "chicken-foot", "block", "draw", "all-fives"):
        photo = photograph(page, game)
        status = labelled_status(photo)
        expect(page.locator(".ends li")).to_have_text([str(end) for end in status.open_ends])
        expect(page.locator(".diagram [data-tile]")).to_have_count(len(photo.tiles))
        expect(page.locator(".note.problem")).to_have_count(0)
        for formation in status.incomplete:
            see(page, formation.message)

        spare = off_the_table(photo)
        best = max(status.plays(spare), key=lambda play: play.points or 0)
        stuck = next(tile for tile in spare if not status.plays([tile]))
        hold(page, [best.tile, stuck])
        expect_plays(page, [best.tile])
        expect(page.locator(".diagram .target").first).to_be_visible()
        tap(page, str(stuck))
        see(page, status.why_not(stuck))
        if game == "all-fives":
            expect(page.locator(".total strong")).to_have_text(str(status.count))
            see(page, f"scores {best.points}")
        tap(page, "Clear my tiles")
        tap(page, "Clear")


def test_mexican_train_owners_and_markers_are_set_by_tap(app, visit):
    page = visit(app.url("table"))
    photo = photograph(page, "mexican-train")
    status = labelled_status(photo)
    mine = status.trains[0]
    theirs = next(train for train in status.trains if train.end != mine.end)
    avoid = {mine.end, theirs.end, photo.tiles[status.tree.root][0]}

    def fitting(train):
        return next(t for t in off_the_table(photo) if train.end in t and t.other(train.end) not in avoid)

    def row_of(train):
        return page.get_by_role(
            "group", name=f"Starts with {Tile.of(photo.tiles[train.tiles[0]])}", exact=True
        )

    hold(page, [fitting(mine), fitting(theirs)])
    tap(row_of(mine), "Mine")
    expect_plays(page, [fitting(mine)])
    tap(row_of(theirs), "Marker")
    expect_plays(page, [fitting(mine), fitting(theirs)])
    tap(row_of(theirs), "Marker")
    expect_plays(page, [fitting(mine)])
    tap(row_of(theirs), "Public")
    page.reload()
    expect_plays(page, [fitting(mine), fitting(theirs)])


def test_concentration_judges_the_pair_and_counts_a_pile(app, visit):
    page = visit(app.url("table"))
    total = sum(map(sum, photograph(page, "concentration").tiles))
    see(page, "Keep them" if total == 12 else f"They make {total}, not 12")
    tap(page, "Score")
    see(page, "your pile of pairs")
    send_photo(page, (pile := sample("pile-concentration")).path)
    see(page, f"{len(pile.tiles) // 2} pairs making 12")


def test_misread_tiles_and_joints_can_be_corrected(app, visit):
    page = visit(app.url("table"))
    photo = photograph(page, "block")
    tree = labelled_status(photo).tree
    joint = tree.parent[tree.order[-1]]
    last, neighbour = Tile.of(photo.tiles[joint.b]), Tile.of(photo.tiles[joint.a])
    matched = photo.tiles[joint.b][joint.b_half]
    wrong = next(tile for tile in off_the_table(photo) if last.other(matched) in tile)
    page.get_by_text(re.compile(r"All \d+ tiles")).click()

    open_tile(page, last)
    tap(page, f"Unjoin {neighbour}")
    expect(page.locator(".diagram [data-tile]")).to_have_count(len(photo.tiles) - 1)
    tap(page, f"Join {neighbour}")
    expect(page.locator(".diagram [data-tile]")).to_have_count(len(photo.tiles))

    sheet = page.get_by_role("dialog")
    tap(sheet, f"Change the {matched or 'blank'}")
    expect(button(sheet, f"Change the {matched or 'blank'}")).to_have_attribute("aria-pressed", "true")
    tap(sheet, str(wrong.other(last.other(matched))))
    expect(page.locator(".note.problem")).to_contain_text(str(wrong))


def test_one_photo_of_a_rack_and_the_table_gives_plays(app, visit):
    page = visit(app.url("table"))
    tap(page, sample("rack-and-table").title)
    see(page, "Where my tiles can go")
