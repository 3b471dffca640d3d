// Draws the page's scorecard on a canvas, whole, however little of it the phone has room for.

const [PAPER, STRIPE, INK, FELT, GOLD] = ["#fffaf0", "#efe8d8", "#1d2925", "#124a39", "#f4c152"];
const [ROW, GAP, BANNER, NARROWEST] = [72, 40, 160, 720];
const font = (weight, size = 34) => `${weight} ${size}px "Source Sans", system-ui, sans-serif`;

// A name without its place, and a round's number without its double.
const textOf = (cell) => (cell.querySelector("bdi") ?? cell.querySelector("button, div")?.firstChild ?? cell).textContent;

export function scorecardPicture(grid, caption) {
  const rows = [...grid.rows].map((row) => [...row.cells].map(textOf));
  const canvas = document.createElement("canvas");
  const pen = Object.assign(canvas.getContext("2d"), { font: font(700) });
  const widths = rows[0].map((_, n) => GAP + Math.max(...rows.map((row) => pen.measureText(row[n]).width)));
  const needed = widths.reduce((sum, width) => sum + width, GAP);
  widths[0] += Math.max(0, NARROWEST - needed);
  Object.assign(canvas, { width: Math.max(NARROWEST, needed), height: BANNER + ROW * rows.length + GAP / 2 });

  const band = (fillStyle, top, height) => Object.assign(pen, { fillStyle }).fillRect(0, top, canvas.width, height);
  const write = (text, x, y, style) => Object.assign(pen, { textBaseline: "middle" }, style).fillText(text, x, y, canvas.width - 2 * GAP);
  const [title, facts] = caption.split("\n");
  band(PAPER, 0, canvas.height);
  band(FELT, 0, BANNER);
  write(title, GAP, 58, { fillStyle: GOLD, font: font(700, 48) });
  write(facts, GAP, 114, { fillStyle: PAPER, font: font(400, 30) });
  rows.forEach((row, line) => {
    const top = BANNER + ROW * line;
    const leads = grid.rows[line].querySelector("[data-icon=crown]");
    if (leads || line % 2 === 0) band(leads ? GOLD : STRIPE, top, ROW);
    let right = 0;
    row.forEach((text, n) => {
      right += widths[n];
      const style = { fillStyle: INK, textAlign: n ? "right" : "left", font: font(n && n < row.length - 1 ? 400 : 700) };
      write(text, n ? right : GAP, top + ROW / 2, style);
    });
  });
  return canvas;
}
