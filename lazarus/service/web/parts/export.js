// A table as cells for a spreadsheet, in base units. Only a verified figure is a number.

import { save } from "../api.js";

export const copyTable = (table) => navigator.clipboard.writeText(delimited(table, "\t"));

// Excel reads UTF-8 only after a byte order mark.
export const saveTable = (table) => save(`\ufeff${delimited(table, ",")}`, `${table.title.slice(0, 80) || "table"}.csv`);

function delimited({ title, columns, rows }, separator) {
  const unitsOf = (cells) => [...new Set(cells.filter(Boolean).map((cell) => cell.unit))];
  const named = (name, units) => (units.length ? `${name} (${units.join(", ")})` : name);
  const byRow = rows.every((row) => unitsOf(row.cells).length < 2);
  const headings = columns.map((name, at) => (byRow ? name : named(name, unitsOf(rows.map((row) => row.cells[at])))));
  const figure = (cell) => (!cell ? "" : cell.status === "verified" ? cell.amount : `unverified: ${cell.amount}`);
  const lines = rows.map(({ label, cells }) => [byRow ? named(label, unitsOf(cells)) : label, ...cells.map(figure)]);
  return [[title, ...headings], ...lines].map((line) => `${line.map(field).join(separator)}\r\n`).join("");
}

/** Text that a spreadsheet would take for a formula gains an apostrophe. */
function field(value) {
  if (typeof value === "number") return String(value);
  const text = value.replace(/\s+/g, " ").trim().replace(/^(?=[-=+@＝＋－＠])/, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
