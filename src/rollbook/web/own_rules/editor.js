// The editor works without this. It arranges rows in place, and keeps what is typed until it is saved.
import { attempt, parse, post, textOf, toast } from "./dom.js";
import { followTyping, showGist } from "./move_chart.js";

const form = document.getElementById("editor");
const KEY = `rules ${document.body.dataset.seat} ${form.action}`;

const typed = () => [...new FormData(form)];
const keep = () => attempt(() => sessionStorage.setItem(KEY, JSON.stringify(typed())));
const forget = () => attempt(() => sessionStorage.removeItem(KEY));

// The server draws the form again from what is typed. Nothing can be typed meanwhile, and so lost.
async function redraw(fields, press) {
  const unfolded = [...form.querySelectorAll("details[open][id]")].map((fold) => fold.id);
  form.inert = true;
  try {
    const page = parse(await textOf(await post(form.action, [...fields, ["_do", press]])));
    form.replaceChildren(...page.getElementById("editor").childNodes);
  } catch (error) {
    toast(error.name === "Refusal" ? error.message : "The table did not answer. Try again.");
    return false;
  } finally {
    form.inert = false;
  }
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  showGist();
  return true;
}

async function arrange(press) {
  if (!(await redraw(typed(), press))) return;
  keep();
  const row = form.querySelector("[autofocus]");
  const target = press.startsWith("add:") ? row?.querySelector("input:not([type=hidden])") : row;
  target?.focus();
}

async function restore(fields) {
  if (!(await redraw(fields, "show"))) return;
  const note = document.createElement("p");
  note.className = "note";
  const button = document.createElement("button");
  button.className = "quiet";
  button.textContent = "Start afresh";
  button.addEventListener("click", () => {
    forget();
    location.reload();
  });
  note.append("What you typed earlier, and did not save, has been restored. ", button);
  form.before(note);
}

form.addEventListener("submit", (event) => {
  const press = event.submitter?.value ?? "";
  if (press === "show" || press.includes(":")) {
    event.preventDefault();
    if (press !== "show") arrange(press);
  } else {
    // The next page forgets what is kept under this key, unless it is a refusal.
    attempt(() => sessionStorage.setItem("sent", KEY));
  }
});
form.addEventListener("input", keep);
form.addEventListener("click", ({ target }) => {
  if (target.matches("[data-cancel]")) forget();
});

if (form.dataset.odds) followTyping(form);

const kept = attempt(() => JSON.parse(sessionStorage.getItem(KEY)));
if ("unsaved" in form.dataset) keep();
else if (kept) restore(kept);
