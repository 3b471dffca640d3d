"""Each game followed from a generated photo of it. What to expect is worked out from the photo's labels."""

import json

import pytest
from browsing import sample
from knowing import choose, headline, key_in, playable, seen_of, show
from tabs import Tab

from lastbone.game import Joint, Layout, Tile, full_set, rules_for
from lastbone.game.status import table_status
from lastbone.screens.my_game import my_game, position_now


def labelled_status(photo):
    rows = map(json.loads, (photo.path.parent / "truth.jsonl").read_text().splitlines())
    tiles, joints = photo.tiles, []
    for pair in next(row for row in rows if row["image"] == photo.path.name)["joints"]:
        a, b = (list(map(Tile.of, tiles)).index(Tile.of(values)) for values in pair)
        (shared,) = set(tiles[a]) & set(tiles[b])
        joints.append(Joint(a, tiles[a].index(shared), b, tiles[b].index(shared)))
    return table_status(Layout(tiles, tuple(joints)), rules_for(photo.game, photo.top))


def photograph(app_host, game):
    photo = sample(f"table-{game}")
    tab = choose(choose(Tab(app_host, "table"), "Game", game), "Set", str(photo.top))
    tab.photograph("Take a photo", photo.path)
    listed = [halves["aria-label"] for halves in tab.page.select(".fold .halves")]
    assert sorted(listed) == sorted(str(Tile.of(values)) for values in photo.tiles)
    return tab, photo


def off_the_table(photo):
    return [tile for tile in full_set(photo.top) if tile not in map(Tile.of, photo.tiles)]


def hold(tab, *tiles):
    return key_in(tab.tap("Tap them in"), " ".join(map(str, tiles))).tap("Those are all my tiles")


def tap_tile(tab, selector, tile):
    drawn = (tile, tile[::-1])
    labels = ", ".join(f"{selector}:has([aria-label='{a}-{b}'])" for a, b in drawn)
    return tab.send(tab.page.select_one(labels)["data-tap"])


@pytest.mark.parametrize("game", ["long-beach-bones", "chicken-foot", "block", "draw", "all-fives"])
def test_ends_feet_and_plays_in_the_games_without_owners(app_host, game):
    tab, photo = photograph(app_host, game)
    status = labelled_status(photo)
    now = {formation.double for formation in status.incomplete} or {*status.open_ends}
    for selector, numbers in ((".ends:not(.later)", now), (".ends.later", {*status.open_ends} - now)):
        drawn = [svg["aria-label"] for svg in tab.page.select(f"{selector} svg")]
        assert drawn == [str(n or "blank") for n in sorted(numbers)]
    assert len(tab.page.select(".diagram [data-tile]")) == len(photo.tiles)
    assert not tab.page.select(".note.problem")
    assert all(formation.message.startswith(headline(tab)) for formation in status.incomplete)
    assert game != "all-fives" or f"The ends make {status.count}" in tab.text

    spare = off_the_table(photo)
    best = max(status.plays(spare), key=lambda play: play.points or 0)
    stuck = next(tile for tile in spare if not status.plays([tile]))
    assert playable(hold(tab, best.tile, stuck)) == [str(best.tile)]
    assert headline(tab) == "You can play this one" and tab.page.select(".diagram .target")
    assert game != "all-fives" or f"scores {best.points}" in tab.text
    assert status.why_not(stuck) in tap_tile(tab, ".held", stuck).text


def test_mexican_train_owners_and_markers_are_set_by_tap(app_host):
    tab, photo = photograph(app_host, "mexican-train")
    status = labelled_status(photo)
    mine = status.trains[0]
    theirs = next(train for train in status.trains if train.end != mine.end)
    avoid = {mine.end, theirs.end, photo.tiles[status.tree.root][0]}

    def fitting(train):
        return str(
            next(t for t in off_the_table(photo) if train.end in t and t.other(train.end) not in avoid)
        )

    def say(train, label):
        chips = tab.page.select(f"[aria-label='Starts with {Tile.of(photo.tiles[train.tiles[0]])}'] .chip")
        return playable(tab.send(next(chip for chip in chips if chip.get_text() == label)["data-tap"]))

    both = sorted([fitting(mine), fitting(theirs)])
    hold(tab, *both)
    assert say(mine, "Mine") == [fitting(mine)]
    assert say(theirs, "Marker") == both
    assert say(theirs, "Marker") == [fitting(mine)]
    assert say(theirs, "Public") == both == playable(tab.photograph("New photo of the table", photo.path))


def test_concentration_judges_the_pair_and_counts_a_pile(app_host):
    tab, photo = photograph(app_host, "concentration")
    total, pile = sum(map(sum, photo.tiles)), sample("pile-concentration")
    assert ("Keep them" if total == 12 else f"They make {total}, not 12") in headline(tab)
    assert tab.go("home").photograph("Take a photo", photo.path).ctx.screen == "table"
    assert "your pile of pairs" in tab.go("score").text
    assert f"{len(pile.tiles) // 2} pairs making 12" in tab.photograph("Take a photo", pile.path).text


def test_misread_tiles_and_joints_are_corrected_from_the_diagram(app_host):
    tab, photo = photograph(app_host, "block")
    tree = labelled_status(photo).tree
    joint = tree.parent[tree.order[-1]]
    last, neighbour = Tile.of(photo.tiles[joint.b]), Tile.of(photo.tiles[joint.a])
    matched = photo.tiles[joint.b][joint.b_half]
    wrong = next(tile for tile in off_the_table(photo) if last.other(matched) in tile)
    place = [*map(Tile.of, position_now(tab.ctx, my_game(tab.ctx)).check.tiles)].index(last)

    tab.send(tab.page.select_one(f".diagram [data-tile='{place}']")["data-tap"])
    assert len(tab.tap(f"Unjoin {neighbour}").page.select(".diagram [data-tile]")) == len(photo.tiles) - 1
    assert len(tab.tap(f"Join {neighbour}").page.select(".diagram [data-tile]")) == len(photo.tiles)
    tab.tap(f"Change the {matched or 'blank'}").tap(str(wrong.other(last.other(matched))))
    assert str(wrong) in tab.page.select_one(".note.problem").get_text()


def test_a_sample_brings_its_own_game_and_leaves_mine_alone(app_host):
    tab = choose(Tab(app_host), "Game", "block").tap(sample("rack-and-table").title)
    assert "You can play" in headline(tab) and "Long Beach Bones" in tab.text
    assert "Block · double-6" in tab.go("home").text


def test_another_games_table_asks_about_the_game_and_does_not_list_every_double(app_host):
    line = seen_of("6-6 6-5 5-5 5-4 4-4 4-3 3-3")
    tab = show(choose(Tab(app_host, "table"), "Game", "long-beach-bones"), "table", line)
    assert headline(tab) == "4 doubles are unfinished. Is this Long Beach Bones?"
    assert headline(choose(tab, "Game", "draw")) == "Open ends"
