// One company: its filings and the gaps between them, its statements, and what changed.

import { download, get, query } from "../api.js";
import { busy, byId, fill, fold, h, latest, onSubmit, problem } from "../dom.js";
import { period, plural } from "../format.js";
import { sideBySide } from "../parts/changes.js";
import { figureTable } from "../parts/figures.js";
import { filingTable } from "../parts/shelf.js";

const OPEN_FILINGS = 6;
const MOST_CHANGES = 200;
const [statementsForm, changesForm] = [byId("statements-form"), byId("changes-form")];
const [newestCompany, newestStatements, newestChanges] = [latest(), latest(), latest()];

let company;

export async function showCompany(name) {
  const heading = fill(byId("view-company").querySelector("h1"), name);
  for (const id of ["company-filings", "statements", "statements-problem", "changes"]) fill(byId(id));
  const found = await newestCompany(get(`v1/company?${query({ name })}`));
  if (!found) return;
  const { filings, missing } = (company = found);
  document.title = `${fill(heading, company.name).textContent} · Lazarus`;
  // The only filing may have gone to another company, or gone altogether.
  const refresh = (edited) => {
    if (filings.length > 1) return showCompany(name);
    if (edited) history.replaceState(null, "", `#company/${encodeURIComponent(edited.company)}`);
    return edited ? showCompany(edited.company) : location.replace("#filings");
  };
  fill(
    byId("company-filings"),
    missing.length ? h("p.note", {}, `Missing between these filings: ${missing.join(", ")}.`) : null,
    fold(plural(filings.length, "filing") + (missing.length ? "" : ", with no report missing between them"), filings.length <= OPEN_FILINGS, filingTable(filings, refresh)),
  );
  offerPairs(filings);
  statementsForm.reset();
  if (filings.every((filing) => filing.fiscal_quarter)) statementsForm.quarterly.value = "true";
  await showStatements(Object.fromEntries(new FormData(statementsForm)));
}

async function showStatements(fields) {
  const outlet = fill(byId("statements"), busy("Joining the statements…"));
  const joined = await newestStatements(get(`v1/statements?${query({ company: company.name, ...fields })}`).catch((error) => ({ error })));
  if (!joined) return;
  if (joined.error) return fill(outlet, problem(joined.error));
  const tables = joined.tables.map((table) => h("div.card", {}, figureTable(table, { charted: false })));
  fill(outlet, tables, joined.notes.map((note) => h("small", {}, note)));
  // The newest period is the last.
  for (const frame of outlet.querySelectorAll(".scroller")) frame.scrollLeft = frame.scrollWidth;
}

/** At first, the newest filing that has an earlier one of its form. */
function offerPairs(filings) {
  const earlier = (filing, at) => filings.slice(at + 1).find((other) => other.form === filing.form);
  const after = filings.find(earlier) ?? filings[0];
  const before = earlier(after, filings.indexOf(after)) ?? filings[1];
  for (const [select, picked] of [[changesForm.elements.before, before], [changesForm.elements.after, after]]) {
    const option = (filing) => h("option", { value: filing.sha256, selected: filing === picked }, `${period(filing)} ${filing.form ?? filing.name}`);
    fill(select, filings.map(option));
  }
  changesForm.hidden = filings.length < 2;
  if (changesForm.hidden) fill(byId("changes"), h("p.muted", {}, "It takes two filings to compare."));
}

onSubmit(statementsForm, byId("statements-problem"), (fields, button) =>
  button === "workbook"
    ? download(`v1/statements?${query({ company: company.name, ...fields, format: "xlsx" })}`, `${company.name} statements.xlsx`)
    : showStatements(fields),
);

onSubmit(changesForm, byId("changes"), async (fields) => {
  const [asked, outlet] = [company, fill(byId("changes"), busy("Comparing the filings…"))];
  const diff = await newestChanges(get(`v1/diff?${query({ ...fields, limit: MOST_CHANGES })}`));
  if (diff && asked === company) fill(outlet, sideBySide(diff));
});
