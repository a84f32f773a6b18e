// Runs in the page that html.ts makes, so it is JavaScript, typed in comments.

/**
 * @typedef {import("../solvers/core/insight.ts").Scene} Scene
 * @typedef {[move: string, number: number, view: number, route: number[]]} Frame
 * @typedef {{ title: string, scene: number, cells: number[], layers: number[] }} Panel
 */

/** @type {(id: string) => any} */
const element = (id) => document.getElementById(id);

/**
 * @type {{
 *   rows: number, cols: number, frames: Frame[], failed: boolean,
 *   views: [scene: number, caption: string][], scenes: Scene[],
 *   danger: string,
 *   widths: number[], colours: string[], bandWidth: number, panels: Panel[],
 * }}
 */
const data = JSON.parse(element("data").textContent);
const { rows, cols, frames, views, scenes, widths, panels } = data;

const CELL = 24;
const LARGEST_CELL_PIXELS = 64;
const FRONTIER = "#d4145a";
const TICK_MILLISECONDS = 650;
/** A long run is played faster, so that it takes about this long. */
const LONGEST_PLAY_MILLISECONDS = 20_000;

const [slider, world, trail] = ["slider", "world", "trail"].map(element);
const canvas = Object.assign(element("heat"), { width: cols, height: rows });
const paint = canvas.getContext("2d");
const shield = element("shields").firstChild;
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
let timer = 0;
let shownFrame = 0;
let shownTurns = 0;

/** @type {(cell: number) => number[]} */
const cornerOf = (cell) => [cell % cols * CELL, Math.floor(cell / cols) * CELL];

/** @type {(cell: number) => { transform: string }} */
const placed = (cell) => ({
  transform: `translate(${cornerOf(cell).join("px,")}px)`,
});

/** @type {(id: string, cell: number | undefined) => void} */
function put(id, cell) {
  const style = element(id)?.style;
  if (!style) return;
  style.display = cell === undefined ? "none" : "";
  if (cell !== undefined) Object.assign(style, placed(cell));
}

/** @type {(cell: number, colour: string) => void} */
function fill(cell, colour) {
  paint.fillStyle = colour;
  paint.fillRect(cell % cols, Math.floor(cell / cols), 1, 1);
}

/** @param {Scene} scene */
function showScene({ cleared = [], turns = 0, stonesAway, mine, safe }) {
  for (const tile of world.querySelectorAll("[data-cell]")) {
    tile.classList.toggle("gone", cleared.includes(Number(tile.dataset.cell)));
  }
  world.classList.toggle("away", Boolean(stonesAway));
  // By the shorter way round, however far the world has turned so far.
  shownTurns += (turns - shownTurns + 1 & 3) - 1;
  world.style.transform = `rotate(${shownTurns * 90}deg)`;
  element("player").querySelector("use").style.rotate = `${
    -shownTurns * 90
  }deg`;
  put("live-mine", mine);
  paint.clearRect(0, 0, cols, rows);
  if (safe) {
    paint.fillStyle = data.danger;
    paint.fillRect(0, 0, cols, rows);
    for (const cell of safe) fill(cell, "#fff");
  }
  const shields = (shield ? safe ?? [] : []).map((cell) => {
    const copy = shield.cloneNode();
    Object.assign(copy.style, placed(cell));
    return copy;
  });
  element("shields").replaceChildren(...shields);
}

/** @param {number} index */
function showTrail(index) {
  const thread = element("thread");
  if (thread) {
    const points = frames.slice(0, index + 1).flatMap((frame) => frame[3])
      .map((cell) => cornerOf(cell).map((unit) => unit + CELL / 2));
    thread.setAttribute("d", `M${points.join(" ")}`);
    return;
  }
  [...trail.children].forEach((arrow, i) => {
    arrow.style.display = i < index ? "" : "none";
    arrow.classList.toggle("latest", i === index - 1);
  });
}

