export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
// A browser without `checkVisibility` lays out nothing that is folded away.
export const isShown = (node) => node.checkVisibility?.() ?? node.offsetParent !== null;

export const RETRY = 3000; // milliseconds, before asking again for what did not come
const PATIENCE = 30_000; // milliseconds; a line can go dead without saying so
const JOB_PATIENCE = 90_000; // milliseconds, for what is slow to work out
const REMINDER = 3500; // milliseconds; a little less than a toast lasts

let toastTimer;
export function toast(text) {
  const box = document.getElementById("toast");
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), 4000);
}

// An address or a form that names this page's seat, since another tab may have switched to another.
export function asThisSeat(address) {
  const url = new URL(address, location);
  url.searchParams.set("_seat", document.body.dataset.seat);
  return url;
}

export function post(address, fields = {}, options = {}) {
  const body = new URLSearchParams(fields);
  body.set("_csrf_token", document.body.dataset.csrf);
  body.set("_seat", document.body.dataset.seat);
  const request = { method: "POST", body, ...options };
  if ("alone" in document.body.dataset) return waitFor(fetch(address, request));
  return fetchWithin(PATIENCE, address, request);
}

export function get(address, patience = PATIENCE) {
  if ("alone" in document.body.dataset) return fetch(asThisSeat(address));
  return fetchWithin(patience, asThisSeat(address));
}

// The caller's own signal can end the request sooner.
function fetchWithin(patience, address, request = {}) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), patience);
  request.signal?.addEventListener("abort", () => limit.abort());
  return fetch(address, { ...request, signal: limit.signal });
}

// A browser alone has no line that could go dead, so an answer that is late is still on its way.
function waitFor(reply) {
  const reminder = setInterval(() => toast("Still working on it…"), REMINDER);
  return reply.finally(() => clearInterval(reminder));
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// The text of a reply. A refusal is thrown with its words, and any other error is worth a second try.
export async function textOf(reply) {
  const text = await reply.text();
  if (reply.ok) return text;
  const cause = parse(text).querySelector(".alert")?.textContent;
  // A 503 with words is Rollbook's own, about its file. One without them is a proxy's.
  const isAboutTheFile = reply.status === 503 && cause;
  const mayPass = reply.status >= 500 || reply.status === 429;
  if (mayPass && !isAboutTheFile) throw new Error(reply.status);
  throw Object.assign(new Error(cause ?? "That did not work."), { name: "Refusal" });
}

export const fetchPart = (address) => get(address, JOB_PATIENCE).then(textOf);

// Runs `work` once at a time, and once more if it was asked for meanwhile.
export function oneAtATime(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await work().catch(() => {});
    }
    running = false;
  };
}

// Storage may be switched off or full. Then a page has only the server to keep things.
export function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}
