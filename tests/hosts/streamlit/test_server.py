"""Keys, privacy and limits, against the real server on loopback."""

import http.client
import io
import secrets
import socket
import ssl
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from browsing import sample, see
from evening import Evening
from PIL import Image
from running import PATIENCE, Client
from tabs import Tab
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from lastbone.camera.packing import unpacked
from lastbone.game import Tile
from lastbone.hosts.streamlit import server
from lastbone.hosts.streamlit.certificate import certificate_file
from lastbone.hosts.streamlit.launch import serve
from lastbone.hosts.streamlit.limits import LARGEST_BODY, PHOTOS_A_MINUTE, RateLimit
from lastbone.hosts.streamlit.network import listen
from lastbone.hosts.streamlit.open_files import allow_a_full_hall
from lastbone.store.lines import Where

GPS, ORIENTATION = 0x8825, 0x0112


def open_websocket(app, **headers):
    address = f"ws://127.0.0.1:{app.port}/_stcore/stream"
    return connect(address, additional_headers=headers, open_timeout=PATIENCE, proxy=None)


def seated(app, night, name):
    player = night.player(name)
    client = Client(app, app.store.tables.get(player.table).key)
    app.store.players.take_seat(player.id, client.device)
    return client


def test_without_lan_only_this_computer_is_served(app):
    with listen(0, lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"
    client = Client(app)
    assert client.ask("")[0] == 200
    assert client.ask("", headers={"Host": "elsewhere.test"})[0] == 403
    assert client.ask("api/scores", b"{}", {"Origin": "http://elsewhere.test"})[0] == 403
    with pytest.raises(InvalidStatus):
        open_websocket(app, Origin="http://elsewhere.test")


def test_with_lan_everything_needs_a_key(lan_app):
    night = Evening(lan_app.store, "Ann Bo")
    stranger = Client(lan_app)
    for path in (
        "",
        "night",
        "_stcore/health",
        "favicon.png",
        "assets/1/page.js",
        "api/pulse",
        "api/nights/1.csv",
    ):
        assert stranger.ask(path)[0] == 401, path
    for key in ("", "wrong", "%C3%A9"):
        assert stranger.ask(f"?key={key}")[0] == 403
    assert stranger.send_photo(b"photo")[0] == stranger.send_score()[0] == 401
    with pytest.raises(InvalidStatus):
        open_websocket(lan_app)
    with open_websocket(lan_app, Cookie=f"lastbone_key={night.tables[0].key}"):
        pass

    player, host = Client(lan_app, night.tables[0].key), Client(lan_app, lan_app.store.keys.host)
    assert player.ask("night")[0] == 200
    assert player.ask("api/nights/1.json")[0] == 403
    assert host.ask(f"?key={night.tables[0].key}")[0] == host.ask("api/nights/1.json")[0] == 200
    lan_app.store.nights.close(night.night.id)
    assert player.ask("night")[0] == 401


def test_a_photo_is_private_until_it_is_scored_and_loses_its_location(lan_app):
    night = Evening(lan_app.store, "Ann Bo", "Cy Di")
    ann, bo, cy = (seated(lan_app, night, name) for name in ("Ann", "Bo", "Cy"))
    host = Client(lan_app, lan_app.store.keys.host)
    hand, exif, file = sample("hand-numerals"), Image.Exif(), io.BytesIO()
    exif[GPS], exif[ORIENTATION] = {1: "N", 2: (33.0, 46.0, 1.0)}, 6
    upright = Image.open(hand.path)
    upright.rotate(90, expand=True).save(file, "JPEG", exif=exif, quality=95, comment="Long Beach")
    assert Image.open(file).getexif().get_ifd(GPS)

    ann.send_photo(file.getvalue(), id=(photo := secrets.token_hex(16)))
    (line,) = lan_app.store.journal.lines(Where(0, 0), ann.device)
    read = unpacked(line.said.seen).tiles.values.argmax(2).tolist()
    assert sorted(map(Tile.of, read)) == sorted(map(Tile.of, hand.tiles))
    assert ann.send_photo(b"", table=night.tables[1].id, round=1)[0] == 403
    kept = Image.open(io.BytesIO(ann.ask(f"api/photos/{photo}")[1]))
    assert kept.size == upright.size
    assert not kept.getexif()
    assert "comment" not in kept.info

    def who_sees_it():
        return [client.ask(f"api/photos/{photo}")[0] for client in (bo, host, cy)]

    score = {"round": 1, "kind": "total", "amount": 5, "photos": [photo]}
    assert bo.send_score(player=night.player("Ann").id, **score)[0] == 403
    assert bo.send_score(player=night.player("Bo").id, **score)[0] == 200
    assert who_sees_it() == [404, 404, 404]
    assert ann.send_score(player=night.player("Ann").id, **score)[0] == 200
    assert who_sees_it() == [200, 200, 404]


def test_what_is_sent_twice_is_kept_once(app):
    night, client = Evening(app.store, "Ann Bo", game="all-fives"), Client(app)
    token, photo = secrets.token_hex(16), sample("hand-pips").path.read_bytes()
    for _ in range(2):
        assert client.send_photo(photo, id=token, add=1)[0] == 200
        assert (
            client.send_score(id=token, player=night.player("Bo").id, round=1, kind="points", amount=5)[0]
            == 200
        )
    assert len(app.store.journal.lines(Where(0, 0), client.device)) == 1
    assert night.totals() == {"Ann": 0, "Bo": 5}


def test_bad_input_is_refused_in_plain_words(app):
    night, client = Evening(app.store, "Ann Bo"), Client(app)
    photo = sample("hand-pips").path.read_bytes()
    assert "empty" in client.send_photo(b"")[1]["error"]
    assert client.send_photo(b"a shopping list")[0] == client.send_photo(photo[:4000])[0] == 422
    assert "its button" in client.send_photo(photo, part="foot")[1]["error"]
    assert client.ask("api/scores", b"\xff")[0] == client.ask("api/scores", b"[]")[0] == 422
    for fields, message in [
        ({"kind": "tiles", "tiles": " "}, "Type the tiles"),
        ({"kind": "tiles", "tiles": "6-2 six"}, "'six' is not a tile"),
        ({"kind": "total", "amount": ""}, "whole number"),
        ({"kind": "total", "amount": "-4"}, "not “-4”"),
        ({"kind": "total", "amount": "\ud800"}, "whole number"),
        ({"kind": "total", "amount": 4, "player": 999}, "no longer at the table"),
        ({"kind": ["total"]}, "a kind"),
    ]:
        status, answer = client.send_score(**{"player": night.player("Ann").id, "round": 1, **fields})
        assert (status, message in answer["error"]) == (422, True), answer
    assert night.card().sheet.entries == ()


def test_uploads_are_capped_in_size_and_rate(app):
    client = Client(app)
    connection = http.client.HTTPConnection("127.0.0.1", app.port, timeout=PATIENCE)
    connection.request("POST", "/api/photos", headers={"Content-Length": str(LARGEST_BODY + 1)})
    assert connection.getresponse().status == 413
    connection.close()
    of_no_stated_length = iter([bytes(LARGEST_BODY), b"!"])
    assert client.send_photo(of_no_stated_length)[0] == 413
    assert 429 in (client.send_photo(b"")[0] for _ in range(3 * PHOTOS_A_MINUTE))
    assert Client(app).send_photo(b"")[0] == 422


def test_a_rate_limit_lifts_after_a_minute():
    times = iter([0, 30, 59, 61, 62])
    limit = RateLimit(2, clock=lambda: next(times))
    assert [limit.allows("phone") for _ in range(5)] == [True, True, False, True, False]


def test_https_uses_a_certificate_kept_in_the_data_folder_and_plain_http_is_served_beside_it(
    start_app, visit
):
    app = start_app(https=True)
    context = ssl.create_default_context(cafile=app.data / "https.pem")
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    connection = http.client.HTTPSConnection("127.0.0.1", app.port, timeout=PATIENCE, context=context)
    connection.request("GET", "/api/pulse")
    assert connection.getresponse().status == 200
    connection.close()
    Evening(app.store, "Ann Bo")
    with socket.create_connection(("127.0.0.1", app.port)):  # one that says nothing holds nobody up
        for scheme in ("http", "https"):
            see(visit(f"{scheme}://127.0.0.1:{app.port}/night", ignore_https_errors=True), "Round 1 of 3")


def test_only_the_filming_code_is_https(app_host, monkeypatch):
    monkeypatch.setattr(server, "lan_addresses", lambda: ["127.0.0.1"])
    key, app_host.lan = Evening(app_host.store, "Ann Bo").tables[0].key, True
    for app_host.https in (False, True):
        links = [link.get_text() for link in Tab(app_host, "night?view=codes").page.select(".link")]
        assert links[0] == f"http://127.0.0.1:0/night?key={key}"
        assert [link for link in links if "https:" in link] == [
            f"https://127.0.0.1:0/live?key={key}"
        ] * app_host.https


def test_no_other_website_may_embed_anything(lan_app):
    host = f"lastbone_host={lan_app.store.keys.host}"
    for path, cookie, status in [
        *((path, host, 200) for path in ("/", "/api/pulse", "/assets/1/page.js", "/_stcore/host-config")),
        ("/api/live/0/picture", host, 404),
        ("/api/live/0/picture", "", 401),
        (f"/?key={lan_app.store.keys.guest}", "", 303),
    ]:
        with closing(http.client.HTTPConnection("127.0.0.1", lan_app.port, timeout=PATIENCE)) as connection:
            connection.request("GET", path, headers={"Cookie": cookie})
            reply = connection.getresponse()
            assert (reply.status, reply.headers["cross-origin-resource-policy"]) == (status, "same-origin")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_with_macos_limit_on_open_files_it_holds_the_websockets_of_200_phones(start_app):
    limit = "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (256, r.getrlimit(r.RLIMIT_NOFILE)[1]))"
    app = start_app(prelude=limit)
    allow_a_full_hall()
    with ExitStack() as phones:
        for _ in range(400):
            address = f"ws://127.0.0.1:{app.port}/api/changes"
            assert (
                phones.enter_context(connect(address, open_timeout=PATIENCE, proxy=None)).recv(PATIENCE)
                == "fresh"
            )
        assert Client(app).ask("api/pulse")[0] == 200


def test_a_night_with_more_photos_than_one_upload_may_hold_is_imported_by_the_host_alone(lan_app):
    Evening(lan_app.store, "Ann Bo")
    host = Client(lan_app, lan_app.store.keys.host)
    assert host.ask("api/nights", host.ask("api/nights/1.json")[1] + b" " * LARGEST_BODY)[0] == 200
    with closing(http.client.HTTPConnection("127.0.0.1", lan_app.port, timeout=PATIENCE)) as guest:
        headers = {
            "Content-Length": str(LARGEST_BODY + 1),
            "Cookie": f"lastbone_key={lan_app.store.keys.guest}",
        }
        guest.request("POST", "/api/nights", headers=headers)
        assert guest.getresponse().status == 413


def test_the_certificate_is_remade_only_for_a_new_address(tmp_path):
    first = certificate_file(tmp_path, ["192.168.1.5"]).read_bytes()
    assert certificate_file(tmp_path, ["192.168.1.5"]).read_bytes() == first
    assert certificate_file(tmp_path, ["192.168.1.6"]).read_bytes() != first


def test_a_busy_port_and_an_unusable_folder_are_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(SystemExit, match="another program"):
        serve(busy.getsockname()[1], tmp_path, open_browser=False)
    with pytest.raises(SystemExit, match="Cannot open"):
        serve(0, Path(__file__), open_browser=False)
