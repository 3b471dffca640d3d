import pytest

from lastbone.game import GAMES, InputError, parse_tiles, rules_for


@pytest.mark.parametrize(
    ("game", "top", "players", "size"),
    [
        ("long-beach-bones", 6, 2, 7),
        ("long-beach-bones", 15, 6, 14),
        ("long-beach-bones", 15, 7, 12),
        ("long-beach-bones", 15, 8, 10),
        ("long-beach-bones", 15, 10, 9),
        ("long-beach-bones", 9, 4, 9),
        ("long-beach-bones", 18, 4, 14),
        ("chicken-foot", 9, 4, 12),
        ("chicken-foot", 9, 5, 7),
        ("chicken-foot", 6, 3, 6),
        ("mexican-train", 12, 8, 10),
        ("mexican-train", 12, 9, 6),
        ("mexican-train", 6, 4, 5),
        ("block", 6, 2, 7),
        ("all-fives", 6, 3, 5),
    ],
)
def test_suggested_hand_size(game, top, players, size):
    assert rules_for(game, top).suggested_hand_size(players) == size


@pytest.mark.parametrize(
    ("game", "options", "hands", "points"),
    [
        ("long-beach-bones", {}, ["", "0-0 1-0", "6-5"], (0, 51, 11)),
        ("chicken-foot", {}, ["", "0-0 1-0"], (0, 1)),
        ("chicken-foot", {"double-blank": 50}, ["", "0-0 1-0"], (0, 51)),
        ("block", {}, ["2-0", "6-5", "3-3"], (15, 0, 0)),
        ("block", {}, ["0-0", "", "3-3"], (0, 6, 0)),
        ("block", {}, ["4-4", "2-0 5-1", "6-5"], (0, 11, 0)),
        ("block", {}, ["4-0", "3-1", "6-6"], (0, 0, 0)),
        ("draw", {}, ["5-5", "4-4 2-0", "1-0 6-6"], (0, 13, 0)),
        ("all-fives", {}, ["", "5-3", "4-2 6-6"], (25, 0, 0)),
        ("all-fives", {"rounding": "hand"}, ["", "5-3", "4-2 6-6"], (30, 0, 0)),
        ("all-fives", {}, ["2-1", "2-2"], (5, 0)),
        ("concentration", {}, ["6-6 0-0 5-1 4-2", "6-5 1-0"], (2, 1)),
    ],
)
def test_settle(game, options, hands, points):
    assert rules_for(game, options=options).settle([parse_tiles(hand) for hand in hands]) == points


def test_totals_settle_unless_a_tie_needs_the_tiles():
    assert rules_for("block").settle([(), 12, 7]) == (19, 0, 0)
    with pytest.raises(InputError, match="lightest tile decides"):
        rules_for("block").settle([7, 12, 7])
    with pytest.raises(InputError, match="Only one player"):
        rules_for("block").settle([(), (), 7])


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("chess",), "no game called 'chess'"),
        (("block", 7), "no double-7 set"),
        (("block", 6, {"toes": "may-stop"}), "no house rule 'toes'"),
        (("chicken-foot", 9, {"opening": 5}), "Choose from 6, 4"),
        (("all-fives", 6, {"target": "-5"}), "whole number"),
    ],
)
def test_wrong_settings_are_named(arguments, reason):
    with pytest.raises(InputError, match=reason):
        rules_for(*arguments)


@pytest.mark.parametrize("game", [name for name in GAMES if name != "concentration"])
def test_two_players_cannot_both_go_out(game):
    with pytest.raises(InputError, match="Only one player can go out"):
        rules_for(game).settle([(), (), [(5, 3)]])


@pytest.mark.parametrize("game", ["chicken-foot", "mexican-train"])
def test_the_double_blank_counts_whatever_the_table_names(game):
    for typed, points in (("100", 100), (25, 25), (" 007", 7), ("00", 0)):
        rules = rules_for(game, options={"double-blank": typed})
        assert rules.settle([(), [(0, 0), (1, 0)]]) == (0, points + 1)
        assert rules.options["double-blank"] == str(points)
    for typed in ("-5", "2.5", "lots", "1" * 6):
        with pytest.raises(InputError, match="or another whole number"):
            rules_for(game, options={"double-blank": typed})
