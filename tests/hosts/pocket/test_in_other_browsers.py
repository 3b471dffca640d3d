"""A first visit, a scored photo and a reload in Firefox and WebKit."""

from browsing import sample
from other_browsers import reports_from
from PIL import Image, ImageOps

from lastbone.game import rules_for

UPRIGHT = 3024, 4032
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
  const { openPicture, withDecoded } = await import("./PAGE/host/pictures.js");
  const bytes = new Uint8Array(await (await fetch("hand.jpg")).arrayBuffer());
  const file = { getBuffer: () => ({ data: bytes, release() {} }) };
  const shapes = await withDecoded(bytes, UPRIGHT, () => openPicture(file).sources.map(({ source }) =>
    (source.displayWidth ?? source.width) + "x" + (source.displayHeight ?? source.height)));
  report(`${sessionStorage.scored} ${(await found("[data-score]")).dataset.score} ${kept} ${shapes}`);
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
    # As a phone takes it: large, a portrait, and stored on its side.
    exif = Image.Exif()
    exif[0x0112] = 6
    ImageOps.pad(Image.open(hand.path), UPRIGHT, color="grey").rotate(90, expand=True).save(
        site / "hand.jpg", exif=exif
    )
    player = PLAYER.replace("PAGE", next(site.glob("page-*")).name).replace("UPRIGHT", str([*UPRIGHT]))
    index.write_text(index.read_text("utf-8").replace("</body>", player), "utf-8")
    reports = reports_from(other_browser, f"{host.url}#score", host, tmp_path / "home")
    score = rules_for().hand_score(hand.tiles)
    assert reports == [f"{score} {score} kept 1512x2016"]
