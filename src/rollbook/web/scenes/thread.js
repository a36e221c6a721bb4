// How far the thread has been read, and the marker for posts that have arrived.
import { all, post } from "./dom.js";

const ROOM = 20; // posts that may arrive between two updates

// This page's address, with the thread starting where it does now.
export function withThread(address) {
  const url = new URL(address, location);
  const thread = document.getElementById("thread").dataset;
  url.hash = "";
  url.searchParams.delete("to");
  url.searchParams.set("from", thread.from);
  url.searchParams.set("unread", thread.unread);
  url.searchParams.set("size", all("[data-post]").length + (thread.more ? 0 : ROOM));
  return url;
}

export function watchThread(main) {
  const marker = document.getElementById("news");
  const known = new Set(all("[data-post]").map((node) => node.id));
  let arrived = [];
  let read = 0;
  let told = 0;
  let timer;

  function tell() {
    if (read <= told) return;
    const upTo = read;
    post(`${main.dataset.posts}/${upTo}`, {}, { keepalive: true }).then((reply) => reply.ok && (told = upTo), () => {});
  }

  function look() {
    if (document.hidden) return;
    const posts = all("[data-post]");
    // A post is read once its end has been in view.
    const last = posts.findLast((node) => node.getBoundingClientRect().bottom < innerHeight);
    if (last && last.getBoundingClientRect().bottom > 0) read = Math.max(read, Number(last.dataset.post));
    const typing = document.activeElement.matches("#compose textarea");
    const inView = (id) => {
      const { top, bottom } = document.getElementById(id)?.getBoundingClientRect() ?? {};
      return !(top > innerHeight - 40 || bottom < 0);
    };
    arrived = arrived.filter((id) => typing || !inView(id));
    marker.hidden = !arrived.length;
    marker.textContent = `${arrived.length} new post${arrived.length > 1 ? "s" : ""}`;
    marker.href = `#${arrived[0]}`;
    clearTimeout(timer);
    timer = setTimeout(tell, 500);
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
  document.addEventListener("visibilitychange", () => (document.hidden ? tell() : look()));
  addEventListener("pagehide", tell);

  const start = location.hash ? null : (document.getElementById("unread") ?? all("[data-post]").at(-1));
  if (!location.search.includes("from=")) start?.scrollIntoView();
  look();
}
