// The review queue.

import { download, get, post } from "./api.js";
import { announce, byId, fill, h, onSubmit, reporting } from "./dom.js";
import { badge, moment } from "./format.js";
import { answerCard } from "./result.js";
import { may } from "./session.js";

const PAGE = 20;
const STATES = { approve: "approved", correct: "corrected", reject: "rejected" };
const outlet = byId("review-list");

export async function countPending() {
  if (!may("reviewer")) return;
  const { total } = await get("v1/reviews?limit=0").catch(() => ({}));
  byId("pending").textContent = total || "";
}

export async function showReviews(offset = 0) {
  const state = byId("review-state").value;
  const { reviews, total } = await get(`v1/reviews?state=${state}&limit=${PAGE}&offset=${offset}`);
  // Those just decided have left the list, so the next page starts that much sooner.
  const onward = () => Number(offset) + reviews.length - outlet.querySelectorAll(".settled").length;
  const older = h("button", { onclick: reporting(() => showReviews(onward())) }, "Older");
  fill(outlet, reviews.map(item), Number(offset) + reviews.length < total && older);
  if (!reviews.length) fill(outlet, h("p.empty", {}, `No ${state} answers.`));
  countPending();
}

function item(review) {
  const { answer, filters } = review;
  const narrowed = Object.entries(filters ?? {}).filter(([, value]) => value !== null);
  const scope = narrowed.map(([name, value]) => ` · only ${name.replace("_", " ")} ${value}`);
  return h(
    "details.card.review",
    {},
    h(
      "summary",
      {},
      h("span.question", {}, review.question),
      h("span.muted", {}, badge(answer.status), ` ${review.asker}, ${moment(review.asked)}`, scope),
    ),
    answerCard(answer),
    review.state === "pending" ? decisionForm(review.id) : decisionNote(review),
  );
}

function decisionForm(id) {
  const trouble = h("div");
  const button = (value, label) => h("button", { value }, label);
  const form = h(
    "form.stack",
    {},
    h("label", {}, "The right answer, or ABSTAIN if the filings have none", h("textarea", { name: "correction", rows: 1 })),
    h("label", {}, "Note", h("textarea", { name: "note", rows: 1, maxlength: 4000 })),
    trouble,
    h("div.actions", {}, button("approve", "Approve"), button("correct", "Correct"), button("reject", "Reject")),
  );
  onSubmit(form, trouble, async ({ correction, note }, decision) => {
    const review = await post(`v1/reviews/${id}`, { decision, note, correction: correction.trim() || null });
    const entry = form.closest(".review");
    entry.classList.add("settled");
    form.replaceWith(decisionNote(review));
    entry.querySelector("summary").focus();
    announce(`The answer is ${review.state}.`);
    countPending();
  });
  return form;
}

export function decisionNote({ state, decision, reviewer, reviewed, correction, note }) {
  return h(
    "div.decision",
    {},
    h("p", {}, badge(state ?? STATES[decision]), ` by ${reviewer}, ${moment(reviewed)}`),
    correction && h("p.answer", {}, correction),
    note && h("p.muted", {}, note),
  );
}

byId("review-state").addEventListener("change", reporting(() => showReviews()));
byId("export-corrections").addEventListener(
  "click",
  reporting(() => download("v1/corrections", "corrections.jsonl")),
);
