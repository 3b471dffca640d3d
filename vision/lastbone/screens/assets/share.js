// Hands a certificate or a scorecard to the device's share sheet as a picture, or saves it where there is none.

import { scorecardPicture } from "./scorecard.js";
import { showProblem } from "./status.js";

const SCALE = 2;

document.addEventListener("click", async ({ target }) => {
  const button = target.closest?.("[data-share]");
  if (!button) return;
  try {
    const grid = button.closest(".card")?.querySelector(".grid");
    const canvas = grid ? scorecardPicture(grid, button.dataset.caption) : await drawn(button.closest(".certificate").firstChild);
    const picture = await new Promise((done) => canvas.toBlob(done));
    const files = [new File([picture], button.dataset.share, { type: picture.type })];
    if (navigator.canShare?.({ files })) await navigator.share({ files });
    else save(files[0]);
  } catch (error) {
    if (error.name !== "AbortError") showProblem("That could not be shared. Print it instead.");
  }
});

async function drawn(svg) {
  const [width, height] = [svg.viewBox.baseVal.width * SCALE, svg.viewBox.baseVal.height * SCALE];
  const sized = svg.cloneNode(true);
  sized.setAttribute("width", width);
  sized.setAttribute("height", height);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(sized))}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  return canvas;
}

function save(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}
