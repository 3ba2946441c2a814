// The task: its state, phase, plan and events, and the buttons that steer it.
import { $, element, on, sentence, write } from "./dom.js";
import { onChange, openTask, subtaskInHand } from "./live.js";
import { command, identity } from "./orders.js";
import { eventLine, standing } from "./outcome.js";
import { why } from "./why.js";

const counted = (count, noun, plural) => count && `${count} ${count === 1 ? noun : plural}`;
const NO_TASK = { request: {}, subtasks: [], events: [] };
let shown = null;

on("pause", "click", () => command({ kind: "pause" }));
on("cancel", "click", () => command({ kind: "cancel" }));
on("resume", "click", () => command({ kind: "resume", operator: identity() }));
on("succeeded", "click", () => command({ kind: "verdict", success: true, operator: identity() }));
on("failed", "click", () => command({ kind: "verdict", success: false, operator: identity() }));

onChange((live) => {
  if (!live.scene && !live.task) return;
  const { task } = live;
  const waits = ["paused", "needs_human"].includes(openTask()?.state);
  write($("state"), ...(task ? standing(task) : ["Ready", "good"]));
  write($("title"), task?.request.text ?? "No task yet");
  $("title").title = $("title").textContent;
  write($("asker"), task ? `for ${task.request.user}${task.new_user ? ", a new user" : ""}` : "");
  write($("why"), ...why(live));
  // Pause and Resume each keep their own place, so that a double click on one never meets the other.
  $("pause").disabled = !openTask() || (waits && task.stage !== "taken over");
  $("resume").disabled = !waits;
  $("resume").classList.toggle("primary", waits);
  $("cancel").disabled = !openTask();
  if (task !== shown) {
    // A restarted graph has no task yet, and the last graph's must not stay on show.
    for (const show of [showPhase, showPlan, showEvents]) show(task ?? NO_TASK);
    shown = task;
  }
});

function showPhase(task) {
  const subtask = subtaskInHand();
  for (const item of $("phases").children) {
    item.ariaCurrent = subtask && item.textContent === task.phase ? "step" : null;
    item.classList.toggle("passed", task.code === "done" && task.placed === "yes");
  }
}

function showPlan(task) {
  const subtask = subtaskInHand();
  const steps = task.subtasks.map(({ id, instruction, endpoint }) => {
    const tone = task.done.includes(id) ? "good" : id === subtask?.id ? "accent" : "quiet";
    return element("li", { dataset: { tone } }, sentence(instruction) + (endpoint === "arm" ? "" : ` (${endpoint})`));
  });
  $("plan").replaceChildren(...steps);
  $("plan-card").hidden = !steps.length;
  $("verdict").hidden = !subtask || Boolean(subtask.target && subtask.destination);
  const counts = [
    counted(task.shield_interventions, "intervention", "interventions"),
    counted(task.recoveries, "recovery", "recoveries"),
    counted(task.holds, "hold", "holds"),
  ];
  write($("counts"), counts.filter(Boolean).join(" · "));
}

/** Newest first, with times from the task's start. */
function showEvents({ request, events }) {
  const list = $("events");
  if (request.task_id !== shown?.request.task_id) list.replaceChildren();
  for (const event of events.slice(list.childElementCount)) list.prepend(eventLine(event, events[0]));
}
