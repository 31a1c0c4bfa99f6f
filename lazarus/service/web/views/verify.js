// Checking a pasted answer, or a memo that is pasted or uploaded.

import { formData, stream } from "../api.js";
import { announce, busy, byId, fill, h, onPick, onSubmit, setAddress } from "../dom.js";
import { words } from "../format.js";
import { loadRecord, recordCards } from "../parts/records.js";
import { answerCard, awaitAnswer, verdictCard } from "../parts/result.js";
import { closeViewer } from "../parts/viewer.js";

const outlet = byId("verify-result");

let shown;

export async function showVerify(id) {
  if (id && id !== shown) present(id, recordCards(await loadRecord(id)));
  setAddress("verify", shown);
}

function present(id, cards) {
  fill(outlet, cards);
  setAddress("verify", (shown = id));
}

async function check(path, body, { question, answer } = {}) {
  closeViewer();
  fill(outlet, busy("Checking each claim…"));
  const progress = ({ done, total }) =>
    fill(outlet, busy("Checking each claim…"), h("progress", { value: done, max: total, "aria-label": "Claims checked" }));
  const verification = await stream(path, body, { progress });
  present(verification.id, verdictCard(verification, verification.text ?? answer, question));
  announce(words(verification.verdict));
}

const checkMemo = (file) => check("v1/memos", formData({ file }));

onSubmit(byId("verify-form"), outlet, async (fields, button) => {
  const [question, answer] = [fields.question.trim(), fields.answer];
  if (button === "repair") {
    if (!question) throw new Error("To repair an answer, give the question that it answers.");
    const repaired = await awaitAnswer({ question, draft: answer }, outlet);
    present(repaired.id, answerCard(repaired, question));
  } else if (question) await check("v1/verify", { question, answer }, { question, answer });
  else await checkMemo(new File([answer], "The pasted text"));
});

onPick(byId("memo-file"), outlet, checkMemo);
