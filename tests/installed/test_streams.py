"""A camera on the network, played by a server on this computer."""

import json
import re
import select
import socket
import socketserver
import struct
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, takewhile

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from running import wait_for
from tabs import Tab

from lastbone.api.samples import samples
from lastbone.cli import main
from lastbone.hosts.streamlit.server import Server
from lastbone.tracking import captures
from lastbone.tracking.sources import SourceError, frames

TABLE = next(sample for sample in samples() if sample.scene == "layout")


class Phone(BaseHTTPRequestHandler):
    """Streams MJPEG at /video, as the camera apps do, and serves `files` at their paths."""

    def do_GET(self):
        phone = self.server
        phone.asked.append(self.path)
        if phone.password and self.headers["Authorization"] != phone.password:
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            self.end_headers()
        elif self.path in phone.moved:
            self.send_response(302)
            self.send_header("Location", phone.moved[self.path])
            self.end_headers()
        elif self.path in phone.files:
            self.send_response(200)
            self.send_header("Content-Length", str(len(phone.files[self.path])))
            self.end_headers()
            self.wfile.write(phone.files[self.path])
        elif not self.path.startswith("/video") or phone.off.is_set():
            self.send_error(404)
        else:
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            while not phone.off.wait(0.1):
                head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
                picture = phone.picture()
                self.wfile.write(head % len(picture) + picture + b"\r\n")

    def log_message(self, *_):
        pass


@pytest.fixture
def phone():
    with serving() as server:
        yield server


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Phone) as server:
        server.asked, server.files, server.off = [], {}, threading.Event()
        server.moved, server.password = {}, None
        server.picture, server.handle_error = TABLE.path.read_bytes, lambda *_: None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.off.set()
        server.shutdown()


def grey(level):
    return cv2.imencode(".jpg", np.full((48, 64, 3), level, np.uint8))[1].tobytes()


