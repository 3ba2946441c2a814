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
  fading = setTimeout(() => ($("toast").hidden = true), 6000);
}

/** A handler whose failure is shown. The page has no modal dialog, as one would cover the stop. */
export const handler = (act) => async (event) => {
  event?.preventDefault();
  try {
    await act(event);
  } catch (error) {
    toast(error.message);
  }
};

export const on = (id, type, act) => $(id).addEventListener(type, handler(act));
