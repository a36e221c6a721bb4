// A folded line always says what its fields will play, and a new value drops what went with the old.
import { all } from "./dom.js";

const inputs = (field) => all("input:not([type=hidden])", field);
const isChoice = (input) => ["checkbox", "radio"].includes(input.type);
const isChanged = (input) => (isChoice(input) ? input.checked !== input.defaultChecked : input.value !== input.defaultValue);

function valueOf(field) {
  const given = inputs(field).filter((input) => input.checked || !isChoice(input));
  const values = given.map((input) => input.value.trim()).filter(Boolean);
  if (field.dataset.widget === "switch") return values.length ? "yes" : "no";
  if (field.dataset.widget === "number" && !values.length) return inputs(field)[0].placeholder || field.dataset.empty;
  if (field.dataset.widget === "sum") return values.join(" + ").replace(/ \+ (?=[-+−])/, " ") || field.dataset.empty;
  return values.join(", ") || field.dataset.empty;
}

const labelled = (field) => `${field.dataset.label}: ${valueOf(field)}`;

// A fold words all of its fields, and More options words those that were changed.
function word(details) {
  const fields = all("[data-field]", details);
  let parts;
  if (details.matches(".fold")) {
    parts = [valueOf(fields[0]), ...fields.slice(1).map(labelled)];
  } else {
    parts = fields.filter((field) => "changed" in field.dataset || inputs(field).some(isChanged)).map(labelled);
  }
  details.querySelector(".chosen").textContent = parts.join(" · ");
}

// Choosing other traits puts the fields that went with the old ones back to their defaults.
function reset(form, changed) {
  const resets = JSON.parse(form.dataset.resets)[changed.dataset.field] ?? {};
  const isAsItWas = !inputs(changed).filter(isChoice).some(isChanged);
  for (const [key, value] of Object.entries(resets)) {
    for (const input of all(`[data-field="${key}"]:not([data-touched])`, form).flatMap(inputs)) {
      if (isChoice(input)) input.checked = isAsItWas ? input.defaultChecked : input.value === value;
      else input.value = isAsItWas ? input.defaultValue : value;
    }
  }
}

function wordAll() {
  all(".fields details").forEach(word);
}

// These run in the capture phase, so that the odds are asked for after a reset.
document.addEventListener(
  "input",
  ({ target }) => {
    const field = target.closest("[data-field]");
    if (!field) return;
    field.dataset.touched = "";
    if (target.type === "checkbox") reset(field.closest(".fields"), field);
    wordAll();
  },
  true,
);
document.addEventListener("toggle", wordAll, true);
document.addEventListener("change", wordAll);
