from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from lastbone.screens.night.chart import spread_out


@settings(derandomize=True, deadline=None)
@given(st.lists(st.floats(16, 362), max_size=12))
def test_names_on_the_chart_keep_their_order_and_never_overlap(heights):
    moved = [new for _, new in sorted(zip(heights, spread_out(heights), strict=True))]
    assert all(lower - upper > 21.9 for upper, lower in pairwise(moved))
    assert all(16 <= height <= 362 for height in moved)
