// Python, and the order of things: a request is judged, then stored, and only then answered.
import { cached } from "./files.js";
import createPyodideModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";
import { HOME, news, read, write } from "./store.js";

const BASE = new URL(HOME).pathname.slice(0, -1);
const UNSTORED = Symbol();

let starting, numpy, pyodide, gateway;
let held = UNSTORED; // the stored version that the file in memory is

export const isStarted = () => !!gateway;

export function start() {
  starting ??= load().catch((error) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

async function load() {
  pyodide = await loadPyodide({ indexURL: HOME, stdLibURL: `${HOME}python_stdlib.zip.gzip`, createPyodideModule, env: { PYTHONPATH: "/app" } });
  await unpack("app.zip.gzip");
  await inTurn(() => {});
}

async function unpack(name) {
  pyodide.unpackArchive(await (await cached(name)).arrayBuffer(), "zip", { extractDir: "/app" });
  pyodide.pyimport("importlib").invalidate_caches();
}

// Requests take turns. The file is read again if what is stored is not what this worker holds.
function inTurn(work) {
  return navigator.locks.request(HOME, async () => {
    const [version, copy, lost] = await read("version", "copy", "lost");
    if (version !== held) {
      const [stored = new Uint8Array()] = await read("file");
      gateway?.close();
      gateway = undefined;
      gateway = pyodide.pyimport("rollbook.browser.gateway").Gateway(stored, BASE);
      held = version;
    }
    const hasFile = !!copy && !lost;
    return work(hasFile || (await navigator.storage.persisted()));
  });
}

function taken(proxy) {
  const value = proxy?.toJs({ create_pyproxies: false });
  proxy?.destroy();
  return value;
}

function judge(asked) {
  return inTurn(async (safe) => {
    let version = held;
    held = UNSTORED; // so after any failure the file is read from storage again
    const reply = taken(await gateway.answer(...asked, safe));
    const file = taken(gateway.changed_file());
    if (file) {
      await write({ file, version: (version = crypto.randomUUID()) });
      news.postMessage({ stored: version });
    }
    held = version;
    return reply;
  });
}

// Play goes on while it downloads.
function fetchNumpy() {
  return (numpy ??= unpack("numpy.zip").then(() => true, () => (numpy = undefined)));
}

export async function answer(request) {
  const sent = new Uint8Array(await request.arrayBuffer());
  const { pathname, search } = new URL(request.url);
  const asked = [request.method, pathname.slice(BASE.length) + search, request.headers.get("Content-Type") ?? "", sent];
  await start();
  let [status, headers, body, wantsNumpy] = await judge(asked);
  if (wantsNumpy && (await fetchNumpy())) [status, headers, body] = await judge(asked);
  const reply = new Response(body.length ? body : null, { status, headers });
  return reply.headers.has("Location") ? Response.redirect(new URL(reply.headers.get("Location"), HOME), status) : reply;
}
