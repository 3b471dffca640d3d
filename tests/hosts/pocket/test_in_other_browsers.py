"""A first visit, a scored photo and a reload in Firefox and WebKit."""

import shutil

from browsing import sample
from other_browsers import reports_from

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


def test_a_photo_is_scored_and_is_there_after_a_reload(other_browser, site, host, tmp_path):
    hand, index = sample("hand-numerals"), site / "index.html"
    shutil.copy(hand.path, site / "hand.jpg")
    index.write_text(index.read_text("utf-8").replace("</body>", PLAYER), "utf-8")
    reports = reports_from(other_browser, f"{host.url}#score", host, tmp_path / "home")
    score = rules_for().hand_score(hand.tiles)
    assert reports == [f"{score} {score} kept"]
