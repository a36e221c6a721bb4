// Parts of a page that are slow to work out, and so come later. Each ends in an answer or in why not.
import { all, fetchPart, oneAtATime, parse, RETRY, toast } from "./dom.js";
import { morphChildren } from "./morph.js";
import { keepingPlace } from "./place.js";

const loaders = new WeakMap();

export function showIn(box, html) {
  keepingPlace(() => morphChildren(box, parse(html).body));
}

function say(box, text) {
  const note = Object.assign(document.createElement("p"), { className: "muted", textContent: text });
  showIn(box, note.outerHTML);
}

async function load(box) {
  if (!box.isConnected) return;
  const address = box.dataset.load;
  try {
    const html = await fetchPart(address);
    if (box.dataset.load === address) showIn(box, html);
  } catch (error) {
    if (error.name === "Refusal") return say(box, error.message);
    say(box, "No answer came. Trying again…");
    setTimeout(loaders.get(box), RETRY);
  }
}

// Boxes that load unasked. They load again after an update, which may have changed their answer.
export function loadBoxes() {
  for (const box of all("[data-load]")) {
    if (!loaders.has(box)) loaders.set(box, oneAtATime(() => load(box)));
    loaders.get(box)();
  }
}

// A link whose answer takes its place.
export async function loadAsked(link) {
  if (link.ariaDisabled) return;
  const box = link.parentElement;
  const address = link.href;
  const label = link.textContent;
  link.ariaDisabled = "true";
  link.textContent = "Working it out…";
  try {
    const html = await fetchPart(address);
    const isStillWanted = link.isConnected && link.href === address;
    if (!html.trim()) toast("There is nothing to work out now.");
    else if (isStillWanted) showIn(box, html);
  } catch (error) {
    toast(error.name === "Refusal" ? error.message : "No answer came.");
  } finally {
    link.ariaDisabled = null;
    link.textContent = label;
  }
}
