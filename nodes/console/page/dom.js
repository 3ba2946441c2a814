// Elements are built from nodes and text. Nothing is ever parsed as markup, which the page's policy forbids.
export const $ = (id) => document.getElementById(id);

export function element(tag, { dataset = {}, ...properties } = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  Object.assign(made.dataset, dataset);
  made.append(...children.filter(Boolean));
  return made;
}

export const badge = (text, tone) => element("span", { className: "badge", dataset: { tone } }, text);
export const sentence = (text) => text && text[0].toUpperCase() + text.slice(1) + (/[.?!”]$/.test(text) ? "" : ".");
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** Unchanged text is left alone, so a selection survives and a screen reader stays quiet. */
export function write(target, text, tone) {
  if (target.textContent !== text) target.textContent = text;
  if (tone && target.dataset.tone !== tone) target.dataset.tone = tone;
}

let fading;
export function toast(text) {
  write($("toast"), text);
  $("toast").hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => ($("toast").hidden = true), 5000 + 50 * text.length);
}

// What only stops the arm or changes the view is marked data-repeatable. Every other control acts once, even if
// a double click's second half lands on another button that has taken the first one's place.
const repeatable = (event) => event.target.closest("[data-repeatable]");

function swallow(event) {
  if (repeatable(event) || !event.target.closest("button, canvas")) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", (event) => event.detail > 1 && swallow(event), true);
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);

/** A handler whose failure is shown, and that takes no click while it is at work on the last. */
export function handler(act) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy && event.type !== "change" && !repeatable(event)) return;
    busy = true;
    try {
      await act(event);
    } catch (error) {
      toast(error.message);
    } finally {
      busy = false;
    }
  };
}

export const on = (id, type, act) => $(id).addEventListener(type, handler(act));

/** A field keeps its value over a reload, each tab its own. A new tab starts from the value set last. */
export function keep(id, stores = [sessionStorage, localStorage]) {
  $(id).value = stores.map((store) => store.getItem(id)).find((value) => value !== null) ?? $(id).value;
  sessionStorage.setItem(id, $(id).value);
  $(id).addEventListener("input", () => stores.forEach((store) => store.setItem(id, $(id).value)));
}

/** Sets a field as typing does, so that `keep` hears of it. */
export function fill(id, value) {
  $(id).value = value;
  $(id).dispatchEvent(new Event("input"));
}
