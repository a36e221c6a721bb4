// Following changes. The stream says only that there is one, and the page then asks for itself.
import { all, get, oneAtATime, parse, RETRY } from "./dom.js";
import { update } from "./regions.js";

// The composer goes when a scene is closed, unless it is in use, and comes back when it is opened.
function needsReload(page) {
  const composer = document.getElementById("compose");
  if (!composer) return !!page.getElementById("compose");
  const isInUse = composer.querySelector(".action") || all("textarea", composer).some((box) => box.value);
  return !page.getElementById("compose") && !isInUse;
}

export function follow(main, address) {
  let updates = 0;
  let again;
  document.addEventListener("updated", () => updates++);

  async function fetchPage() {
    const before = updates;
    const reply = await get(address());
    if (reply.status === 403) location.reload();
    if (reply.status >= 500) throw new Error(reply.status);
    if (!reply.ok) return;
    const page = parse(await reply.text());
    if (needsReload(page)) return location.reload();
    // A reply to a button may have brought something newer meanwhile.
    if (updates === before) update(page, "[data-live]");
    else if (Number(page.querySelector("main").dataset.revision) > Number(main.dataset.revision)) refresh();
  }

  const refresh = oneAtATime(() => {
    clearTimeout(again);
    return fetchPage().catch(() => (again = setTimeout(refresh, RETRY)));
  });

  // With no server, only another tab can have changed anything.
  if (!main.dataset.stream) {
    for (const event of ["focus", "stored"]) addEventListener(event, refresh);
    return refresh;
  }

  // A browser allows few connections to one site, so a tab in the background gives its own up.
  let stream;
  let retry;
  function listen() {
    stream?.close();
    clearTimeout(retry);
    if (document.hidden) return;
    stream = new EventSource(main.dataset.stream);
    stream.onmessage = ({ data }) => Number(data) > Number(main.dataset.revision) && refresh();
    stream.onerror = () => {
      if (stream.readyState !== EventSource.CLOSED) return;
      refresh();
      retry = setTimeout(listen, 10_000);
    };
  }
  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  listen();
  return refresh;
}
