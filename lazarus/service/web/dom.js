// Building the page. A string only ever becomes a text node, so no filing can inject markup.

export const byId = (id) => document.getElementById(id);

/** h("a.big.red", {href, onclick}, ...children). False, null and undefined are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (present(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(present));
  return element;
}

const present = (value) => value !== false && value !== null && value !== undefined;

/** One that says that the service is away is marked, so that it can go when the service is back. */
export const problem = (error) => h(`p.problem${error.away ? ".away" : ""}`, { role: "alert" }, error.message);

export const busy = (text) => h("p.busy", {}, text);

/** Tell a screen reader. */
export function announce(text) {
  byId("announcer").textContent = text;
}

/** A table that turns into a list at phone width, where each cell shows its own heading. */
export function table(headings, rows) {
  const cell = (content, column) => h("td", { "data-heading": headings[column] }, content);
  return h(
    "table.list",
    {},
    h("thead", {}, h("tr", {}, headings.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, rows.map((cells) => h("tr", {}, cells.map(cell)))),
  );
}

export const fold = (summary, open, ...content) => h("details", { open }, h("summary", {}, summary), content);

/** Hand over the file that is picked, and let the same one be picked again. */
export function onPick(input, outlet, work) {
  input.addEventListener("change", async () => {
    const [file] = input.files;
    input.value = "";
    try {
      if (file) await work(file);
    } catch (error) {
      fill(outlet, problem(error));
    }
  });
}

/** Wraps a request so that it gives nothing if a later one has begun, whose reply must stand. */
export function latest() {
  let last;
  return async (request) => {
    last = request;
    const reply = await request;
    return last === request ? reply : null;
  };
}

/** Run the handler once typing pauses. */
export function settled(handler) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(handler, 250);
  };
}

/** Give what is on view an address of its own, unless the user has gone elsewhere. */
export function setAddress(view, id) {
  if ((location.hash.slice(1).split("/")[0] || "ask") === view) history.replaceState(null, "", `#${view}${id ? `/${id}` : ""}`);
}

/** Run the work when the form is sent, one run at a time, and show any failure in `outlet`. */
export function onSubmit(form, outlet, work) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    outlet.querySelector(":scope > .problem")?.remove();
    try {
      await work(Object.fromEntries(new FormData(form)), event.submitter?.value);
    } catch (error) {
      fill(outlet, problem(error));
    } finally {
      form.ariaBusy = "false";
    }
  });
}

/** A handler for a button that has no place of its own to show a failure. */
export const reporting = (work) => async (event) => {
  fill(byId("trouble"));
  try {
    await work(event);
  } catch (error) {
    fill(byId("trouble"), problem(error)).scrollIntoView({ block: "nearest" });
  }
};