/** @type {(index: number) => string} */
function showMove(index) {
  const [move, number, view, route] = frames[index];
  const [scene, caption] = views[view];
  const fails = data.failed && index === frames.length - 1;
  const turnsBefore = shownTurns;
  showScene(scenes[scene]);
  showTrail(index);
  put("player", route.at(fails ? 0 : -1));
  put("cross", fails ? route.at(-1) : undefined);
  for (const slide of element("player").getAnimations()) slide.cancel();
  if (index === shownFrame + 1 && !fails && !calm) {
    const delay = turnsBefore === shownTurns ? 0 : 280;
    const timing = { duration: 300, delay, fill: "backwards" };
    element("player").animate(route.map(placed), timing);
  }
  shownFrame = index;
  const free = index > 0 && number === frames[index - 1][1];
  const name = free ? `${move} (free)` : `Move ${number}: ${move}`;
  if (fails) return `${name} is illegal`;
  return [index === 0 ? "Start" : name, caption].filter(Boolean).join(" · ");
}

/** @type {(layer: number) => string} */
function showLayer(layer) {
  const chosen = panels[element("panel").value];
  showScene(chosen ? scenes[chosen.scene] : {});
  showTrail(0);
  put("player", frames[0][3][0]);
  put("cross", undefined);
  const earliest = new Int32Array(rows * cols).fill(layer + 1);
  const frontier = [];
  for (const { cells, layers } of chosen ? [chosen] : panels) {
    for (let i = 0; i < cells.length && layers[i] <= layer; i++) {
      earliest[cells[i]] = Math.min(earliest[cells[i]], layers[i]);
      if (layers[i] === layer) frontier.push(cells[i]);
    }
  }
  earliest.forEach((first, cell) => {
    if (first > layer) return;
    fill(cell, data.colours[Math.floor(first / data.bandWidth)]);
  });
  for (const cell of frontier) fill(cell, FRONTIER);
  const total = widths.slice(0, layer + 1).reduce((sum, n) => sum + n, 0);
  const width = widths[layer] ?? 0;
  return `Layer ${layer}: ${width.toLocaleString("en")} new ` +
    `${width === 1 ? "state" : "states"} (red), ` +
    `${total.toLocaleString("en")} so far`;
}

/** @param {number} position */
function show(position) {
  const byMove = element("by-move").checked;
  slider.max = Math.max(0, (byMove ? frames : widths).length - 1);
  slider.value = position;
  element("panel").hidden = element("scale").hidden = byMove;
  const draw = byMove ? showMove : showLayer;
  element("status").textContent = draw(slider.valueAsNumber);
}

function pause() {
  clearInterval(timer);
  timer = 0;
  element("play").textContent = "Play";
}

function togglePlay() {
  if (timer) return pause();
  if (slider.value === slider.max) show(0);
  const ideal = LONGEST_PLAY_MILLISECONDS / slider.max;
  const tick = Math.max(50, Math.min(TICK_MILLISECONDS, ideal));
  element("play").textContent = "Pause";
  timer = setInterval(() => {
    show(slider.valueAsNumber + Math.max(1, Math.round(tick / ideal)));
    if (slider.value === slider.max) pause();
  }, tick);
}

/** @param {number} position */
function jump(position) {
  pause();
  show(position);
}

/** A world that turns needs a square stage. */
function fitBoard() {
  const turns = scenes.some((scene) => scene.turns);
  const side = Math.max(rows, cols);
  const [across, down] = turns ? [side, side] : [cols, rows];
  const pixels = Math.min(
    LARGEST_CELL_PIXELS,
    (element("paper").clientWidth - 36) / across,
    Math.max(240, innerHeight - 330) / down,
  );
  element("stage").style.height = `${down * pixels}px`;
  world.style.width = `${cols * pixels}px`;
  world.style.height = `${rows * pixels}px`;
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => jump(slider.valueAsNumber - 1),
  ArrowRight: () => jump(slider.valueAsNumber + 1),
  Home: () => jump(0),
  End: () => jump(slider.max),
  " ": togglePlay,
};

addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  const isOwn = key === " " && target.matches("button, select");
  if (!KEYS[key] || isOwn || altKey || ctrlKey || metaKey) return;
  event.preventDefault();
  KEYS[key]();
});
addEventListener("resize", fitBoard);
element("back").onclick = KEYS.ArrowLeft;
element("forward").onclick = KEYS.ArrowRight;
element("play").onclick = togglePlay;
element("by-move").onchange = element("by-layer").onchange = KEYS.Home;
element("panel").onchange = slider.oninput = () => jump(slider.valueAsNumber);
panels.forEach(({ title }, index) => {
  if (title) element("panel").add(new Option(title, String(index)));
});
if (frames.length === 1) element("by-layer").checked = true;
fitBoard();
show(0);
