// A request that was made earlier, read back from the audit trail.

import { get } from "../api.js";
import { answerCard, decisionNote, verdictCard } from "./result.js";

const STATES = { approve: "approved", correct: "corrected", reject: "rejected" };

/** `asked` is its opening record, and `result` its answer or verdict, which a batch lacks. */
export async function loadRecord(id) {
  const { events } = await get(`v1/audit/${encodeURIComponent(id)}`);
  const named = (name) => events.find(({ event }) => event === name);
  return { asked: events[0], result: named("final")?.answer, review: named("review") };
}

export function recordCards({ asked, result, review }) {
  if (!result) throw new Error("That record holds no answer.");
  return [
    review && decisionNote({ ...review, state: STATES[review.decision], reviewer: review.caller, reviewed: review.time }),
    asked.request_kind === "verify" ? verdictCard(result, asked.answer, asked.question) : answerCard(result, asked.question),
  ];
}
