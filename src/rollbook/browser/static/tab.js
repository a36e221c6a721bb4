// What every page does when there is no server: keep the referee awake, and the GM's file current.
import { refusalIn, toast } from "./static/dom.js";
import { news, read, write } from "./store.js";

const AWAKE = 20_000; // milliseconds; a browser stops a service worker that is idle for 30 s
const TYPES = [{ description: "Rollbook campaigns", accept: { "application/vnd.sqlite3": [".db"] } }];
const byId = (id) => document.getElementById(id);

function wake() {
  if (!document.hidden) navigator.serviceWorker.controller?.postMessage("start");
}

const inTurn = (work) => navigator.locks.request(`${news.name} copy`, work);
const digest = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join();

async function takeIn(file) {
  const body = new FormData();
  body.set("_csrf_token", document.body.dataset.csrf);
  body.set("file", file);
  const reply = await fetch(`${news.name}recover`, { method: "POST", body });
  if (!reply.ok) throw await refusalIn(reply);
}

// Unless the file is as this browser left it, whatever it has that is not here is taken in first.
async function overwrite(copy) {
  const [there, [left]] = [await copy.getFile(), await read("left")];
  const changed = there.size > 0 && (await digest(await there.arrayBuffer())) !== left;
  if (changed) await takeIn(there);
  const [file, version] = await read("file", "version");
  const stream = await copy.createWritable();
  await stream.write(file);
  await stream.close();
  await write({ copy, copied: version, left: await digest(file) });
  return changed;
}

// A browser may ask again, at each visit, before a site writes to a file. That needs a press.
function updateCopy() {
  return inTurn(async () => {
    const [copy, copied, latest] = await read("copy", "copied", "version");
    try {
      if (copy && copied !== latest && (await overwrite(copy))) toast("Your file was changed elsewhere. The front page has what was new in it.");
      byId("behind").hidden = true;
      if (copy && byId("kept")) byId("kept").textContent = `They are in this browser, and in your file ${copy.name}, which is up to date.`;
    } catch (error) {
      const refused = error.name === "Refusal"; // and not a want of permission
      byId("why-behind").textContent = refused ? error.message : "";
      byId("behind").querySelector("button").hidden = refused;
      byId("behind").hidden = false;
    }
  });
}

async function keepIn(copy) {
  await inTurn(() => overwrite(copy));
  location.assign(news.name);
}

const STEPS = {
  async persist() {
    if (await navigator.storage.persist()) return location.assign(news.name);
    byId("declined").hidden = false;
  },
  async pick() {
    // The dialog itself empties the file that is chosen, so it must not suggest an earlier one.
    const suggestedName = `rollbook-${new Date().toISOString().slice(0, 19).replace(/\D/g, "-")}.db`;
    await keepIn(await showSaveFilePicker({ suggestedName, types: TYPES }));
  },
  async recover() {
    const [copy] = await showOpenFilePicker({ types: TYPES });
    if ((await copy.requestPermission({ mode: "readwrite" })) === "granted") await keepIn(copy);
  },
  async allow() {
    const [copy] = await read("copy");
    await copy.requestPermission({ mode: "readwrite" });
    await updateCopy();
  },
};

for (const button of document.querySelectorAll("[data-step]")) {
  button.hidden = button.dataset.step !== "persist" && !window.showSaveFilePicker;
  button.addEventListener("click", () =>
    STEPS[button.dataset.step]().catch((error) => {
      if (error.name !== "AbortError") toast(error.message);
    }),
  );
}
news.onmessage = ({ data }) => {
  if (!data.stored) return;
  updateCopy();
  if (!document.hasFocus() && !document.hidden) dispatchEvent(new Event("stored"));
};
document.addEventListener("visibilitychange", wake);
setInterval(wake, AWAKE);
updateCopy();
