// The software stop. It needs no name, and works whatever else the page shows.
import { order } from "./api.js";
import { $, on } from "./dom.js";
import { onChange } from "./live.js";
import { identity, operator } from "./orders.js";

const PATIENCE_MS = 500;

async function stop() {
  const warn = () => ($("unstopped").hidden = false);
  const warning = setTimeout(warn, PATIENCE_MS);
  await order("/stop", { operator: operator() }).then(() => ($("unstopped").hidden = true), warn);
  clearTimeout(warning);
}

// A second finger makes no click while the first holds a jog. A click without a pointer is the keyboard's.
$("stop").addEventListener("pointerdown", stop);
$("stop").addEventListener("click", (event) => event.detail === 0 && stop());
addEventListener("keydown", (event) => event.key === "Escape" && !event.repeat && !event.isComposing && stop());
on("unlatch", "click", () => order("/unlatch", { operator: identity() }));

onChange(({ scene, stale }) => {
  $("latched").hidden = !scene?.arm.stopped;
  if (scene?.arm.stopped && !stale) $("unstopped").hidden = true;
});
