// Bilinear resizing and warping for phone/imaging.py, in place on NumPy's own memory.

const { imul } = Math;
const ONE = 2048;

// Lends each array as { data, shape, strides, offset }, with no copy.
export function withArrays(arrays, use) {
  const buffers = arrays.map((array) => array.getBuffer());
  try {
    return use(...buffers);
  } finally {
    buffers.forEach((buffer) => buffer.release());
  }
}

// What to add before a number is stored, since an array of bytes drops the fraction.
const rounding = (data) => (data instanceof Uint8Array ? 0.5 : 0);

export function resize(image, result) {
  withArrays([image, result], ({ data, shape, strides, offset }, { data: out, shape: [height, width] }) => {
    if (data instanceof Uint8Array && shape[2] === 3 && strides[2] === 1) {
      if (shape[0] === 2 * height && shape[1] === 2 * width) return halveColours(data, offset, strides, width, out);
      return resizeColours(data, offset, samples(shape[0], height, strides[0]), samples(shape[1], width, strides[1]), out);
    }
    const [channels = 1, step = 0, half] = [shape[2], strides[2], rounding(out)];
    const [above, below, down] = samples(shape[0], height, strides[0]);
    const [left, right, across] = samples(shape[1], width, strides[1]);
    for (let y = 0, to = 0; y < height; y++) {
      const upper = offset + above[y];
      const lower = offset + below[y];
      const share = down[y];
      for (let x = 0; x < width; x++) {
        const part = across[x];
        for (let c = 0, l = left[x], r = right[x]; c < channels; c++, l += step, r += step) {
          const top = data[upper + l] + (data[upper + r] - data[upper + l]) * part;
          const bottom = data[lower + l] + (data[lower + r] - data[lower + l]) * part;
          out[to++] = top + (bottom - top) * share + half;
        }
      }
    }
  });
}

// These two are most of a photo's pixel work. They round just as OpenCV does, so that the networks see the same bytes.
function halveColours(data, offset, [down, across], width, out) {
  for (let start = offset, to = 0; to < out.length; start += 2 * down) {
    for (let x = 0, a = start; x < width; x++, a += 2 * across, to += 3) {
      const b = (a + across) | 0;
      const c = (a + down) | 0;
      const d = (c + across) | 0;
      out[to] = (data[a] + data[b] + data[c] + data[d] + 2) >> 2;
      out[to + 1] = (data[a + 1] + data[b + 1] + data[c + 1] + data[d + 1] + 2) >> 2;
      out[to + 2] = (data[a + 2] + data[b + 2] + data[c + 2] + data[d + 2] + 2) >> 2;
    }
  }
}

function resizeColours(data, offset, [above, below, down], [left, right, across], out) {
  const [downs, acrosses] = [down, across].map((shares) => Int32Array.from(shares, (share) => Math.round(ONE * share)));
  let [upper, lower] = [new Int32Array(3 * left.length), new Int32Array(3 * left.length)];
  for (let y = 0, to = 0; y < above.length; y++) {
    if (y && above[y] === below[y - 1]) [upper, lower] = [lower, upper];
    else resizeRow(data, offset + above[y], left, right, acrosses, upper);
    resizeRow(data, offset + below[y], left, right, acrosses, lower);
    to = blendRows(upper, lower, downs[y], out, to);
  }
}

function resizeRow(data, start, left, right, shares, row) {
  for (let x = 0, to = 0; x < left.length; x++, to += 3) {
    const l = (start + left[x]) | 0;
    const r = (start + right[x]) | 0;
    const share = shares[x];
    const rest = ONE - share;
    row[to] = (imul(data[l], rest) + imul(data[r], share)) >> 4;
    row[to + 1] = (imul(data[l + 1], rest) + imul(data[r + 1], share)) >> 4;
    row[to + 2] = (imul(data[l + 2], rest) + imul(data[r + 2], share)) >> 4;
  }
}

function blendRows(upper, lower, share, out, to) {
  for (let n = 0, rest = ONE - share; n < upper.length; n++) {
    out[to++] = ((imul(upper[n], rest) >> 16) + (imul(lower[n], share) >> 16) + 2) >> 2;
  }
  return to;
}

// For each new pixel along one side: where its two neighbours are, and the second's share.
function samples(from, to, stride) {
  const [first, second, share] = [new Int32Array(to), new Int32Array(to), new Float64Array(to)];
  for (let n = 0; n < to; n++) {
    const at = Math.max(0, Math.fround(((n + 0.5) * from) / to - 0.5));
    const whole = Math.min(Math.floor(at), from - 1);
    first[n] = whole * stride;
    second[n] = Math.min(whole + 1, from - 1) * stride;
    share[n] = at - whole;
  }
  return [first, second, share];
}

// `result` starts black, and stays so outside the image.
export function warp(image, homography, result) {
  withArrays([image, homography, result], ({ data, shape, strides, offset }, { data: m }, { data: out, shape: size }) => {
    const [rows, columns, channels = 1] = shape;
    const [rowStep, columnStep, step = 0] = strides;
    const half = rounding(out);
    for (let y = 0; y < size[0]; y++) {
      for (let x = 0; x < size[1]; x++) {
        const depth = m[6] * x + m[7] * y + m[8];
        const u = (m[0] * x + m[1] * y + m[2]) / depth;
        const v = (m[3] * x + m[4] * y + m[5]) / depth;
        if (!(u > -1 && v > -1 && u < columns && v < rows)) continue;
        const column = Math.floor(u);
        const row = Math.floor(v);
        const left = column < 0 ? 0 : column + 1 - u;
        const right = column + 1 < columns ? u - column : 0;
        const up = row < 0 ? 0 : row + 1 - v;
        const down = row + 1 < rows ? v - row : 0;
        const l = Math.max(column, 0) * columnStep;
        const r = Math.min(column + 1, columns - 1) * columnStep;
        let upper = offset + Math.max(row, 0) * rowStep;
        let lower = offset + Math.min(row + 1, rows - 1) * rowStep;
        for (let c = 0, to = (y * size[1] + x) * channels; c < channels; c++, upper += step, lower += step) {
          const top = data[upper + l] * left + data[upper + r] * right;
          out[to + c] = top * up + (data[lower + l] * left + data[lower + r] * right) * down + half;
        }
      }
    }
  });
}
