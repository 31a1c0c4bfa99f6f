// Shows the view that the address names: #ask, #filings, #answer/ID and so on.

import { showAsk, showRecord } from "./ask.js";
import { showBatch } from "./batch.js";
import { byId, reporting } from "./dom.js";
import { showFilings } from "./filings.js";
import { countPending, showReviews } from "./review.js";
import { identify } from "./session.js";
import { closeViewer } from "./viewer.js";

const VIEWS = new Map([
  ["ask", showAsk],
  ["verify", () => {}],
  ["batch", showBatch],
  ["filings", showFilings],
  ["review", showReviews],
  ["answer", showRecord],
]);

async function route(event) {
  const [wanted, id] = location.hash.slice(1).split("/");
  const name = VIEWS.has(wanted) ? wanted : "ask";
  closeViewer();
  for (const view of VIEWS.keys()) byId(`view-${view}`).hidden = view !== name;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
  const heading = byId(`view-${name}`).querySelector("h1");
  document.title = `${heading.textContent} · Lazarus`;
  if (name === "ask") byId("ask-question").focus();
  else if (event) heading.focus();
  await VIEWS.get(name)(id);
}

addEventListener("hashchange", reporting(route));
reporting(async () => {
  await identify();
  countPending();
  await route();
})();
