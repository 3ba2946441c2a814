// What the graph last acknowledged. No click changes this: only the graph's answers do.
import { TokenRefused, call } from "./api.js";
import { sleep } from "./dom.js";

const STALE_S = 1;
const PATIENCE_MS = 3000;

export const live = { setup: null, task: null, scene: null, stale: "", signedOut: false };
export const openTask = () => (live.task && !live.task.code ? live.task : null);
export const subtaskInHand = () => openTask()?.subtasks.find(({ id }) => id === live.task.subtask);

const listeners = [];
let revision = -1;
let heard = performance.now();
let trouble = "";

export const onChange = (listener) => listeners.push(listener);

export function announce() {
  live.stale = staleness();
  for (const listener of listeners) listener(live);
}

function staleness() {
  const silence = (performance.now() - heard) / 1000;
  if (silence > STALE_S) {
    return `${trouble || "No news from the graph"}. What you see is ${silence.toFixed(0)} s old.`;
  }
  if (live.scene?.directive_age_s > STALE_S && !live.setup.lockstep) {
    return "The executive is silent, so the task's state may be old. The arm holds.";
  }
  if (live.scene && !live.scene.cameras.length && live.scene.time > STALE_S) return "No pictures have come. The arm holds.";
  const old = live.scene?.cameras.find((camera) => camera.age_s > STALE_S);
  return old ? `The ${old.name} camera's picture is ${old.age_s.toFixed(0)} s old. The arm holds.` : "";
}

async function refresh() {
  if (revision < 0) {
    const setup = await call("GET", "/rig", undefined, PATIENCE_MS);
    if (live.setup && JSON.stringify(setup) !== JSON.stringify(live.setup)) location.reload();
    live.setup = setup;
  }
  const overview = await call("GET", `/view?known_revision=${revision}`, undefined, PATIENCE_MS);
  if (overview.revision !== revision) live.task = overview.task;
  revision = overview.revision;
  trouble = overview.scene ? "" : "The shield does not answer";
  if (overview.scene) [live.scene, heard] = [overview.scene, performance.now()];
}

/** The server paces this loop. A hidden tab asks for nothing, and so costs the graph nothing. */
export async function watch() {
  setInterval(() => staleness() !== live.stale && announce(), 250);
  while (!live.signedOut) {
    while (document.hidden) await sleep(200);
    try {
      await refresh();
    } catch (error) {
      revision = -1; // it may be another graph that answers next
      live.signedOut = error instanceof TokenRefused;
      trouble = "The connection to the graph is lost";
      if (!live.signedOut) await sleep(500);
    }
    announce();
  }
}
