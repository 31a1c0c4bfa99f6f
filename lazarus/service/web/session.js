// Who is using the page, and asking for a key when the service wants one.

import { get, key } from "./api.js";
import { byId, fill, onSubmit } from "./dom.js";

const ROLES = ["reader", "reviewer", "admin"];
const dialog = byId("key-dialog");

export const me = {};

export const may = (role) => ROLES.indexOf(me.role) >= ROLES.indexOf(role);

export async function identify() {
  Object.assign(me, await get("v1/me"));
  for (const element of document.querySelectorAll("[data-role]")) {
    element.hidden = !may(element.dataset.role);
  }
  fill(byId("account"), `${me.name} (${me.role}) · Sign out`).hidden = !me.keyed;
}

// Reloading leaves nothing on the page that the key before could see.
onSubmit(byId("key-form"), byId("key-problem"), async (fields) => {
  key.set(fields.key.trim());
  await get("v1/me");
  location.reload();
});

byId("account").addEventListener("click", () => {
  if (!key.get()) return dialog.showModal();
  sessionStorage.clear(); // the key, and whatever was typed under it
  location.reload();
});

addEventListener("unauthorized", () => {
  key.forget();
  fill(byId("account"), "Sign in").hidden = false;
  if (!dialog.open) dialog.showModal();
});
