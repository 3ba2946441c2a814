// Taking the arm from the policy. With no task open, the takeover gets a task of its own.
import { $, element, on, write } from "./dom.js";
import { announce, onChange, openTask, subtaskInHand } from "./live.js";
import { command, identity, operator, submit } from "./orders.js";

let asking = false;

function ask(wanted) {
  asking = wanted;
  announce();
}

on("back", "click", () => ask(false));
$("resume").addEventListener("click", () => ask(false));
// The arm stops first. The name and the reason can wait.
on("take-over", "click", async () => {
  const task = openTask();
  const paused = task && command({ kind: "pause", reason: "to take over" });
  ask(true);
  $(operator() ? "reason" : "operator").focus();
  await paused;
});

on("takeover", "submit", async () => {
  const terms = {
    kind: "takeover",
    operator: identity(),
    reason: $("reason").value,
    allowed: ["jog", "retarget", "confirm_grasp"],
    duration_s: Number($("duration").value),
  };
  const manual = { text: "Move the arm by hand", mode: "manual", user: terms.operator };
  await command(terms, openTask()?.request.task_id ?? (await submit(manual)));
  [asking, $("reason").value] = [false, ""];
});

on("retarget", "click", () => command({ kind: "retarget", target: $("new-target").value }));
on("confirm-grasp", "click", () => command({ kind: "confirm_grasp" }));

onChange(({ setup, scene }) => {
  const task = openTask();
  const taken = task?.stage === "taken over";
  const mine = taken && task.operator_id === operator();
  $("take-over").disabled = taken;
  if (taken) asking = false;
  $("takeover").hidden = !asking;
  $("manual").hidden = !mine;
  $("request").hidden = mine || !$("takeover").hidden;
  write($("resume"), mine ? "Hand back" : "Resume");
  if (!mine || !scene) return;

  const left = Math.max(Math.ceil(task.deadline - scene.time), 0);
  write($("time-left"), `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`);
  $("jog").hidden = !task.allowed.includes("jog");
  $("corrections").hidden = !subtaskInHand();
  $("retarget").disabled = !task.allowed.includes("retarget") || scene.arm.grasping;
  $("confirm-grasp").disabled = !task.allowed.includes("confirm_grasp") || !scene.arm.grasping;
  if (!$("new-target").length) $("new-target").append(...setup.objects.map((name) => element("option", {}, name)));
});
