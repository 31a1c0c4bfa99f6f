// The review queue.

import { download, get, post, query } from "../api.js";
import { announce, byId, fill, h, latest, onSubmit, reporting, settled } from "../dom.js";
import { badge, moment, words } from "../format.js";
import { lessonOffer } from "../parts/lesson.js";
import { answerCard, decisionNote } from "../parts/result.js";
import { may } from "../session.js";

const PAGE = 20;
const form = byId("review-form");
const outlet = byId("review-list");
const newest = latest();

/** The items that are open, the page and the status stay as they were while the user is away. */
const opened = new Set();
let [offset, status] = [0, ""];

export async function countPending() {
  if (!may("reviewer")) return;
  const { total } = await get("v1/reviews?limit=0").catch(() => ({}));
  byId("pending").textContent = total || "";
}

export async function showReviews() {
  const fields = Object.fromEntries(new FormData(form));
  const page = await newest(get(`v1/reviews?${query({ ...fields, status, offset, limit: PAGE })}`));
  if (!page) return;
  const { reviews, total, statuses } = page;
  if (offset && !reviews.length) return turnTo(0);
  // Those just decided have left the pending list, so its next page starts that much sooner.
  const gone = () => (fields.state === "pending" ? outlet.querySelectorAll(".settled").length : 0);
  const turner = (label, disabled, to) => h("button", { disabled, onclick: reporting(() => turnTo(to())) }, label);
  const paging = h(
    "div.actions.spread",
    {},
    turner("Newer", !offset, () => Math.max(0, offset - PAGE)),
    h("span.muted", {}, `${offset + 1} to ${offset + reviews.length} of ${total}`),
    turner("Older", offset + reviews.length >= total, () => offset + reviews.length - gone()),
  );
  fill(byId("review-statuses"), ["", "unverified", "abstained"].map((name) => statusChip(name, statuses)));
  fill(outlet, reviews.map(item), total > PAGE && paging, !total && h("p.empty", {}, "No answers match."));
  countPending();
}

function turnTo(start) {
  offset = start;
  return showReviews();
}

function statusChip(name, counts) {
  const count = name ? (counts[name] ?? 0) : Object.values(counts).reduce((sum, one) => sum + one, 0);
  const onclick = reporting(() => ((status = name), turnTo(0)));
  return h("button.chip", { "aria-pressed": String(name === status), onclick }, `${words(name || "all")} ${count}`);
}

function item(review) {
  const { id, answer, state } = review;
  const isPending = state === "pending";
  const ontoggle = ({ target }) => (target.open ? opened.add(id) : opened.delete(id));
  return h(
    "details.card.review",
    { open: opened.has(id) || (isPending && Boolean(sessionStorage.getItem(id))), ontoggle },
    h(
      "summary",
      {},
      h("span.question", {}, review.question),
      h(
        "span.muted",
        {},
        isPending ? badge(answer.status) : [badge(state), ` by ${review.reviewer} · was ${answer.status} ·`],
        ` asked by ${review.asker}, ${moment(review.asked)}`,
      ),
    ),
    h("p.muted", {}, sight(review)),
    answerCard(answer, review.question),
    isPending ? decisionForm(id) : decisionNote(review),
    state === "corrected" && lessonOffer("Learn from this correction", { answer: id }),
  );
}

/** A refusal may be right for its asker, though the reviewer can see the filing. */
function sight({ asker, collections, filters }) {
  const narrowed = Object.entries(filters ?? {}).filter(([, value]) => value !== null);
  const seen = collections ? `only ${collections.join(", ") || "no collection"}` : "every collection";
  const scope = narrowed.map(([name, value]) => `${name.replace("_", " ")} ${value}`).join(", ");
  return `${asker} could see ${seen}${scope && `, and asked of ${scope} alone`}.`;
}

function decisionForm(id) {
  const draft = JSON.parse(sessionStorage.getItem(id) ?? "{}");
  const trouble = h("div");
  const button = (value, label) => h("button", { value }, label);
  const field = (name, label) => h("label", {}, label, h("textarea", { name, rows: 1, maxlength: 4000 }, draft[name]));
  const keep = () => sessionStorage.setItem(id, JSON.stringify(Object.fromEntries(new FormData(deciding))));
  const deciding = h(
    "form.stack",
    { oninput: keep },
    field("correction", "The right answer, or ABSTAIN if the filings have none"),
    field("note", "Note"),
    trouble,
    h("div.actions", {}, button("approve", "Approve"), button("correct", "Correct"), button("reject", "Reject")),
  );
  onSubmit(deciding, trouble, async ({ correction, note }, decision) => {
    const path = `v1/reviews/${id}`;
    const review = await post(path, { decision, note, correction: correction.trim() || null }).catch(async (error) => {
      if (error.status !== 409) throw error;
      return { ...(await get(path)), forestalled: true };
    });
    sessionStorage.removeItem(id);
    const entry = item(review);
    entry.classList.add("settled");
    if (review.forestalled) entry.append(h("p.note", {}, `${review.reviewer} decided first, so your decision was not recorded.`));
    deciding.closest(".review").replaceWith(entry);
    entry.querySelector("summary").focus();
    announce(`The answer is ${review.state}.`);
    countPending();
  });
  return deciding;
}

form.addEventListener("input", settled(reporting(() => turnTo(0))));
form.addEventListener("submit", (event) => event.preventDefault());
byId("export-corrections").addEventListener(
  "click",
  reporting(() => download("v1/corrections", "corrections.jsonl")),
);
