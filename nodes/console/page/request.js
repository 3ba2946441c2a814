// The request box. A user's next request goes on with the conversation, and so answers a question.
import { $, element, on, write } from "./dom.js";
import { announce, onChange, openTask } from "./live.js";
import { submit } from "./orders.js";

const MAX_IMAGE_BYTES = 20_000_000;
const images = new Map();
let conversation = null;
let heardOf = "";

on("request", "submit", async () => {
  const user = $("user").value;
  await submit({
    text: $("text").value,
    user,
    mode: $("mode").value,
    conversation: conversation?.user === user ? conversation.id : "",
    images: [...images.values()],
  });
  $("text").value = "";
  $("thumbnails").replaceChildren();
  images.clear();
});

$("text").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  $("send").click();
});

on("new-conversation", "click", () => {
  conversation = null;
  announce();
});

on("images", "change", async () => {
  const files = [...$("images").files];
  $("images").value = "";
  for (const file of files) await attach(file);
});

async function attach(file) {
  const attached = [...images.values()].reduce((sum, text) => sum + text.length * 0.75, 0);
  if (attached + file.size > MAX_IMAGE_BYTES) throw new Error("A request's images may have 20 MB in all.");
  const reader = new FileReader();
  await new Promise((resolve) => Object.assign(reader, { onloadend: resolve }).readAsDataURL(file));
  const picture = element("img", { src: reader.result, alt: file.name });
  await picture.decode().catch(() => {
    throw new Error(`${file.name} is not a readable PNG, JPEG or WebP file.`);
  });
  const thumbnail = element("button", { type: "button", title: `Remove ${file.name}` }, picture, "✕");
  thumbnail.onclick = () => images.delete(thumbnail) && thumbnail.remove();
  images.set(thumbnail, reader.result.split(",")[1]);
  $("thumbnails").append(thumbnail);
}

onChange(({ task }) => {
  const news = task?.conversation && JSON.stringify([task.request.task_id, task.reply, task.code]);
  if (news && news !== heardOf) {
    heardOf = news;
    const { user, mode } = task.request;
    conversation = { id: task.conversation, user, reply: task.reply, asks: task.code === "question" };
    if (conversation.asks && !$("text").value) [$("user").value, $("mode").value] = [user, mode];
  }
  const current = conversation?.user === $("user").value ? conversation : null;
  $("new-conversation").hidden = !current;
  $("reply").hidden = !current?.reply;
  write($("reply"), current?.reply ?? "", current?.asks ? "warning" : "accent");
  write($("send"), current?.asks ? "Answer" : "Send");
  $("text").placeholder = current?.asks ? "Your answer" : "What should the robot do?";
  $("send").disabled = Boolean(openTask());
});
