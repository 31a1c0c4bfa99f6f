// Shows the view that the address names: #ask, #filings, #answer/ID and so on.

import { byId, reporting } from "./dom.js";
import { closeViewer } from "./parts/viewer.js";
import { identify, me } from "./session.js";
import { showAsk } from "./views/ask.js";
import { showBatch } from "./views/batch.js";
import { showCompany } from "./views/company.js";
import { showFilings } from "./views/filings.js";
import { showHistory } from "./views/history.js";
import { showRecord } from "./views/record.js";
import { countPending, showReviews } from "./views/review.js";
import { showVerify } from "./views/verify.js";

const VIEWS = new Map([
  ["ask", showAsk],
  ["verify", showVerify],
  ["batch", showBatch],
  ["history", showHistory],
  ["filings", showFilings],
  ["company", showCompany],
  ["review", showReviews],
  ["answer", showRecord],
]);
const PARENTS = { company: "filings", answer: "history" };

async function route(event) {
  if (!me.role) {
    await identify();
    countPending();
  }
  const [wanted, ...rest] = location.hash.slice(1).split("/");
  const name = VIEWS.has(wanted) ? wanted : "ask";
  closeViewer();
  for (const view of VIEWS.keys()) byId(`view-${view}`).hidden = view !== name;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${PARENTS[name] ?? name}` ? "page" : null;
  }
  const heading = byId(`view-${name}`).querySelector("h1");
  document.title = `${heading.textContent} · Lazarus`;
  if (name === "ask") byId("ask-question").focus();
  else if (event) heading.focus();
  await VIEWS.get(name)(...(name === wanted ? rest.map(decodeURIComponent) : []));
}

addEventListener("hashchange", reporting(route));
addEventListener("returned", () => {
  const failedToOpen = byId("trouble").querySelector(".away");
  for (const notice of document.querySelectorAll(".away")) notice.remove();
  if (failedToOpen) reporting(route)();
});
addEventListener("answered", countPending);
reporting(route)();
