// The import pages. The server decides what is saved; this keeps the controls in step with it.
import { all } from "./dom.js";
import { forget } from "./forms.js";

// A likely reading brings its own words. A bare kind keeps whatever was typed.
function fill(radio) {
  for (const [box, text] of Object.entries({ ...radio.dataset, filled: radio.value })) {
    const input = radio.form.elements[`${radio.name}.${box}`];
    if (input && ("likely" in radio.dataset || !input.dataset.typed)) input.value = text;
  }
}

function correct(target) {
  if (target.type === "radio") return fill(target);
  target.dataset.typed = "yes";
  // A number that is typed over a doubt is meant as the trait.
  const line = target.closest(".doubt:has([data-kind=note]:checked)");
  const radio = line?.querySelector("[data-kind=key], [data-kind=trait]");
  if (radio && target.name.endsWith(".value") && /^[+-]?\d+$/.test(target.value.trim())) {
    const typed = target.value;
    radio.checked = true;
    fill(radio);
    target.value = typed;
  }
}

// A block's tick sets all of its own, and is ticked whenever they all are.
function keepInStep(block, changed) {
  const whole = block.querySelector("[data-block]");
  if (!whole) return;
  const ticks = all("[data-in-block]", block);
  if (changed === whole) for (const tick of ticks) tick.checked = whole.checked;
  whole.checked = ticks.every((tick) => tick.checked);
}

// Only one button is needed at a time. After a correction, it is the one that shows the result.
function showButton(form, isAltered) {
  const byTitle = form.querySelector("[data-save=title]");
  const plain = form.querySelector("[data-save=plain]");
  const again = form.querySelector("#check-again");
  let wanted = plain;
  if (isAltered) wanted = again;
  else if (byTitle && !form.querySelector(".sheet-name input").value.trim()) wanted = byTitle;
  for (const button of [byTitle, plain, again].filter(Boolean)) button.hidden = button !== wanted;
  wanted.classList.add("primary");
}

function watch(form) {
  let isAltered = false;
  for (const block of all(".offers", form)) keepInStep(block);
  showButton(form, isAltered);
  form.addEventListener("input", ({ target }) => {
    if (target.closest(".offers")) keepInStep(target.closest(".offers"), target);
    if (target.closest("[data-reading]")) correct(target);
    if (target.closest("[data-reading], [data-alters]")) isAltered = true;
    showButton(form, isAltered);
  });
  // Back can bring the page out of the browser's memory, with answers that were given up.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) location.replace(form.action);
  });
}

const preview = document.getElementById("readings");
if (preview) watch(preview);

// After Save or Start over the box is empty. A reload then keeps whatever is pasted next.
const paste = document.querySelector("[data-afresh]");
if (paste) {
  forget(paste);
  history.replaceState(null, "", paste.action);
}
