// One answer or check at its own address.

import { byId, fill, h } from "../dom.js";
import { moment } from "../format.js";
import { sourcePlaces } from "../parts/places.js";
import { loadRecord, recordCards } from "../parts/records.js";
import { showPlaces } from "../parts/viewer.js";

/** A workbook's links end in /source, which opens the cited page too. */
export async function showRecord(id, part) {
  const outlet = fill(byId("answer-result"));
  const record = await loadRecord(id);
  const { asked, result } = record;
  if (asked.request_kind === "batch") return location.replace(`#batch/${asked.request_id}`);
  const typed = asked.typed && asked.typed !== asked.question && `, as “${asked.typed}”`;
  const onward = asked.request_kind === "ask" && [" · ", h("a", { href: `#ask/${asked.request_id}` }, "Ask a follow-up")];
  fill(
    outlet,
    h("h2.question", {}, asked.question || "A memo"),
    h("p.muted", {}, `Asked by ${asked.caller}, ${moment(asked.time)}`, typed, onward),
    recordCards(record),
  );
  const places = part === "source" ? sourcePlaces(result) : [];
  if (places.length) showPlaces(places);
}
