"""Firefox and WebKit with no driver: a script added to the page plays, and reports by a request."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import unquote

import pytest
from running import PATIENCE

# With no names resolved, Firefox cannot call its makers.
FIREFOX_SETTINGS = """user_pref("network.dns.disabled", true);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.preonboarding.enabled", false);"""


def firefox(home):
    program = (
        shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("Firefox is not installed")
    )
    (home / "user.js").write_text(FIREFOX_SETTINGS)
    return [program, "--headless", "--no-remote", "--profile", home]


def webkit(_):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (program and shutil.which("xvfb-run")):
        pytest.skip("WebKitGTK is not installed")
    return ["xvfb-run", "--auto-servernum", "dbus-run-session", program]


def reports_from(command, url, host, home):
    """Opens the page, and closes it once it has reported to the `StaticHost`."""
    if os.name != "posix":
        pytest.skip("The browser is stopped by its process group")
    home.mkdir()

    def reports():
        return [unquote(path.partition("?")[2]) for _, path, _ in host.asked if "/report?" in path]

    environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
    browser = subprocess.Popen([*command(home), url], env=environment, start_new_session=True)
    try:
        deadline = time.monotonic() + 4 * PATIENCE
        while not reports() and browser.poll() is None and time.monotonic() < deadline:
            time.sleep(0.2)
    finally:
        os.killpg(browser.pid, signal.SIGTERM)
        browser.wait()
    return reports()
