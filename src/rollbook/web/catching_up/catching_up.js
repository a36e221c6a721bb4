// The steps of a pasted page replace each other in one document. So Back returns to the step before,
// and a press that gets no answer loses nothing, though the paste is stored nowhere.
import { parse, post, toast } from "./dom.js";

const main = document.querySelector("main");
const steps = []; // each has its nodes, and how far it was scrolled
let present = 0;

function leave() {
  steps[present] = { nodes: [...main.childNodes], scrolled: scrollY };
}

function arrive(page, rowId) {
  const wasAt = document.getElementById(rowId)?.getBoundingClientRect().top;
  leave();
  present += 1;
  steps.length = present;
  history.pushState({ step: present }, "");
  main.replaceChildren(...page.querySelector("main").childNodes);
  const row = document.getElementById(rowId);
  row?.closest("details")?.setAttribute("open", "");
  if (!row) scrollTo(0, 0);
  else if (wasAt === undefined) row.scrollIntoView({ block: "center" });
  else scrollBy(0, row.getBoundingClientRect().top - wasAt);
  const focused = main.querySelector("[data-reveal]") ?? row ?? main.querySelector("h1");
  if (focused && !focused.matches("input")) focused.tabIndex = -1;
  focused?.focus({ preventScroll: !focused.matches("[data-reveal]") });
}

async function send(form, button) {
  const rowId = new URL(button?.formAction ?? form.action).hash.slice(1);
  main.setAttribute("aria-busy", "true");
  try {
    const reply = await post(form.action, new FormData(form, button));
    const page = parse(await reply.text());
    if (page.querySelector("main form")) arrive(page, rowId);
    else toast(page.querySelector(".alert").textContent);
  } catch {
    toast("The table did not answer. Press it again: nothing is played twice.");
  } finally {
    main.removeAttribute("aria-busy");
  }
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-steps]")) return;
  event.preventDefault();
  if (!main.hasAttribute("aria-busy")) send(event.target, event.submitter);
});

// A link within the page has no step of its own, and stays with the one that it is in.
addEventListener("popstate", ({ state }) => {
  if (!steps.length) return;
  if (location.hash && !state) return history.replaceState({ step: present }, "");
  const wanted = state?.step ?? 0;
  if (wanted === present || !steps[wanted]) return;
  leave();
  present = wanted;
  main.replaceChildren(...steps[wanted].nodes);
  scrollTo(0, steps[wanted].scrolled);
});

// The box has no `maxlength`, because that would cut a paste short without a word.
document.addEventListener("input", ({ target }) => {
  const longest = Number(target.dataset.longestPage);
  if (!longest) return;
  const isTooLong = target.value.length > longest && [...target.value].length > longest;
  const cause = `A page has at most ${longest.toLocaleString("en")} characters. Paste one page at a time.`;
  target.setCustomValidity(isTooLong ? cause : "");
  if (isTooLong) target.reportValidity();
});
