import pytest
from evening import HOST, Evening

from lastbone.game import InputError
from lastbone.night.seats import Seating
from lastbone.night.visitor import NotAllowedError
from lastbone.store.database import StoreError


def seating(keeper):
    return Seating(keeper.store, keeper.visitor)


def test_a_seat_is_held_by_one_phone_until_the_host_moves_it(store):
    night = Evening(store, "Ann Bo")
    ann, first = night.player("Ann").id, night.phone("a", "Bo")
    seating(first).take_seat(ann)
    assert night.player("Bo").device is None
    with pytest.raises(StoreError, match="Another phone is already Ann"):
        night.phone("b", "Ann")
    first.record(night.entry("Ann", 1, 7))
    for attempt in (seating(first).leave_seat, lambda: seating(first).take_seat(night.player("Bo").id)):
        with pytest.raises(NotAllowedError, match="Ask the host"):
            attempt()

    new_browser = night.phone("b")
    seating(new_browser).ask_for_seat(ann)
    with pytest.raises(NotAllowedError):
        seating(new_browser).answer("b" * 32, ann, yes=True)
    Seating(store, HOST).answer("b" * 32, ann, yes=True)
    assert store.players.seat_requests() == {}
    new_browser.record(night.entry("Ann", 1, 8))
    first.record(night.entry("Ann", 1, 0))
    assert night.card().line(1).cells[ann].result.amount == 8


def test_nobody_takes_over_the_scores_of_someone_with_no_phone(store):
    night = Evening(store, "Ann Bo Cy")
    phone = night.phone("a", "Ann")
    night.keeper.record(bos := night.entry("Bo", 1, 9))
    seating(phone).leave_seat()
    for attempt in (
        lambda: seating(phone).take_seat(bos.player),
        lambda: phone.set_undone(bos.token, True),
        lambda: phone.record(night.entry("Bo", 1, 99)),
    ):
        with pytest.raises(NotAllowedError):
            attempt()
    seating(phone).ask_for_seat(bos.player)
    Seating(store, HOST).answer("a" * 32, bos.player, yes=False)
    assert (night.player("Bo").device, store.players.seat_requests()) == (None, {})


def test_another_tables_code_or_a_freed_seat_does_not_let_one_phone_score_as_two_people(store):
    night = Evening(store, "Ann Bo", "Cy Di")
    night.phone("a", "Ann").record(night.entry("Ann", 1, 7))
    with pytest.raises(NotAllowedError, match="has scored as Ann"):
        night.phone("a", "Cy", table=1)
    store.players.free_seat(night.player("Ann").id)
    with pytest.raises(NotAllowedError, match="has scored as Ann"):
        night.phone("a", "Bo")


def test_a_yes_is_for_the_seat_that_the_host_was_shown(store):
    night = Evening(store, "Ann Bo")
    phone = seating(night.phone("a"))
    phone.ask_for_seat(night.player("Ann").id)
    phone.ask_for_seat(night.player("Bo").id)
    Seating(store, HOST).answer("a" * 32, night.player("Ann").id, yes=True)
    assert store.players.seated_on("a" * 32) is None
    store.nights.close(night.night.id)
    assert store.players.seat_requests() == {}
    with pytest.raises(InputError, match="not in tonight's game"):
        phone.take_seat(night.player("Ann").id)
