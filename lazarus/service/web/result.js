// An answer or a verdict, with all that it rests on. Every figure opens the page that prints it.

import { download } from "./api.js";
import { h, reporting, table } from "./dom.js";
import { badge, plural, quantity, tone, words } from "./format.js";
import { showPlaces } from "./viewer.js";

const MEANINGS = {
  verified: "Every check passed.",
  unverified: "Not every check passed. Read the sources before you rely on it.",
  abstained: "The filings give no answer that can be checked.",
  supported: "Every check passed.",
  contradicted: "The filings say otherwise.",
  unverifiable: "The filings neither confirm it nor contradict it.",
};
const STANDINGS = {
  printed: "Printed in the filing",
  derived: "Recomputed from printed figures",
  given: "Given in the question",
  contradicted: "Contradicted by the filing",
  unsupported: "Not found in the filings",
};

export function answerCard(answer) {
  const { attempts } = answer;
  const chosen = attempts.findLast(
    (tried) => answer.answer.startsWith(tried.answer) && tried.score === answer.score,
  );
  const history = h("ol.attempts", {}, attempts.map(attemptItem));
  // "Verified" beneath a pasted answer must not be taken as said of that answer.
  const replaced = attempts[0].reasoner === "draft" && attempts[0].answer !== answer.answer;
  const warnings = answer.status === "unverified" && findings(chosen?.findings);
  const folds = [
    answer.status !== "abstained" && checks(chosen?.checks),
    fold(plural(attempts.length, "attempt"), attempts.length > 1, history),
  ];
  return [
    replaced && h("p.note", {}, "The pasted answer did not pass, and this replaces it. Attempt 1 says why."),
    card(answer.status, answer, answer.answer, warnings, folds),
  ];
}

export function verdictCard(verification, text) {
  const { verdict } = verification;
  return card(verdict, verification, text, findings(verification.findings), checks(verification.checks));
}

/** One attempt. `all` holds those after it too, if any have come. */
export function attemptItem(attempt, index, all) {
  const last = index === all.length - 1;
  const outcome = attempt.accepted ? "accepted" : last ? "not accepted" : "retried";
  const how =
    attempt.reasoner === "draft"
      ? "your draft"
      : `${attempt.reasoner} reasoner, k = ${attempt.k}, ${attempt.prompt} prompt`;
  const score = `score ${attempt.score.toFixed(2)} against ${attempt.threshold.toFixed(2)}`;
  return h(
    `li.${attempt.accepted ? tone(attempt.status) : "doubt"}`,
    {},
    h("p", {}, h("strong", {}, `Attempt ${index + 1}: ${outcome}`), h("span.muted", {}, ` · ${how} · ${score}`)),
    // The accepted answer is shown in full above.
    !attempt.accepted && h("p.said", {}, attempt.answer),
    findings(attempt.findings),
  );
}

function card(status, result, text, warnings, folds) {
  const report = () => download(`v1/audit/${result.id}/report`, `evidence-${result.id}.html`);
  return h(
    `article.card.result.${tone(status)}`,
    {},
    h("header", {}, badge(status), h("span.muted", {}, MEANINGS[status])),
    h("div.answer", {}, paragraphs(marked(text, result))),
    result.notes.map((note) => h("p.note", {}, note)),
    warnings,
    working(result),
    sources(result.citations, !result.calculation),
    folds,
    h(
      "footer",
      {},
      h("a", { href: `#answer/${result.id}` }, "Audit record ", h("code", {}, result.id.slice(0, 8))),
      h("button.link", { onclick: reporting(report) }, "Download the evidence"),
    ),
  );
}

/** The text, with each claim that the judge weighed as a control. */
function marked(text, result) {
  const letters = [...text]; // spans count code points, as Python does
  const length = ({ span }) => span[1] - span[0];
  const claims = [];
  for (const claim of result.claims.filter((c) => c.span).sort((a, b) => length(a) - length(b))) {
    const apart = ({ span }) => span[1] <= claim.span[0] || claim.span[1] <= span[0];
    if (claims.every(apart)) claims.push(claim);
  }
  const pieces = [];
  let at = 0;
  for (const claim of claims.sort((a, b) => a.span[0] - b.span[0])) {
    const [start, end] = claim.span;
    pieces.push(letters.slice(at, start).join(""), figure(letters.slice(start, end).join(""), claim, result));
    at = end;
  }
  return [...pieces, letters.slice(at).join("")];
}

