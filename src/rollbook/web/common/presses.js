// One press does one thing, on every page.
// This is no module, because a module would run only after a new page could already be tapped.
{
  const DOUBLE_TAP = 600; // milliseconds
  const FINGER = 24; // pixels
  const SENDING = 10_000; // milliseconds, after which a form that got no answer may be sent again
  const STORED = "last press";

  // The press that may have changed what is under the finger, on this page or the one before.
  let last = null;
  let lastControl = null;
  const sendingSince = new Map();

  // Storage may be switched off. Then only this page knows of the press.
  try {
    last = JSON.parse(sessionStorage.getItem(STORED));
  } catch {}

  function note(press, control) {
    last = press;
    lastControl = control;
    try {
      sessionStorage.setItem(STORED, JSON.stringify(press));
    } catch {}
  }

  // A press is timed from when it was made, since a busy phone may hand it over late.
  function pressOf(event) {
    const at = Date.now() - (performance.now() - event.timeStamp);
    return { at, byKey: event.detail === 0, x: event.clientX, y: event.clientY };
  }

  function isSecondPress(event) {
    if (!last || !event.isTrusted) return false;
    // A fold that is still under the finger may be closed again at once.
    if (event.target.closest("summary") === lastControl && lastControl) return false;
    const press = pressOf(event);
    if (Math.abs(press.at - last.at) >= DOUBLE_TAP || press.byKey !== last.byKey) return false;
    return press.byKey || Math.hypot(press.x - last.x, press.y - last.y) < FINGER;
  }

  function drop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function onClick(event) {
    if (isSecondPress(event)) return drop(event);
    const control = event.target.closest("button, a[href], summary");
    note(control ? pressOf(event) : null, control);
  }

  // Or the second tap would put the caret in a box, or open a list.
  function onMouseDown(event) {
    if (isSecondPress(event)) drop(event);
  }

  // Whoever types, or moves on with a key, means the press that follows.
  function onKeyDown(event) {
    const presses = event.key === "Enter" || event.key === " ";
    const isHeldDown = event.repeat && event.key === "Enter" && !event.target.matches("textarea");
    if (isHeldDown) drop(event);
    else if (!presses && last) note(null, null);
  }

  function onInput(event) {
    if (last) note(null, null);
    sendingSince.delete(event.target.form);
  }

  // On a slow line the old page stays up, and sending its form again would lose the first answer.
  function onSubmit(event) {
    const form = event.target;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    const isOnItsWay = sendingSince.has(form) && Date.now() - sendingSince.get(form) < SENDING;
    if (isOnItsWay) event.preventDefault();
    else sendingSince.set(form, Date.now());
  }

  addEventListener("click", onClick, { capture: true });
  addEventListener("mousedown", onMouseDown, { capture: true });
  addEventListener("keydown", onKeyDown, { capture: true });
  addEventListener("input", onInput, { capture: true });
  addEventListener("submit", onSubmit);
  addEventListener("pagehide", () => sendingSince.clear());
}
