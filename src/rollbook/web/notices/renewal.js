// Renewing a push subscription that has lapsed. One subscription serves all of a browser's seats.
// Pages and the notice worker share this, and older browsers' workers cannot import a module.
self.renewal = (() => {
  // For each seat that has notices on, the id of the subscription that the server has for it.
  // A seat is the address of its devices. This is a cache because a worker has no localStorage.
  const notes = () => caches.open("notices");

  async function idOf(subscription) {
    if (!subscription) return undefined;
    const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(subscription.endpoint));
    return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  async function notedId(seat) {
    const kept = await notes();
    const note = await kept.match(seat);
    return note?.text();
  }

  async function renewSeat(manager, seat) {
    const kept = await notes();
    const reply = await fetch(seat, { signal: AbortSignal.timeout(30_000) });
    if (reply.status === 403) await kept.delete(seat);
    if (!reply.ok) return;
    const { devices, key, csrf } = await reply.json();
    const present = await manager.getSubscription();
    const presentId = await idOf(present);
    const old = [presentId, await notedId(seat)].find((id) => id in devices);
    if (!old) {
      await kept.delete(seat);
      return;
    }
    await kept.put(seat, new Response(old));
    if (old === presentId) {
      if (!devices[old].ended) return;
      await present.unsubscribe();
    }
    // Without permission this would ask for it, and only a press of the button may do that.
    if (Notification.permission !== "granted") return;
    const fresh = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    const { endpoint, keys } = fresh.toJSON();
    const body = new URLSearchParams({ _csrf_token: csrf, old, endpoint, ...keys });
    const saved = await fetch(seat, { method: "POST", body, signal: AbortSignal.timeout(30_000) });
    if (saved.ok) await kept.put(seat, new Response(await idOf(fresh)));
  }

  // A page also names its own seat, since only the server knows that a push service has ended it.
  async function renewAll(manager, ownSeat) {
    // Whatever fails here is tried again at the next visit.
    const tryToRenew = (seat) => renewSeat(manager, seat).catch(() => {});
    if (ownSeat) await tryToRenew(ownSeat);
    const kept = await notes();
    for (const { url: seat } of await kept.keys()) {
      const presentId = await idOf(await manager.getSubscription());
      if ((await notedId(seat)) !== presentId) await tryToRenew(seat);
    }
  }

  // The lock keeps one tab from ending the subscription that another has just made.
  const renew = (manager, ownSeat) => navigator.locks.request("renewal", () => renewAll(manager, ownSeat));

  return { idOf, renew };
})();
