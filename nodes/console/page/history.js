// Past tasks, and the chosen one's replay beside its timeline.
import { call, send } from "./api.js";
import { $, badge, element, handler, on, write } from "./dom.js";
import { ending, eventLine, standing } from "./outcome.js";
import { action, when } from "./versions.js";

const PAGE = 30;
const PATIENCE_MS = 600_000;
let oldest = null;
let chosen = null;
let startTime = 0;

export async function showHistory() {
  $("past").replaceChildren(...(await lines({})));
  $("chosen").hidden = !$("past").querySelector("[aria-current]");
}

on("earlier", "click", async () => $("past").append(...(await lines({ before: oldest }))));

async function lines(query) {
  const past = await call("GET", `/history?${new URLSearchParams({ limit: PAGE, ...query })}`);
  oldest = past.at(-1)?.started;
  $("earlier").hidden = past.length < PAGE;
  return past.map(line);
}

function line({ started, task }) {
  const { task_id: id, text, user } = task.request;
  const notes = [`${user} · ${when(started * 1000)}`, task.code && ending(task)[0]];
  const item = element(
    "li",
    {},
    element("div", {}, text, ...notes.map((note) => element("small", {}, note))),
    badge(...standing(task)),
    action("Show", () => choose(task, item)),
  );
  // The chosen task may have ended, or lost its recording, since it was last listed.
  if (id === chosen?.request.task_id) choose(task, item);
  return item;
}

function choose(task, item) {
  chosen = task;
  for (const other of $("past").children) other.ariaCurrent = null;
  item.ariaCurrent = "true";
  write($("chosen-title"), task.request.text);
  write($("replay-note"), task.episode ? "" : "This task has no recording.", "quiet");
  URL.revokeObjectURL($("replay").src);
  $("replay").pause();
  $("replay").hidden = true;
  $("play").hidden = !task.episode;
  $("play").onclick = handler(() => play(task));
  $("timeline").replaceChildren(...task.events.map(moment));
  $("chosen").hidden = false;
  $("chosen").scrollIntoView({ block: "nearest" });
}

const secondsTo = (event) => event.time - startTime;

function moment(event) {
  const onclick = () => ($("replay").currentTime = secondsTo(event));
  return Object.assign(eventLine(event, chosen.events[0]), { onclick });
}

async function play(task) {
  write($("replay-note"), "Drawing the replay…", "quiet");
  const path = `/tasks/${task.request.task_id}/replay`;
  let answer, video;
  try {
    answer = await send("GET", path, undefined, PATIENCE_MS);
    video = await answer.blob();
  } catch (error) {
    return task === chosen && write($("replay-note"), error.message, "warning");
  }
  if (task !== chosen) return;
  startTime = Number(answer.headers.get("Start-Time"));
  write($("replay-note"), "A click on an event goes to its moment.");
  Object.assign($("replay"), { src: URL.createObjectURL(video), hidden: false });
  $("play").hidden = true;
}

$("replay").addEventListener("timeupdate", ({ target }) => {
  if (target.hidden) return;
  chosen.events.forEach((event, index) => {
    $("timeline").children[index].classList.toggle("ahead", secondsTo(event) > target.currentTime + 0.05);
  });
});
