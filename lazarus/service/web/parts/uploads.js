// Adding filings. Chosen files wait until the user has named their collection and says so.

import { formData, stream } from "../api.js";
import { announce, byId, fill, h } from "../dom.js";
import { plural } from "../format.js";
import { me } from "../session.js";

const STAGES = {
  checking: "Checking the file…",
  reading: "Reading its pages and tables…",
  embedding: "Ready for questions. Indexing it by meaning…",
};
const form = byId("upload-form");
const list = byId("uploads");

/** Those that have been chosen, and all that the service has not yet received. */
const [chosen, unsent] = [new Set(), new Set()];
let uploads = Promise.resolve();

export function offerUploads(onAdded) {
  // A page cannot keep files over a reload, but it can say which ones were lost.
  for (const name of JSON.parse(sessionStorage.getItem("unsent") ?? "[]")) {
    list.append(h("li", {}, h("strong", {}, name), h("span.problem", {}, "The page was reloaded before this was sent. Choose it again.")));
  }
  remember();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    sendChosen(onAdded);
  });
}

function remember() {
  sessionStorage.setItem("unsent", JSON.stringify([...unsent].map(({ file }) => file.name)));
  fill(byId("upload-start"), `Add ${plural(chosen.size, "file")}`).hidden = !chosen.size;
}

function choose(files) {
  for (const file of files) {
    const item = h("li");
    const entry = { file, say: (...content) => fill(item, h("strong", {}, file.name), content) };
    const drop = () => (chosen.delete(entry), unsent.delete(entry), item.remove(), remember());
    list.append(entry.say(h("span.muted", {}, "Not added yet"), h("button.link", { onclick: drop }, "Leave out")));
    chosen.add(entry);
    unsent.add(entry);
  }
  remember();
}

/** One file at a time, so that a bad one costs only itself. */
function sendChosen(onAdded) {
  const collection = form.collection.value.trim() || form.collection.placeholder;
  for (const entry of chosen) {
    entry.say(h("span.muted", {}, "Waiting…"));
    const received = () => unsent.delete(entry) && remember();
    const fail = (error) => entry.say(h("span.problem", { role: "alert" }, error.message));
    uploads = uploads.then(() => upload(entry, collection, received)).catch(fail).finally(received).then(onAdded).catch(() => {});
  }
  chosen.clear();
  remember();
}

async function upload({ file, say }, collection, received) {
  if (file.size > me.max_file_mb * 2 ** 20) throw new Error(`The limit is ${me.max_file_mb} MB.`);
  const working = (text, value, max) =>
    say(h("span.muted", {}, text), h("progress", { value: max > 1 && value, max, "aria-label": text }));
  working("Sending…");
  const report = await stream("v1/documents", formData({ file, collection }), {
    progress({ stage, done, total }) {
      received();
      working(STAGES[stage] ?? stage, done, total);
    },
  });
  const [stored] = [...report.added, ...report.duplicates];
  const outcome = `${report.added.length ? "Added to" : "Already in"} ${collection}: ${stored.title}`;
  say(h("span", {}, outcome), report.warnings.map((warning) => h("p.note", {}, warning)));
  announce(outcome);
}

form.files.addEventListener("change", () => {
  choose([...form.files.files]);
  form.files.value = "";
});
form.addEventListener("dragover", (event) => event.preventDefault());
form.addEventListener("drop", (event) => {
  event.preventDefault();
  choose([...event.dataTransfer.files]);
});
addEventListener("beforeunload", (event) => unsent.size && event.preventDefault());
