// Bringing parts of the page up to date, without moving what is being read or typed.
import { all, asThisSeat, refusalIn } from "./dom.js";

// What the server last sent for each node. Only nodes that differ are replaced, so that what is
// open, selected or focused stays so.
const sent = new WeakMap();

export function remember(region) {
  for (const node of region.children) sent.set(node, node.outerHTML);
}

function merge(region, fresh) {
  remember(fresh);
  const old = [...region.children];
  const nodes = [...fresh.children].map((node) => old.find((o) => sent.get(o) === sent.get(node)) ?? node);
  old.filter((node) => !nodes.includes(node)).forEach((node) => node.remove());
  nodes.forEach((node, at) => region.children[at] === node || region.insertBefore(node, region.children[at] ?? null));
  Object.assign(region.dataset, fresh.dataset);
}

// The box that is being typed in, or else the first thing that is in view.
function anchor() {
  const focused = document.activeElement.closest("#compose") && document.activeElement;
  const top = document.querySelector(".masthead").getBoundingClientRect().bottom;
  const inView = (node) => node.getBoundingClientRect().bottom > top && node.getBoundingClientRect().top < innerHeight;
  return [focused, ...all(".post, .log > li[id], #compose")].find((node) => node && inView(node));
}

export function keepingPlace(change) {
  const held = anchor();
  const top = held?.getBoundingClientRect().top;
  change();
  const now = held?.isConnected ? held : held?.id && document.getElementById(held.id);
  // At the very top of a list, what is new belongs in view.
  if (now && (scrollY > 0 || now.closest("#compose"))) scrollBy(0, now.getBoundingClientRect().top - top);
}

export function update(page, selector) {
  keepingPlace(() => {
    for (const region of all(selector)) {
      const fresh = page.getElementById(region.id);
      if (fresh) merge(region, fresh);
    }
    dress();
  });
  document.title = page.title;
  const main = document.querySelector("main").dataset;
  main.revision = Math.max(main.revision, page.querySelector("main").dataset.revision);
  document.dispatchEvent(new Event("updated"));
}

export async function fill(box, address) {
  const reply = await fetch(asThisSeat(address));
  if (!reply.ok) throw await refusalIn(reply);
  const html = await reply.text();
  keepingPlace(() => (box.innerHTML = html));
}

// What every new part of a page needs.
export function dress() {
  for (const time of all("time:not([data-local])")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    time.dataset.local = "";
  }
  for (const box of all("[data-load]")) {
    fill(box, box.dataset.load).catch(({ name, message }) => name === "Refusal" && (box.textContent = message));
    delete box.dataset.load;
  }
}
