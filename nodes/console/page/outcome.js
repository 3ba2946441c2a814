// A task's state, ending and events in words, for the task in hand and for past ones.
import { element, sentence } from "./dom.js";

const STATES = {
  proposed: ["Starting", "accent"],
  validating: ["Validating", "accent"],
  executing: ["Executing", "accent"],
  paused: ["Paused", "warning"],
  needs_human: ["Needs a human", "warning"],
  canceling: ["Canceling", "warning"],
  succeeded: ["Succeeded", "good"],
  rejected: ["Rejected", "warning"],
  canceled: ["Canceled", "quiet"],
  failed: ["Failed", "danger"],
  faulted: ["Faulted", "danger"],
};
const SOURCES = { shield: "warning", operator: "warning", recovery: "accent", planner: "accent", judge: "good" };

/** Label, tone and sentence of a task that has ended. Only work that was done, and has lasted, is green. */
function outcome({ request, state, code, reason, reply, placed, subtasks, moved }) {
  if (code === "question") return ["Question", "warning", reply];
  if (code === "declined") return ["Declined", "warning", reason || reply];
  if (code === "no_operator") return ["Gave up waiting", "danger", reason];
  if (code !== "done") return [...STATES[state], reason];
  if (request.mode === "plan") return ["Planned", "accent", `Nothing has moved. ${reply}`];
  if (placed === "no") return ["Not in place", "warning", "The placement has not lasted."];
  if (request.mode === "run" && !subtasks.length && !moved) return ["Answered", "accent", reply];
  return ["Succeeded", "good", "Done."];
}

/** The label and its tone. */
export function standing(task) {
  if (task.code) return outcome(task).slice(0, 2);
  return task.stage === "taken over" ? ["Taken over", "warning"] : STATES[task.state];
}

/** The sentence and its tone. */
export function ending(task) {
  const [, tone, text] = outcome(task);
  if (task.episode_warning) return [`${sentence(text.trim())} ${task.episode_warning}`, "warning"];
  return [sentence(text.trim()), ["good", "accent"].includes(tone) ? "quiet" : tone];
}

export function eventLine({ time, source, text }, first) {
  const when = element("time", {}, `${(time - first.time).toFixed(1)} s`);
  const who = element("b", { dataset: { tone: SOURCES[source] ?? "quiet" } }, source);
  return element("li", {}, when, who, element("span", {}, text));
}
