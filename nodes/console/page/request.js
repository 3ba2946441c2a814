// The request box. A user's next request goes on with that user's conversation, and so answers a question.
// Only the person at this tab changes User and Mode.
import { $, fill, keep, on, write } from "./dom.js";
import { announce, live, onChange, openTask } from "./live.js";
import { submit } from "./orders.js";
import { attached, detach, reattach } from "./pictures.js";

const NEVER_BEGAN = ["planner_error", "invalid_candidate"];

keep("user");
keep("mode");
keep("text", [sessionStorage]);

const stored = JSON.parse(sessionStorage.getItem("conversations")) ?? { heardOf: "", byUser: [] };
const conversations = new Map(stored.byUser);
let heardOf = stored.heardOf;
let sent = null;

const store = () => sessionStorage.setItem("conversations", JSON.stringify({ heardOf, byUser: [...conversations] }));

on("request", "submit", async () => {
  const [text, user, mode] = ["text", "user", "mode"].map((id) => $(id).value);
  const pictures = await attached();
  if (mode === "instruction" && pictures.length) throw new Error("Only the planner looks at pictures. Remove them, or choose another mode.");
  const images = pictures.map(({ content }) => content);
  const taskId = await submit({ text, user, mode, conversation: conversations.get(user)?.id ?? "", images });
  sent = { taskId, text, pictures };
  if ($("text").value === text) fill("text", "");
  detach(pictures);
});

$("text").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  if (!event.repeat) $("send").click();
});

on("new-conversation", "click", () => {
  conversations.delete($("user").value);
  store();
  announce();
});

on("answer-as", "click", () => {
  for (const id of ["user", "mode"]) fill(id, live.task.request[id]);
  $("text").focus();
});

function follow({ request, conversation, reply, code }) {
  const news = JSON.stringify([request.task_id, reply, code]);
  if (conversation && news !== heardOf) {
    heardOf = news;
    conversations.set(request.user, { id: conversation, reply, asks: code === "question" });
    store();
  }
  if (!code || sent?.taskId !== request.task_id) return;
  if (NEVER_BEGAN.includes(code) && !$("text").value) {
    fill("text", sent.text);
    reattach(sent.pictures);
  }
  sent = null;
}

onChange(({ task }) => {
  if (task) follow(task);
  const current = conversations.get($("user").value);
  $("new-conversation").hidden = !current;
  $("reply").hidden = !current?.reply;
  write($("reply"), current?.reply ?? "", current?.asks ? "warning" : "accent");
  $("answer-as").hidden = task?.code !== "question" || task.request.user === $("user").value;
  write($("answer-as"), `Answer as ${task?.request.user}`);
  write($("send"), current?.asks ? "Answer" : "Send");
  $("text").placeholder = current?.asks ? "Your answer" : "What should the robot do?";
  $("send").disabled = Boolean(openTask());
});
