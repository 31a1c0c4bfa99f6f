// The user's own answers, checks and batches.

import { get, query } from "../api.js";
import { byId, fill, h, latest, reporting, settled } from "../dom.js";
import { badge, moment } from "../format.js";

const KINDS = { ask: "", verify: "Check · ", batch: "Batch · " };
const outlet = byId("history-list");
const newest = latest();

export const showHistory = () => extend([]);

async function extend(earlier, before) {
  const search = byId("history-search").value;
  const page = await newest(get(`v1/history?${query({ search, before })}`));
  if (!page) return;
  const entries = [...earlier, ...page.entries];
  const nothing = search ? `Nothing ${page.older ? "recent " : ""}matches.` : "What you ask, verify and run will be listed here.";
  fill(
    outlet,
    entries.length ? h("ul.card.flush.entries", {}, entries.map(item)) : h("p.empty", {}, nothing),
    page.older && h("button", { onclick: reporting(() => extend(entries, page.older)) }, "Older"),
  );
}

function item({ id, kind, time, title, status, summary, review }) {
  return h(
    "li",
    {},
    h("a", { href: `#${kind === "batch" ? "batch" : "answer"}/${id}` }, title),
    summary && h("p", {}, summary),
    review && h("p", {}, badge(review.state), ` by ${review.reviewer}`, review.correction && [": ", h("strong", {}, review.correction)]),
    h("small", {}, badge(status), ` ${KINDS[kind]}${moment(time)} · `, h("code", {}, id.slice(0, 8))),
  );
}

byId("history-search").addEventListener("input", settled(reporting(showHistory)));
