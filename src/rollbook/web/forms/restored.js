// A form that comes back filled in says so, or it could be taken for a fresh one.
import { all } from "./dom.js";
import { hasChanges } from "./forms.js";

function startAfresh(form) {
  form.reset();
  for (const field of all("[data-touched]", form)) delete field.dataset.touched;
  // This stores the form as it now is, and words its folded lines again.
  form.dispatchEvent(new Event("change", { bubbles: true }));
}

function sayRestored(form) {
  const note = document.createElement("p");
  note.className = "note";
  const button = document.createElement("button");
  button.type = "button";
  button.className = "quiet";
  button.textContent = "Start afresh";
  button.addEventListener("click", () => {
    startAfresh(form);
    note.remove();
  });
  note.append("What you filled in earlier has been restored. ", button);
  form.querySelector("h1").after(note);
}

// This runs after page.js, which puts back what was kept.
all("form.action[data-keep]").filter(hasChanges).forEach(sayRestored);
