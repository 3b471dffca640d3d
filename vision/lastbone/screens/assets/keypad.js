// Two taps make a tile. The first is held here, so that only the second waits for the server.

export function pressKey(key, tap) {
  const pad = key.closest(".keypad");
  const first = pad.dataset.first;
  const shown = pad.querySelector(".first-half");
  if (key.dataset.digit === "clear" || first !== undefined) {
    delete pad.dataset.first;
    delete shown.dataset.first;
    if (key.dataset.digit !== "clear") tap(pad.dataset.tile, `${first}-${key.dataset.digit}`);
  } else {
    pad.dataset.first = shown.dataset.first = key.dataset.digit;
  }
}