def test_watch_follows_a_stream_and_does_not_print_its_password(phone):
    address = phone.url.replace("http://", "Http://ann:secret@") + "/video?pin=secret"
    command = [sys.executable, "-c", "from lastbone.cli import main; main()", "watch", address, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watching:
        try:
            answers = (json.loads(watching.stdout.readline()) for _ in range(300))
            answer = next(each for each in answers if len(each["tiles"]) == len(TABLE.tiles))
        finally:
            watching.kill()
    assert sorted(sorted(tile["values"]) for tile in answer["tiles"]) == sorted(map(sorted, TABLE.tiles))
    assert answer["image"] == f"{phone.url}/video"


def test_a_stream_that_drops_is_reported_and_picked_up_again(phone):
    phone.picture = lambda: grey(90)
    with closing(frames(f"{phone.url}/video")) as seen:
        assert next(seen).photo.size == (64, 48)
        phone.off.set()
        wait_for(lambda: "The stream has stopped" in (next(seen).error or ""))
        phone.off.clear()
        wait_for(lambda: next(seen).photo)


def test_a_slow_reader_is_not_given_every_old_frame(phone):
    numbers, sent = count(), []
    phone.picture = lambda: sent.append(next(numbers)) or grey(min(255, sent[-1]))
    with closing(frames(f"{phone.url}/video")) as seen:
        next(seen)
        before = len(sent)
        wait_for(lambda: len(sent) > before + 40)
        assert next(seen).photo.view(64).mean() > before + 5


def test_a_video_file_at_an_address_is_played_once(phone, tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, (64, 48))
    for _ in range(6):
        writer.write(np.zeros((48, 64, 3), np.uint8))
    writer.release()
    phone.files["/a.avi"] = (tmp_path / "a.avi").read_bytes()
    assert len(list(frames(f"{phone.url}/a.avi"))) == 6


def playlist(phone):
    return f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{phone.url}/other.ts\n#EXT-X-ENDLIST\n".encode()


@pytest.fixture
def deaf_opencv(monkeypatch):
    """As on Windows and in OpenCV 4.11, where no option reaches FFmpeg."""
    monkeypatch.delenv("OPENCV_FFMPEG_CAPTURE_OPTIONS", raising=False)
    monkeypatch.setattr(captures, "_decoding", lambda _, *source: cv2.VideoCapture(*source))


def test_mjpeg_needs_no_ffmpeg_and_takes_a_password_and_a_thumbnail(phone, monkeypatch):
    monkeypatch.delattr(cv2, "VideoCapture")
    thumbnail = b"\xff\xe1" + struct.pack(">H", len(grey(0)) + 2) + grey(0)
    phone.picture = lambda: grey(90)[:2] + thumbnail + grey(90)[2:]
    phone.password, phone.moved["/"] = "Basic YW5uOmFAYg==", "/video"
    with closing(frames(phone.url.replace("//", "//ann:a%40b@"))) as seen:
        assert [next(seen).photo.view(64).mean() for _ in range(3)] == [90] * 3


def test_a_redirect_to_another_host_is_refused_at_first_and_later(phone):
    with serving() as other:
        phone.moved["/away"] = f"{other.url}/video"
        with pytest.raises(SourceError, match="redirects to another"):
            next(frames(f"{phone.url}/away"))
        seen = frames(f"{phone.url}/video")
        next(seen)
        phone.moved["/video"] = f"{other.url}/video"
        phone.off.set()
        with pytest.raises(SourceError, match="redirects to another"):
            wait_for(lambda: not next(seen))
        assert other.asked == []


class RtspCamera(socketserver.StreamRequestHandler):
    """Plays its `film`, an MPEG transport stream, over and over; or redirects to where it has `moved`."""

    def handle(self):
        camera = self.server
        while request := b"".join(takewhile(bytes.strip, self.rfile)).decode():
            status, body = "200 OK", ""
            headers = [
                re.search(r"CSeq: \d+", request)[0],
                "Session: 1",
                "Transport: RTP/AVP/TCP;interleaved=0-1",
            ]
            if request.startswith("DESCRIBE") and camera.moved:
                status, headers = "302 Moved", [*headers, f"Location: {camera.moved}"]
            elif request.startswith("DESCRIBE"):
                body = "v=0\r\nm=video 0 RTP/AVP 33\r\na=control:film\r\n"
            head = "\r\n".join([f"RTSP/1.0 {status}", *headers, f"Content-Length: {len(body)}"])
            self.wfile.write(f"{head}\r\n\r\n{body}".encode())
            for n in count() if request.startswith("PLAY") else ():
                packet = camera.film[n * 188 % len(camera.film) :][:188]
                self.wfile.write(struct.pack(">cBHBBHII", b"$", 0, 200, 0x80, 33, n % 65536, n, 1) + packet)


@pytest.mark.skipif(not captures.has_ffmpeg(), reason="RTSP needs FFmpeg")
def test_rtsp_is_played_and_its_redirect_is_refused(tmp_path, deaf_opencv):
    writer = cv2.VideoWriter(str(tmp_path / "a.ts"), cv2.VideoWriter.fourcc(*"mpg2"), 25, (64, 48))
    for _ in range(250):
        writer.write(np.full((48, 64, 3), 90, np.uint8))
    writer.release()
    with (
        socketserver.ThreadingTCPServer(("127.0.0.1", 0), RtspCamera) as camera,
        socket.create_server(("127.0.0.1", 0)) as other,
    ):
        camera.film, camera.moved = (tmp_path / "a.ts").read_bytes(), None
        camera.daemon_threads, camera.handle_error = True, lambda *_: None
        threading.Thread(target=camera.serve_forever, daemon=True).start()
        address = f"rtsp://127.0.0.1:{camera.server_address[1]}/live"
        with closing(frames(address)) as seen:
            assert next(seen).photo.size == (64, 48)
        camera.moved = f"rtsp://127.0.0.1:{other.getsockname()[1]}/live"
        with pytest.raises(SourceError, match="redirects to another"):
            next(frames(address))
        camera.shutdown()
        assert select.select([other], [], [], 0)[0] == []


def test_a_streams_playlist_is_not_followed(phone, deaf_opencv):
    phone.files["/list.m3u8"] = playlist(phone)
    with pytest.raises(SourceError, match="This is a playlist"):
        next(frames(f"{phone.url}/list.m3u8"))
    assert set(phone.asked) == {"/list.m3u8"}


def test_neither_a_proxy_nor_a_playlist_files_address_is_asked(phone, tmp_path, monkeypatch, deaf_opencv):
    (tmp_path / "list.m3u8").write_bytes(playlist(phone))
    monkeypatch.setenv("http_proxy", phone.url)
    monkeypatch.setenv("no_proxy", "")
    for source in (str(tmp_path / "list.m3u8"), f"{phone.url}/none"):
        with pytest.raises(SourceError):
            next(frames(source))
    assert set(phone.asked) == {"/none"}


@pytest.mark.parametrize("address", ["file:///a.mp4", "ftp://127.0.0.1/a", "http://", "rtsp://127.0.0.1:x"])
def test_other_addresses_are_refused_unopened(address):
    with pytest.raises(SourceError, match="A stream's address is like"):
        frames(address)


def test_an_address_with_no_video_fails_plainly(phone):
    result = CliRunner().invoke(main, ["watch", f"{phone.url}/?pin=secret", "--json"])
    assert result.exit_code == 1
    assert "No video came" in json.loads(result.stdout)["error"]
    assert "secret" not in result.output


def test_only_the_host_gives_the_live_table_an_address(phone, tmp_path):
    with closing(Server(tmp_path, lan=True)) as server:
        tab = Tab(server, "live")
        host = tab.ctx.visitor
        form = tab.page.select_one("form:has([name=source])")["data-submit"]
        # The host's key has stopped working, and the form is still on the page.
        tab.ctx.visitor = type(host)(host.device, False, 1)
        tab.send(form, {"source": f"{phone.url}/video"})
        assert not tab.page.select("[name=source]")
        assert not server.stations and not phone.asked

        Tab(server, "live").tap("Follow", source=f"{phone.url}/video")
        (station,) = server.stations.values()
        wait_for(lambda: station.photo)
