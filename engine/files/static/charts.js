// Plots the line charts at the size that they have, and picks out the player who is tapped.

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** Widths in letters: below this, lines are named by medallion alone. */
const NARROW = 34;
const THREAD = 1.1;
const picking = document.createElement("style");
const sizing = new ResizeObserver((boxes) => {
  // Plotting is slow, so whatever else has changed is painted first.
  for (const { target } of boxes) setTimeout(() => plot(/** @type {HTMLElement} */ (target)));
});
/** @type {Promise<unknown> | undefined} */
let loading;
let picked = "";

export function loadPlotly() {
  loading ??= new Promise((loaded, failed) => {
    if ("Plotly" in window) return loaded(null);
    const script = Object.assign(document.createElement("script"), { src: "/live/plotly.js" });
    script.onload = loaded;
    script.onerror = () => {
      loading = undefined;
      failed(new Error("The server is away."));
    };
    document.head.append(script);
  });
  return loading;
}

/** @param {ParentNode} root Its charts are plotted now, and again when their size changes. */
export async function watchCharts(root) {
  if (!root.querySelector(".plot")) return;
  await loadPlotly();
  for (const box of root.querySelectorAll(".plot")) sizing.observe(box);
}

/** @param {HTMLElement} box */
export function plot(box) {
  const { clientWidth: width, clientHeight: height } = box;
  const plotly = /** @type {any} */ (window).Plotly;
  const canvas = /** @type {any} */ (box.firstElementChild);
  if (!box.isConnected) {
    sizing.unobserve(box);
    return plotly.purge(canvas);
  }
  if (!height) return;
  const { data, layout } = JSON.parse(box.dataset.figure ?? "");
  const labels = /** @type {HTMLElement[]} */ ([...box.querySelectorAll(".line-end")]);
  const letter = Number.parseFloat(getComputedStyle(labels[0] ?? box).fontSize);
  const row = labels[0]?.offsetHeight ?? 0;
  const last = Math.max(0, ...data.map((/** @type {any} */ line) => line.y.length - 1));
  const ends = labels.map((label) => {
    const line = data.find((/** @type {any} */ it) => it.meta.player === label.dataset.player);
    return { label, at: line.meta.end, value: line.y[line.meta.end] };
  });
  const atTheEdge = ends.filter(({ at }) => at === last);
  // Where the names would pile up, the key takes their place; on the desk, the standings do.
  const isNamed = height >= row * Math.max(atTheEdge.length, 6);
  box.classList.toggle("narrow", width < NARROW * letter || !isNamed);
  const widest = isNamed ? Math.max(0, ...atTheEdge.map(({ label }) => label.offsetWidth)) : 0;
  const digits = Math.max(...layout.yaxis.range.map((/** @type {number} */ n) => textOf(n).length));
  const margin = {
    l: letter * (0.66 * digits + 0.6),
    r: Math.max(widest + letter * THREAD, letter * 2),
    t: letter / 2,
    b: letter * 1.8,
  };
  const x = scale(layout.xaxis.range, margin.l, width - margin.r);
  const y = scale(layout.yaxis.range, height - margin.b, margin.t);
  Object.assign(layout, { width, height, margin });
  Object.assign(layout.xaxis, ticks(layout.meta.ticks, x, letter, width));
  layout.font.size = letter;
  const times = Math.max(1, letter / 13);
  data.forEach((/** @type {any} */ line, /** @type {number} */ at) => {
    line.uid = `line${at}`;
    line.line.width *= times;
    line.marker.size = line.marker.size.map((/** @type {number} */ size) => size * times);
  });
  plotly.react(canvas, data, layout, { displayModeBar: false, doubleClick: false });
  for (const line of data) {
    canvas.querySelector(`.trace${line.uid}`)?.setAttribute("data-player", line.meta.player);
  }
  canvas.removeAllListeners?.("plotly_click");
  canvas.on?.("plotly_click", (/** @type {any} */ { points: [point] }) => {
    pick(point.data.meta.player);
    offerReplay(box, point.pointIndex);
  });
  box.classList.toggle("placed", isNamed);
  const tips = ends.map(({ label, at, value }) => ({ label, at, x: x(at), y: y(value) }));
  const edge = tips.filter(({ at }) => at === last).sort((one, other) => one.y - other.y);
  const heights = spread(
    edge.map((tip) => tip.y),
    row,
    row / 2,
    height - row / 2,
  );
  const taken = edge.map((tip, at) => put(tip, width - widest, heights[at] - row / 2));
  const room = { left: margin.l, top: 0, width: width - margin.l, height: height - margin.b };
  const linesAt = (/** @type {number} */ pixel) => {
    const at = (pixel - x(0)) / (x(1) - x(0));
    const part = at - Math.floor(at);
    return data
      .map((/** @type {any} */ line) => line.y.slice(Math.floor(at), Math.floor(at) + 2))
      .filter((/** @type {(number | null)[]} */ pair) => pair.length > 1 && !pair.includes(null))
      .map((/** @type {number[]} */ [from, to]) => y(from + part * (to - from)));
  };
  for (const tip of tips.filter(({ at }) => at < last)) {
    tip.label.classList.add("early");
    const { left, top } = freePlace(tip, room, taken, linesAt);
    taken.push(put(tip, left, top));
  }
}

