// A filing's page beside the answer, with the cited cells marked. On a phone it fills the screen.

import { download, get, query, send } from "../api.js";
import { busy, byId, fill, h, problem, reporting } from "../dom.js";
import { title } from "../format.js";
import { drawnPage } from "./drawn.js";

const REMOVED =
  "This filing has been removed since it was cited, or is in a collection that you cannot see. " +
  "The audit record keeps what was quoted from it.";
const dialog = byId("viewer");
const sheet = byId("viewer-sheet");
const wide = matchMedia("(min-width: 1000px)");
const pressed = (id) => byId(id).ariaPressed === "true";

let places = [];
let current, chosen, filing, opener, loading, picture;

/** Show one among some places. Each has sha256 and page; places.js gives the rest. */
export function showPlaces(all, first = all[0]) {
  places = all;
  opener = document.activeElement;
  if (!dialog.open) wide.matches ? dialog.show() : dialog.showModal();
  byId("viewer-close").focus({ preventScroll: true });
  // Beside the viewer there is less room, and what was clicked must stay in sight.
  if (opener.closest(".scroller")) opener.scrollIntoView({ block: "nearest", inline: "nearest" });
  const chip = (place) => h("button.chip", { onclick: () => show((chosen = place)) }, place.label);
  fill(byId("viewer-places"), places.length > 1 && places.map(chip));
  show((chosen = first));
}

export const closeViewer = () => dialog.close();

async function show(place) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  current = place;
  for (const [index, chip] of [...byId("viewer-places").children].entries()) {
    chip.ariaPressed = String(places[index] === place);
  }
  // All of the page before must go at once, or it would pass for the source of this figure.
  if (filing?.sha256 !== place.sha256) forget(place);
  fill(byId("viewer-cell"));
  fill(sheet, busy("Opening the page…"));
  const path = `v1/documents/${place.sha256}/pages/${place.page}`;
  try {
    const page = await get(`${path}?${sought(place)}`, signal);
    describe(page);
    const asText = filing.media_type !== "pdf" || pressed("viewer-text");
    const content = asText ? drawnPage(page.blocks) : await image(page, place, path, signal);
    if (signal.aborted) return;
    fill(sheet, content);
    centre();
  } catch (error) {
    if (signal.aborted) return;
    const isGone = error.status === 404 && error.message.includes(place.sha256);
    if (isGone) forget(place);
    fill(sheet, isGone ? [h("p.note", {}, REMOVED), place.quote && h("div.drawn", {}, place.quote)] : problem(error));
  }
}

function sought({ quote, figure, amount, column, box }) {
  const cut = (text, length) => text && [...text].slice(0, length).join("");
  return query({ quote: cut(quote, 2000), figure: cut(figure, 200), amount, column: cut(column, 500), box });
}

function forget(place) {
  filing = null;
  byId("viewer-title").textContent = place.document ?? "The cited filing";
  byId("viewer-section").textContent = `Page ${place.page}`;
  byId("viewer-tools").hidden = true;
}

function describe({ cell, ...page }) {
  filing = page.filing;
  byId("viewer-title").textContent = title(filing);
  const warning = { ocr: "Read by OCR", unreadable: "No readable text" }[page.source];
  byId("viewer-section").textContent = [page.section, warning].filter(Boolean).join(" · ");
  Object.assign(byId("viewer-page"), { value: page.page, max: filing.pages });
  byId("viewer-pages").textContent = `of ${filing.pages}`;
  byId("viewer-zoom").hidden = byId("viewer-text").hidden = filing.media_type !== "pdf";
  byId("viewer-tools").hidden = false;
  // On a zoomed page, the cell's row and column may be named far out of sight.
  const name = cell && [...cell.parents.slice(-1), cell.label, cell.heading].filter(Boolean).join(" · ");
  fill(byId("viewer-cell"), cell && [name, ": ", h("strong", {}, cell.printed)]);
}

async function image(page, place, path, signal) {
  const png = await (await send(`${path}/image`, { signal })).blob();
  URL.revokeObjectURL(picture);
  picture = URL.createObjectURL(png);
  const shown = h("img", { src: picture, alt: `Page ${page.page} of ${title(page.filing)}` });
  await shown.decode();
  const others = places.filter((other) => other.box && onPage(other, place) && String(other.box) !== String(page.box));
  const marks = [others.map((other) => mark(other.box, "mark")), page.box && mark(page.box, "mark.current")];
  return h("div.page", {}, shown, marks);
}

const onPage = (one, other) => one.sha256 === other.sha256 && one.page === other.page;

function mark([left, top, right, bottom], selector) {
  const element = h(selector);
  const edges = [top, 1 - right, 1 - bottom, left];
  element.style.inset = edges.map((edge, side) => `calc(${edge * 100}% - ${side % 2 ? 3 : 0}px)`).join(" ");
  return element;
}

function centre() {
  const target = sheet.querySelector("mark.current") ?? sheet.querySelector("mark");
  if (!target) return sheet.scrollTo(0, 0);
  // A drawn table scrolls by itself, under its headings and beside its labels.
  for (const frame of [target.closest(".scroller"), sheet].filter(Boolean)) {
    const [spot, edges] = [target, frame].map((element) => element.getBoundingClientRect());
    const margin = frame === sheet ? Math.min(edges.width / 4, 120) : 16;
    frame.scrollBy(spot.right - edges.right + margin, spot.top - edges.top - edges.height / 2.5);
  }
  const top = target.closest(".scroller")?.getBoundingClientRect().top;
  if (top !== undefined) sheet.scrollBy(0, Math.min(0, top - sheet.getBoundingClientRect().top));
}

function turnTo(page) {
  if (filing && Number.isInteger(page) && page >= 1 && page <= filing.pages) {
    const bare = { sha256: filing.sha256, page };
    show([chosen, ...places].find((place) => onPage(place, bare)) ?? bare);
  }
}

function toggle(id, then) {
  byId(id).addEventListener("click", () => {
    byId(id).ariaPressed = String(!pressed(id));
    then();
  });
}

toggle("viewer-text", () => show(current));
toggle("viewer-zoom", centre);
// A whole page at the width of a phone is too small to read.
byId("viewer-zoom").ariaPressed = String(innerWidth < 600);
byId("viewer-previous").addEventListener("click", () => turnTo(current.page - 1));
byId("viewer-next").addEventListener("click", () => turnTo(current.page + 1));
byId("viewer-page").addEventListener("change", (event) => turnTo(event.target.valueAsNumber));
byId("viewer-close").addEventListener("click", closeViewer);
byId("viewer-download").addEventListener(
  "click",
  reporting(() => download(`v1/documents/${filing.sha256}/original`, filing.name)),
);
dialog.addEventListener("close", () => {
  if (document.activeElement === document.body || dialog.contains(document.activeElement)) opener?.focus();
});
// Only a modal dialog closes on Escape by itself.
addEventListener("keydown", (event) => event.key === "Escape" && closeViewer());
wide.addEventListener("change", closeViewer);
