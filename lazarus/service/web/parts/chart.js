// A small bar chart for each series in a table. The table above it has the figures themselves.

import { h } from "../dom.js";
import { quantity } from "../format.js";

const MOST_CHARTS = 4;
const PERIOD = /\b(?:FY|CY)\d{4}\b|^(?:Q[1-4] )?\d{4}$/;

const areTimes = (labels) => labels.filter((label) => PERIOD.test(label)).length >= 3;

export function seriesCharts({ columns, rows }) {
  const labels = rows.map((row) => row.label);
  const series = areTimes(columns)
    ? rows.map(({ label, cells }) => [label, columns, cells])
    : areTimes(labels)
      ? columns.map((name, at) => [name, labels, rows.map((row) => row.cells[at])])
      : [];
  return series.length <= MOST_CHARTS && h("div.charts", {}, series.map((one) => chart(...one)));
}

function chart(name, labels, cells) {
  // A column such as "Change, FY2022 to FY2024" is no point in time.
  const points = labels.map((label, at) => [label, cells[at]]).filter(([label]) => label.match(/\d{4}/g)?.length === 1);
  const known = points.map(([, cell]) => cell).filter(Boolean);
  if (known.length < 2 || known.some(({ unit }) => unit !== known[0].unit)) return null;
  // Bars start from zero, so that their lengths compare as the figures do.
  const [low, high] = [Math.min, Math.max].map((extreme) => extreme(0, ...known.map(({ amount }) => amount)));
  const percent = (amount) => `${(100 * amount) / (high - low || 1)}%`;
  const bar = ([label, cell]) => {
    const filled = cell && h(cell.status === "verified" ? "span" : "span.doubt");
    if (cell) filled.style.inset = `${percent(high - Math.max(cell.amount, 0))} 0 ${percent(Math.min(cell.amount, 0) - low)}`;
    return h("div", { title: `${label}: ${cell ? quantity(cell) : "none"}` }, filled);
  };
  return h(
    "figure.chart",
    { role: "img", "aria-label": `A bar chart of ${name}` },
    h("small", {}, name),
    h("div.bars", {}, points.map(bar)),
    h("div.actions.spread", {}, [points[0], points.at(-1)].map(([label]) => h("small", {}, label))),
  );
}
