// The odds of the action that is being chosen. Those of an earlier choice are never left up.
import { oneAtATime, post, RETRY, textOf } from "./dom.js";
import { showIn } from "./loading.js";
import { keepingPlace } from "./place.js";

export function watchOdds(panel, form) {
  const odds = panel.querySelector("#odds");
  const chance = panel.querySelector("#chance");
  let request;
  let timer;

  // On a phone the chart may be out of sight, so its gist also rides above the button.
  function showGist(text, isBad) {
    keepingPlace(() => (chance.textContent = text));
    chance.classList.toggle("bad", isBad);
  }

  // Both keep their height, or the buttons would jump at every tap.
  function clear() {
    for (const box of [odds, chance]) {
      box.style.minHeight = `${box.offsetHeight}px`;
      box.replaceChildren();
    }
  }

  const ask = oneAtATime(async () => {
    clearTimeout(timer);
    if (!panel.isConnected) return document.removeEventListener("updated", ask);
    request = new AbortController();
    const { signal } = request;
    try {
      const fields = [...new FormData(form)].filter(([name]) => !name.startsWith("draft."));
      const html = await textOf(await post(panel.dataset.odds, fields, { signal }));
      if (signal.aborted) return;
      showIn(odds, html);
      const warning = odds.querySelector(".alert");
      const gist = warning ?? odds.querySelector(".line.plain");
      showGist(gist?.textContent ?? "", !!warning);
    } catch (error) {
      if (signal.aborted) return;
      clear();
      if (error.name === "Refusal") return showGist(error.message, true);
      showGist("The odds could not be fetched. Trying again…", false);
      timer = setTimeout(ask, RETRY);
    }
  });

  panel.addEventListener("input", () => {
    request.abort();
    clear();
    ask();
  });
  // After a live update the choice is the same, so its odds stay up until the new ones come.
  document.addEventListener("updated", ask);
  ask();
}
