// The service worker stands in for the server. All tabs share it, so there is one writer.
import { cached, dropOtherVersions, fetchAll, isFile } from "./files.js";
import { answer, isStarted, start } from "./referee.js";
import { HOME } from "./store.js";

// A new version waits until every tab is closed. Chromium can lose a request that is sent during a handover.
addEventListener("install", (event) => event.waitUntil(fetchAll()));
addEventListener("activate", (event) => event.waitUntil(dropOtherVersions().then(() => clients.claim())));

// A page asks this as it waits, and then now and again, because an idle worker is stopped.
addEventListener("message", (event) => {
  const reply = (fault) => event.ports[0]?.postMessage(fault);
  event.waitUntil(start().then(() => reply(""), (error) => reply(String(error))));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(HOME)) return;
  const name = new URL(request.url).pathname.slice(new URL(HOME).pathname.length);
  if (name === "index.html") return event.respondWith(Response.redirect(HOME));
  if (isFile(name)) return event.respondWith(cached(name));
  if (name === "" && !isStarted()) return event.respondWith(cached("index.html"));
  const reply = answer(request).catch(failure);
  event.respondWith(reply);
  event.waitUntil(reply); // it is stored even if the page that asked is closed
});

// In the shape of a refusal, so that the composer shows it and keeps its draft.
function failure(error) {
  console.error(error);
  const cause = error.name === "QuotaExceededError" ? "This browser has no room to store that." : "Rollbook failed in this browser.";
  const page = `<!doctype html><title>Rollbook</title><p class="alert">${cause} Nothing was changed.</p>`;
  return new Response(page, { status: 503, headers: { "Content-Type": "text/html" } });
}
