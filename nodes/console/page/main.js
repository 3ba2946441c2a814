// The frame round the tabs. Each other module wires its own part of the page.
import { token } from "./api.js";
import { $, badge, handler, on, write } from "./dom.js";
import { showHistory } from "./history.js";
import { onChange, watch } from "./live.js";
import { showMemory } from "./memory.js";
import { showSkills } from "./skills.js";
import "./stop.js";
import "./task.js";
import "./request.js";
import "./takeover.js";
import "./jog.js";
import "./arm.js";
import "./views.js";
import "./simulation.js";

const loaders = { history: showHistory, memory: showMemory, skills: showSkills };
const tabs = [...$("tabs").querySelectorAll("button")];
for (const chosen of tabs) {
  chosen.onclick = handler(() => {
    for (const tab of tabs) {
      tab.ariaCurrent = tab === chosen ? "page" : null;
      $(tab.dataset.tab).hidden = tab !== chosen;
    }
    return loaders[chosen.dataset.tab]?.();
  });
}

on("reference", "click", () => open(`/docs#token=${token()}`, "_blank", "noopener"));

onChange(({ setup, stale, signedOut }) => {
  document.body.classList.toggle("signed-out", signedOut);
  document.body.classList.toggle("stale", Boolean(stale));
  for (const control of document.querySelectorAll("[data-live]")) control.inert = Boolean(stale);
  $("sign-in").hidden = !signedOut;
  $("stale").hidden = !stale;
  write($("stale"), stale);
  if (setup && !$("badges").childElementCount) {
    const badges = [
      setup.shadow && badge("Shadow mode", "warning"),
      setup.shield !== "full" && badge(`Shield: ${setup.shield}`, "danger"),
      setup.lockstep && badge("Lock-step", "quiet"),
      setup.real ? badge("Real arm", "warning") : badge("Simulation", "accent"),
    ];
    $("badges").append(...badges.filter(Boolean));
  }
});

watch();
