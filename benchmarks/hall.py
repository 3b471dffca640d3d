"""A hall for benchmarks/game_night.py: the real server on loopback, and phones without screens."""

import html
import http.client
import json
import re
import resource
import secrets
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from lastbone.game import Rules
from lastbone.hosts.streamlit.cookies import DEVICE_COOKIE, KEY_COOKIE
from lastbone.hosts.streamlit.network import listen
from lastbone.night.organiser import Organiser, TablePlan
from lastbone.night.visitor import Visitor
from lastbone.store.store import Store

SEATS = 10
PATIENCE = 300
# Phones need keys, as with --lan, but only loopback is listened on. The limit on files is macOS's.
_LAUNCH = """import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
from lastbone.hosts.streamlit import network
network.EVERY_ADDRESS = "127.0.0.1"
from lastbone.cli import main
main()"""


class DiskFullError(OSError):
    """The server answered that it could not write."""


class Phone:
    """Makes the requests that the page's script makes."""

    def __init__(self, port: int, key: str, device: str, player: int) -> None:
        self.port, self.player, self.page = port, player, ""
        self._cookies = {"Cookie": f"{KEY_COOKIE}={key}; {DEVICE_COOKIE}={device}"}

    def ask(self, path: str, body: bytes | None = None) -> dict[str, str]:
        """Raises `OSError` or `HTTPException` if it is worth asking again."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("POST" if body else "GET", path, body, self._cookies)
            answer = connection.getresponse()
            said = json.loads(answer.read())
        if answer.status == 507:
            raise DiskFullError(said["error"])
        assert answer.status == 200, (path, answer.status, said)
        return said

    def send_score(self, fields: dict[str, object]) -> None:
        self.ask("/api/scores", json.dumps(fields).encode())

    def open_page(self) -> None:
        self._socket, self._changes = self._connect("/_stcore/stream"), self._connect("/api/changes")
        self.redraw()

    def _connect(self, path: str) -> ClientConnection:
        address = f"ws://127.0.0.1:{self.port}{path}"
        options = {"open_timeout": PATIENCE, "ping_interval": None, "max_queue": None, "proxy": None}
        return connect(address, additional_headers=self._cookies, **options).__enter__()

    def redraw(self) -> None:
        """Has Streamlit run the game-night screen, and keeps the HTML."""
        request = BackMsg()
        request.rerun_script.page_name = "night"
        self._socket.send(request.SerializeToString())
        panels = []
        # A new photo moves the page to its answer, which is a second run.
        while not (
            (sent := ForwardMsg.FromString(self._socket.recv(PATIENCE))).HasField("script_finished")
            and panels
        ):
            if '"html"' in (data := sent.delta.new_element.bidi_component.json):
                panels.append(json.loads(data)["html"])
        self.page = "".join(panels)
        with suppress(TimeoutError):
            while True:  # these were about the drawing before
                self._changes.recv(0)
        self._changes.send(f"{self.attribute('topics')} {self.attribute('stamps')}")

    def wait_until(self, shown: Callable[[str], bool]) -> None:
        """Draws the page again each time the server says that it is stale."""
        deadline = time.monotonic() + PATIENCE
        while not shown(self.page):
            assert time.monotonic() < deadline, self.page
            if self._changes.recv(PATIENCE) == "stale":
                self.redraw()

    def attribute(self, name: str) -> str:
        """The first data attribute of that name on the page."""
        found = re.search(f'data-{name}="([^"]*)"', self.page)
        assert found, f"no data-{name} in {self.page}"
        return html.unescape(found[1])


class Hall:
    """A night of full tables, with a phone in every seat. The server is not started yet."""

    def __init__(self, data: Path, rules: Rules, rounds: int, tables: int) -> None:
        self.data, self.phones = data, list[Phone]()
        with listen(0, lan=False) as probe:
            self.port = probe.getsockname()[1]
        with closing(Store(data)) as store:
            plans = [TablePlan([f"Player {table}.{n}" for n in range(SEATS)]) for table in range(tables)]
            host = Organiser(store, Visitor(secrets.token_hex(16), is_host=True, table=None))
            self.night = host.start_night("Benchmark", rules, rounds, plans).id
            for sheet in store.sheets(self.night):
                for player in sheet.players:
                    store.players.take_seat(player.id, device := secrets.token_hex(16))
                    self.phones.append(Phone(self.port, sheet.table.key, device, player.id))

    def start(self) -> None:
        flags = ["--lan", "--no-browser", f"--port={self.port}", f"--data={self.data}"]
        command = [sys.executable, "-c", _LAUNCH, *flags]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE)
        assert self.server.stdout and self.server.stdout.readline(), "the server did not start"
        self.phones[0].ask("/api/pulse")

    def kill(self) -> None:
        self.server.kill()
        self.server.communicate()

    def fill_disk(self, full: bool) -> None:
        """The system refuses the server's every write to a file, which needs no disk of its own to fill."""
        most = 0 if full else resource.RLIM_INFINITY
        resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE, (most, resource.RLIM_INFINITY))

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    def open_files(self) -> int:
        return len(list(Path(f"/proc/{self.server.pid}/fd").iterdir()))

    def processor_seconds(self) -> float:
        user, system = Path(f"/proc/{self.server.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / 100
