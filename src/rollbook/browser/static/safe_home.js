// Choosing where campaigns are kept, and saying on every page when they are not being kept there.
import { adviceAfterNo } from "./advice.js";
import { askPermission, keepIn, updateFile } from "./kept_file.js";
import { all, oneAtATime, toast } from "./static/dom.js";
import { HOME } from "./store.js";

const TYPES = [{ description: "Rollbook campaigns", accept: { "application/vnd.sqlite3": [".db"] } }];
const CHANGED = `${HOME} changed`; // a key of sessionStorage, so that the news outlasts a reload
const canKeepAFile = "showSaveFilePicker" in window;
const byId = (id) => document.getElementById(id);
const isFrontPage = !!byId("safe-home");

let installOffer; // the browser's own, where it makes one
let isChoosing = false;

function showFile({ name, fault }) {
  byId("behind").hidden = !fault;
  for (const part of all("#behind [data-cause]")) part.hidden = part.dataset.cause !== fault?.cause;
  byId("why-refused").textContent = fault?.detail ?? "";
  if (!isFrontPage) return;
  byId("kept").textContent = fault
    ? `They are in this browser. Your file ${name} is not being saved.`
    : `They are in this browser, and in your file ${name}, which is up to date.`;
}

function tellOfChange() {
  toast("Your file was changed elsewhere. The front page has what was new in it.");
}

export const checkFile = oneAtATime(async () => {
  // A page that only shows an error has no token with which to take a changed file in.
  if (isChoosing || !document.body.dataset.csrf) return;
  const file = await updateFile();
  if (!file) return;
  showFile(file);
  if (!file.wasChanged) return;
  if (!isFrontPage) return tellOfChange();
  sessionStorage.setItem(CHANGED, "yes");
  location.assign(HOME);
});

function showAdvice() {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  byId("declined").textContent = adviceAfterNo(navigator, { isInstalled, canInstall: !!installOffer, canKeepAFile });
}

function offerToInstall(offer) {
  installOffer = offer;
  byId("install").hidden = !offer;
  showAdvice();
}

const STEPS = {
  async persist() {
    if (await navigator.storage.persist()) return location.assign(HOME);
    showAdvice();
    byId("declined").hidden = false;
  },
  async install() {
    const offer = installOffer;
    offerToInstall(undefined); // an offer can be used only once
    await offer.prompt();
  },
  async pick() {
    // The dialog itself empties the file that is chosen, so it must not suggest an earlier one.
    const suggestedName = `rollbook-${new Date().toISOString().slice(0, 19).replace(/\D/g, "-")}.db`;
    await keepIn(await showSaveFilePicker({ suggestedName, types: TYPES }));
    location.assign(HOME);
  },
  async recover() {
    const [copy] = await showOpenFilePicker({ types: TYPES });
    if ((await copy.requestPermission({ mode: "readwrite" })) !== "granted") return;
    await keepIn(copy);
    location.assign(HOME);
  },
  allow: askPermission,
};

// Closing a dialog gives the page the focus, and a check that began then would race with the choice.
async function take(step) {
  isChoosing = true;
  try {
    await STEPS[step]();
  } catch (error) {
    if (error.name !== "AbortError") toast(error.message);
  }
  isChoosing = false;
  checkFile();
}

for (const button of all("[data-step]")) button.addEventListener("click", () => take(button.dataset.step));
for (const button of all("[data-needs-files]")) button.hidden = !canKeepAFile;
if (byId("install")) {
  addEventListener("beforeinstallprompt", offerToInstall);
  addEventListener("appinstalled", () => take("persist"));
}
if (sessionStorage.getItem(CHANGED)) tellOfChange();
sessionStorage.removeItem(CHANGED);

// The warnings stay on screen with the masthead, so what is placed below it must allow for them.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--warnings", `${target.offsetHeight}px`);
}).observe(byId("warnings"));
