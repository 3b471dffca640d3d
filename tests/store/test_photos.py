"""Photos live outside the database, and trouble with one costs that photo alone."""

import random
import sqlite3
from contextlib import closing

import pytest
from evening import HOST, Evening
from released import SECOND, just_used
from tabs import Tab

from lastbone.hosts.streamlit.data_folder import DataFolder
from lastbone.night.archive import export_night
from lastbone.store.album import FolderAlbum
from lastbone.store.backups import back_up
from lastbone.store.database import DiskError, StoreError
from lastbone.store.profiles import Profiles
from lastbone.store.store import FILE_NAME, Store


def scored_photo(night, name, photo, number=1):
    night.store.photos.add(photo, HOST.device, jpeg := f"a picture of {photo}".encode())
    night.keeper.record(night.entry(name, number, 7, photos=(photo,)))
    return jpeg


def photos_inside(file):
    with closing(sqlite3.connect(file)) as database:
        return dict(database.execute("SELECT id, jpeg FROM photos ORDER BY rowid"))


def scribble(file, page):
    with file.open("r+b") as opened:
        opened.seek(page * 4096)
        opened.write(b"\xff" * 4096)


def scribble_on(file, jpeg):
    middle = len(jpeg) // 2
    pieces = (jpeg[start : start + 64] for start in (middle, middle + 64))
    scribble(file, max(map(file.read_bytes().find, pieces)) // 4096)


class Watched(FolderAlbum):
    room = 10**9

    def __init__(self, folder):
        super().__init__(folder)
        self.asked = []

    def read(self, photos):
        self.asked += photos
        return super().read(photos)

    def write(self, photo, jpeg):
        self.room -= 1
        if self.room < 0:
            raise DiskError("No space left.")
        super().write(photo, jpeg)


def test_a_start_changes_nothing_and_reads_no_photo(store, tmp_path):
    scored_photo(Evening(store, "Ann Bo"), "Ann", "one")
    with closing(Store(tmp_path, album := Watched(tmp_path / "photos"))) as again:
        assert again.database.row("SELECT total_changes()")[0] == 0
        again.photos.add("two", "phone", b"two")
        again.photos.drop_unused()
    assert album.asked == []
    assert [path.name for path in album.folder.iterdir()] == ["one.jpg"]


def test_a_photo_whose_row_is_not_kept_leaves_no_file(store, tmp_path):
    with pytest.raises(StoreError), store.database.transaction():
        store.photos.add("photo", "phone", b"jpeg")
        store.players.rename(99, "Nobody")
    assert not list((tmp_path / "photos").iterdir())


def test_a_photo_goes_with_the_night_that_it_scores_and_not_the_night_that_it_was_taken_in(store):
    first = Evening(store, "Ann Bo")
    store.nights.close(first.night.id)
    second = Evening(store, "Cy Di")
    jpeg = scored_photo(first, "Ann", "late")
    store.nights.delete(second.night.id)
    assert store.photos.jpeg("late") == jpeg
    store.nights.delete(first.night.id)
    assert store.photos.jpeg("late") is None


def test_a_damaged_photo_is_named_beside_its_score_and_is_never_shown(app_host):
    night = Evening(app_host.store, "Ann Bo")
    scored_photo(night, "Ann", "one")
    scored_photo(night, "Bo", "two")
    (app_host.data / "photos/one.jpg").write_bytes(b"a picture of \0\0\0")
    ann, bo = (Tab(app_host, f"night?round=1&player={night.player(who).id}") for who in ("Ann", "Bo"))
    assert "The photo for this score is damaged" in ann.text and not ann.page.select("img.photo")
    assert bo.page.select("img.photo") and ann.post("/api/photos/one", None).status == 404


def test_restoring_the_scores_keeps_the_photos_and_sets_later_ones_aside(tmp_path):
    with closing(Store(tmp_path)) as store:
        jpeg = scored_photo(night := Evening(store, "Ann Bo"), "Ann", "before")
        back_up(store.database, tmp_path)
        scored_photo(night, "Bo", "after")
    (tmp_path / FILE_NAME).write_bytes(b"")
    with closing(DataFolder(tmp_path, restoring=True)) as folder:
        (entry,) = folder.store.entries.at(night.table)
        assert folder.store.photos.jpegs(entry.photos) == {"before": jpeg}
    assert [path.name for path in tmp_path.glob("damaged-*/photos/*")] == ["after.jpg"]


@pytest.fixture
def hall(tmp_path):
    return just_used(SECOND / "hall", tmp_path / "hall")


def test_an_upgrade_moves_every_photo_out_of_the_database(hall):
    photos = photos_inside(hall / FILE_NAME)
    with closing(Store(hall)) as store:
        assert store.photos.jpegs(photos) == photos
        assert store.database.rows("PRAGMA foreign_key_check") == []
        assert [tuple(row) for row in store.database.rows("PRAGMA integrity_check")] == [("ok",)]
        assert not any(
            jpeg[-64:] in file.read_bytes() for jpeg in photos.values() for file in hall.glob("nights*")
        )


def test_a_damaged_page_in_a_released_file_loses_that_photo_alone_and_says_so(hall):
    photos = photos_inside(hall / FILE_NAME)
    scribble_on(hall / FILE_NAME, photos.pop(next(iter(photos))))
    with closing(DataFolder(hall)) as folder:
        assert folder.news == ["1 photo was damaged, and is lost. Every score and every other photo is safe."]
        assert folder.store.photos.jpegs(photos) == photos
        assert len(folder.store.nights.newest_first()) == 3
    with closing(DataFolder(hall)) as folder:
        assert folder.news == []


def test_restoring_a_released_backup_takes_the_photos_from_the_damaged_file(hall):
    file, backup = hall / FILE_NAME, hall / "backups/nights-000009-20260101-2000.sqlite3"
    photos = photos_inside(file)
    backup.parent.mkdir(exist_ok=True)
    backup.write_bytes(file.read_bytes())
    with closing(sqlite3.connect(backup)) as old:  # that release left these out of its backups
        scored = [photo for (photo,) in old.execute("SELECT photo FROM entry_photos")]
        ((page,),) = old.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries'")
        old.executescript("DELETE FROM shots; DELETE FROM entry_photos; DELETE FROM photos")
    scribble(file, page - 1)
    with closing(DataFolder(hall, restoring=True)) as folder:
        assert scored and folder.store.photos.jpegs(scored) == {photo: photos[photo] for photo in scored}
        assert all(map(folder.store.photos.scored_for, scored))


def test_a_damaged_photo_of_a_learnt_set_goes_alone(tmp_path):
    sets, photos = Profiles(tmp_path), [random.Random(n).randbytes(50_000) for n in range(3)]
    for jpeg in photos:
        sets.add_photos("Gran's", [(jpeg, {})])
    scribble_on(sets.path, photos.pop(1))
    with closing(DataFolder(tmp_path)) as folder:
        assert folder.news[0].startswith("1 photo was damaged")
    assert [jpeg for _, jpeg, _ in sets.photos("Gran's")] == photos[::-1]


def test_with_no_room_to_upgrade_everything_is_shown_and_nothing_is_changed(hall):
    before, album = (hall / FILE_NAME).read_bytes(), Watched(hall / "photos")
    album.room = 1
    with closing(Store(hall, album)) as store:
        exported = export_night(store, 1)
        with pytest.raises(DiskError, match="too full to bring the scores up to date"):
            store.nights.delete(1)
    assert (hall / FILE_NAME).read_bytes() == before and not list(album.folder.iterdir())
    with closing(Store(hall)) as store:
        assert export_night(store, 1) == exported and len(exported) > 10_000
