// Browsing the filings.

import { byId, fill, h } from "../dom.js";
import { plural, squash, title } from "../format.js";
import { filingTable, loadFilings } from "../parts/shelf.js";
import { offerUploads } from "../parts/uploads.js";
import { showPlaces } from "../parts/viewer.js";
import { me } from "../session.js";

const MOST_ROWS = 200;

let filings = [];

/** A workbook's links go on to name a filing, a page and the row that is cited there. */
export async function showFilings(sha256, page, quote) {
  if (sha256) showPlaces([{ sha256, page: Number(page) || 1, quote }]);
  await refresh();
}

async function refresh() {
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
    found.length > 0 && filingTable(found.slice(0, MOST_ROWS), refresh),
  );
}

byId("filing-search").addEventListener("input", list);
offerUploads(refresh);
