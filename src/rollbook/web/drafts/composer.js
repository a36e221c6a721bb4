// The composer's buttons, and those of a move, without leaving the page.
import { attempt, parse, post, toast } from "./dom.js";
import { Draft } from "./draft.js";
import { agreesToDiscard, forget, hasChanges, keep } from "./forms.js";
import { watchOdds } from "./odds.js";
import { giveUpRoom, keepingPlace } from "./place.js";
import { update } from "./regions.js";
import { withThread } from "./thread.js";
import { offerWhispers } from "./whisper.js";

function draftOn(page, suffix) {
  const value = (name) => page.getElementById("compose").elements[`draft.${name}`].value;
  const clashed = !page.getElementById("clashed").hidden;
  return { clashed, id: value("id"), voice: value("voice"), named_at: value("named_at"), prose: value(`prose${suffix}`), lines: value(`lines${suffix}`) };
}

export function compose(main, refresh) {
  const form = document.getElementById("compose");
  const draft = new Draft(form, `${main.dataset.scene}/draft`);
  const panel = () => document.querySelector("#panel .action");
  let shownAt = main.dataset.revision;

  // A refusal that says what must come first is out of date once play has moved on.
  function clearOldRefusal() {
    if (draft.busy || main.dataset.revision === shownAt) return;
    keepingPlace(() => document.querySelector("#panel [data-waiting] [role=alert]")?.remove());
  }

  // Only one form is open at a time, so opening another would lose what was filled in.
  function mayReplacePanel(button) {
    const opensAnother = button.value.startsWith("open:") && panel() && !panel().contains(button);
    if (!opensAnother || !hasChanges(panel())) return true;
    return agreesToDiscard(panel().querySelector("h2").textContent);
  }

  function openPanel() {
    if (!panel()) return;
    keep(panel());
    watchOdds(panel(), form);
  }

  async function send(source, button) {
    const sent = draft.press();
    const fields = new URLSearchParams(new FormData(source, button));
    if (source === form) for (const [name, value] of Object.entries(sent)) fields.set(name, value);
    const address = withThread(source.getAttribute("action"));
    if (source !== form) address.searchParams.set("as", sent["draft.voice"]);

    const reply = await post(address, fields);
    const page = parse(await reply.text());
    const shown = page.getElementById("compose");
    // The scene has been closed, or the press led to another kind of page.
    if (!shown && reply.ok) return location.assign(reply.url);
    if (!shown) return toast(page.querySelector(".alert")?.textContent ?? "That did not work. Your draft is kept.");
    const stays = shown.querySelector("#panel .action")?.dataset.keep === panel()?.dataset.keep;
    if (reply.ok && source === form && !stays) forget(panel());

    const url = new URL(reply.url);
    const speaks = /^(switch|speak:)/.test(button.value);
    if (url.pathname !== location.pathname || (speaks && reply.ok)) {
      if (source === form) draft.adopt({ id: draft.id, voice: sent["draft.voice"], named_at: sent["draft.named_at"], prose: sent["draft.prose"], lines: sent["draft.lines"] }, sent);
      return location.assign(url + (speaks ? "#compose" : `#post-${url.searchParams.get("to")}`));
    }
    if (source !== form || shown.elements["draft.voice"].value !== sent["draft.voice"]) {
      // The reply is not of this draft, so only the rest of the page is taken from it.
      if (source === form) closePanel();
      update(page, "#notice, #thread, #boards, #moves, #cast");
      await refresh();
    } else {
      form.setAttribute("action", shown.getAttribute("action"));
      const opened = !panel() && shown.querySelector("#panel .action");
      history[opened ? "pushState" : "replaceState"](null, "", shown.getAttribute("action"));
      const before = panel();
      update(page, "[data-live], [data-sent]");
      const stored = draftOn(page, "_was");
      // They differ if the writing was too long to keep.
      if (JSON.stringify(stored) === JSON.stringify(draftOn(page, ""))) draft.adopt(stored, sent);
      if (panel() !== before) openPanel();
    }
    shownAt = main.dataset.revision;
    giveUpRoom();
    reveal(url.searchParams.get("to"), button);
  }

  function reveal(posted, button) {
    const notice = document.querySelector("#notice [data-reveal], #panel [data-reveal]");
    if (notice) {
      notice.focus();
      // The bar of buttons covers the foot of the screen, and grows when the odds arrive.
      if (notice.closest("#panel")) (panel()?.querySelector("#fault") ?? notice).scrollIntoView({ block: "center" });
      return;
    }
    if (posted) return document.getElementById(`post-${posted}`)?.scrollIntoView();
    if (panel() && button.value.startsWith("open:")) panel().scrollIntoView();
    (panel() ?? (button.isConnected && button.offsetParent ? button : document.querySelector("#actions button"))).focus({ preventScroll: !!panel() });
  }

  function closePanel() {
    forget(panel());
    panel()?.remove();
    const url = new URL(form.getAttribute("action"), location);
    url.search = new URLSearchParams({ as: form.elements["draft.voice"].value });
    form.setAttribute("action", url);
    history.replaceState(null, "", url);
  }

  document.addEventListener("submit", async (event) => {
    const { target: source, submitter: button } = event;
    if (source !== form && !source.matches("[data-move]")) return;
    event.preventDefault();
    if (draft.busy || button.value === "save") return;
    if (!mayReplacePanel(button)) return;
    draft.busy = true;
    main.setAttribute("aria-busy", "true");
    try {
      await send(source, button);
    } catch {
      toast("No answer came. Your draft is kept, and trying again does nothing twice.");
    } finally {
      draft.busy = false;
      main.removeAttribute("aria-busy");
      draft.sync();
    }
  });
  form.addEventListener("change", ({ target }) => {
    if (target.name !== "draft.next_voice") return;
    form.requestSubmit(form.querySelector("[value=switch]"));
    // The new voice has a page of its own. This one goes on showing the voice that it posts in.
    target.value = form.elements["draft.voice"].value;
  });
  form.addEventListener("replaced", () => {
    const wasOpen = !!panel();
    closePanel();
    // A move's own buttons were out of the way while its answer was open.
    if (wasOpen) refresh();
  });
  document.addEventListener("updated", draft.sync);
  document.addEventListener("updated", clearOldRefusal);
  // Back closes the panel that was opened last, and Forward opens it again.
  addEventListener("popstate", () => {
    if (new URLSearchParams(location.search).has("do") !== !!panel()) location.reload();
  });
  attempt(() => {
    // The address names this page's voice and draft, whatever another tab chooses or posts.
    const url = new URL(location);
    for (const [key, value] of new URL(form.getAttribute("action"), location).searchParams) url.searchParams.set(key, value);
    history.replaceState(null, "", url);
  });
  offerWhispers(form);
  openPanel();
}
