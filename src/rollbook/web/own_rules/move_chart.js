// The chart beside a move follows the typing.
import { all, oneAtATime, parse, post, RETRY, textOf } from "./dom.js";

const PAUSE = 250; // milliseconds after the last key

// On a phone the chart is out of sight, so its gist also rides above the Save button.
export function showGist() {
  const gist = document.getElementById("gist");
  if (!gist) return;
  const parts = all("#chances [data-gist]").map((part) => part.dataset.gist);
  const mark = document.querySelector("#chances .warning") ? "⚠ " : "";
  gist.textContent = mark + parts.join(" · ");
}

function show(page) {
  for (const id of ["chances", "samples", "amounts", "tried"]) {
    const part = document.getElementById(id);
    const isBeingTypedIn = part.querySelector(":is(input, select):focus");
    if (!isBeingTypedIn) part.replaceChildren(...page.getElementById(id).childNodes);
  }
  showGist();
}

function showFailure(words) {
  const note = document.createElement("p");
  note.className = "note";
  note.textContent = words;
  document.getElementById("chances").replaceChildren(note);
  for (const id of ["amounts", "tried"]) document.getElementById(id).replaceChildren();
  showGist();
}

export function followTyping(form) {
  const typed = () => new URLSearchParams(new FormData(form));
  let timer;

  function askAfter(wait) {
    clearTimeout(timer);
    timer = setTimeout(ask, wait);
  }

  const ask = oneAtATime(async () => {
    const fields = typed();
    try {
      const page = parse(await textOf(await post(form.dataset.odds, fields)));
      const isStillTyped = String(fields) === String(typed());
      if (isStillTyped) show(page);
      else askAfter(PAUSE);
    } catch (error) {
      if (error.name === "Refusal") return showFailure(error.message);
      showFailure("The chances could not be fetched. Trying again…");
      askAfter(RETRY);
    }
  });

  form.addEventListener("input", () => askAfter(PAUSE));
  showGist();
}
