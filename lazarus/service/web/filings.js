// Browsing, adding and removing filings.

import { get, send, stream } from "./api.js";
import { announce, byId, fill, h, reporting, table } from "./dom.js";
import { period, plural, title } from "./format.js";
import { may, me } from "./session.js";
import { closeViewer, showPlaces } from "./viewer.js";

const MOST_ROWS = 200;
const STAGES = {
  checking: "Checking the file…",
  reading: "Reading its pages and tables…",
  embedding: "Ready for questions. Indexing it by meaning…",
};
const form = byId("upload-form");

let filings = [];
let uploads = Promise.resolve();

/** Fetch the list anew, and offer its values in the filters. */
export async function loadFilings() {
  filings = (await get("v1/documents?limit=1000000")).documents;
  for (const [list, field] of [["companies", "company"], ["forms", "form"], ["collections", "collections"]]) {
    const values = new Set(filings.flatMap((filing) => filing[field] ?? []));
    fill(byId(list), [...values].map((value) => h("option", { value })));
  }
  return filings;
}

export async function showFilings() {
  form.collection.placeholder = me.collections?.[0] ?? "default";
  await loadFilings();
  list();
}

function list() {
  const terms = byId("filing-search").value.toLowerCase().split(/\s+/);
  const found = filings.filter((filing) => {
    const text = [title(filing), filing.ticker, filing.name, filing.collections].join(" ").toLowerCase();
    return terms.every((term) => text.includes(term));
  });
  const headings = ["Company", "Form", "Period", "Pages", "Collections", ...(may("admin") ? ["Remove"] : [])];
  const more = found.length > MOST_ROWS ? `, of which the first ${MOST_ROWS} are shown` : "";
  fill(
    byId("filing-list"),
    h("p.muted", {}, plural(found.length, "filing"), more),
    found.length > 0 && h("div.card.flush", {}, table(headings, found.slice(0, MOST_ROWS).map(row))),
  );
}

function row(filing) {
  const open = () => showPlaces([{ sha256: filing.sha256, page: 1 }]);
  const unreadable = filing.unreadable_pages.length;
  const cells = [
    h("div", {}, h("button.link", { onclick: open }, filing.company ?? filing.name), h("small", {}, filing.name)),
    filing.form ?? "Unknown",
    h("div", {}, period(filing) || "Unknown", filing.fiscal_year && h("small", {}, filing.period_end)),
    h("div", {}, filing.pages, unreadable > 0 && h("small", {}, `${unreadable} unreadable`)),
    filing.collections.join(", "),
  ];
  const removal = { "aria-label": `Remove ${title(filing)}`, onclick: reporting(() => remove(filing)) };
  return may("admin") ? [...cells, h("button.quiet", removal, "✕")] : cells;
}

async function remove(filing) {
  if (!confirm(`Remove ${title(filing)}? The audit trail keeps what was said about it.`)) return;
  await send(`v1/documents/${filing.sha256}`, { method: "DELETE" });
  closeViewer();
  await showFilings();
  announce(`Removed ${title(filing)}.`);
  byId("filing-search").focus();
}

/** One file at a time, so that a bad one costs only itself. */
function enqueue(files) {
  const collection = form.collection.value.trim() || form.collection.placeholder;
  for (const file of files) {
    const item = h("li");
    const say = (...content) => fill(item, h("strong", {}, file.name), content);
    byId("uploads").append(say(h("span.muted", {}, "Waiting…")));
    const fail = (error) => say(h("span.problem", { role: "alert" }, error.message));
    uploads = uploads.then(() => upload(file, collection, say)).catch(fail);
  }
}

async function upload(file, collection, say) {
  if (file.size > me.max_file_mb * 2 ** 20) throw new Error(`The limit is ${me.max_file_mb} MB.`);
  const working = (text, value, max) =>
    say(h("span.muted", {}, text), h("progress", { value: max > 1 && value, max, "aria-label": text }));
  const body = new FormData();
  body.append("file", file);
  body.append("collection", collection);
  working("Sending…");
  const report = await stream("v1/documents", body, {
    progress: ({ stage, done, total }) => working(STAGES[stage] ?? stage, done, total),
  });
  const [stored] = [...report.added, ...report.duplicates];
  const outcome = `${report.added.length ? "Added" : "Already here"}: ${stored.title}`;
  say(h("span", {}, outcome), report.warnings.map((warning) => h("p.note", {}, warning)));
  announce(outcome);
  await showFilings();
}

byId("filing-search").addEventListener("input", list);
form.addEventListener("submit", (event) => event.preventDefault());
form.files.addEventListener("change", () => {
  enqueue([...form.files.files]);
  form.files.value = "";
});
form.addEventListener("dragover", (event) => event.preventDefault());
form.addEventListener("drop", (event) => {
  event.preventDefault();
  enqueue([...event.dataTransfer.files]);
});
