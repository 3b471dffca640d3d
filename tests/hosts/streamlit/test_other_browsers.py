"""The laptop's app in Firefox and WebKit: a photo is scored, and is there after a reload."""

import base64

from browsing import sample
from other_browsers import reports_from
from static_host import StaticHost

from lastbone.game import rules_for

PLAYER = """<script type="module">
const report = (text) => fetch(`LISTENER/report?${encodeURIComponent(text)}`, { mode: "no-cors" });
addEventListener("error", ({ message }) => report(message));
async function found(selector) {
  while (!document.querySelector(selector)) await new Promise((next) => setTimeout(next, 200));
  return document.querySelector(selector);
}
await found("#drawn");
if (sessionStorage.scored) {
  report(`${sessionStorage.scored} ${(await found("[data-score]")).dataset.score}`);
} else {
  const chosen = new DataTransfer();
  chosen.items.add(new File([Uint8Array.from(atob("PHOTO"), (letter) => letter.charCodeAt())], "hand.jpg"));
  const input = await found("[data-photo]");
  input.files = chosen.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  sessionStorage.scored = (await found("[data-score]")).dataset.score;
  location.reload();
}
</script>"""


def test_a_photo_is_scored_and_is_there_after_a_reload(other_browser, start_app, tmp_path):
    hand, listener, player = (
        sample("hand-numerals"),
        StaticHost(tmp_path / "reports"),
        tmp_path / "player.html",
    )
    photo = base64.b64encode(hand.path.read_bytes()).decode()
    player.write_text(PLAYER.replace("LISTENER/", listener.url).replace("PHOTO", photo))
    adding = (
        "from lastbone.hosts.streamlit import no_websocket\n"
        f"no_websocket._ADDED += open({str(player)!r}, 'rb').read()"
    )
    try:
        reports = reports_from(
            other_browser, start_app(prelude=adding).url("score"), listener, tmp_path / "home"
        )
    finally:
        listener.stop()
    score = rules_for().hand_score(hand.tiles)
    assert reports == [f"{score} {score}"]
