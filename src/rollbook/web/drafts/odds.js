// The odds of the action that is being chosen. Those of an earlier choice are never left up.
import { all, post, RETRY } from "./dom.js";

// A new value for one field puts those that went with the old one back to their defaults.
function reset(panel, changed) {
  const resets = JSON.parse(panel.dataset.resets)[changed.name.replace(/\.typed$/, "")];
  if (!resets || changed.type !== "checkbox") return;
  const asItWas = all(`[name="${changed.name}"]`, panel).every((box) => box.checked === box.defaultChecked);
  for (const [key, value] of Object.entries(resets)) {
    for (const input of all(`[name="${key}"], [name="${key}.typed"]`, panel)) {
      if (input.dataset.chosen) continue;
      if (input.type === "radio") input.checked = asItWas ? input.defaultChecked : input.value === value;
      else input.value = asItWas ? input.defaultValue : value;
    }
  }
}

export function watchOdds(panel, form) {
  const [odds, chance] = [panel.querySelector("#odds"), panel.querySelector("#chance")];
  let request;
  let timer;

  async function update() {
    request?.abort();
    clearTimeout(timer);
    if (!panel.isConnected) return document.removeEventListener("updated", update);
    const { signal } = (request = new AbortController());
    // It keeps its height, or the buttons would jump at every tap.
    odds.style.minHeight = `${odds.offsetHeight}px`;
    odds.replaceChildren();
    chance.replaceChildren();
    try {
      const fields = [...new FormData(form)].filter(([name]) => !name.startsWith("draft."));
      const reply = await post(panel.dataset.odds, fields, { signal });
      if (!reply.ok) throw new Error(reply.status);
      odds.innerHTML = await reply.text();
      // On a phone the chart may be out of sight, so its gist also rides above the button.
      const gist = odds.querySelector(".alert") ?? odds.querySelector(".line.plain");
      chance.textContent = gist?.textContent ?? "";
      chance.classList.toggle("bad", !!gist?.matches(".alert"));
    } catch {
      if (signal.aborted) return;
      chance.textContent = "The odds could not be fetched. Trying again…";
      chance.classList.remove("bad");
      timer = setTimeout(update, RETRY);
    }
  }

  panel.addEventListener("input", ({ target }) => {
    for (const input of all(`[name="${target.name}"]`, panel)) input.dataset.chosen = "yes";
    reset(panel, target);
    panel.dispatchEvent(new Event("change"));
    update();
  });
  document.addEventListener("updated", update);
  update();
}
