// Calls to the service. Paths are relative, so the page also works under a proxy's prefix.

import { h } from "./dom.js";

export const key = {
  get: () => sessionStorage.getItem("key"),
  set: (secret) => sessionStorage.setItem("key", secret),
  forget: () => sessionStorage.removeItem("key"),
};

export async function send(path, { method = "GET", body, accept = "*/*", signal } = {}) {
  const headers = { Accept: accept };
  if (key.get()) headers.Authorization = `Bearer ${key.get()}`;
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(path, { method, headers, body, signal }).catch((error) => {
    if (signal?.aborted) throw error;
    awaitReturn();
    throw Object.assign(new Error("The service cannot be reached."), { away: true });
  });
  if (watching) returned();
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event("unauthorized"));
  const { detail } = await response.json().catch(() => ({}));
  const { status } = response;
  throw Object.assign(new Error(detail ?? `The service replied with status ${status}.`), { status });
}

let watching;

function awaitReturn() {
  watching ??= setInterval(() => fetch("healthz").then(({ ok }) => ok && watching && returned(), () => {}), 2000);
}

function returned() {
  clearInterval(watching);
  watching = undefined;
  dispatchEvent(new Event("returned"));
}

/** A query string of the fields that have a value. A list repeats its name. */
export function query(fields) {
  const pairs = Object.entries(fields).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  return new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== ""));
}

export function formData(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) for (const one of [value].flat()) data.append(name, one);
  return data;
}

export const get = async (path, signal) => (await send(path, { signal })).json();

export const post = async (path, body) => (await send(path, { method: "POST", body })).json();

/** Post, hand each event to the handler of its name, and return the first that has none. */
export async function stream(path, body, handlers) {
  const response = await send(path, { method: "POST", body, accept: "text/event-stream" });
  for await (const [name, data] of events(response)) {
    if (name === "problem") throw new Error(data.detail);
    if (!handlers[name]) return data;
    handlers[name](data);
  }
  throw new Error("The connection ended before the service had finished.");
}

// EventSource can neither post nor send a key.
async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const next = () => reader.read().catch(() => ({ done: true }));
  let unfinished = "";
  for (let chunk = await next(); !chunk.done; chunk = await next()) {
    const frames = (unfinished + chunk.value).split("\n\n");
    unfinished = frames.pop();
    for (const frame of frames) {
      const [, name, data] = frame.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
      if (name) yield [name, JSON.parse(data)];
    }
  }
}

/** Save a reply as a file. A plain link would not send the key. */
export async function download(path, name) {
  save(await (await send(path)).arrayBuffer(), name);
}

export function save(bytes, name) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
