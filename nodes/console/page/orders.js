// What the operator sends, under the operator's name.
import { call, order } from "./api.js";
import { $, keep } from "./dom.js";
import { live } from "./live.js";

keep("operator");

export const operator = () => $("operator").value.trim();

export function identity() {
  if (operator()) return operator();
  $("operator").focus();
  throw new Error("Give your name as the operator first. It goes into the audit log.");
}

export const command = (fields, taskId = live.task.request.task_id) =>
  order(`/tasks/${taskId}/commands`, { operator: operator(), ...fields });

/** Returns the task's id, which sorts by time like those of the command line. */
export async function submit(request) {
  if (live.stale) throw new Error("Nothing starts while the view is stale.");
  const now = new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString();
  const random = crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0").slice(2);
  const taskId = `${now.slice(0, 19).replace(/[-:]/g, "").replace("T", "-")}-${random}`;
  await call("POST", "/tasks", { task_id: taskId, ...request });
  return taskId;
}
