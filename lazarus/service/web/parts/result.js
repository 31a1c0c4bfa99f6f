// An answer or a verdict, with all that it rests on. Every figure opens the page that prints it.

import { download, stream } from "../api.js";
import { announce, busy, fill, fold, h, reporting } from "../dom.js";
import { badge, moment, plural, quantity, tone, words } from "../format.js";
import { may } from "../session.js";
import { figureTable } from "./figures.js";
import { prose } from "./prose.js";
import { attemptList, checks, findings, sources, working } from "./trail.js";

const MEANINGS = {
  verified: "Every check passed.",
  unverified: "Not every check passed. Read the sources before you rely on it.",
  abstained: "The filings give no answer that can be checked.",
  supported: "Every check passed.",
  contradicted: "The filings say otherwise.",
  unverifiable: "The filings neither confirm it nor contradict it.",
};
const WANTS_A_FILING = ["company_missing", "period_missing", "page_unreadable"];

/** Ask, and show each attempt in `outlet` until the answer comes. */
export async function awaitAnswer(request, outlet) {
  const attempts = [];
  fill(outlet, busy("Reading the filings…"));
  const answer = await stream("v1/query", request, {
    attempt(attempt) {
      attempts.push(attempt);
      // Until its record is stored, an accepted attempt is not yet an answer.
      if (!attempt.accepted) fill(outlet, h("div.card", {}, attemptList(attempts), busy("Working…")));
    },
  });
  announce(`${words(answer.status)}. ${answer.answer}`);
  if (answer.status !== "verified") dispatchEvent(new Event("answered"));
  return answer;
}

export function answerCard(answer, question) {
  const { attempts, status } = answer;
  const chosen = attempts.findLast((tried) => answer.answer.startsWith(tried.answer) && tried.score === answer.score);
  // A doubt of the reasoner's own is in its answer already.
  const isUnsaid = ({ message }) => !answer.answer.includes(message.slice(message.indexOf(": ") + 1).trim());
  // "Verified" beneath a pasted answer must not be taken as said of that answer.
  const replaced = attempts[0]?.reasoner === "draft" && attempts[0].answer !== answer.answer;
  return [
    replaced && h("p.note", {}, "The pasted answer did not pass, and this replaces it. Attempt 1 says why."),
    card(status, MEANINGS[status], answer, [
      prose(answer.answer, answer, { passed: status === "verified" }),
      answer.table && figureTable(answer.table),
      notes(answer),
      status === "unverified" && findings(chosen?.findings.filter(isUnsaid)),
      alternatives(answer),
      status === "abstained" && nextStep(answer, question),
      working(answer),
      sources(answer, !answer.calculation && !answer.table && answer.citations.some(({ quote }) => !answer.answer.includes(quote))),
      status !== "abstained" && checks(chosen?.checks),
      fold(plural(attempts.length, "attempt"), replaced, attemptList(attempts)),
    ]),
  ];
}

/** With no question, the text is a memo, and its claims are counted. */
export function verdictCard(verification, text, question) {
  const { verdict } = verification;
  return card(verdict, question ? MEANINGS[verdict] : tally(verification.claims), verification, [
    prose(text, verification, { passed: verdict === "supported", memo: !question }),
    notes(verification),
    findings(verification.findings),
    question && working(verification),
    sources(verification, Boolean(question) && !verification.calculation),
    checks(verification.checks),
  ]);
}

export function decisionNote({ state, reviewer, reviewed, correction, note }) {
  return h(
    "div.decision",
    {},
    h("p", {}, badge(state), ` by ${reviewer}, ${moment(reviewed)}`),
    correction && h("p.answer", {}, correction),
    note && h("p.muted", {}, note),
  );
}

function card(status, meaning, result, body) {
  const report = () => download(`v1/audit/${result.id}/report`, `evidence-${result.id}.html`);
  return h(
    `article.card.result.${tone(status)}`,
    {},
    h("header", {}, badge(status), h("span.muted", {}, meaning)),
    body,
    h(
      "footer",
      {},
      h("a", { href: `#answer/${result.id}` }, "Audit record ", h("code", {}, result.id.slice(0, 8))),
      h("button.link", { onclick: reporting(report) }, "Download the evidence"),
    ),
  );
}

const notes = (result) => (result.notes ?? []).map((note) => h("p.note", {}, note));

function tally(claims) {
  const count = (wanted) => claims.filter(({ status }) => tone(status) === wanted).length;
  return `${count("good")} proved, ${count("bad")} contradicted, ${count("doubt")} unsupported, ${count("plain")} not checked.`;
}

/** The conversation listens for these, wherever the card is shown. */
const tell = (name, detail) => () => dispatchEvent(new CustomEvent(name, { detail }));

function alternatives({ id, alternatives: others = [] }) {
  const choice = ({ label, value, question }, alternative) =>
    h("button.suggestion", { onclick: tell("choose", { answer: id, alternative, question }) }, label, h("span.muted", {}, ` · ${quantity(value)}`));
  return others.length > 0 && h("div.choices", {}, h("p.muted", {}, "Did you mean one of these?"), others.map(choice));
}

function nextStep({ abstention, asked_as: understood }, question) {
  const shelf = h("a", { href: "#filings" }, may("admin") && WANTS_A_FILING.includes(abstention) ? "Add the filing" : "See which filings are here");
  const reword = h("button.link", { onclick: tell("reword", understood || question) }, "Reword the question");
  return h("p.actions.next", {}, WANTS_A_FILING.includes(abstention) ? [shelf, reword] : [reword, shelf]);
}
