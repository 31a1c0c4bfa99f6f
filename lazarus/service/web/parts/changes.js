// Two filings side by side: each figure and paragraph that changed, with a link to its page.

import { fold, h } from "../dom.js";
import { badge, plural } from "../format.js";
import { citedPlace } from "./places.js";
import { showPlaces } from "./viewer.js";

export function sideBySide(diff) {
  const { before, after, figures, changes, omitted, unchanged, notes } = diff;
  const [rolled, others] = [true, false].map((wanted) => changes.filter(({ kind }) => (kind === "rolled") === wanted));
  const paragraphs = (some) => some.map((change) => paragraphChange(change, diff));
  const more = omitted ? ` The last ${omitted} are not shown; name a section to see them.` : "";
  return [
    h("p.muted", {}, `${plural(changes.length + omitted, "paragraph")} changed, and ${unchanged} did not.${more}`),
    notes.map((note) => h("p.note", {}, note)),
    h("div.sides", {}, h("strong", {}, before.title), h("strong", {}, after.title)),
    figures.map(figureChange),
    paragraphs(others),
    rolled.length > 0 && fold(`${plural(rolled.length, "paragraph")} in which only dates and figures moved`, false, h("div.stack", {}, paragraphs(rolled))),
  ];
}

const pair = (kind, heading, sides) => h("div.card.sides", {}, h("header", {}, badge(kind), h("span.muted", {}, ` ${heading}`)), sides);

const pageLink = (place) => h("button.link", { onclick: () => showPlaces([place]) }, `Page ${place.page}`);

function figureChange({ kind, label, period, before, after }) {
  const side = ({ text, citation }) => h("p", {}, h("strong", {}, text), " ", pageLink({ ...citedPlace(citation), figure: text }));
  return pair(kind, `${label}, ${period}`, [before, after].map(side));
}

function paragraphChange(change, diff) {
  const side = (name, selector) => {
    const [version, { sha256, title }] = [change[name], diff[name]];
    if (!version) return h("p.muted", {}, "Not in this filing.");
    return h("p", {}, withMarks(version, selector), " ", pageLink({ sha256, page: version.page, quote: version.text, document: title }));
  };
  const heading = [change.section, change.heading].filter(Boolean).join(" · ");
  return pair(change.kind, heading, [side("before", "del.bad"), side("after", "ins.good")]);
}

function withMarks({ text, marks }, selector) {
  const letters = [...text]; // marks count code points
  const edges = [0, ...marks.flat(), letters.length];
  const piece = (start, at) => letters.slice(start, edges[at + 1]).join("");
  return edges.slice(0, -1).map((start, at) => (at % 2 ? h(selector, {}, piece(start, at)) : piece(start, at)));
}
