// Notices on this device: turning them on, keeping them working, and closing those that are read.
import { asThisSeat, oneAtATime } from "./dom.js";
import "./renewal.js";

const WORKER = "/static/notice-worker.js";
const LOOK_AGAIN = 3000; // milliseconds, while the page of notices is in view
const BLOCKED = "This browser blocks notices from this site. Allow them in its settings, and try again.";
const FAILED = "This browser could not turn notices on. Try again, or use the feed.";

const form = document.getElementById("push");
const table = location.pathname.match(/^\/c\/[^/]+/)?.[0];
const ownSeat = table && document.body.dataset.seat ? asThisSeat(`${table}/notices/devices`).href : undefined;

// `serviceWorker.ready` never comes for a worker whose scope holds no page.
async function started() {
  const registration = await navigator.serviceWorker.register(WORKER);
  const worker = registration.installing ?? registration.waiting;
  while (!registration.active) await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  return registration.pushManager;
}

// There is none until the page of notices has been opened in this browser.
async function noticeWorker() {
  const registration = await navigator.serviceWorker.getRegistration(WORKER);
  return registration?.active?.scriptURL.endsWith(WORKER) ? registration : undefined;
}

// An iPhone never tells the worker that a subscription has changed, so each visit looks.
async function renewOnVisit() {
  if (document.hidden) return;
  const registration = await noticeWorker();
  if (registration) await renewal.renew(registration.pushManager, ownSeat);
}

async function closeWhatIsRead() {
  const { scene } = document.querySelector("main").dataset;
  if (!scene || document.hidden) return;
  const registration = await noticeWorker();
  if (!registration) return;
  // They are found by their address, because Safari ignores tags.
  for (const notice of await registration.getNotifications()) {
    if (notice.data.split("#")[0] === scene) notice.close();
  }
}

function fill(subscription) {
  const { endpoint, keys } = subscription.toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
}

async function offer() {
  const [note, on, test, off] = form.querySelectorAll("p, button");
  const manager = await started();
  let key;
  let known;
  let isFailing;
  let shown;

  const show = oneAtATime(async () => {
    if (document.hidden) return;
    await renewal.renew(manager, ownSeat);
    const reply = await fetch(ownSeat);
    const seat = await reply.json();
    key = seat.key;
    known = await manager.getSubscription();
    const device = seat.devices[await renewal.idOf(known)];
    const isOn = Boolean(device) && !device.ended;
    isFailing = device?.failing;
    on.hidden = isOn;
    test.hidden = !isOn;
    off.hidden = !isOn;
    if (isOn) fill(known);
    let state = device?.state ?? "Notices are off.";
    if (Notification.permission === "denied") state = BLOCKED;
    // It is said once, so that a screen reader does not repeat it and a button's answer stays.
    if (state !== shown) note.textContent = state;
    shown = state;
  });

  on.addEventListener("click", async (event) => {
    event.preventDefault();
    try {
      fill(await manager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
      form.requestSubmit(on);
    } catch (error) {
      // One that was made with another key is of no use, and stands in the way.
      if (error.name === "InvalidStateError") await known?.unsubscribe();
      note.textContent = Notification.permission === "denied" ? BLOCKED : FAILED;
    }
  });
  // Turning a failing device off ends its subscription too, so that turning it on makes a new one.
  off.addEventListener("click", async (event) => {
    if (!isFailing) return;
    event.preventDefault();
    await known.unsubscribe().catch(() => {});
    form.requestSubmit(off);
  });
  show();
  setInterval(show, LOOK_AGAIN);
}

if ("PushManager" in window) {
  if (form) offer();
  for (const work of [renewOnVisit, closeWhatIsRead].map(oneAtATime)) {
    work();
    document.addEventListener("visibilitychange", work);
  }
  document.addEventListener("updated", oneAtATime(closeWhatIsRead));
}
