// An answer or a memo, with each claim that the judge weighed as a link to its source.

import { h } from "../dom.js";
import { quantity, tone } from "../format.js";
import { figureGrid } from "./grid.js";
import { claimPlaces } from "./places.js";
import { showPlaces } from "./viewer.js";

const STANDINGS = {
  printed: "Printed in the filing",
  derived: "Recomputed from printed figures",
  entailed: "Follows from the filing",
  given: "Given in the question",
  opinion: "Opinion, which no filing could prove",
  method: "A remark on method",
  contradicted: "Contradicted by the filing",
  unsupported: "Not found in the filings",
};
const LONGEST_HEADLINE = 160;
const TABLE_ROW = /^\s*\|.*\|\s*$/;
const RULE = /^[\s|:]*[-=_*]{3}[-=_*\s|:]*$/;

/** `passed` says whether the whole was verified; if not, its final figure must not look so. */
export function prose(text, result, { passed, memo }) {
  const claims = result.claims.filter((claim) => claim.span && claim.status !== "heading");
  const letters = [...text].map((letter) => ({ letter })); // spans count code points, as Python does
  const length = ({ span }) => span[1] - span[0];
  // A figure inside a clause is a claim of its own, so each letter goes to the shortest.
  for (const claim of claims.sort((a, b) => length(b) - length(a))) {
    for (const each of letters.slice(...claim.span)) each.claim = claim;
  }
  const link = (words, claim) => claimLink(words, claim, result, passed || memo, !memo && !result.table);
  const lines = split(letters, "\n").filter((line) => plain(line).trim() && !RULE.test(plain(line)));
  const blocks = runs(lines, (line) => TABLE_ROW.test(plain(line))).map(([isTable, group]) =>
    isTable ? tableOf(group, link) : group.map((line) => paragraph(line, link)),
  );
  return h(`div.answer${memo ? ".memo" : lines[0]?.length > LONGEST_HEADLINE ? ".long" : ""}`, {}, blocks);
}

const plain = (letters) => letters.map(({ letter }) => letter).join("");

function split(letters, separator) {
  const parts = [[]];
  for (const each of letters) each.letter === separator ? parts.push([]) : parts.at(-1).push(each);
  return parts;
}

/** [key, items] for each stretch of items that have one key. */
function runs(items, keyOf) {
  const found = [];
  for (const item of items) {
    const key = keyOf(item);
    found.length && found.at(-1)[0] === key ? found.at(-1)[1].push(item) : found.push([key, [item]]);
  }
  return found;
}

function inline(letters, link) {
  return runs(letters, ({ claim }) => claim).map(([claim, group]) => {
    const words = plain(group).replaceAll("**", "");
    return claim && words.trim() ? link(words, claim) : words;
  });
}

function paragraph(line, link) {
  const [opening, heading, bullet] = plain(line).match(/^(?:(#{1,6} )|\s*([-*•] ))?/);
  return h(heading ? "h3" : bullet ? "p.bullet" : "p", {}, inline(line.slice(opening.length), link));
}

function tableOf(lines, link) {
  const cellsOf = (line) => split(line, "|").slice(1, -1).map((cell) => inline(cell, link));
  const [[corner, ...columns], ...rows] = lines.map(cellsOf);
  const widest = Math.max(...rows.map((row) => row.length - 1));
  while (columns.length < widest) columns.push("");
  return figureGrid(columns, rows.map(([label, ...cells]) => [label, cells]), corner);
}

function claimLink(words, claim, result, trusted, concludes) {
  const doubted = claim.final && !trusted && tone(claim.status) === "good";
  const isClause = !["printed", "derived"].includes(claim.status) && claim.text.split(/\s+/).length > 3;
  const classes = [doubted ? "doubt" : tone(claim.status), claim.final && concludes && "final", isClause && "clause"];
  const selector = ["figure", ...classes.filter(Boolean)].join(".");
  const reasons = (result.findings ?? []).filter(({ span }) => String(span) === String(claim.span));
  const title = [
    STANDINGS[claim.status] + (doubted ? ", but not verified as the answer." : "."),
    ...reasons.map(({ message }) => message),
    claim.expected && !reasons.length && `Expected ${quantity(claim.expected)}.`,
  ].filter(Boolean).join(" ");
  const places = claimPlaces(claim, result);
  if (!places.length) return h(`span.${selector}`, { title }, words);
  // A link, since a button cannot wrap across lines as a quoted sentence must.
  const onclick = (event) => {
    event.preventDefault();
    showPlaces(places);
  };
  return h(`a.${selector}`, { href: `#answer/${result.id}/source`, title, onclick }, words);
}
