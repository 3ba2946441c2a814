// The jog pad. A held jog lives on a lease that this page keeps renewing. If the connection breaks or the
// tab freezes, the renewals cease and the executive ends the jog. A late renewal cannot start it again.
import { $, sleep, write } from "./dom.js";
import { bearings } from "./geometry.js";
import { live, onChange, openTask } from "./live.js";
import { command } from "./orders.js";

const RENEW_MS = 100;
const STEP_M = 0.01;
const HINT = "Directions are as in the view from above. The arrow keys work too, and Page Up and Down.";
const buttons = [...$("pad").children];
const scaled = (vector, factor) => vector.map((value) => value * factor);
let held = null;
let refusal = "";
let previous = Promise.resolve();

function direction(way) {
  const { right, away } = bearings(live.scene);
  return { right, away, left: scaled(right, -1), near: scaled(away, -1), up: [0, 0, 1], down: [0, 0, -1] }[way];
}

function press(button) {
  release();
  const pace = $("pace").querySelector(":checked").value;
  const hold = (held = { button });
  hold.released = new Promise((resolve) => (hold.release = resolve));
  button.classList.add("held");
  refusal = "";
  // One press follows another in order, so that the end of one cannot overtake its start.
  previous = previous
    .then(() => jog(hold, direction(button.dataset.way), pace))
    .catch((error) => {
      refusal = error.message;
      if (held === hold) release();
    });
}

async function jog(hold, way, pace) {
  if (pace === "step") return command({ kind: "jog", displacement: scaled(way, STEP_M) });
  if (held !== hold) return;
  await command({ kind: "jog", velocity: scaled(way, Number(pace)) });
  for (;;) {
    await Promise.race([sleep(RENEW_MS), hold.released]);
    if (held !== hold) return command({ kind: "jog_off" });
    await command({ kind: "jog_on" });
  }
}

function release() {
  held?.button.classList.remove("held");
  held?.release();
  held = null;
}

for (const button of buttons) {
  button.addEventListener("pointerdown", (event) => event.button === 0 && press(button));
  button.addEventListener("pointerleave", () => held?.button === button && release());
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, select, textarea") && !event.target.matches("[type=radio]");
  const pressed = buttons.find(
    (button) => button.dataset.key === event.key || (button === event.target && [" ", "Enter"].includes(event.key)),
  );
  if (!pressed || typing || event.altKey || event.ctrlKey || event.metaKey || !$("pad").offsetParent) return;
  event.preventDefault();
  if (!event.repeat && !live.stale) press(pressed);
});

for (const type of ["pointerup", "pointercancel", "keyup", "blur", "pagehide"]) addEventListener(type, release);
document.addEventListener("visibilitychange", release);

onChange(({ setup, stale }) => {
  // A lease lasts in the rig's time, which in lock-step outruns the renewals.
  if (setup?.lockstep) [$("pace").hidden, $("pace").querySelector("input").checked] = [true, true];
  const hidden = $("manual").hidden || $("operate").hidden;
  if (stale || hidden) release();
  if (hidden) refusal = "";
  const trouble = refusal || openTask()?.jog_end;
  write($("jog-note"), trouble || HINT, trouble ? "warning" : "quiet");
  if (hidden) return;
  for (const button of buttons) {
    const way = direction(button.dataset.way);
    const axis = way.findIndex(Boolean);
    write(button.lastChild, (way[axis] > 0 ? "+" : "−") + "xyz"[axis]);
  }
});
