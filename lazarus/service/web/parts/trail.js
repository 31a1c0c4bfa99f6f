// How an answer was reached and checked: its working, sources, findings, checks and attempts.

import { fold, h, table } from "../dom.js";
import { badge, plural, quantity, tone, words } from "../format.js";
import { citedPlace, correctedPlaces, operandPlaces } from "./places.js";
import { showPlaces } from "./viewer.js";

export function working(result) {
  if (!result.calculation) return null;
  const { formula, operands } = result.calculation;
  const places = operandPlaces(result);
  const rows = operands.map((operand, index) => [
    operand.label,
    operand.period,
    h("button.link", { onclick: () => showPlaces(places, places[index]) }, quantity(operand)),
    operand.page,
  ]);
  const inputs = table(["Line", "Period", "Figure", "Page"], rows);
  const isSaid = result.answer?.toLowerCase().includes(`= ${formula.toLowerCase()}`);
  return fold("Working", operands.length > 1 && !result.table, !isSaid && h("p.formula", {}, formula), inputs);
}

export function sources(result, open) {
  const inputs = operandPlaces(result);
  const places = result.citations.map((citation) => {
    const quoted = inputs.filter(({ quote }) => quote === citation.quote);
    return { ...(quoted.length === 1 && quoted[0]), ...citedPlace(citation) };
  });
  const item = (place) => {
    const onclick = () => showPlaces(places, place);
    return h("li", {}, h("button.link", { onclick }, place.label, h("blockquote", {}, place.quote)));
  };
  return places.length > 0 && fold(plural(places.length, "source"), open, h("ul.sources", {}, places.map(item)));
}

export function findings(found = []) {
  const item = (finding) => {
    const see = () => showPlaces(correctedPlaces(finding));
    const [cited] = finding.citations;
    const link = cited && h("button.link", { onclick: see }, `See page ${cited.page}`);
    return h("li", {}, h("strong", {}, `${words(finding.type)}. `), finding.message, " ", link);
  };
  return found.length > 0 && h("ul.findings", {}, found.map(item));
}

export function checks(all = []) {
  const passed = all.filter((check) => check.passed).length;
  const item = ({ name, passed, reason }) =>
    h("li", {}, badge(passed ? "passed" : "failed"), h("span", {}, words(name), h("span.muted", {}, reason && ` · ${reason}`)));
  const summary = `${passed} of ${plural(all.length, "check")} passed`;
  return all.length > 0 && fold(summary, false, h("ul.checks", {}, all.map(item)));
}

export function attemptList(attempts) {
  const item = (attempt, index) => {
    const outcome = index < attempts.length - 1 ? "retried" : attempt.status;
    const how =
      attempt.reasoner === "draft"
        ? "Your draft"
        : `${words(attempt.reasoner)} reasoner, k = ${attempt.k}, ${attempt.prompt} prompt`;
    const score = `score ${attempt.score.toFixed(2)} against ${attempt.threshold.toFixed(2)}`;
    return h(
      `li.${outcome === "retried" ? "doubt" : tone(outcome)}`,
      {},
      h("strong", {}, `Attempt ${index + 1}: ${outcome}`),
      // The accepted answer is shown in full above.
      !attempt.accepted && h("p.said", {}, attempt.answer),
      findings(attempt.findings),
      fold("Details", false, h("small", {}, `${how}; ${score}`)),
    );
  };
  return h("ol.attempts", {}, attempts.map(item));
}
