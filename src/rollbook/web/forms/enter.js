// Enter in a box goes on to the next box. In the last, it presses a button only if that is no guess.
import { isShown } from "./dom.js";

const BOX = "input:is(:not([type]), [type=text], [type=search], [type=url], [type=number]), textarea";

const isUsable = (control) => isShown(control) && !control.disabled && !control.readOnly;

// A browser presses a form's first button. A form that hides that one has put it there for Enter.
function hasButtonForEnter(form) {
  const buttons = [...form.elements].filter((control) => control.type === "submit");
  if (!buttons.length || buttons[0].disabled) return false;
  return buttons[0].hidden || buttons.filter(isShown).length === 1;
}

export function onEnter(event) {
  const box = event.target;
  if (event.key !== "Enter" || event.isComposing || !box.matches("input")) return;
  if (box.form?.getAttribute("method") !== "post") return;
  // A form that opens filled in is sent from whichever box was corrected.
  if (box.closest("[data-enter-sends]") && hasButtonForEnter(box.form)) return;
  const controls = [...box.form.elements];
  const later = controls.slice(controls.indexOf(box) + 1).filter(isUsable);
  const nextBox = later.find((control) => control.matches(BOX));
  if (!nextBox && hasButtonForEnter(box.form)) return;
  event.preventDefault();
  const next = nextBox ?? later.find((control) => control.type === "submit");
  next?.focus();
}