/** A paragraph for each line, so that the first, which is the conclusion, can stand out. */
function paragraphs(pieces) {
  const lines = [h("p")];
  for (const piece of pieces) {
    const [rest, ...later] = typeof piece === "string" ? piece.split("\n") : [piece];
    lines.at(-1).append(rest);
    lines.push(...later.map((start) => h("p", {}, start)));
  }
  return lines.filter((line) => line.textContent.trim());
}

function figure(text, claim, result) {
  const inputs = claim.status === "derived" ? operandPlaces(result) : [];
  const printed = text.match(/\d[\d,.]*/)?.[0];
  const cited = claim.citations.map((citation) => ({ ...citedPlace(result)(citation), printed }));
  const places = inputs.length && (claim.final || !cited.length) ? inputs : cited;
  const expected = claim.expected ? `; expected ${quantity(claim.expected)}` : "";
  const selector = `figure.${tone(claim.status)}${claim.final ? ".final" : ""}`;
  const title = STANDINGS[claim.status] + expected;
  if (!places.length) return h(`span.${selector}`, { title }, text);
  // A link, since a button cannot wrap across lines as a quoted sentence must.
  const onclick = (event) => {
    event.preventDefault();
    showPlaces(places);
  };
  return h(`a.${selector}`, { href: "#source", title, onclick }, text);
}

const citedPlace = (result) => (citation) => {
  const same = ({ sha256, page, box }) =>
    box && sha256 === citation.sha256 && page === citation.page && String(box) === String(citation.box);
  const label = operandPlaces(result).find(same)?.label ?? `${citation.document}, page ${citation.page}`;
  return { ...citation, label };
};

function operandPlaces({ calculation, citations = [] }) {
  return (calculation?.operands ?? []).map((operand) => {
    const quoting = ({ sha256, page, quote }) =>
      sha256 === operand.sha256 && page === operand.page && quote.includes(operand.printed);
    const label = `${operand.label}, ${operand.period}`;
    return { ...operand, label, quote: citations.find(quoting)?.quote };
  });
}

function working(result) {
  if (!result.calculation) return null;
  const { formula, operands } = result.calculation;
  const places = operandPlaces(result);
  const rows = operands.map((operand, index) => [
    operand.label,
    operand.period,
    h("button.figure.good", { onclick: () => showPlaces(places, places[index]) }, quantity(operand)),
    operand.page,
  ]);
  const inputs = table(["Line", "Period", "Figure", "Page"], rows);
  return fold("Working", operands.length > 1, h("p.formula", {}, formula), inputs);
}

function sources(citations, open) {
  const places = citations.map(citedPlace({}));
  const item = (place) =>
    h(
      "li",
      {},
      h("button.link", { onclick: () => showPlaces(places, place) }, place.label),
      h("blockquote", {}, place.quote),
    );
  return places.length > 0 && fold(plural(places.length, "source"), open, h("ul.sources", {}, places.map(item)));
}

function findings(found = []) {
  const item = ({ type, message, citations }) => {
    const see = () => showPlaces(citations.map(citedPlace({})));
    const link = citations.length > 0 && h("button.link", { onclick: see }, `See page ${citations[0].page}`);
    return h("li", {}, h("strong", {}, `${words(type)}. `), message, " ", link);
  };
  return found.length > 0 && h("ul.findings", {}, found.map(item));
}

function checks(all = []) {
  const passed = all.filter((check) => check.passed).length;
  const item = ({ name, passed, reason }) =>
    h("li", {}, badge(passed ? "passed" : "failed"), h("span", {}, words(name), h("span.muted", {}, reason && ` · ${reason}`)));
  const summary = `${passed} of ${plural(all.length, "check")} passed`;
  return all.length > 0 && fold(summary, false, h("ul.checks", {}, all.map(item)));
}

const fold = (summary, open, ...content) => h("details", { open }, h("summary", {}, summary), content);