/** @param {number} number */
function textOf(number) {
  return Math.round(number).toLocaleString("en");
}

/**
 * @param {number[]} range
 * @param {number} from The pixel of the range's start.
 * @param {number} to
 */
function scale([start, end], from, to) {
  return (/** @type {number} */ value) => from + ((value - start) / (end - start)) * (to - from);
}

/**
 * All the labels in full if they fit, or else as many of the short ones as do.
 * @param {[number, string, string][]} all
 * @param {(at: number) => number} x
 * @param {number} letter
 * @param {number} width
 */
function ticks(all, x, letter, width) {
  const half = (/** @type {string} */ text) =>
    (text.replace(/[가-힣]/g, "..").length * 0.3 + 0.2) * letter;
  const fit = (/** @type {[number, string][]} */ some) =>
    some.slice(1).every(([at, text], n) => x(at) - x(some[n][0]) > half(text) + half(some[n][1]));
  /** @type {[number, string][]} */
  let shown = all.map(([at, full]) => [at, full]);
  const sticksOut = shown.some(([at, text]) => x(at) + half(text) > width);
  for (let stride = 1; !fit(shown) || (sticksOut && stride === 1); stride++) {
    const kept = all.filter((_, n) => (all.length - 1 - n) % stride === 0);
    shown = kept.map(([at, , short]) => [at, short]);
  }
  return {
    tickvals: shown.map(([at]) => at),
    ticktext: shown.map(([, text]) => text),
    tickangle: 0,
  };
}

/**
 * Heights near these rising ones, at least `gap` apart and within the bounds.
 * @param {number[]} wanted
 * @param {number} gap
 * @param {number} low
 * @param {number} high
 */
function spread(wanted, gap, low, high) {
  const raised = (/** @type {number[]} */ heights, floor = low) => {
    let below = floor - gap;
    return heights.map((own) => {
      below = Math.max(own, below + gap);
      return below;
    });
  };
  const mirrored = (/** @type {number[]} */ heights) => heights.map((it) => -it).reverse();
  const lowered = (/** @type {number[]} */ heights) => mirrored(raised(mirrored(heights), -high));
  // Midway between pushing crowded labels one way and the other centres them on their lines.
  const down = raised(lowered(wanted));
  return lowered(raised(wanted)).map((up, at) => (up + down[at]) / 2);
}

/**
 * A near place for the name of a line that stops early, clear of other names and if it can, of lines.
 * @param {{label: HTMLElement, x: number, y: number}} tip
 * @param {Box} room
 * @param {Box[]} taken
 * @param {(pixel: number) => number[]} linesAt
 */
function freePlace({ label, x, y }, room, taken, linesAt) {
  const { offsetWidth: width, offsetHeight: height } = label;
  const left = Math.max(room.left, Math.min(x + height / 3, room.left + room.width - width));
  const lines = [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((part) => linesAt(left + part * width));
  const beside = taken.filter((it) => left < it.left + it.width && it.left < left + width);
  const cost = (/** @type {number} */ top) =>
    100 * beside.filter((it) => Math.abs(it.top - top) < height).length +
    lines.filter((line) => line > top && line < top + height).length +
    (2 * Math.abs(top + height / 2 - y)) / height;
  let best = room.top;
  for (let top = room.top; top < room.height - height * 0.7; top += 2) {
    if (cost(top) < cost(best)) best = top;
  }
  return { left, top: best };
}

/**
 * @param {{label: HTMLElement, x: number, y: number}} tip
 * @param {number} left
 * @param {number} top
 * @returns {Box}
 */
function put({ label, x, y }, left, top) {
  const { offsetWidth: width, offsetHeight: height, style } = label;
  const [across, down] = [x - left, y - top - height / 2];
  Object.assign(style, { left: `${left}px`, top: `${top}px` });
  style.setProperty("--reach", `${Math.hypot(across, down)}px`);
  style.setProperty("--angle", `${Math.atan2(down, across)}rad`);
  return { left, top, width, height };
}

/** @param {string} player Everybody else recedes, in every chart on the page. */
function pick(player) {
  picked = player;
  const own = `[data-player~="${CSS.escape(player)}"]`;
  const rules = `[data-player]:not(${own}) { opacity: var(--receded, .2) !important }
    ${own}:not(.line-end) { opacity: 1 !important; visibility: visible !important }`;
  picking.textContent = player ? rules : "";
  document.head.append(picking);
}

/**
 * The chart's table has the link for each point.
 * @param {HTMLElement} box
 * @param {number} at
 */
function offerReplay(box, at) {
  const offer = box.parentElement?.querySelector("a.from-here");
  const link = box.parentElement?.querySelectorAll("tbody th")[at]?.querySelector("a");
  if (!(offer instanceof HTMLAnchorElement)) return;
  offer.hidden = !link;
  offer.href = link?.href ?? "";
  offer.lastElementChild?.replaceChildren(link?.textContent ?? "");
}

// A second tap, or one elsewhere, brings everybody back. Plotly reports the taps on its lines.
addEventListener(
  "click",
  ({ target }) => {
    if (!(target instanceof Element) || target.closest("summary, .plotted")) return;
    const player = target.closest("[data-player]")?.getAttribute("data-player") ?? "";
    if (player || picked) pick(player === picked || player.includes(" ") ? "" : player);
  },
  true,
);
