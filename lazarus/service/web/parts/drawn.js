// A page that has no picture: its text, and its tables as the service read them.

import { h } from "../dom.js";
import { figureGrid } from "./grid.js";

const MARKS = { quote: "mark", figure: "mark.current" };

const run = ({ text, mark }) => (mark ? h(MARKS[mark], {}, text) : text);

export function drawnPage(blocks) {
  const drawn = ({ runs, columns, rows }) =>
    runs.length
      ? h("p", {}, runs.map(run))
      : figureGrid(columns, rows.map(({ label, cells }) => [run(label), cells.map(run)]));
  return h("div.drawn", {}, blocks.map(drawn));
}
