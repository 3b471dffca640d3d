import sqlite3
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lastbone.store.database import NewerError, StoreError, migrations
from lastbone.store.journal import MOST_PHOTOS
from lastbone.store.lines import Line, Named, Sighting, Where
from lastbone.store.records import Entry
from lastbone.store.store import FILE_NAME, Store
from lastbone.store.text import clean_name
from lastbone.store.topics import table_topic

OWN = Where(0, 0, "hand")


def seat_ann(store):
    table = store.tables.add(store.nights.add("Friday", "block", 6, {}), "Table 1", 5, 3, None)
    return store.players.get(store.players.add(table, "Ann"))


def photograph(store, photo, jpeg=b"jpeg", where=OWN):
    with store.database.transaction():
        store.photos.add(photo, "phone", jpeg)
        store.journal.add(where, line := Line("phone", "hand", time.time(), Sighting(b"seen"), photo))
    return line


def test_keys_seats_scores_and_lines_outlast_a_restart(store, tmp_path):
    ann = seat_ann(store)
    store.players.take_seat(ann.id, "phone")
    store.entries.add(Entry("token", ann.id, 1, "tiles", ((6, 2),)))
    said = Line("phone", "hand", time.time() + 1, Named((((("photo", 0, True),), (6, 2)),)))
    store.journal.add(OWN, said)
    lines = [photograph(store, "photo"), said]
    again = Store(tmp_path)
    assert (again.keys.host, again.keys.guest) == (store.keys.host, store.keys.guest)
    assert again.players.seated_on("phone").name == "Ann"
    assert again.sheet(ann.table) == store.sheet(ann.table)
    assert again.journal.lines(OWN, "phone") == lines and not again.journal.lines(OWN, "another phone")
    again.close()


def test_a_failed_transaction_keeps_nothing_and_tells_nobody(store):
    ann = seat_ann(store)
    before = store.changes.stamp(table_topic(ann.table))
    with pytest.raises(StoreError), store.database.transaction():
        store.players.add(ann.table, "Bo")
        store.players.add(ann.table, "")
    assert store.players.at(ann.table) == [ann]
    assert store.changes.stamp(table_topic(ann.table)) == before
    store.tables.record_opening(ann.table, 1, 6)
    assert store.changes.stamp(table_topic(ann.table)) != before


def test_a_full_disk_is_named(store):
    store.database.rows("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="full"):
        store.preferences.set("phone", "long", " " * 10**6)
    assert store.preferences.get("phone", "long") is None


def test_a_file_from_a_newer_release_is_left_alone(tmp_path):
    connection = sqlite3.connect(tmp_path / FILE_NAME)
    connection.execute(f"PRAGMA user_version = {len(migrations('nights')) + 1}")
    connection.close()
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(NewerError, match="newer Last Bone"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_file_that_is_not_a_database_is_named_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("shopping list " * 100)
    with pytest.raises(StoreError, match="not a database"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_text().startswith("shopping")


def test_deleting_a_night_erases_its_photos_from_the_disk(store, tmp_path):
    ann = seat_ann(store)
    photograph(store, "scored", b"scored picture" * 999)
    store.entries.add(Entry("token", ann.id, 1, "total", photos=("scored",)))
    photograph(store, "draft", b"draft picture" * 999)
    assert store.photos.jpeg("scored")
    store.nights.delete(store.nights.tonight().id)
    assert not any(b"picture" in file.read_bytes() for file in tmp_path.rglob("*.*"))


def test_a_withdrawn_sighting_takes_its_photo_with_it_and_only_the_newest_photos_are_kept(store):
    lines = [photograph(store, f"photo-{n}") for n in range(MOST_PHOTOS + 1)]
    store.journal.withdraw(OWN, lines[-1])
    assert [bool(store.photos.jpeg(line.photo)) for line in lines] == [
        False,
        *[True] * (MOST_PHOTOS - 1),
        False,
    ]
    assert len(store.journal.lines(OWN, "phone")) == MOST_PHOTOS


def test_a_closed_night_gives_up_its_key_and_makes_room_for_another(store):
    table = store.tables.get(seat_ann(store).table)
    with pytest.raises(StoreError, match="still going"):
        store.nights.add("Saturday", "block", 6, {})
    assert store.tables.opened_by(table.key) == table.id
    store.nights.close(table.night)
    assert store.tables.opened_by(table.key) is None
    store.nights.add("Saturday", "block", 6, {})
    with pytest.raises(StoreError, match="Saturday"):
        store.nights.reopen(table.night)


@pytest.mark.parametrize(
    "name", ["Zoë", "李明", "مريم", "👩\u200d👧", "![x](y)", "<b>", "O'Neil; DROP TABLE"]
)
def test_a_name_in_any_script_is_kept_as_typed(store, name):
    assert store.players.get(store.players.add(seat_ann(store).table, name)).name == name


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from("\u202e\n\0\ud800"), max_size=12))
def test_a_name_is_one_line_that_can_be_stored(typed):
    name = clean_name("A" + typed)
    assert name.encode()
    assert not set(name) & set("\u202e\n\0")
