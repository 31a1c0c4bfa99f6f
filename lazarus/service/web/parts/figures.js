// A table of an answer or of statements. Each cell opens its source.

import { announce, h, reporting } from "../dom.js";
import { isMoney, quantity } from "../format.js";
import { seriesCharts } from "./chart.js";
import { copyTable, saveTable } from "./export.js";
import { figureGrid } from "./grid.js";
import { sourcePlaces } from "./places.js";
import { showPlaces } from "./viewer.js";

export function figureTable(table, { charted = true } = {}) {
  const cells = table.rows.flatMap((row) => row.cells).filter(Boolean);
  const scale = commonScale(cells);
  const shown = (cell) => cell && cellButton(cell, brief(cell, scale));
  const legend = [
    scale?.words.concat(cells.some((cell) => cell.unit.endsWith("_per_share")) ? ", except per share" : ""),
    cells.some((cell) => cell.note) && "* has a note",
    cells.some((cell) => cell.status !== "verified") && "amber figures are not verified",
  ];
  const copy = async ({ target }) => {
    await copyTable(table);
    announce((target.textContent = "Copied"));
    setTimeout(() => (target.textContent = "Copy"), 2000);
  };
  const exports = [
    navigator.clipboard && h("button.link", { onclick: reporting(copy) }, "Copy"),
    h("button.link", { onclick: () => saveTable(table) }, "Download CSV"),
  ];
  const caption = h("div", {}, h("strong", {}, table.title), h("small", {}, legend.filter(Boolean).join(" · ")));
  return h(
    "div.figures",
    {},
    h("div.actions.spread", {}, caption, h("div.actions.exports", {}, exports)),
    figureGrid(table.columns, table.rows.map(({ label, cells }) => [label, cells.map(shown)])),
    charted && seriesCharts(table),
  );
}

/** One scale for all the amounts of money, where they are in one currency. */
function commonScale(cells) {
  const money = cells.filter((cell) => isMoney(cell.unit));
  if (new Set(money.map((cell) => cell.unit)).size !== 1) return null;
  const largest = Math.max(...money.map((cell) => Math.abs(cell.amount)));
  const [size, name] = largest >= 1e8 ? [1e6, " millions"] : largest >= 1e6 ? [1e3, " thousands"] : [1, ""];
  return { size, words: `${money[0].unit.toUpperCase()}${name}` };
}

function brief(cell, scale) {
  if (cell.unit === "count" && Math.abs(cell.amount) >= 1e6) return `${digits(cell.amount / 1e6, 1)}m`;
  // A percentage that was worked out is rounded as the answer rounds it; a printed one is not.
  if (cell.unit === "percent" && cell.calculation?.operands.length > 1 && Math.abs(cell.amount) >= 1) return `${cell.amount.toFixed(1)}%`;
  return scale && isMoney(cell.unit) ? digits(cell.amount / scale.size, 3) : quantity(cell).replace(" per share", "");
}

function digits(amount, maximumFractionDigits) {
  const text = Math.abs(amount).toLocaleString("en-US", { maximumFractionDigits });
  return amount < 0 ? `(${text})` : text;
}

function cellButton(cell, text) {
  const isVerified = cell.status === "verified";
  const places = sourcePlaces(cell);
  const working = places.length > 1 && cell.calculation?.formula;
  const title = [isVerified ? "Verified" : "Not verified", working, cell.note].filter(Boolean).join(" · ");
  const opening = { title, disabled: !places.length, onclick: () => showPlaces(places) };
  return h(isVerified ? "button.link" : "button.figure.doubt", opening, text, cell.note && "*");
}
