"""A hall for benchmarks/game_night.py: the real server on loopback, and phones without screens."""

import html
import http.client
import json
import re
import secrets
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from lastbone.game import Rules
from lastbone.hosts.streamlit.cookies import DEVICE_COOKIE, KEY_COOKIE
from lastbone.hosts.streamlit.network import listen
from lastbone.night.organiser import Organiser, TablePlan
from lastbone.night.visitor import Visitor
from lastbone.store.store import Store

TABLES, SEATS = 4, 10
PATIENCE = 300


class Phone:
    """Makes the requests that the page's script makes."""

    def __init__(self, port: int, key: str, device: str, player: int) -> None:
        self.port, self.player, self.page = port, player, ""
        self._cookies = {"Cookie": f"{KEY_COOKIE}={key}; {DEVICE_COOKIE}={device}"}

    def ask(self, path: str, body: bytes | None = None) -> dict[str, str]:
        """Raises `OSError` or `HTTPException` if the server is gone."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("POST" if body else "GET", path, body, self._cookies)
            answer = connection.getresponse()
            said = json.loads(answer.read())
        assert answer.status == 200, (path, answer.status, said)
        return said

    def send_score(self, fields: dict[str, object]) -> None:
        self.ask("/api/scores", json.dumps(fields).encode())

    def open_page(self) -> None:
        self._socket = connect(
            f"ws://127.0.0.1:{self.port}/_stcore/stream",
            additional_headers=self._cookies,
            open_timeout=PATIENCE,
            ping_interval=None,
            proxy=None,
        ).__enter__()
        self.redraw()

    def redraw(self) -> None:
        """Has Streamlit run the game-night screen, and keeps the HTML."""
        request = BackMsg()
        request.rerun_script.page_name = "night"
        self._socket.send(request.SerializeToString())
        panels = []
        while not (sent := ForwardMsg.FromString(self._socket.recv(PATIENCE))).HasField("script_finished"):
            if '"html"' in (data := sent.delta.new_element.bidi_component.json):
                panels.append(json.loads(data)["html"])
        self.page = "".join(panels)

    def catch_up(self) -> None:
        if self.ask(f"/api/pulse?topics={self.attribute('topics')}")["stamps"] != self.attribute("stamps"):
            self.redraw()

    def attribute(self, name: str) -> str:
        """The first data attribute of that name on the page."""
        found = re.search(f'data-{name}="([^"]*)"', self.page)
        assert found, f"no data-{name} in {self.page}"
        return html.unescape(found[1])


class Hall:
    """A night of four full tables, with a phone in every seat. The server is not started yet."""

    def __init__(self, data: Path, rules: Rules, rounds: int) -> None:
        self.data, self.phones = data, list[Phone]()
        with listen(0, lan=False) as probe:
            self.port = probe.getsockname()[1]
        with closing(Store(data)) as store:
            plans = [TablePlan([f"Player {table}.{n}" for n in range(SEATS)]) for table in range(TABLES)]
            host = Organiser(store, Visitor(secrets.token_hex(16), is_host=True, table=None))
            self.night = host.start_night("Benchmark", rules, rounds, plans).id
            for sheet in store.sheets(self.night):
                for player in sheet.players:
                    store.players.take_seat(player.id, device := secrets.token_hex(16))
                    self.phones.append(Phone(self.port, sheet.table.key, device, player.id))

    def start(self) -> None:
        flags = ["--lan", "--no-browser", f"--port={self.port}", f"--data={self.data}"]
        command = [sys.executable, "-c", "from lastbone.cli import main; main()", *flags]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE)
        assert self.server.stdout and self.server.stdout.readline(), "the server did not start"
        self.phones[0].ask("/api/pulse")

    def kill(self) -> None:
        self.server.kill()
        self.server.communicate()

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    def processor_seconds(self) -> float:
        user, system = Path(f"/proc/{self.server.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / 100
