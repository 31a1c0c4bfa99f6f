// A list of filings, each with what ingest warned of and, for an admin, its controls.

import { get, post, send } from "../api.js";
import { announce, byId, fill, h, onSubmit, reporting, table } from "../dom.js";
import { period, title, words } from "../format.js";
import { may, me } from "../session.js";
import { closeViewer, showPlaces } from "./viewer.js";

const IDENTITY = ["company", "ticker", "form", "fiscal_year", "fiscal_quarter", "period_end"];
const dialog = byId("filing-dialog");
const editor = byId("filing-form");

let editing;

/** Fetch the list anew, and offer its values in the filters. */
export async function loadFilings() {
  const filings = (await get("v1/documents?limit=1000000")).documents;
  for (const [list, field] of [["companies", "company"], ["forms", "form"], ["collections", "collections"]]) {
    const values = new Set(filings.flatMap((filing) => filing[field] ?? []));
    fill(byId(list), [...values].map((value) => h("option", { value })));
  }
  return filings;
}

/** `refresh` is called once a filing has been corrected, moved or removed. */
export function filingTable(filings, refresh) {
  const headings = ["Filing", "Form", "Period", "Pages", "Collections", ...(may("admin") ? [""] : [])];
  return h("div.card.flush", {}, table(headings, filings.map((filing) => row(filing, refresh))));
}

function row(filing, refresh) {
  const open = () => showPlaces([{ sha256: filing.sha256, page: 1, document: title(filing) }]);
  const company = filing.company && h("a.company", { href: `#company/${encodeURIComponent(filing.company)}` }, filing.company);
  const warnings = filing.warnings.map((warning) => h("small.doubt", {}, `${warning[0].toUpperCase()}${warning.slice(1)}.`));
  const cells = [
    h("div", {}, company, h("small", {}, h("button.link", { onclick: open }, filing.name)), warnings),
    filing.form ?? "Unknown",
    h("div.period", {}, period(filing) || "Unknown", filing.fiscal_year && h("small", {}, filing.period_end)),
    filing.pages,
    filing.collections.join(", "),
  ];
  const control = (verb, work) => h("button.quiet", { "aria-label": `${verb} ${title(filing)}`, onclick: reporting(() => work(filing, refresh)) }, verb);
  return may("admin") ? [...cells, h("div.controls", {}, control("Edit", edit), control("Remove", remove))] : cells;
}

async function remove(filing, refresh) {
  const reach = `It leaves every collection${me.collections ? " of yours" : ""} that holds it: ${filing.collections.join(", ")}.`;
  if (!confirm(`Remove ${title(filing)}? ${reach} The audit trail keeps what was said about it.`)) return;
  await send(`v1/documents/${filing.sha256}`, { method: "DELETE" });
  closeViewer();
  announce(`Removed ${title(filing)}.`);
  await refresh();
}

function edit(filing, refresh) {
  editing = { filing, refresh };
  editor.reset();
  for (const name of IDENTITY) editor.elements[name].value = filing[name] ?? "";
  fill(editor.collection, filing.collections.map((value) => h("option", { value }, value)));
  fill(byId("filing-title"), filing.name);
  fill(byId("filing-problem"));
  dialog.showModal();
}

onSubmit(editor, byId("filing-problem"), async (fields) => {
  const { filing, refresh } = editing;
  const path = `v1/documents/${filing.sha256}`;
  const changed = IDENTITY.filter((name) => fields[name].trim() !== String(filing[name] ?? ""));
  const emptied = changed.find((name) => !fields[name].trim());
  if (emptied) throw new Error(`${words(emptied)} can be changed, but not emptied.`);
  const body = Object.fromEntries(changed.map((name) => [name, fields[name]]));
  if (changed.length) editing.filing = await (await send(path, { method: "PATCH", body })).json();
  const to = fields.to.trim();
  if (to && to !== fields.collection) await post(`${path}/move`, { to, collection: fields.collection });
  dialog.close();
  announce("Saved.");
  await reporting(() => refresh(editing.filing))();
});

byId("filing-cancel").addEventListener("click", () => dialog.close());
