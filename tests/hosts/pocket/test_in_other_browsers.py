"""A first visit, a scored photo and a reload in Firefox and WebKit.

They need no driver: a script added to the page chooses the photo, and reports by asking for an address.
"""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import unquote

import pytest
from browsing import sample
from running import PATIENCE

from lastbone.game import rules_for

PLAYER = """<script type="module">
const report = (text) => fetch(`report?${encodeURIComponent(text)}`);
async function found(selector) {
  while (!document.querySelector(selector)) await new Promise((next) => setTimeout(next, 200));
  return document.querySelector(selector);
}
found(".curtain, .problem, #notes .check").then((note) => report(note.textContent));
if (sessionStorage.scored) {
  await found("body[data-started]");
  const kept = navigator.serviceWorker.controller ? "kept" : "not kept";
  report(`${sessionStorage.scored} ${(await found("[data-score]")).dataset.score} ${kept}`);
} else {
  const chosen = new DataTransfer();
  chosen.items.add(new File([await (await fetch("hand.jpg")).blob()], "hand.jpg"));
  const input = await found("[data-photo]");
  input.files = chosen.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  sessionStorage.scored = (await found("[data-score]")).dataset.score;
  location.reload();
}
</script></body>"""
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


@pytest.mark.skipif(os.name != "posix", reason="The browser is stopped by its process group")
@pytest.mark.parametrize("command", [firefox, webkit])
def test_a_photo_is_scored_and_is_there_after_a_reload(command, site, host, tmp_path):
    hand, index, home = sample("hand-numerals"), site / "index.html", tmp_path / "home"
    home.mkdir()
    shutil.copy(hand.path, site / "hand.jpg")
    index.write_text(index.read_text("utf-8").replace("</body>", PLAYER), "utf-8")

    def reports():
        return [unquote(path.partition("?")[2]) for _, path, _ in host.asked if "/report?" in path]

    environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
    browser = subprocess.Popen([*command(home), f"{host.url}#score"], env=environment, start_new_session=True)
    try:
        deadline = time.monotonic() + 4 * PATIENCE
        while not reports() and browser.poll() is None and time.monotonic() < deadline:
            time.sleep(0.2)
    finally:
        os.killpg(browser.pid, signal.SIGTERM)
        browser.wait()
    score = rules_for().hand_score(hand.tiles)
    assert reports() == [f"{score} {score} kept"]
