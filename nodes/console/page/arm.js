// The arm's own card: its readings, arming, and the moves that need no plan.
import { order } from "./api.js";
import { $, on, write } from "./dom.js";
import { onChange, openTask } from "./live.js";
import { identity, operator, submit } from "./orders.js";

const OWNERS = { nobody: "At rest", policy: "The policy has it", recovery: "Recovery has it", operator: "Jogging" };
const centimetres = (metres) => (metres * 100).toFixed(1).replace(/^-(0\.0)$/, "$1").replace("-", "−");

on("arm", "click", () => order("/arm", { kind: "arm", operator: identity() }));
on("disarm", "click", () => order("/arm", { kind: "disarm", operator: operator() }));
on("clear-reflex", "click", () => order("/arm", { kind: "clear", operator: identity() }));
on("home", "click", () => submit({ text: "Go home", mode: "home", user: identity() }));
on("release", "click", () => submit({ text: "Set the load down", mode: "release", user: identity() }));
on("open", "click", () => submit({ text: "Open the gripper", mode: "open", user: identity() }));

onChange(({ setup, scene }) => {
  if (!scene) return;
  const { arm, shield, owner } = scene;
  const reflex = arm.fault && arm.refusal;
  write($("owner"), arm.armed ? OWNERS[owner] : "Not armed");
  write($("tool"), arm.tool.map(centimetres).join("  "));
  write($("gripper"), `${arm.grasping ? "Holds " : ""}${centimetres(arm.gripper_width)} cm`);
  write($("joints"), arm.joints.map((angle) => Math.round((angle * 180) / Math.PI)).join("  ").replaceAll("-", "−"));
  write($("clearance"), shield.clearance === null ? "–" : `${centimetres(shield.clearance)} cm`);
  $("clear-reflex").hidden = !reflex;
  $("arm").hidden = arm.armed || reflex || setup.shadow;
  $("disarm").hidden = !(arm.armed && setup.real);
  $("home").hidden = $("open").hidden = Boolean(openTask()) || !arm.armed;
  $("release").hidden = $("home").hidden || !arm.grasping;
});
