// One user's memory: its entries, and the versions to go back to.
import { call } from "./api.js";
import { $, badge, element, handler, on } from "./dom.js";
import { operator } from "./orders.js";
import { action, mark, version, when } from "./versions.js";

// A button changes the memory that is on display, whatever name has been typed since.
let displayed = "";

async function change(method, path, body, user = displayed) {
  const memory = await call(method, `/memory${path}?${new URLSearchParams({ user, operator: operator() })}`, body);
  displayed = user;
  show(memory);
}

export function showMemory() {
  $("whose").value ||= $("user").value;
  return change("GET", "", undefined, $("whose").value);
}

on("whose", "change", showMemory);
on("remember", "submit", async () => {
  const entry = { kind: $("kind").value, subject: $("subject").value, value: $("value").value };
  await change("POST", "/entries", entry, $("whose").value);
  $("subject").value = $("value").value = "";
});

function show({ users, kinds, entries, versions }) {
  const option = (text) => element("option", {}, text);
  $("users").replaceChildren(...users.map(option));
  if (!$("kind").length) $("kind").append(...kinds.filter((kind) => kind !== "unclear").toSorted().map(option));
  $("entries").replaceChildren(...entries.map(entry));
  $("memory-versions").replaceChildren(
    ...versions.map(({ number, text, source, time }, index) => {
      const last = mark(index === 0, () => change("POST", "/roll-back", { version: number }));
      return version(number, text, [when(time), source], last);
    }),
  );
}

function entry({ id, text, subject, value, source, restricts, image }) {
  const item = element(
    "li",
    {},
    image && element("img", { src: `data:image/jpeg;base64,${image}`, alt: subject }),
    element("div", {}, text, element("small", {}, source)),
    restricts && badge("Restriction", "warning"),
    action("Edit", () => item.replaceChildren(editor(id, subject, value))),
    action("Forget", () => change("DELETE", `/entries/${id}`)),
  );
  return item;
}

function editor(id, subject, value) {
  const inputs = [
    element("input", { value: subject, ariaLabel: "New subject", required: true }),
    element("input", { value, ariaLabel: "New value", placeholder: "Value, if any" }),
  ];
  const onsubmit = handler(() => change("PATCH", `/entries/${id}`, { subject: inputs[0].value, value: inputs[1].value }));
  const save = element("button", { className: "primary" }, "Save");
  return element("form", { className: "row", onsubmit }, ...inputs, save, action("Back", showMemory));
}
