"""Opening the app to phones while it runs. Nothing here listens or connects beyond loopback."""

import socket
import sys
from dataclasses import replace

import pytest
from browsing import see, tap
from evening import Evening
from running import Client
from tabs import Tab

from lastbone.hosts.streamlit.cookies import HOST_COOKIE, KEY_COOKIE, identify

# A second loopback address stands in for the network, and another name in the Host header for a phone.
NETWORK = "127.0.0.2"
PRELUDE = f"from lastbone.hosts.streamlit import network; network.EVERY_ADDRESS = {NETWORK!r}"


def status(app, path, host, **headers):
    """None where nothing is listening."""
    lines = [
        f"GET {path} HTTP/1.1",
        f"Host: {host}",
        *(f"{name}: {value}" for name, value in headers.items()),
    ]
    try:
        with socket.create_connection((NETWORK, app.port)) as connection:
            connection.sendall("\r\n".join([*lines, "", ""]).encode())
            return int(connection.recv(12).split()[1])
    except ConnectionRefusedError:
        return None


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_the_laptop_turns_the_network_on_and_off_without_a_restart(start_app, visit):
    app = start_app(prelude=PRELUDE)
    key = Evening(app.store, "Ann Bo").tables[0].key
    laptop = visit(app.url("night?view=codes"), laptop=True)
    for _ in range(2):
        assert status(app, "/", "phone.test") is None
        tap(laptop, "Let phones join")
        see(laptop, "Scan, then tap your name")
        assert status(app, "/", "phone.test") == 401
        assert status(app, "/", "phone.test", Cookie=f"{KEY_COOKIE}={key}") == 200
        assert status(app, "/api/nights/1.json", "phone.test", Cookie=f"{KEY_COOKIE}={key}") == 403
        tap(laptop, "Stop phones joining")
        see(laptop, "Only this computer can open")
        assert Client(app).ask("api/nights/1.json")[0] == 200


def test_a_phone_whose_page_is_still_open_is_nobody_once_phones_are_stopped(app_host):
    cookies = {HOST_COOKIE: app_host.store.keys.host}
    app_host.lan = True
    assert not identify(app_host, cookies, local=False).at_laptop
    assert identify(app_host, {}, local=False) is None
    app_host.lan = False
    assert identify(app_host, cookies, local=False) is None


def test_only_the_laptop_itself_can_ask(app_host):
    Evening(app_host.store, "Ann Bo")
    asked, tab = [], Tab(app_host, "night?view=codes")
    app_host.rebind = lambda port, on: asked.append(on)
    assert not tab.buttons("Let phones join")
    elsewhere, tab.ctx.visitor = tab.ctx.visitor, replace(tab.ctx.visitor, at_laptop=True)
    tab.redraw().ctx.visitor = elsewhere
    assert "Only the laptop itself" in tab.tap("Let phones join").text
    assert not asked and not app_host.lan
