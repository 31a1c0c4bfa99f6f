// Browsing the filings.

import { byId, fill, h } from "../dom.js";
import { plural, squash, title } from "../format.js";
import { filingTable, loadFilings } from "../parts/shelf.js";
import { offerUploads } from "../parts/uploads.js";
import { me } from "../session.js";

const MOST_ROWS = 200;

let filings = [];

export async function showFilings() {
  byId("upload-form").collection.placeholder = me.collections?.[0] ?? "default";
  filings = await loadFilings();
  list();
}

function list() {
  const terms = byId("filing-search").value.split(/\s+/).map(squash);
  const found = filings.filter((filing) => {
    const text = [title(filing), filing.ticker ?? "", filing.name, filing.aliases, filing.collections].flat().map(squash).join(" ");
    return terms.every((term) => text.includes(term));
  });
  const more = found.length > MOST_ROWS ? `, of which the first ${MOST_ROWS} are shown` : "";
  fill(
    byId("filing-list"),
    h("p.muted", {}, plural(found.length, "filing"), more),
    found.length > 0 && filingTable(found.slice(0, MOST_ROWS), showFilings),
  );
}

byId("filing-search").addEventListener("input", list);
offerUploads(showFilings);
