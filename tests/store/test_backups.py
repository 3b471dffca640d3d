import sqlite3
from contextlib import closing

import pytest
from evening import Evening

from lastbone.night.archive import export_night
from lastbone.store.backups import KEPT, back_up, backups, check_folder, restore
from lastbone.store.database import StoreError
from lastbone.store.profiles import Profiles
from lastbone.store.store import FILE_NAME, Store


def scribble_on_the_scores(file):
    with closing(sqlite3.connect(file)) as database:
        ((page,),) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries'")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(b"\xff" * 4096)


DAMAGE = {
    "damaged": scribble_on_the_scores,
    "damaged .*malformed": lambda file: file.write_bytes(file.read_bytes()[:20_000]),
    "not a database": lambda file: file.write_text("shopping list " * 100),
    "emptied": lambda file: file.write_bytes(b""),
    "missing": lambda file: file.unlink(),
}


@pytest.fixture
def evening(tmp_path):
    """The export of a night that has been backed up, and the host's key."""
    with closing(Store(tmp_path)) as store:
        night = Evening(store, "Ann Bo")
        night.phone("a", "Ann")
        store.photos.add("photo", "0" * 32, b"a picture")
        night.keeper.record(night.entry("Ann", 1, 7, photos=("photo",)))
        back_up(store.database, tmp_path)
        return export_night(store, 1), store.keys.host


@pytest.mark.parametrize("cause", DAMAGE)
def test_damage_is_named_left_alone_and_mended_from_a_backup(tmp_path, evening, cause):
    file = tmp_path / FILE_NAME
    DAMAGE[cause](file)
    damaged = [path.read_bytes() for path in tmp_path.glob(FILE_NAME)]
    with pytest.raises(StoreError, match=f"(?s){cause}.*--restore"):
        check_folder(tmp_path)
    assert "Restored nights-000001" in restore(tmp_path)
    assert [path.read_bytes() for path in tmp_path.glob(f"damaged-*/{FILE_NAME}")] == damaged
    check_folder(tmp_path)
    with closing(Store(tmp_path)) as store:
        assert (export_night(store, 1), store.keys.host) == evening
        assert store.players.seated_on("a" * 32).name == "Ann"
        assert store.database.rows("PRAGMA foreign_key_check") == []
        assert store.players.add(1, "Cy") == 3


def test_a_sound_database_is_never_rolled_back(tmp_path, evening):
    assert "nothing was restored" in restore(tmp_path)


def test_a_damaged_backup_is_passed_over_and_with_none_it_starts_afresh(tmp_path, evening):
    (tmp_path / "backups/nights-000002-later.sqlite3").write_text("shopping list " * 100)
    (tmp_path / FILE_NAME).write_bytes(b"")
    assert "nights-000001" in restore(tmp_path)
    for path in (tmp_path / FILE_NAME, backups(tmp_path)[0]):
        path.write_bytes(b"")
    with pytest.raises(StoreError, match="There is no backup"):
        check_folder(tmp_path)
    assert "Started afresh" in restore(tmp_path)
    check_folder(tmp_path)


def test_only_a_few_are_kept_and_each_is_different(tmp_path, evening):
    with closing(Store(tmp_path)) as store:
        back_up(store.database, tmp_path)
        assert len(backups(tmp_path)) == 1
        for number in range(KEPT + 1):
            store.preferences.set("phone", "number", number)
            back_up(store.database, tmp_path)
    assert [int(path.name.split("-")[1]) for path in backups(tmp_path)] == list(range(3, KEPT + 3))


def test_damaged_learnt_sets_are_named(tmp_path):
    Profiles(tmp_path).path.write_text("shopping list " * 100)
    with pytest.raises(StoreError, match="only learnt sets"):
        check_folder(tmp_path)


def test_every_write_reaches_the_drive_itself(store):
    assert [store.database.row(f"PRAGMA {name}")[0] for name in ("fullfsync", "synchronous")] == [1, 2]
