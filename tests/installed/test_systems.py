"""What differs on Windows and macOS, played here by stand-ins."""

import asyncio
import builtins
import os
import selectors
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import ifaddr
import pytest
import uvicorn
from running import Client, RunningApp

from lastbone.api.samples import samples
from lastbone.hosts.streamlit import event_loop, network
from lastbone.hosts.streamlit.certificate import certificate_file
from lastbone.native import networks
from lastbone.tracking import captures, sources

HAND = samples()[0]


def list_adapters(monkeypatch, *listed):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in listed]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    "rival",
    [
        ("WireGuard Tunnel", "10.2.0.2"),
        ("NordLynx Tunnel", "10.5.0.2"),
        ("TAP-Windows Adapter V9", "192.168.255.6"),
        ("Cisco AnyConnect Secure Mobility Client", "10.0.0.9"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.80.1"),
        ("bridge100", "192.168.64.1"),
        ("utun4", "10.0.0.2"),
        ("nordlynx", "10.5.0.2"),
        ("docker0", "172.17.0.1"),
        ("en5", "169.254.3.4"),
    ],
)
@pytest.mark.parametrize(
    "real",
    [
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "172.20.10.2"),
        ("en0", "10.20.30.40"),
        ("wlan0", "100.64.1.9"),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
    ],
)
def test_the_join_code_carries_the_address_that_phones_share(monkeypatch, rival, real):
    list_adapters(monkeypatch, ("lo", "127.0.0.1"), rival, real)
    monkeypatch.setattr(network, "_is_held", lambda _: True)
    assert network.lan_addresses() == [real[1], rival[1]]


def test_an_unplugged_adapters_old_address_is_left_out(monkeypatch):
    class Socket(ExitStack):
        def bind(self, place):
            if place[0] == "192.168.1.7":
                raise OSError(10049, "The requested address is not valid in its context")

    list_adapters(monkeypatch, ("Realtek Ethernet", "192.168.1.7"), ("Wi-Fi", "172.20.10.2"))
    monkeypatch.setattr(network, "socket", SimpleNamespace(socket=lambda type: Socket(), SOCK_DGRAM=2))
    assert network.lan_addresses() == ["172.20.10.2"]


def test_windows_gets_a_loop_that_serves_more_sockets_than_select_takes(monkeypatch):
    select = selectors.SelectSelector.select

    def limited(selector, timeout=None):
        assert len(selector.get_map()) <= 8
        return select(selector, timeout)

    monkeypatch.setattr(event_loop, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(event_loop, "MOST_SOCKETS", 8)
    monkeypatch.setattr(selectors.SelectSelector, "select", limited)

    async def relay(pairs):
        loop = asyncio.get_running_loop()
        assert isinstance(loop, asyncio.SelectorEventLoop)
        for number, (near, far) in enumerate(pairs):
            near.setblocking(False)
            loop.call_later(0.05, far.send, bytes([number]))
        return await asyncio.gather(*(loop.sock_recv(near, 1) for near, _ in pairs))

    factory = uvicorn.Config("unused", loop=event_loop.loop_setting(), log_config=None).get_loop_factory()
    with ExitStack() as stack, asyncio.Runner(loop_factory=factory) as runner:
        pairs = [[*map(stack.enter_context, socket.socketpair())] for _ in range(30)]
        assert runner.run(relay(pairs)) == [bytes([number]) for number in range(30)]


def test_a_missing_visual_c_runtime_is_named(monkeypatch):
    real = builtins.__import__

    def failing(name, *others):
        if name == "onnxruntime":
            raise ImportError("DLL load failed while importing onnxruntime_pybind11_state")
        return real(name, *others)

    monkeypatch.setattr(networks, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(builtins, "__import__", failing)
    with pytest.raises(OSError, match=r"Visual C\+\+ runtime"):
        networks._session.__wrapped__("detector")


def test_redirected_output_keeps_a_name_outside_the_code_page(tmp_path):
    command = [sys.executable, "-c", "from lastbone.cli import main; main()", "score", "Łucja 手.jpg"]
    shutil.copy(HAND.path, tmp_path / command[-1])
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert command[-1] in subprocess.check_output(command, cwd=tmp_path, env=environment).decode()


@pytest.mark.parametrize("quote", "\"'")
def test_a_path_copied_with_its_quotes_is_followed(tmp_path, quote):
    shutil.copy(HAND.path, tmp_path)
    assert next(sources.frames(f"{quote}{tmp_path}{quote}")).photo


def test_macos_is_asked_for_the_camera_on_a_main_thread(monkeypatch):
    asked = []
    monkeypatch.setattr(sources, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(captures.subprocess, "run", lambda command, **_: asked.append(command[-1]))

    def start():
        with pytest.raises(sources.SourceError, match="Privacy & Security"):
            next(sources.camera(2, lambda _: SimpleNamespace(isOpened=lambda: False)))

    start()
    assert not asked
    with ThreadPoolExecutor() as pool:
        pool.submit(start).result()
    assert asked == ["import cv2; cv2.VideoCapture(2)"]


def test_the_app_serves_its_page_and_reads_a_photo(tmp_path):
    app = RunningApp(tmp_path)
    try:
        client = Client(app)
        assert b"iOS 16.4" in client.ask("", headers={"Accept": "text/html"})[1]
        assert client.send_photo(HAND.path.read_bytes())[0] == 200
    finally:
        app.kill()
        app.store.close()
    assert "Traceback" not in app.log.read_text("utf-8")


def test_a_certificate_is_made_and_kept(tmp_path):
    assert certificate_file(tmp_path, []).read_bytes() == certificate_file(tmp_path, []).read_bytes()
