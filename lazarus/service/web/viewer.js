// A filing's page beside the answer, with the cited cells marked. On a phone it fills the screen.

import { download, get, send } from "./api.js";
import { busy, byId, fill, h, problem, reporting } from "./dom.js";
import { title } from "./format.js";

const dialog = byId("viewer");
const sheet = byId("viewer-sheet");
const wide = matchMedia("(min-width: 1000px)");
const pressed = (id) => byId(id).ariaPressed === "true";

let places = [];
let current, filing, opener, loading, picture;

/** Show `chosen` among some places. Each has sha256 and page, and may have box, quote and label. */
export function showPlaces(all, chosen = all[0]) {
  places = all;
  opener = document.activeElement;
  if (!dialog.open) wide.matches ? dialog.show() : dialog.showModal();
  byId("viewer-close").focus({ preventScroll: true });
  const chip = (place) => h("button.chip", { onclick: () => show(place) }, place.label);
  fill(byId("viewer-places"), places.length > 1 && places.map(chip));
  show(chosen);
}

export const closeViewer = () => dialog.close();

async function show(place) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  current = place;
  for (const [index, chip] of [...byId("viewer-places").children].entries()) {
    chip.ariaPressed = String(places[index] === place);
  }
  // The page before must go at once, or it would pass for the source of this figure.
  fill(sheet, busy("Opening the page…"));
  const path = `v1/documents/${place.sha256}/pages/${place.page}`;
  const sought = !place.box && place.quote ? [...place.quote].slice(0, 2000).join("") : "";
  try {
    const page = await get(`${path}?${new URLSearchParams({ quote: sought })}`, signal);
    describe(page);
    const asText = filing.media_type !== "pdf" || pressed("viewer-text");
    const content = asText ? text(page, place) : await image(page, place, path, signal);
    if (signal.aborted) return;
    fill(sheet, content);
    centre();
  } catch (error) {
    if (!signal.aborted) fill(sheet, problem(error));
  }
}

function describe(page) {
  filing = page.filing;
  byId("viewer-title").textContent = title(filing);
  const warning = { ocr: "Read by OCR", unreadable: "No readable text" }[page.source];
  byId("viewer-section").textContent = [page.section, warning].filter(Boolean).join(" · ");
  Object.assign(byId("viewer-page"), { value: page.page, max: filing.pages });
  byId("viewer-pages").textContent = `of ${filing.pages}`;
  byId("viewer-zoom").hidden = byId("viewer-text").hidden = filing.media_type !== "pdf";
}

async function image(page, place, path, signal) {
  const png = await (await send(`${path}/image`, { signal })).blob();
  URL.revokeObjectURL(picture);
  picture = URL.createObjectURL(png);
  const shown = h("img", { src: picture, alt: `Page ${page.page} of ${title(page.filing)}` });
  await shown.decode();
  const box = place.box ?? page.box;
  const neighbours = places.filter(
    (other) => other.box && other.sha256 === place.sha256 && other.page === place.page,
  );
  const others = neighbours.filter((other) => String(other.box) !== String(box));
  const marks = [others.map((other) => mark(other.box, "mark")), box && mark(box, "mark.current")];
  return h("div.page", {}, shown, marks);
}

function mark([left, top, right, bottom], selector) {
  const element = h(selector);
  const edges = [top, 1 - right, 1 - bottom, left];
  element.style.inset = edges.map((edge, side) => `calc(${edge * 100}% - ${side % 2 ? 3 : 0}px)`).join(" ");
  return element;
}

/** The page's text with the quote marked, and within that the figure, if it is there only once. */
function text(page, { quote, printed }) {
  const [before, quoted, after] = around(page.text, quote ?? printed);
  if (!quoted) return h("pre", {}, page.text);
  const [left, cell, right] = around(quoted, printed);
  const marked =
    cell && !around(right, printed)[1]
      ? h("mark", {}, left, h("mark.current", {}, cell), right)
      : h("mark.current", {}, quoted);
  return h("pre", {}, before, marked, after);
}

/** The text before, of and after the wanted words, whatever the spacing and punctuation in them. */
function around(text, wanted) {
  const pattern = wanted?.match(/[\p{L}\p{N}]+/gu)?.join("[^\\p{L}\\p{N}]*");
  const whole = `(?<![\\p{L}\\p{N}]|\\d[.,])${pattern}(?![.,]?\\d)`;
  const found = pattern && new RegExp(whole, "iu").exec(text);
  if (!found) return [text];
  return [text.slice(0, found.index), found[0], text.slice(found.index + found[0].length)];
}

function centre() {
  const target = sheet.querySelector("mark.current")?.getBoundingClientRect();
  if (!target) return sheet.scrollTo(0, 0);
  const frame = sheet.getBoundingClientRect();
  sheet.scrollBy(
    target.right - frame.right + Math.min(frame.width / 4, 120),
    target.top - frame.top - frame.height / 2.5,
  );
}

function turnTo(page) {
  if (filing && Number.isInteger(page) && page >= 1 && page <= filing.pages) {
    show({ sha256: filing.sha256, page });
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
