// Every page works without scripts. They add copying, odds, saving as you type, and live updates.
import "./catching_up.js";
import { compose } from "./composer.js";
import { copy, copyFetched } from "./copying.js";
import { all } from "./dom.js";
import { onEnter } from "./enter.js";
import "./fields.js";
import { askBeforeLeaving, forgetWhatWasSent, keep } from "./forms.js";
import { growBoxes } from "./growing.js";
import { follow } from "./live.js";
import { loadAsked } from "./loading.js";
import { remember } from "./morph.js";
import "./push.js";
import "./readings.js";
import { dress } from "./regions.js";
import { watchThread, withThread } from "./thread.js";

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-copies]") || event.submitter?.matches("[data-shows]")) return;
  event.preventDefault();
  copyFetched(event.target, event.submitter);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("[data-copy]")) copy(target.nextElementSibling);
  if (target.matches("[data-fetch]")) {
    event.preventDefault();
    loadAsked(target);
  }
});

document.addEventListener("click", askBeforeLeaving);
document.addEventListener("keydown", onEnter);

const main = document.querySelector("main");
document.body.classList.add("scripted");
all("[data-live], [data-sent]").forEach(remember);
dress();
forgetWhatWasSent();
all("form[data-keep]").forEach(keep);
growBoxes();
// So that a reload asks for the page, and does not send a form again.
history.replaceState(null, "", location.href);

if ("stream" in main.dataset) {
  const refresh = follow(main, () => (main.dataset.scene ? withThread(location) : new URL(location)));
  if (document.getElementById("compose")) compose(main, refresh);
  if (main.dataset.scene) watchThread(main);
}
document.querySelector("[data-reveal]")?.focus();
