// The front page until Python runs: it installs the service worker, and shows how far that is.
import { whyItCannotStart } from "./advice.js";
import { news } from "./store.js";

const [note, bar] = [document.getElementById("progress"), document.querySelector("progress")];

async function activated() {
  if (!isSecureContext) throw new Error("Its address must begin with https://.");
  if (!navigator.serviceWorker) throw new Error("This window does not allow it to run offline. Open the link in your usual browser, in a window that is not private.");
  const registration = (await navigator.serviceWorker.getRegistration()) ?? {};
  if (registration.active && registration.scope === new URL(".", location).href) return registration.active;
  const { installing, waiting, active } = await navigator.serviceWorker.register("worker.js", { type: "module", updateViaCache: "none" });
  const worker = installing ?? waiting ?? active;
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("The download did not finish. Check your connection, and reload.");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker;
}

news.onmessage = ({ data }) => {
  if (!data.fetched) return;
  note.textContent = "Downloading Rollbook. This happens only once.";
  bar.value = data.fetched;
};

try {
  const [worker, { port1, port2 }] = [await activated(), new MessageChannel()];
  news.onmessage = null;
  note.textContent = "Starting the referee…";
  bar.removeAttribute("value");
  worker.postMessage("start", [port2]);
  const { data: fault } = await new Promise((resolve) => (port1.onmessage = resolve));
  if (fault) throw new Error(fault);
  location.replace(".");
} catch (error) {
  bar.hidden = true;
  note.className = "alert";
  note.textContent = `Rollbook could not start. ${whyItCannotStart(navigator, error)}`;
}
