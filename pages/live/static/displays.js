// What the browser draws by itself: shapes, timers, charts, and text shrunk to fit a screen.

import { loadPlotly, watchCharts } from "./charts/charts.js";

export async function addShapes(root) {
  const shapes = await fetch("/live/static/shapes.svg");
  root.insertAdjacentHTML("beforeend", await shapes.text());
}

export function runTimers(root, now, onSecond) {
  setInterval(() => {
    for (const timer of root.querySelectorAll(".timer")) {
      const [ends, left, since] = JSON.parse(timer.dataset.own);
      const seconds = Math.max(0, since ? Math.floor(now() - since) : Math.ceil(ends ? ends - now() : left));
      const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      if (timer.textContent === text) continue;
      if (ends && timer.textContent) onSecond(seconds);
      const isResized = timer.textContent.length !== text.length;
      timer.textContent = text;
      timer.classList.toggle("over", seconds === 0 && !since);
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

/** The desk's chart is fetched apart, so that drawing it never holds up a tap. */
export async function drawCharts(root) {
  const chart = root.querySelector("#chart");
  const source = chart?.dataset.own;
  try {
    if (source && chart.drawn !== source) {
      chart.drawn = source;
      const [got] = await Promise.all([fetch(source), loadPlotly()]);
      const html = got.ok ? await got.text() : "";
      if (chart.drawn === source) chart.innerHTML = html;
    }
    await watchCharts(root);
  } catch {
    // The server is away. The next drawing of the page tries again.
    if (chart) chart.drawn = undefined;
  }
}
