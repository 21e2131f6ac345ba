// What the browser draws by itself: shapes, timers, charts, and text shrunk to fit a screen.

export async function addShapes(root) {
  const shapes = await fetch("/live/static/shapes.svg");
  root.insertAdjacentHTML("beforeend", await shapes.text());
}

export function runTimers(root, now, onSecond) {
  setInterval(() => {
    for (const timer of root.querySelectorAll(".timer")) {
      const [ends, left] = JSON.parse(timer.dataset.own);
      const seconds = Math.ceil(ends ? Math.max(0, ends - now()) : left);
      const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      if (timer.textContent === text) continue;
      if (ends && timer.textContent) onSecond(seconds);
      const isResized = timer.textContent.length !== text.length;
      timer.textContent = text;
      timer.classList.toggle("over", seconds === 0);
      if (isResized) fit(root);
    }
  }, 100);
}

export function fit(root) {
  for (const box of root.querySelectorAll(".scene")) {
    const overflows = () => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
    box.classList.add("measuring");
    for (let size = 100; size >= 40; size -= 4) {
      box.style.setProperty("--fit", size / 100);
      if (!overflows()) break;
    }
    box.classList.remove("measuring");
  }
}

const LABEL_PIXELS = 15;
const LABEL_ROWS = 13;
const WIDTH_FOR_TICKS = 450;
const TICKS_ACROSS_A_ROOM = 7;
let plotly;

export async function drawCharts(root) {
  for (const chart of root.querySelectorAll(".chart[data-own]")) {
    const source = chart.dataset.own;
    if (chart.drawn === source) continue;
    chart.drawn = source;
    try {
      plotly ??= load("/live/plotly.js");
      const [figure] = await Promise.all([fetch(source).then((got) => got.json()), plotly]);
      if (chart.drawn !== source) continue;
      chart.figure = figure;
      // Plotting is slow, so what the tap did is painted first.
      chart.sizing ??= new ResizeObserver(() => setTimeout(() => plot(chart)));
      chart.sizing.disconnect();
      chart.sizing.observe(chart);
    } catch {
      // The server is away. The next drawing of the page tries again.
      chart.drawn = plotly = undefined;
    }
  }
}

function plot(chart) {
  const { clientWidth: width, clientHeight: height } = chart;
  if (!height) return;
  const { data, layout } = JSON.parse(JSON.stringify(chart.figure));
  if (chart.closest(".stage")) {
    scale({ data, layout }, parseFloat(getComputedStyle(chart).fontSize) / layout.font.size);
    return Plotly.react(chart, data, { ...layout, width, height }, { staticPlot: true });
  }
  // Where the names would pile up, the standings above serve as the legend.
  if (height < LABEL_PIXELS * Math.max(LABEL_ROWS, layout.annotations?.length ?? 0)) {
    Object.assign(layout, { annotations: [], margin: { ...layout.margin, r: 4 } });
  }
  layout.xaxis.showticklabels = width > WIDTH_FOR_TICKS;
  Plotly.react(chart, data, { ...layout, width, height }, { displayModeBar: false });
}

/** Enlarges a figure's text and lines, to be read across a room. */
function scale({ data, layout }, times) {
  layout.font.size *= times;
  layout.margin.r *= times;
  layout.xaxis.nticks = TICKS_ACROSS_A_ROOM;
  for (const label of layout.annotations ?? []) label.ax *= times;
  for (const trace of data) trace.line.width *= times;
}

function load(src) {
  if (window.Plotly) return Promise.resolve();
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}
