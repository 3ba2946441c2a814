// A line in a list of versions, for memory and for skills.
import { badge, element, handler } from "./dom.js";

export const action = (text, act) => element("button", { type: "button", onclick: handler(act) }, text);

/** An action that asks first, in its own row: a modal dialog would cover the stop. */
export const askingFirst = (question, yes, act) => ({ target }) => {
  const keep = action("Keep it", () => prompt.remove());
  const prompt = element("div", { className: "row confirmation" }, element("p", { role: "alert" }, question), action(yes, act), keep);
  target.closest("li").append(prompt);
  keep.focus();
};

export const when = (time) => time && new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const mark = (current, rollBack) => (current ? badge("Current", "good") : action("Roll back", rollBack));

export function version(number, text, notes, last) {
  return element(
    "li",
    {},
    element("span", { className: "version" }, `v${number}`),
    element("div", {}, text, element("small", {}, notes.filter(Boolean).join(" · "))),
    last,
  );
}
