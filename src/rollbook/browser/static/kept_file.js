// The GM's own file: a copy of what this browser stores, which outlasts that storage.
import { textOf } from "./static/dom.js";
import { HOME, read, write } from "./store.js";

const inTurn = (work) => navigator.locks.request(`${HOME} copy`, work);
const digest = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join();

// An empty file has nothing to lose, and so has no digest.
async function lookAt(copy) {
  const file = await copy.getFile();
  if (file.size === 0) return { file, digest: "" };
  return { file, digest: await digest(await file.arrayBuffer()) };
}

async function takeIn(file) {
  const body = new FormData();
  body.set("_csrf_token", document.body.dataset.csrf);
  body.set("file", file);
  await textOf(await fetch(`${HOME}recover`, { method: "POST", body })); // throws if it is refused
}

// Unless the file is as this browser left it, whatever it has that is not here is taken in first.
// Returns whether that was needed.
async function overwrite(copy) {
  const [left] = await read("left");
  let known = left;
  let there = await lookAt(copy);
  // Taking it in can be slow, and the file may change again meanwhile.
  while (there.digest && there.digest !== known) {
    await takeIn(there.file);
    known = there.digest;
    there = await lookAt(copy);
  }
  const [file, version] = await read("file", "version");
  const stream = await copy.createWritable();
  await stream.write(file);
  await stream.close();
  await write({ copy, copied: version, left: await digest(file), lost: false });
  return known !== left;
}

async function isUpToDate(copy) {
  const [copied, version, left, lost] = await read("copied", "version", "left", "lost");
  if (lost || copied !== version) return false;
  return (await lookAt(copy)).digest === left;
}

// `cause` is one of "permission", "gone", "refused" and "failed". A file that is lost is no safe home.
async function faultOf(error) {
  if (error.name === "NotAllowedError") return { cause: "permission" };
  if (error.name !== "NotFoundError" && error.name !== "Refusal") return { cause: "failed" };
  await write({ lost: true });
  return error.name === "Refusal" ? { cause: "refused", detail: error.message } : { cause: "gone" };
}

// Looks at the file, and brings it up to date. Returns how it stands, or nothing if there is none.
export function updateFile() {
  return inTurn(async () => {
    const [copy] = await read("copy");
    if (!copy) return undefined;
    const { name } = copy;
    try {
      // A browser may ask again, at each visit, before a site writes to a file. That needs a press.
      if ((await copy.queryPermission({ mode: "readwrite" })) !== "granted") return { name, fault: { cause: "permission" } };
      if (await isUpToDate(copy)) return { name };
      return { name, wasChanged: await overwrite(copy) };
    } catch (error) {
      return { name, fault: await faultOf(error) };
    }
  });
}

export const keepIn = (copy) => inTurn(() => overwrite(copy));

export async function askPermission() {
  const [copy] = await read("copy");
  await copy.requestPermission({ mode: "readwrite" });
}
