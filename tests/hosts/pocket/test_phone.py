"""The pocket edition's Python, with no browser."""

import json
import re
import secrets
import zipfile
from contextlib import closing
from importlib import import_module
from io import BytesIO
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from evening import Evening

from lastbone.game.games import GAMES
from lastbone.hosts.pocket.bytecode import PACKAGE
from lastbone.hosts.pocket.phone.album import AT_HAND
from lastbone.hosts.pocket.phone.tab import OWNER, PocketTab, open_tab
from lastbone.night.visitor import NotAllowedError
from lastbone.screens.catalogue import SCREENS
from lastbone.screens.context import Context
from lastbone.screens.routes import ROUTES
from lastbone.store.profiles import Profiles
from lastbone.store.store import Store

NEEDS_A_LAPTOP = (
    r"(?i)laptop|this computer|big screen|live table|join code|phones join|--lan|\bscan\b|no phone"
)


@pytest.fixture
def tab(tmp_path):
    opened = PocketTab(str(tmp_path), "thumbnails")
    yield opened
    opened.close()


def opened(tab, address, sent="null"):
    return tab.handle(address, sent) | tab.draw()


class Browser:
    """Does what assets/keeping.js does, with `photos` for the browser's storage."""

    def __init__(self, folder):
        self.tab, self.photos, self.fetched = PocketTab(str(folder), "thumbnails"), {}, []
        self.store = lambda: self.tab.phone.store

    def ask(self, call, *arguments):
        while wanted := (answer := call(*arguments)).get("wanted"):
            self.fetched += wanted
            for photo in wanted:
                self.tab.receive_photo(photo, self.photos.get(photo) and array(self.photos[photo]))
        self.keep()
        return answer

    def keep(self):
        self.photos = {
            id: jpeg for id, jpeg in (self.photos | dict(self.tab.settle()["photos"])).items() if jpeg
        }
        self.tab.rest()

    def play(self, names, photos):
        """A night that is put away, with that many photos of its first score."""
        night, ids = Evening(self.store(), names), tuple(secrets.token_hex(16) for _ in range(photos))
        for number, photo in enumerate(ids):
            self.store().photos.add(photo, OWNER.device, b"\xff\xd8" + photo.encode())
            night.keeper.record(night.entry(names.split()[0], 1, number + 1, photos=(photo,)))
        self.store().nights.close(night.night.id)
        self.keep()
        return ids

    def backup(self):
        chunks = []
        backup = self.tab.back_up(chunks.append)
        for photo in backup.photos():
            backup.add(photo, array(self.photos[photo]))
        backup.close()
        return b"".join(chunks)

    def names(self):
        nights = self.store().nights.newest_first()
        return sorted(player.name for night in nights for player in self.store().sheets(night.id)[0].players)


def array(content):
    return SimpleNamespace(to_bytes=lambda: content)


@pytest.fixture
def phones(tmp_path):
    both = Browser(tmp_path / "one"), Browser(tmp_path / "other")
    yield both
    for phone in both:
        phone.tab.close()


def words(drawn):
    return BeautifulSoup(drawn["html"], "html.parser").get_text(" ")


@pytest.mark.parametrize("game", [None, *GAMES])
def test_nothing_is_offered_that_needs_a_laptop(tab, game):
    addresses = [screen.path for screen in SCREENS]
    if game:
        night = Evening(tab.phone.store, "Ann Bo", game=game)
        addresses += [f"night?view={view}" for view in ("manage", "again", "codes")]
        addresses += [f"nights?night={night.night.id}", f"night?player={night.player('Ann').id}"]
    offered = {address: re.findall(NEEDS_A_LAPTOP, words(opened(tab, address))) for address in addresses}
    assert not {address: found for address, found in offered.items() if found}


