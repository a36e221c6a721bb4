// Bringing parts of the page up to date, without moving what is being read or typed.
// A part with `data-live` follows every change, and one with `data-sent` only the reader's own presses.
import { all, fetchPart } from "./dom.js";
import { loadBoxes, showIn } from "./loading.js";
import { morph, replaceChanged } from "./morph.js";
import { keepingPlace } from "./place.js";

export function update(page, selector) {
  keepingPlace(() => {
    for (const region of all(selector)) {
      const fresh = page.getElementById(region.id);
      if (!fresh) continue;
      if (region.matches("[data-sent]")) replaceChanged(region, fresh);
      else morph(region, fresh);
    }
    dress();
  });
  document.title = page.title;
  const main = document.querySelector("main").dataset;
  main.revision = Math.max(main.revision, page.querySelector("main").dataset.revision);
  document.dispatchEvent(new Event("updated"));
}

export async function fill(box, address) {
  showIn(box, await fetchPart(address));
}

// The year is left out if it is this one, so that a post's heading fits a phone.
function localTime(date) {
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleString([], { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}

// What every new part of a page needs.
export function dress() {
  for (const time of all("time:not([data-local])")) {
    time.textContent = localTime(new Date(time.dateTime));
    time.dataset.local = "";
  }
  loadBoxes();
}
