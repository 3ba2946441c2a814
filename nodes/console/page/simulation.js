// Trouble for the simulated robot to cope with.
import { call, order } from "./api.js";
import { $, on, toast } from "./dom.js";
import { live, onChange, openTask, subtaskInHand } from "./live.js";
import { spotUnder } from "./map.js";
import { operator } from "./orders.js";

/** During a task it shows in Activity. */
async function meddle(kind, position = []) {
  const { target = "", destination = "" } = subtaskInHand() ?? {};
  const path = `/simulation/meddle?${new URLSearchParams({ operator: operator() })}`;
  const { reason } = await order(path, { kind, target, destination, position });
  if (!openTask()) toast(reason);
}

on("drop", "click", () => meddle("obstacle"));
on("undrop", "click", () => meddle("clear"));
on("knock", "click", () => meddle("knock"));
on("new-scene", "click", () => call("POST", "/simulation/reset", { seed: Math.floor(Math.random() * 1e6) }));
on("map", "click", (event) => {
  if (live.setup?.real === false && event.target.matches("canvas")) return meddle("obstacle", spotUnder(event, live.scene));
});

onChange(({ setup }) => {
  $("simulation").hidden = setup?.real !== false;
  $("map").classList.toggle("droppable", setup?.real === false);
  $("knock").disabled = !subtaskInHand()?.target;
  $("new-scene").disabled = Boolean(openTask());
});
