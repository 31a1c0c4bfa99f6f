// Proposing a skill from a chosen alternative or a correction. It takes a click of its own,
// since a reviewer's skill changes everyone's answers.

import { post } from "../api.js";
import { busy, fill, h, problem } from "../dom.js";

const OUTCOMES = {
  promoted: "Learned.",
  proposed: "Proposed. It takes effect once an administrator promotes it.",
  unchanged: "Nothing was learned.",
};

/** `request` names the answer, and perhaps one of its alternatives. */
export function lessonOffer(label, request) {
  const outlet = h("div.lesson");
  const button = h("button.link", {}, label);
  button.addEventListener("click", async () => {
    fill(outlet, busy("Trying it on earlier questions…"));
    try {
      const { state, reason } = await post("v1/skills", request);
      fill(outlet, h("p.muted", { role: "status" }, `${OUTCOMES[state]} ${reason}`));
    } catch (error) {
      fill(outlet, problem(error), button);
    }
  });
  return fill(outlet, button);
}
