// What is filled in on a form outlasts a reload and Back, in this tab, until the form is sent.
import { all, attempt } from "./dom.js";

const controls = (form) => all("input:not([type=hidden], [type=file], [readonly]), textarea[name]", form);
const isTicked = (input) => ["checkbox", "radio"].includes(input.type);
const keyOf = (form) => `form ${document.body.dataset.seat} ${location.pathname} ${form.dataset.keep}`;
const nameOf = (input, at) => `${input.name} ${isTicked(input) ? input.value : at}`;
const isChanged = (input) => (isTicked(input) ? input.checked !== input.defaultChecked : input.value !== input.defaultValue);

export const hasChanges = (form) => controls(form).some(isChanged);

export const agreesToDiscard = (title) => confirm(`Discard what you filled in under “${title}”?`);

// A link with `data-discards` puts another form in the place of the one that it is in.
export function askBeforeLeaving(event) {
  const link = event.target.closest("a[data-discards]");
  if (!link) return;
  const form = link.closest("form");
  // A refused form comes back with its changes as its defaults, so the server marks them.
  const isFilledIn = hasChanges(form) || form.querySelector("[data-changed]");
  if (!isFilledIn) return;
  if (agreesToDiscard(link.dataset.discards)) forget(form);
  else event.preventDefault();
}

export function keep(form) {
  const kept = attempt(() => JSON.parse(sessionStorage.getItem(keyOf(form)))) ?? {};
  controls(form).forEach((input, at) => {
    const value = kept[nameOf(input, at)];
    if (value === undefined) return;
    input[isTicked(input) ? "checked" : "value"] = value;
    input.closest("details")?.setAttribute("open", "");
  });
  form.dispatchEvent(new Event("change", { bubbles: true }));

  // Only what was changed is kept, so the rest follows the server.
  function save() {
    const changed = controls(form).flatMap((input, at) => {
      const now = isTicked(input) ? input.checked : input.value;
      return isChanged(input) ? [[nameOf(input, at), now]] : [];
    });
    attempt(() => sessionStorage.setItem(keyOf(form), JSON.stringify(Object.fromEntries(changed))));
  }
  form.addEventListener("input", save);
  form.addEventListener("change", save);
  form.addEventListener("submit", () => attempt(() => sessionStorage.setItem("sent", keyOf(form))));
}

export function forget(form) {
  if (form) attempt(() => sessionStorage.removeItem(keyOf(form)));
}

// A page has come back, so the form that asked for it is done with.
// It is not if it was refused, or if this page only asks whether to save it.
export function forgetWhatWasSent() {
  attempt(() => {
    const answered = performance.getEntriesByType("navigation")[0]?.type === "navigate";
    const sent = answered && !document.querySelector("main :is([role=alert], [data-unsaved])") && sessionStorage.getItem("sent");
    for (const key of Object.keys(sessionStorage)) if (key === "sent" || key === sent) sessionStorage.removeItem(key);
  });
}
