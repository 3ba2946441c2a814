// Recovery's skill: the values in use for one scope, and the versions.
import { call } from "./api.js";
import { $, badge, element, on, toast, write } from "./dom.js";
import { identity } from "./orders.js";
import { action, mark, version, when } from "./versions.js";

const words = (name) => name.replaceAll("_", " ");
const scopeName = (scope) => (scope === "all" ? "every object" : scope.replace(/^shape:(.*)/, "$1 objects").replace(/^object:/, "the "));
let skills;
let entered = {};

export async function showSkills() {
  skills = await call("GET", "/skills");
  const chosen = $("scope").value || "all";
  $("scope").replaceChildren(...skills.scopes.map((value) => element("option", { value, selected: value === chosen }, scopeName(value))));
  write($("skill-shown"), `v${skills.current} is in use`);
  $("skill-versions").replaceChildren(...skills.versions.toReversed().map(line));
  showValues();
}

async function change(path, body) {
  await call("POST", `/skills${path}`, { ...body, operator: identity() });
  await showSkills();
}

/** What the scope sets itself, or else what holds for every object. An object's shape shows only at a look. */
function valuesInUse() {
  const { rules } = skills.versions.find(({ number }) => number === skills.current);
  const defaults = Object.entries(skills.fields).map(([name, field]) => [name, field.default]);
  return { ...Object.fromEntries(defaults), ...rules.all, ...rules[$("scope").value] };
}

/** What has been entered and not yet saved stays, whichever scope or tab is chosen meanwhile. */
function showValues() {
  const values = { ...valuesInUse(), ...entered };
  const fields = Object.entries(skills.fields).map(([name, field]) => {
    const help = field.description.startsWith("See ") ? "" : field.description;
    const title = element("span", {}, words(name), "minimum" in field && element("small", {}, `${field.minimum} to ${field.maximum}`));
    return element("label", { className: "field" }, title, control(name, field, values[name]), element("small", {}, help));
  });
  $("parameters").replaceChildren(...fields);
}

/** Every control's value is JSON. */
function control(name, field, value) {
  const choices = field.type === "boolean" ? [true, false] : field.enum;
  if (!choices) {
    const step = field.type === "integer" ? 1 : "any";
    return element("input", { name, type: "number", min: field.minimum, max: field.maximum, step, value, required: true });
  }
  const text = (choice) => ({ true: "yes", false: "no" })[choice] ?? choice;
  const options = choices.map((one) => element("option", { value: JSON.stringify(one), selected: one === value }, text(one)));
  return element("select", { name }, ...options);
}

function line({ number, standing, origin, source, author, created, note, revisions }) {
  const changes = revisions.map(({ scope, changes, reason }) => {
    const values = Object.entries(changes).map(([name, value]) => `${words(name)} ${value}`);
    return `For ${scopeName(scope)}: ${values.join(", ")}. ${reason}`;
  });
  const headline = { base: "The base skill", rollback: `Back to v${source}`, acceptance: `Accepts v${source}` }[origin];
  const notes = [when(created), author || (origin === "reflection" && origin), note];
  const last = skills.pending.includes(number)
    ? action("Accept", () => change("/accept", { version: number }))
    : standing === "accepted"
      ? mark(number === skills.current, () => change("/roll-back", { version: number }))
      : badge(standing === "refused" ? "Refused" : "Accepted later", "quiet");
  return version(number, [headline, ...changes].filter(Boolean).join("\n"), notes, last);
}

on("scope", "change", showValues);
$("parameters").addEventListener("input", ({ target }) => {
  entered[target.name] = target.type === "number" ? target.valueAsNumber : JSON.parse(target.value);
});
on("skill", "submit", async () => {
  const body = { scope: $("scope").value, changes: entered, note: $("skill-note").value, operator: identity() };
  const saved = Object.keys(entered).length > 0 && (await call("POST", "/skills", body));
  if (!saved || saved.number === skills.current) return toast("No value has changed, so there is no new version.");
  [entered, $("skill-note").value] = [{}, ""];
  await showSkills();
});
