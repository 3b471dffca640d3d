import pytest
from evening import Evening

from lastbone.game import InputError
from lastbone.night.openings import opening_double, starter


def test_partners_share_points_scored_in_play_on_the_scorecard(store):
    night = Evening(store, "Ann Bo Cy Di", game="all-fives", rounds=None, partners="yes")
    night.play(1, "points", Ann=10, Cy=5, Di=15)
    assert night.totals() == {"Ann": 15, "Bo": 15, "Cy": 15, "Di": 15}
    night.play(1, Ann="6-6", Bo="4-4", Cy="", Di="3-2")
    night.play(2, Ann="1-0", Bo="2-2", Cy="6-5", Di="3-0")
    assert night.totals() == {"Ann": 30, "Bo": 25, "Cy": 30, "Di": 25}


def test_nobody_is_named_to_start_when_the_engine_is_drawn_for(store):
    card = Evening(store, "Ann Bo", game="mexican-train", engine="drawn-for").card()
    assert (opening_double(card, 1), starter(card, 1)) == (12, None)


def test_nobody_joins_a_full_partners_table_since_that_would_change_the_teams(store):
    night = Evening(store, "Ann Bo Cy Di", game="block", partners="yes")
    with pytest.raises(InputError, match="exactly 4"):
        night.host.add_player(night.table, "Ed")
