// A conversation. Its address is that of its last answer, from which the rest is found again.

import { byId, fill, h, problem, setAddress } from "../dom.js";
import { period, plural } from "../format.js";
import { lessonOffer } from "../parts/lesson.js";
import { loadRecord, recordCards } from "../parts/records.js";
import { answerCard, awaitAnswer } from "../parts/result.js";
import { loadFilings } from "../parts/shelf.js";
import { closeViewer } from "../parts/viewer.js";
import { me } from "../session.js";

const MOST_RECALLED = 20;
const form = byId("ask-form");
const thread = byId("thread");
const filterInputs = [...form.querySelectorAll(".filters input")];

/** `last` is the answer that a follow-up builds on. Each question waits for the one before. */
let conversation = { last: null, turns: Promise.resolve() };

export async function showAsk(id) {
  if (id === "new") begin();
  else if (id && id !== conversation.last) await recall(id);
  setAddress("ask", conversation.last);
  arrange();
  welcome(await loadFilings());
}

function begin() {
  conversation = { last: null, turns: Promise.resolve() };
  fill(thread);
}

async function recall(id) {
  const records = [await loadRecord(id)];
  while (records[0].asked.follows && records.length < MOST_RECALLED) records.unshift(await loadRecord(records[0].asked.follows));
  const turns = records.map((record) => {
    const typed = record.asked.typed ?? record.asked.question;
    return turn(typed, understood(typed, record.result), recordCards(record));
  });
  begin();
  fill(thread, turns);
  const { caller, request_id: last, request_kind: kind, filters: narrowed } = records.at(-1).asked;
  for (const input of filterInputs) input.value = narrowed?.[input.name] ?? "";
  countFilters();
  conversation.last = caller === me.name && kind === "ask" ? last : null;
  turns.at(-1).scrollIntoView();
}

const turn = (question, ...content) => h("li", {}, h("h2.question", {}, question), h("div", {}, content));

function understood(question, answer) {
  const asked = answer?.asked_as || question;
  return asked !== question && h("small", {}, `Understood as: ${asked}`);
}

function ask(question, lesson) {
  const [mine, request] = [conversation, { question, filters: filters() }];
  const item = turn(question, h("p.muted", {}, "Waiting for the answer before it…"));
  const outlet = item.lastChild;
  const answered = async () => {
    try {
      const answer = await awaitAnswer({ ...request, ...(mine.last && { follows: mine.last }) }, outlet);
      mine.last = answer.id;
      fill(outlet, understood(question, answer), answerCard(answer, question), answer.status === "verified" && lesson);
      if (mine === conversation) setAddress("ask", answer.id);
    } catch (error) {
      const again = () => (item.remove(), ask(question, lesson));
      fill(outlet, problem(error), h("p", {}, h("button.link", { onclick: again }, "Not answered. Ask it again")));
    }
    item.scrollIntoView();
  };
  closeViewer();
  thread.append(item);
  arrange();
  item.scrollIntoView();
  mine.turns = mine.turns.then(answered);
}

function arrange() {
  const isBegun = thread.childElementCount > 0;
  byId("welcome").hidden = isBegun;
  byId("ask-anew").hidden = !isBegun;
  form.question.placeholder = isBegun ? "Follow up, or ask anew" : "Name a company, a figure and a period";
}

function filters() {
  const given = filterInputs.filter((input) => input.value.trim());
  return Object.fromEntries(given.map((input) => [input.name, input.value.trim()]));
}

/** Until a question is asked, suggest some about the filings that are really there. */
function welcome(filings) {
  const annual = filings.find((filing) => filing.company && filing.fiscal_year && filing.form === "10-K");
  const shelf = h("a", { href: "#filings" }, filings.length ? plural(filings.length, "filing") : "add some");
  const intro = filings.length
    ? ["Answers come from your ", shelf, ". Each number is traced to its page, or recomputed from numbers that are."]
    : ["There are no filings yet: ", shelf, " to begin."];
  const suggestion = (question) => h("button.suggestion", { onclick: () => (ask(question), form.question.focus()) }, question);
  fill(byId("welcome"), h("p.lead", {}, intro), annual && examples(annual).map(suggestion));
}

const examples = (filing) => [
  `What was ${filing.company}'s revenue in ${period(filing)}?`,
  `What was ${filing.company}'s operating margin in ${period(filing)}?`,
  `How did ${filing.company}'s net income change from FY${filing.fiscal_year - 1} to ${period(filing)}?`,
];

/** A card in any other view leads to a new conversation. */
function comeHere() {
  if (!byId("view-ask").hidden) return;
  begin();
  location.hash = "#ask";
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (form.question.value.trim()) ask(form.question.value.trim());
  form.question.value = "";
});

// A filter that is folded away must neither narrow a question nor stop it unnoticed.
function countFilters() {
  form.querySelector(".filters .count").textContent = Object.keys(filters()).length || "";
  fill(byId("ask-problem"));
}
form.addEventListener("input", countFilters);
for (const input of filterInputs) {
  input.addEventListener("invalid", () => {
    input.closest("details").open = true;
    fill(byId("ask-problem"), problem({ message: `${input.labels[0].textContent.trim()}: ${input.validationMessage}` }));
  });
}

form.question.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});

addEventListener("choose", ({ detail: { question, ...choice } }) => {
  comeHere();
  ask(question, lessonOffer("Read my first question this way from now on", choice));
});

addEventListener("reword", ({ detail }) => {
  comeHere();
  form.question.value = detail;
  form.question.focus();
});
