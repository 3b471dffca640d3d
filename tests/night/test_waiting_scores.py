"""A score that cannot simply count is held for a person, and never dropped."""

import pytest
from evening import Evening

from lastbone.game import InputError, rules_for
from lastbone.night.archive import export_night, import_night
from lastbone.night.visitor import NotAllowedError


def reasons(night):
    return [entry.held for entry in night.store.entries.waiting()]


@pytest.mark.parametrize("decider", ["host", "player"])
def test_an_old_offline_score_does_not_overwrite_a_newer_one(store, decider):
    night = Evening(store, "Ann Bo")
    ann, offline = night.phone("a", "Ann"), night.entry("Ann", 1, 53, replaces="")
    night.play(1, Ann=35, Bo="")
    for _ in range(2):
        ann.record(offline)
    assert (night.totals()["Ann"], reasons(night)) == (35, ["conflict"])
    for attempt in (night.phone("b", None).accept, night.phone("b", None).discard):
        with pytest.raises(NotAllowedError):
            attempt(offline.token)
    night.play(1, Ann=36)
    (night.keeper if decider == "host" else ann).accept(offline.token)
    assert (night.totals()["Ann"], reasons(night)) == (53, [])
    assert store.entries.get(offline.token).accepted_by == decider


def test_the_hosts_own_offline_score_does_not_overwrite_a_players_newer_one(store):
    night = Evening(store, "Ann Bo")
    night.phone("a", "Ann").record(night.entry("Ann", 1, 35, replaces=""))
    night.keeper.record(night.entry("Ann", 1, 53, replaces=""))
    assert reasons(night) == ["conflict"]


def test_a_correction_of_what_was_on_the_page_or_of_my_own_unsent_score_just_counts(store):
    night = Evening(store, "Ann Bo")
    ann = night.phone("a", "Ann")
    night.keeper.record(seen := night.entry("Ann", 1, 35))
    night.play(1, Bo="")
    for total in (53, 54):
        ann.record(night.entry("Ann", 1, total, replaces=seen.token))
    assert (night.totals()["Ann"], reasons(night)) == (54, [])


def test_a_discarded_score_stays_on_record_and_does_not_come_back_when_sent_again(store):
    night = Evening(store, "Ann Bo")
    ann, offline = night.phone("a", "Ann"), night.entry("Ann", 1, 53, replaces="")
    night.play(1, Ann=35, Bo="")
    ann.record(offline)
    ann.discard(offline.token)
    ann.record(offline)
    ann.set_undone(offline.token, False)
    assert (night.totals()["Ann"], reasons(night)) == (35, [])
    assert [entry.amount for entry in night.card().sheet.held] == [53]


@pytest.mark.parametrize("others_are_in", [True, False])
def test_a_score_that_arrives_after_a_new_game_has_started_waits_for_the_host(store, others_are_in):
    night = Evening(store, "Ann Bo")
    night.phone("a", "Ann")
    offline = night.entry("Ann", 1, 53, replaces="")
    if others_are_in:
        night.play(1, Bo="")
    new = night.host.play_again(night.night.id, "Second game", rules_for(), 3)
    assert len(store.nights.newest_first()) == 1 + others_are_in
    night.tables += store.tables.of(new.id)
    (ann := night.phone("a", table=1)).record(offline)
    assert reasons(night) == ["put-away"]
    with pytest.raises(NotAllowedError):
        ann.accept(offline.token)
    night.keeper.accept(offline.token)
    assert night.card(0).line(1).cells[offline.player].result.amount == 53
    assert night.card(1).sheet.entries == ()
    assert len(store.nights.newest_first()) == 2


def test_a_score_from_a_seat_that_was_freed_waits_for_the_host(store):
    night = Evening(store, "Ann Bo")
    ann = night.phone("a", "Ann")
    night.play(1, Bo="")
    store.players.free_seat(night.player("Ann").id)
    ann.record(offline := night.entry("Ann", 1, 53, replaces=""))
    assert (night.totals()["Ann"], reasons(night)) == (0, ["seat"])
    night.keeper.accept(offline.token)
    assert night.totals()["Ann"] == 53


def test_after_the_end_a_change_needs_the_host(store):
    night = Evening(store, "Ann Bo", rounds=1)
    ann = night.phone("a", "Ann")
    ann.record(first := night.entry("Ann", 1, 50))
    night.play(1, Bo=9)
    ann.record(retyped := night.entry("Ann", 1, 0, replaces=first.token))
    for attempt in (lambda: ann.set_undone(first.token, True), lambda: ann.accept(retyped.token)):
        with pytest.raises(NotAllowedError):
            attempt()
    assert (night.totals()["Ann"], reasons(night)) == (50, ["over"])
    night.keeper.accept(retyped.token)
    assert night.totals()["Ann"] == 0


def test_a_hand_from_a_round_that_was_cut_short_counts_if_play_carries_on(store):
    night = Evening(store, "Ann Bo")
    ann = night.phone("a", "Ann")
    night.host.set_ended_early(night.table, True)
    ann.record(late := night.entry("Ann", 1, 5))
    with pytest.raises(InputError, match="not being played"):
        night.keeper.accept(late.token)
    night.host.set_ended_early(night.table, False)
    night.keeper.accept(late.token)
    assert [player.name for player in night.card().current.missing] == ["Bo"]


def test_a_player_cannot_take_a_finished_round_out_of_everyones_total(store):
    night = Evening(store, "Ann Bo Cy", game="block")
    ann = night.phone("a", "Ann")
    ann.record(first := night.entry("Ann", 1, 9))
    night.play(1, Bo=5, Cy=20)
    before = night.totals()
    with pytest.raises(NotAllowedError, match="everyone's total"):
        ann.set_undone(first.token, True)
    ann.record(night.entry("Ann", 1, 5))  # a tie, which totals alone cannot settle
    assert (night.totals(), reasons(night)) == (before, ["reopens"])


def test_a_put_away_night_takes_no_change(store):
    night = Evening(store, "Ann Bo")
    night.keeper.record(first := night.entry("Ann", 1, 5))
    store.nights.close(night.night.id)
    night.play(1, Bo=9)
    assert (night.card().current, night.card().finished_rounds, reasons(night)) == (None, 0, ["put-away"])
    for attempt in (
        lambda: night.keeper.set_undone(first.token, True),
        lambda: night.keeper.note_opening(night.table, 1, 6),
        lambda: night.host.add_player(night.table, "Cy"),
        lambda: night.host.set_ended_early(night.table, True),
    ):
        with pytest.raises((InputError, NotAllowedError), match="closed"):
            attempt()


def test_who_did_what_survives_an_export(store):
    night = Evening(store, "Ann Bo")
    ann = night.phone("a", "Ann")
    night.play(1, Ann=35, Bo="")
    ann.record(late := night.entry("Ann", 1, 12))
    night.keeper.set_undone(late.token, True)
    ann.set_undone(late.token, False)
    night.play(1, Ann=13)
    ann.record(night.entry("Ann", 1, 53, replaces=""))
    kept = store.entries.get(late.token)
    assert (kept.late, [(u.undone, u.by_host) for u in kept.undos]) == (True, [(True, True), (False, False)])
    store.nights.close(night.night.id)
    file = export_night(store, night.night.id)
    store.nights.delete(night.night.id)
    assert export_night(store, import_night(store, file.encode())) == file
    assert reasons(night) == ["conflict"]
