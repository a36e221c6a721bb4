// A box for writing is as tall as its text, and never shorter than its rows.
import { all } from "./dom.js";

const GROWS = "textarea:not(.code, [readonly])";

export function fit(box) {
  if (!box.matches(GROWS) || !box.offsetHeight) return;
  // The box is measured at its shortest, which must not scroll the page.
  const scrolled = scrollY;
  box.style.height = "";
  const borders = box.offsetHeight - box.clientHeight;
  box.style.height = `${box.scrollHeight + borders}px`;
  if (scrollY !== scrolled) scrollTo(scrollX, scrolled);
}

export function growBoxes() {
  const fitAll = () => all(GROWS).forEach(fit);
  document.addEventListener("input", ({ target }) => fit(target));
  document.addEventListener("toggle", ({ target }) => all(GROWS, target).forEach(fit), { capture: true });
  addEventListener("resize", fitAll);
  fitAll();
}
