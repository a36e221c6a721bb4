// What every page does when there is no server: keep the referee awake, and the GM's file current.
import { refusalIn, toast } from "./static/dom.js";
import { news, read, write } from "./store.js";

const AWAKE = 20_000; // milliseconds; a browser stops a service worker that is idle for 30 s
const TYPES = [{ description: "Rollbook campaigns", accept: { "application/vnd.sqlite3": [".db"] } }];
const byId = (id) => document.getElementById(id);

function wake() {
  if (!document.hidden) navigator.serviceWorker.controller?.postMessage("start");
}

// A browser may ask again, at each visit, before a site writes to a file. That needs a press.
function updateCopy() {
  return navigator.locks.request(`${news.name} copy`, async () => {
    const [copy, copied, latest] = await read("copy", "copied", "version");
    try {
      if (copy && copied !== latest) {
        const [file, version] = await read("file", "version");
        const stream = await copy.createWritable();
        await stream.write(file);
        await stream.close();
        await write({ copied: version });
      }
      byId("behind").hidden = true;
      if (copy && byId("kept")) byId("kept").textContent = `They are in this browser, and in your file ${copy.name}, which is up to date.`;
    } catch {
      byId("behind").hidden = false;
    }
  });
}

// Whatever the file has that this browser lacks is taken in, before anything is written to it.
async function keepIn(copy) {
  const file = await copy.getFile();
  if (file.size) {
    const body = new FormData();
    body.set("_csrf_token", document.body.dataset.csrf);
    body.set("file", file);
    const reply = await fetch(`${news.name}recover`, { method: "POST", body });
    if (!reply.ok) throw await refusalIn(reply);
  }
  await write({ copy, copied: null });
  await updateCopy();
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
