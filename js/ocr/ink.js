// Redraws a screenshot as black text on white. Tesseract takes one threshold for a whole picture, so by
// itself it loses white text in a blue bubble beside black text in a grey one.

/** The height in pixels, from the top of a "d" to the foot of a "p", that `inkOnly` expects of text. */
export const TEXT_HEIGHT = 30;

// Differences in brightness, out of 255.
const EDGE = 40;
const FLAT = 24;
const FAINT = 16;
const GAIN = 1.5;

/** @typedef {{width: number, height: number, data: Uint8Array}} Grey */

/** @type {(image: ImageData) => Grey} */
export function grey({ width, height, data }) {
  const light = new Uint8Array(width * height);
  for (let i = 0; i < light.length; i++) light[i] = (77 * data[4 * i] + 150 * data[4 * i + 1] + 29 * data[4 * i + 2]) >> 8;
  return { width, height, data: light };
}

/**
 * The height of the usual line of text: in upright strips, a line is a run of rows with edges in them.
 * @type {(image: Grey) => number | undefined}
 */
export function textHeight({ width, height, data }) {
  const strip = Math.ceil(Math.min(width, height) / 4);
  const lines = [];
  for (let left = 2; left < width; left += strip) {
    const right = Math.min(width, left + strip);
    for (let y = 0, rows = 0, edges = 0; y < height; y++) {
      let found = 0;
      for (let i = y * width + left; i < y * width + right; i++) if (Math.abs(data[i] - data[i - 2]) > EDGE && Math.abs(data[i] - data[i - 1]) > FAINT) found++;
      // A bubble's side or a bar gives a few edges in every row.
      if (found > 4) [rows, edges] = [rows + 1, edges + found];
      else if (rows) {
        if (rows > 5) lines.push({ rows, edges: edges / rows });
        rows = edges = 0;
      }
    }
  }
  lines.sort((a, b) => a.rows - b.rows);
  // Past the middle, since many stretches of a line have no tall letter.
  let below = 0.7 * lines.reduce((sum, line) => sum + line.edges, 0);
  return lines.find((line) => (below -= line.edges) <= 0)?.rows;
}

/** @type {(image: Grey) => Grey} */
export function inkOnly(image) {
  const { width, data } = image;
  const [lightest, darkest] = [spread(data, width, 1), spread(data, width, -1)];
  const ground = nearestFlat(image, lightest, darkest);
  // Thin dark strokes vanish from the first, and thin light ones from the second. Bubbles stay in both.
  const [lessDark, lessLight] = [spread(lightest, width, -1), spread(darkest, width, 1)];
  const ink = new Uint8Array(data.length);
  for (let i = 0; i < data.length; i++) {
    const contrast = data[i] < ground[i] ? Math.min(ground[i], lessDark[i]) - data[i] : data[i] - Math.max(ground[i], lessLight[i]);
    if (contrast > FAINT) ink[i] = Math.min(255, (contrast - FAINT) * GAIN);
  }
  for (let x = 0; x < width; x++) eraseRules(ink, x, ink.length, width, 1.45 * TEXT_HEIGHT);
  for (let start = 0; start < ink.length; start += width) eraseRules(ink, start, start + width, 1, 3 * TEXT_HEIGHT);
  return { ...image, data: ink.map((value) => 255 - value) };
}

/**
 * The lightest (1) or darkest (-1) value within four pixels of each.
 * @type {(values: Uint8Array, width: number, sign: 1 | -1) => Uint8Array}
 */
function spread(values, width, sign) {
  const pick = sign > 0 ? lighter : darker;
  return [1, 3, width, 3 * width].reduce((from, step) => pick(from, step), values);
}

/** @type {(from: Uint8Array, step: number) => Uint8Array} */
function lighter(from, step) {
  const to = from.slice();
  for (let i = step; i < from.length - step; i++) to[i] = Math.max(from[i - step], from[i], from[i + step]);
  return to;
}

/** @type {(from: Uint8Array, step: number) => Uint8Array} */
function darker(from, step) {
  const to = from.slice();
  for (let i = step; i < from.length - step; i++) to[i] = Math.min(from[i - step], from[i], from[i + step]);
  return to;
}

/**
 * For each pixel, the brightness of the nearest place with nothing drawn on it: what its text stands on.
 * @type {(image: Grey, lightest: Uint8Array, darkest: Uint8Array) => Uint8Array}
 */
function nearestFlat({ width, data }, lightest, darkest) {
  const ground = data.slice();
  const distance = lightest.map((value, i) => (value - darkest[i] < FLAT ? 0 : 255));
  /** @type {(i: number, from: number) => void} */
  const reach = (i, from) => {
    if (distance[from] + 1 >= distance[i]) return;
    distance[i] = distance[from] + 1;
    ground[i] = ground[from];
  };
  for (let i = width; i < data.length; i++) if (distance[i]) reach(i, distance[i - 1] < distance[i - width] ? i - 1 : i - width);
  for (let i = data.length - width - 1; i >= 0; i--) if (distance[i]) reach(i, distance[i + 1] < distance[i + width] ? i + 1 : i + width);
  return ground;
}

/**
 * Along one row or column, erase strokes too long for a letter. A bar beside a message would be read as "I".
 * @type {(ink: Uint8Array, start: number, end: number, step: number, longest: number) => void}
 */
function eraseRules(ink, start, end, step, longest) {
  for (let i = start, run = 0; i < end + step; i += step) {
    if (i < end && ink[i]) run++;
    else if (run > longest) for (; run; run--) ink[i - run * step] = 0;
    else run = 0;
  }
}
