// Figures in rows and columns. The labels and the headings stay in view while the rest scrolls.

import { h } from "../dom.js";

/** Each row is [label, cells]. One with no cells heads those below it. */
export function figureGrid(columns, rows, corner) {
  const row = ([label, cells]) =>
    h("tr", {}, h("th", { scope: "row" }, label), columns.map((_, at) => h("td", {}, cells[at])));
  const headings = h("tr", {}, h("td", {}, corner), columns.map((text) => h("th", { scope: "col" }, text)));
  const grid = h("table.grid", {}, h("thead", {}, headings), h("tbody", {}, rows.map(row)));
  return h("div.scroller", {}, grid);
}
