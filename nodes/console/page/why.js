// One sentence on what the arm does, or why it waits. The cause nearest to the arm comes first.
import { sentence } from "./dom.js";
import { ending } from "./outcome.js";

const STAGES = {
  new: "Starting.",
  looking: "Waiting for a fresh view of the scene.",
  planning: "Waiting for the planner.",
  revalidating: "Checking the scene again before it goes on.",
  "clearing view": "Moving out of the camera's way.",
  acting: "The policy has the arm, and the shield passes its motion.",
  "running a skill": "The arm does what the operator asked.",
  recovering: "Recovery has the arm.",
  "setting down": "Setting the load down.",
  braking: "Waiting for the arm to come to rest.",
};
const SHIELD = {
  trim: "The shield shortens the motion",
  steer: "The shield steers",
  wait: "The shield holds the arm",
  retreat: "The shield draws the arm back",
  blocked: "The shield finds no way through",
};

/** The page has buttons for what the command line would be told to run. */
const withoutCommands = (text) => text.replace(/ \(`carryon [^`]*`\)/g, "");

/** Returns the text and its tone. */
export function why({ task, scene, setup }) {
  if (scene?.arm.stopped) return ["The software stop is latched.", "danger"];
  if (scene?.arm.refusal) return [`The arm takes no motion: ${withoutCommands(scene.arm.refusal)}.`, "warning"];
  if (!task) return ["The arm rests until it gets a request.", "quiet"];
  if (task.code) return ending(task);
  if (scene?.arm.fault) return [`The arm stopped: ${scene.arm.fault}.`, "danger"];
  if (scene?.shield.action in SHIELD) return [`${SHIELD[scene.shield.action]}: ${scene.shield.reason}.`, "warning"];
  if (task.stage === "taken over") return [`${task.operator_id} has the arm. The task waits for a resume.`, "warning"];
  if (task.stage === "holding") return [`Holding, as ${task.reason}.`, "warning"];
  if (task.reason) return [sentence(task.reason), "warning"];
  if (scene?.shield.action === "slow") return [`The arm goes slowly: ${scene.shield.reason}.`, "quiet"];
  if (task.stage === "acting" && scene?.shield.action === "idle") {
    return [sentence(scene.shield.reason) || "Waiting for the policy's next action.", "quiet"];
  }
  if (setup.shadow && task.state === "executing") return ["Shadow mode: the paths are shown, and the arm stays still.", "warning"];
  return [STAGES[task.stage] ?? sentence(task.stage), "quiet"];
}