def test_every_route_of_the_screens_is_answered(tab):
    routed = [
        path for path in (PACKAGE / "screens").rglob("*.py") if "\nROUTES = " in path.read_text("utf-8")
    ]
    modules = [".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in routed]
    assert {route for module in modules for route in import_module(module).ROUTES} == set(ROUTES)
    assert b"There is no such night" in tab.answer("/api/nights/1.json")["body"]


def test_only_the_laptop_is_asked_for_a_network_or_a_camera(tab, app_host):
    assert Context(app_host, OWNER).laptop is app_host
    with pytest.raises(NotAllowedError, match="needs Last Bone on a laptop"):
        _ = Context(tab.phone, OWNER).laptop


def test_one_element_carries_the_score(tab):
    form = BeautifulSoup(opened(tab, "score")["html"], "html.parser").select_one("form:has([name=tiles])")
    drawn = opened(
        tab, "score", json.dumps({"page": "a", "taps": [[1, form["data-submit"], {"tiles": "6-2 0-0"}]]})
    )
    assert re.findall(r'data-score="(\d+)"', drawn["html"]) == ["58"]


def test_a_tap_made_before_python_started_is_answered(tab):
    early = BeautifulSoup(tab.preview("home")["html"], "html.parser")
    (learn,) = [button for button in early.select("nav button") if button.get_text() == "Learn"]
    drawn = opened(tab, "home", json.dumps({"page": "early", "taps": [[1, learn["data-tap"], None]]}))
    assert (drawn["address"], drawn["moved"]) == ("learn", True)


def test_scores_from_a_newer_version_are_refused_in_plain_words(tab, tmp_path):
    tab.phone.store.database.rows("PRAGMA user_version = 999")
    assert "newer Last Bone" in open_tab(str(tmp_path), "thumbnails")


def test_no_photo_is_dropped_or_held_in_memory_and_an_export_has_them_all(phones):
    phone, _ = phones
    photos = [photo for _ in range(8) for photo in phone.play("Ann Bo", 20)]
    phone.tab.close()
    phone.tab.reopen()
    phone.keep()
    assert sorted(phone.photos) == sorted(photos) and not phone.fetched
    assert not [
        path
        for path in phone.tab.phone.data.rglob("*")
        if b"\xff\xd8" + photos[0].encode() in path.read_bytes()
    ]
    for again in (20, 20 - AT_HAND):
        phone.fetched.clear()
        exported = json.loads(phone.ask(phone.tab.answer, "/api/nights/1.json")["body"])
        assert sorted(exported["photos"]) == sorted(photos[:20]) and len(phone.fetched) == again
    phone.store().nights.delete(1)
    settled = phone.tab.settle()
    assert settled["deleted"] and dict(settled["photos"]) == dict.fromkeys(photos[:20])
    assert not phone.tab.settle()["deleted"]


def test_a_tap_that_lacked_a_photo_is_handled_when_it_comes_again(phones):
    phone, _ = phones
    (photo,), seen = phone.play("Ann Bo", 1), []

    def look(ctx):
        ctx.memory["looks"] = ctx.memory.get("looks", 0) + 1
        seen.append((ctx.store.photos.jpeg(photo), ctx.memory["looks"]))

    opened(phone.tab, "home")
    tap = [1, phone.tab._ctx.on_tap(look)["data-tap"], None]
    phone.ask(phone.tab.handle, "home", json.dumps({"page": "a", "taps": [tap]}))
    assert seen == [(phone.photos[photo], 1)]


def test_a_backup_holds_everything_and_a_restore_loses_nothing(phones, tmp_path):
    safari, app = phones
    photos = safari.play("Ann Bo", 2)
    Evening(safari.store(), "Cy Di").play(1, Cy=7)
    safari.store().preferences.set(OWNER.device, "set", 12)
    Profiles(safari.tab.phone.data).add_photos("Gran's", [(b"jpeg", {"tiles": []})])
    Profiles(safari.tab.phone.data).activate("Gran's")
    file = safari.backup()

    assert app.ask(app.tab.restore, array(file)) == {}
    assert app.photos == safari.photos and app.store().nights.tonight()
    assert app.store().preferences.get(OWNER.device, "set") == 12
    assert [(s.name, s.active, s.photos) for s in Profiles(app.tab.phone.data).summaries()] == [
        ("Gran's", True, 1)
    ]

    app.store().nights.close(app.store().nights.tonight().id)
    safari.store().nights.close(safari.store().nights.tonight().id)
    photos += app.play("Ed Flo", 1) + safari.play("Gus Hal", 1)
    for _ in range(2):
        assert app.ask(app.tab.restore, array(safari.backup())) == {}
        assert app.names() == ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
        assert sorted(app.photos) == sorted(photos)
        assert Profiles(app.tab.phone.data).summaries()[0].photos == 1

    zipfile.ZipFile(BytesIO(file)).extractall(tmp_path / "laptop")
    with closing(Store(tmp_path / "laptop")) as laptop:
        assert len(laptop.nights.newest_first()) == len(laptop.photos.jpegs(photos)) == 2


def test_what_is_not_a_whole_backup_is_refused(phones):
    safari, app = phones
    safari.play("Ann Bo", 1)
    file, other = safari.backup(), BytesIO()
    with zipfile.ZipFile(other, "w") as packed:
        packed.writestr("nights.sqlite3", "a shopping list")
    for content in (b"", b"{}", file[:-200], file[:100] + bytes(50) + file[150:], other.getvalue()):
        assert "not a whole backup" in app.ask(app.tab.restore, array(content))["error"]
    safari.store().database.rows("PRAGMA user_version = 999")
    assert "newer Last Bone" in app.ask(app.tab.restore, array(safari.backup()))["error"]
    assert app.names() == []
