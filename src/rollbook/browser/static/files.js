// The site's own files, kept for use offline. A file is fetched again only when it has changed.
import { HOME, news } from "./store.js";

export const release = {}; // each file's hash and size; worker.js, which the build writes, fills it
const LATER = "numpy.zip"; // only the hardest odds need it
const PICTURES = "manual/images/"; // each is fetched when it is first shown
const keyOf = (name) => `${HOME}${name}?${encodeURIComponent(release[name].integrity)}`;

export const isFile = (name) => Object.hasOwn(release, name);

// The hash is checked, so half of one version is never mixed with half of the next.
export async function cached(name, onBytes) {
  const cache = await caches.open(HOME);
  const kept = await cache.match(keyOf(name));
  if (kept) return kept;
  const reply = await fetchOnline(keyOf(name));
  const counted = new TransformStream({
    transform(chunk, out) {
      onBytes?.(chunk.length);
      out.enqueue(chunk);
    },
  });
  const content = await new Response(reply.body.pipeThrough(counted)).arrayBuffer();
  const hash = String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-512", content)));
  if (`sha512-${btoa(hash)}` !== release[name].integrity) throw new Error(`${name} did not arrive whole.`);
  const { body } = new Response(content);
  const plain = name.endsWith(".gzip") ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  await cache.put(keyOf(name), new Response(plain, { headers: { "Content-Type": reply.headers.get("Content-Type") } }));
  return cache.match(keyOf(name));
}

export async function fetchAll() {
  const hadLater = await (await caches.open(HOME)).match(HOME + LATER, { ignoreSearch: true });
  const needed = Object.keys(release).filter((name) => !name.startsWith(PICTURES));
  const names = needed.filter((name) => name !== LATER || hadLater);
  const total = names.reduce((sum, name) => sum + release[name].size, 0);
  let done = 0;
  await Promise.all(names.map((name) => cached(name, (bytes) => news.postMessage({ fetched: (done += bytes) / total }))));
}

export async function dropOtherVersions() {
  const [cache, wanted] = [await caches.open(HOME), Object.keys(release).map(keyOf)];
  for (const request of await cache.keys()) if (!wanted.includes(request.url)) await cache.delete(request);
}

// Pyodide fetches its own parts, and a service worker's requests do not pass through itself.
const fetchOnline = globalThis.fetch.bind(globalThis);
globalThis.fetch = (address) => cached(String(address).slice(HOME.length));
