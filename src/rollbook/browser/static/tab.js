// What every page does when there is no server: keep the referee awake, and the GM's file current.
import { checkFile } from "./safe_home.js";
import { news } from "./store.js";

const AWAKE = 20_000; // milliseconds; a browser stops a service worker that is idle for 30 s

function wake() {
  if (!document.hidden) navigator.serviceWorker.controller?.postMessage("start");
}

news.onmessage = ({ data }) => {
  if (!data.stored) return;
  checkFile();
  if (!document.hasFocus() && !document.hidden) dispatchEvent(new Event("stored"));
};
document.addEventListener("visibilitychange", wake);
setInterval(wake, AWAKE);
// The file may have been moved or changed while the GM was in another program.
addEventListener("focus", checkFile);
checkFile();
