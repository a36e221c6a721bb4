// Which posts have been seen, the marker for those that have arrived, and the posts' menus.
import { all, post, RETRY, toast } from "./dom.js";
import { fill } from "./regions.js";

const ROOM = 20; // posts that may arrive between two updates
const GLANCE = 300; // milliseconds; a post that is on the screen for less was only scrolled past
const MOST_REPORTED = 100; // posts in one request

// This page's address, with the thread starting where it does now.
export function withThread(address) {
  const url = new URL(address, location);
  const thread = document.getElementById("thread").dataset;
  url.hash = "";
  url.searchParams.delete("to");
  if (thread.shown && !url.searchParams.has("do")) url.searchParams.set("to", thread.shown);
  url.searchParams.set("from", thread.from);
  url.searchParams.set("unread", thread.unread);
  url.searchParams.set("size", all("[data-post]").length + (thread.more ? 0 : ROOM));
  return url;
}

// A post is seen once it has stayed on the screen for a moment, and both its ends have been there.
function watchReading(address) {
  const begun = new Set();
  const ended = new Set();
  const seen = new Set();
  const unreported = new Set();
  let onScreen = new Set();

  function report() {
    const posts = [...unreported].slice(0, MOST_REPORTED);
    if (!posts.length) return;
    posts.forEach((number) => unreported.delete(number));
    const tryLater = () => setTimeout(() => posts.forEach((number) => unreported.add(number)), RETRY);
    post(address, { posts: posts.join(",") }, { keepalive: true }).then((reply) => reply.status >= 429 && tryLater(), tryLater);
  }

  function glance() {
    const before = onScreen;
    onScreen = new Set();
    if (document.hidden) return;
    const screenTop = Math.max(0, document.querySelector(".masthead").getBoundingClientRect().bottom);
    for (const node of all("[data-post]")) {
      const number = node.dataset.post;
      if (seen.has(number)) continue;
      const { top, bottom } = node.getBoundingClientRect();
      if (bottom <= screenTop || top >= innerHeight) continue;
      onScreen.add(number);
      if (node.firstElementChild.getBoundingClientRect().bottom >= screenTop) begun.add(number);
      if (node.lastElementChild.getBoundingClientRect().bottom <= innerHeight) ended.add(number);
      if (before.has(number) && begun.has(number) && ended.has(number)) {
        seen.add(number);
        unreported.add(number);
      }
    }
    report();
  }

  setInterval(glance, GLANCE);
}

// One menu is open at a time. What can be corrected is asked for each time that it opens.
function watchMenus() {
  const closeAllBut = (kept) => all(".menu[open]").forEach((menu) => (menu.open = menu === kept));
  document.addEventListener("click", ({ target }) => closeAllBut(target.closest(".menu")));
  document.addEventListener("submit", ({ target }) => target.matches(".menu [data-copies]") && closeAllBut(null));
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    document.activeElement.closest(".menu")?.firstElementChild.focus();
    closeAllBut(null);
  });
  function onToggle({ target }) {
    const box = target.matches(".menu") && target.querySelector("[data-corrections]");
    if (!box) return;
    box.replaceChildren();
    if (target.open) fill(box, box.dataset.corrections).catch(() => toast("The table did not answer."));
  }
  document.addEventListener("toggle", onToggle, { capture: true });
}

export function watchThread(main) {
  const marker = document.getElementById("news");
  const known = new Set(all("[data-post]").map((node) => node.id));
  let arrived = [];

  function look() {
    if (document.hidden) return;
    const typing = document.activeElement.matches("#compose textarea");
    const inView = (id) => {
      const { top, bottom } = document.getElementById(id)?.getBoundingClientRect() ?? {};
      return !(top > innerHeight - 40 || bottom < 0);
    };
    arrived = arrived.filter((id) => typing || !inView(id));
    marker.hidden = !arrived.length;
    marker.textContent = `${arrived.length} new post${arrived.length > 1 ? "s" : ""}`;
    marker.href = `#${arrived[0]}`;
  }

  document.addEventListener("updated", () => {
    for (const node of all("[data-post]")) {
      if (!known.has(node.id) && !("own" in node.dataset)) arrived.push(node.id);
      known.add(node.id);
    }
    look();
  });
  marker.addEventListener("click", (event) => {
    event.preventDefault();
    document.activeElement.blur();
    document.getElementById(arrived[0])?.scrollIntoView();
    look();
  });
  addEventListener("scroll", look, { passive: true });
  document.addEventListener("visibilitychange", look);
  watchReading(main.dataset.read);
  watchMenus();

  const start = location.hash ? null : (document.getElementById("unread") ?? all("[data-post]").at(-1));
  if (!location.search.includes("from=")) start?.scrollIntoView();
  look();
}
