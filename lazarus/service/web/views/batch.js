// Many questions at once. The service runs them, and the table follows from the batch's address.

import { download, formData, get, post } from "../api.js";
import { announce, byId, fill, h, onPick, onSubmit, problem, reporting, table } from "../dom.js";
import { badge, plural, quantity } from "../format.js";

const POLL_MS = 1000;
/** Cells come with tabs between them, or as CSV under a header. */
const CELLS = /\S\t+\S|^[a-z _]+(?:[,;] ?[a-z][a-z _]*)+\n|^questions?\n/i;
const form = byId("batch-form");
const outlet = byId("batch-result");
const trouble = byId("batch-problem");

let followed;

const items = (text) => text.split(/[\n\t]/).map((item) => item.trim()).filter(Boolean);

const lists = () => Object.fromEntries(["companies", "metrics", "periods"].map((name) => [name, items(form[name].value)]));

async function start(body) {
  const { id } = await post("v1/batches?wait=false", body);
  fill(trouble);
  location.hash = `#batch/${id}`;
}

const startSheet = (file) => start(formData({ file, ...lists() }));

onPick(byId("batch-file"), trouble, startSheet);
onSubmit(form, trouble, ({ questions }) =>
  CELLS.test(questions) ? startSheet(new File([questions], "Pasted cells")) : start({ questions: items(questions), ...lists() }),
);

export async function showBatch(id = followed?.id) {
  if (!id) return;
  history.replaceState(null, "", `#batch/${id}`);
  const batch = (followed = await get(`v1/batches/${encodeURIComponent(id)}`));
  const rows = (some) => table(["Question", ...batch.columns, "Status", "Answer"], some.map((row) => cells(row, batch.columns)));
  const [heading, notice, shown] = [h("div.stack", {}, summary(batch)), h("div.notice"), rows(batch.rows)];
  fill(outlet, heading, notice, batch.notes.map((note) => h("small", {}, note)), h("div.card.flush", {}, shown));
  outlet.scrollIntoView({ block: "nearest" });
  follow(batch, notice, (offset, answered) => {
    for (const [at, row] of [...rows(answered).tBodies[0].rows].entries()) shown.tBodies[0].rows[offset + at].replaceWith(row);
    fill(heading, summary(batch));
  });
}

/** Fetch new rows until it ends or another is opened. A lost connection only delays them. */
async function follow(batch, notice, update) {
  while (!batch.finished && batch === followed) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const offset = batch.rows.filter(isDone).length;
    try {
      const { rows, finished } = await get(`v1/batches/${batch.id}?offset=${offset}`);
      const answered = rows.filter(isDone);
      batch.rows.splice(offset, answered.length, ...answered);
      batch.finished = finished;
      fill(notice);
      if (answered.length || finished) update(offset, answered);
      if (finished) announce(tally(batch));
      if (finished) dispatchEvent(new Event("answered"));
    } catch (error) {
      fill(notice, problem(error));
      if (error.status < 500 && error.status !== 429) return;
    }
  }
}

const isDone = (row) => row.status !== "waiting";

const tally = ({ rows, finished }) =>
  finished
    ? `${rows.filter((row) => row.status === "verified").length} of ${plural(rows.length, "answer")} verified`
    : `${rows.filter(isDone).length} of ${plural(rows.length, "question")} answered. It goes on if you leave.`;

function summary(batch) {
  const path = `v1/batches/${batch.id}`;
  const button = (label, work) => h("button", { onclick: reporting(work) }, label);
  const saver = (format, label) => button(label, () => download(`${path}?format=${format}`, `batch-${batch.id.slice(0, 8)}.${format}`));
  const actions = [!batch.finished && button("Stop", () => post(`${path}/stop`)), saver("xlsx", "Download xlsx"), saver("csv", "Download CSV")];
  return [
    h("div.actions.spread", {}, h("div", {}, h("strong", {}, tally(batch)), h("small", {}, batch.title)), h("div.actions", {}, actions)),
    !batch.finished && h("progress", { value: batch.rows.filter(isDone).length, max: batch.rows.length, "aria-label": "Questions answered" }),
  ];
}

function cells({ question, cells: own, status, answer, figure, error, review }, columns) {
  const said = answer && h("a", { href: `#answer/${answer.id}` }, figure ? quantity(figure) : answer.answer.split("\n")[0]);
  const ruling = review && h("p", {}, badge(review.state), ` by ${review.reviewer}`, review.correction && `: ${review.correction}`);
  return [question, ...columns.map((name) => own[name]), badge(status), answer ? h("div", {}, said, ruling) : error];
}
