// Many questions at once, filling a table as the answers come.

import { download, get, stream } from "./api.js";
import { announce, busy, byId, fill, h, onSubmit, reporting, table } from "./dom.js";
import { badge, plural, quantity } from "./format.js";
import { countPending } from "./review.js";

const outlet = byId("batch-result");
const HEADINGS = ["Question", "Status", "Answer"];

let shown;

const lines = (text) => text.split(/[\n\t]/).map((line) => line.trim()).filter(Boolean);

onSubmit(byId("batch-form"), outlet, async (fields) => {
  const request = Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, lines(text)]));
  const progress = h("progress", { "aria-label": "Questions answered" });
  const sofar = table(HEADINGS, []);
  fill(outlet, busy("Starting…"));
  const batch = await stream("v1/batches", request, {
    plan({ questions }) {
      Object.assign(progress, { max: questions.length, value: 0 });
      fill(outlet, progress, h("div.card.flush", {}, sofar));
    },
    row(answered) {
      progress.value += 1;
      sofar.tBodies[0].append(table(HEADINGS, [cells(answered)]).tBodies[0].rows[0]);
    },
  });
  if (location.hash.startsWith("#batch")) history.replaceState(null, "", `#batch/${batch.id}`);
  announce(finish(batch));
  countPending();
});

export async function showBatch(id) {
  if (id && id !== shown) finish(await get(`v1/batches/${encodeURIComponent(id)}`));
}

function finish({ id, rows }) {
  shown = id;
  const verified = rows.filter(({ answer }) => answer?.status === "verified").length;
  const summary = `${verified} of ${plural(rows.length, "answer")} verified`;
  const saver = (format, label) => {
    const save = () => download(`v1/batches/${id}?format=${format}`, `batch-${id.slice(0, 8)}.${format}`);
    return h("button", { onclick: reporting(save) }, label);
  };
  const savers = h("div.actions", {}, saver("xlsx", "Download xlsx"), saver("csv", "Download CSV"));
  fill(
    outlet,
    h("div.actions.spread", {}, h("strong", {}, summary), savers),
    h("div.card.flush", {}, table(HEADINGS, rows.map(cells))),
  );
  return summary;
}

function cells({ question, answer, error }) {
  if (!answer) return [question, badge("error"), error];
  const said = answer.value ? quantity(answer.value) : answer.answer;
  return [question, badge(answer.status), h("a", { href: `#answer/${answer.id}` }, said)];
}
