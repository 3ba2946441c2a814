// One user's memory: its entries, and the versions to go back to.
import { call } from "./api.js";
import { $, badge, element, handler, on, toast, write } from "./dom.js";
import { operator } from "./orders.js";
import { action, askingFirst, mark, version, when } from "./versions.js";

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

$("user").addEventListener("input", () => ($("whose").value = ""));
on("whose", "change", showMemory);
on("remember", "submit", async () => {
  const entry = { kind: $("kind").value, subject: $("subject").value, value: $("value").value };
  await change("POST", "/entries", entry, $("whose").value);
  for (const id of ["subject", "value"]) if ($(id).value === entry[id]) $(id).value = "";
});

function show({ new: unknown, warnings, users, kinds, entries, versions }) {
  if (warnings.length) toast(warnings.join(" "));
  $("newcomer").hidden = !unknown;
  write($("newcomer"), `“${displayed}” is a new user, of whom nothing is known.`);
  const option = (text) => element("option", {}, text);
  $("users").replaceChildren(...users.map(option));
  if (!$("kind").length) $("kind").append(...kinds.filter((kind) => kind !== "unclear").toSorted().map(option));
  $("entries").replaceChildren(...entries.map(entry));
  $("erasure").replaceChildren(erasure(displayed));
  $("memory-versions").replaceChildren(
    ...versions.map(({ number, text, source, time }, index) => {
      const rollBack = () => change("POST", "/roll-back", { version: number });
      const question = `Restrictions added since v${number} will be forgotten. Roll back?`;
      const last = mark(index === 0, entries.some(({ restricts }) => restricts) ? askingFirst(question, "Yes, roll back", rollBack) : rollBack);
      return version(number, text, [when(time), source], last);
    }),
  );
}

function erasure(user) {
  const erase = async () => {
    await change("POST", "/erase", undefined, user);
    toast(`“${user}” is erased.`);
  };
  const question = `Erase all that is kept of “${user}”, allergies included? It cannot be undone.`;
  const what = element("div", {}, element("small", {}, "This user’s memory, and their words in the audit log and the episodes"));
  return element("li", {}, what, action("Erase user", askingFirst(question, "Yes, erase", erase)));
}

function entry({ id, text, subject, value, source, restricts, image }) {
  const forget = () => change("DELETE", `/entries/${id}`);
  const question = `Forget “${text}”? ${image ? "Its picture cannot be brought back." : "It will no longer be enforced."}`;
  const item = element(
    "li",
    {},
    image && element("img", { src: `data:image/jpeg;base64,${image}`, alt: subject }),
    element("div", {}, text, element("small", {}, source)),
    restricts && badge("Restriction", "warning"),
    action("Edit", () => item.replaceChildren(editor(id, subject, value))),
    action("Forget", restricts || image ? askingFirst(question, "Yes, forget it", forget) : forget),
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
