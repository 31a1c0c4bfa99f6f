// Asking a question, verifying a pasted answer, and reopening either from the audit trail.

import { get, post, stream } from "./api.js";
import { announce, busy, byId, fill, h, onSubmit } from "./dom.js";
import { loadFilings } from "./filings.js";
import { moment, period, plural, words } from "./format.js";
import { answerCard, attemptItem, verdictCard } from "./result.js";
import { countPending, decisionNote } from "./review.js";
import { closeViewer } from "./viewer.js";

const form = byId("ask-form");

async function ask(request, outlet) {
  const attempts = [];
  closeViewer();
  fill(outlet, busy("Reading the filings…"));
  const answer = await stream("v1/query", request, {
    attempt(attempt) {
      attempts.push(attempt);
      fill(outlet, h("div.card", {}, h("ol.attempts", {}, attempts.map(attemptItem)), busy("Working…")));
    },
  });
  fill(outlet, answerCard(answer));
  announce(`${words(answer.status)}. ${answer.answer}`);
  if (answer.status !== "verified") countPending();
}

function filters() {
  const given = [...form.querySelectorAll(".filters input")].filter((input) => input.value.trim());
  return Object.fromEntries(given.map((input) => [input.name, input.value.trim()]));
}

onSubmit(form, byId("ask-result"), ({ question }) => ask({ question, filters: filters() }, byId("ask-result")));

// A filter that is folded away must not narrow a question unnoticed.
form.addEventListener("input", () => {
  form.querySelector(".filters .count").textContent = Object.keys(filters()).length || "";
});

form.question.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});

onSubmit(byId("verify-form"), byId("verify-result"), async ({ question, answer }, button) => {
  const outlet = byId("verify-result");
  if (button === "repair") return ask({ question, draft: answer }, outlet);
  closeViewer();
  fill(outlet, busy("Checking each number…"));
  const verification = await post("v1/verify", { question, answer });
  fill(outlet, verdictCard(verification, answer));
  announce(words(verification.verdict));
});

/** Until a question is asked, suggest some about the filings that are really there. */
export async function showAsk() {
  const filings = await loadFilings();
  const outlet = byId("ask-result");
  if (outlet.querySelector(":scope > :not(.welcome)")) return;
  const annual = filings.find((filing) => filing.company && filing.fiscal_year && filing.form === "10-K");
  const shelf = h("a", { href: "#filings" }, filings.length ? plural(filings.length, "filing") : "add some");
  const intro = filings.length
    ? ["Answers come from your ", shelf, ". Each number is traced to its page, or recomputed from numbers that are."]
    : ["There are no filings yet: ", shelf, " to begin."];
  fill(outlet, h("div.welcome", {}, h("p.lead", {}, intro), annual && examples(annual).map(suggestion)));
}

const examples = (filing) => [
  `What was ${filing.company}'s revenue in ${period(filing)}?`,
  `What was ${filing.company}'s operating margin in ${period(filing)}?`,
  `How did ${filing.company}'s net income change from FY${filing.fiscal_year - 1} to ${period(filing)}?`,
];

function suggestion(question) {
  const onclick = () => {
    form.question.value = question;
    form.question.focus();
    form.requestSubmit();
  };
  return h("button.suggestion", { onclick }, question);
}

export async function showRecord(id) {
  const outlet = fill(byId("answer-result"));
  const { events } = await get(`v1/audit/${encodeURIComponent(id)}`);
  const [asked, final, review] = ["question", "final", "review"].map((name) =>
    events.find(({ event }) => event === name),
  );
  if (!final?.answer) throw new Error("That record holds no answer.");
  fill(
    outlet,
    h("h2.question", {}, asked.question),
    h("p.muted", {}, `Asked by ${asked.caller}, ${moment(asked.time)}`),
    review && decisionNote({ ...review, reviewer: review.caller, reviewed: review.time }),
    asked.request_kind === "verify" ? verdictCard(final.answer, asked.answer) : answerCard(final.answer),
  );
}
