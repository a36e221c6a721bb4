"""What a form is held to where its scripts run: a live update, Enter, and a double tap."""

import time
from urllib.parse import urlsplit

from tests.support.form_checks import reloaded

_SECOND_TAP = 0.25  # seconds after the first
_PATIENCE = 20  # seconds
_BOXES = "input:is(:not([type]), [type=text], [type=search]):enabled, textarea:not([readonly])"

_FIND_BUTTON = """([number, name, value, text]) => {
  const words = (node) => node.textContent.trim().split(/\\s+/).join(" ");
  const button = [...document.forms[number].elements]
    .filter((each) => each.type === "submit" && each.name === name && each.value === value)
    .find((each) => words(each) === text);
  for (let node = button; node; node = node.parentElement) {
    if (node.matches("details")) node.open = true;
  }
  return button;
}"""
_FILL = """(button, [name, which, value]) => {
  const named = [...button.form.elements].filter((each) => each.name === name);
  const isTicked = ["radio", "checkbox"].includes(named[0].type);
  const field = isTicked ? named.find((each) => each.value === (value ?? which)) : named[which];
  if (isTicked) field.checked = value !== null;
  else field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}"""
_SHOWN_BOXES = """(button, boxes) => [...button.form.elements]
  .filter((each) => each.matches(boxes) && each.checkVisibility())
  .filter((each) => each.closest(".action") === button.closest(".action"))"""
_LOOK = """(button) => ({
  top: Math.round(button.getBoundingClientRect().top),
  held: [...button.form.elements]
    .filter((each) => each.name && !["hidden", "submit"].includes(each.type))
    .map((each) => [each.name, each.value, each.checked]),
  focus: document.activeElement.name,
})"""
_ITSELF_OR_ITS_LIKE = """(button) => {
  const nameOf = (node) => node.ariaLabel ?? node.textContent;
  const buttons = [...document.querySelectorAll("button")];
  return button.isConnected ? button : buttons.find((each) => nameOf(each) === nameOf(button));
}"""
_STOP_SUBMITS = """() => {
  window.submits = 0;
  window.stopSubmit = (event) => {
    window.submits++;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("submit", window.stopSubmit, true);
}"""
_COUNT_SUBMITS = """() => {
  removeEventListener("submit", window.stopSubmit, true);
  return window.submits;
}"""
_IS_DRAWN = """() => {
  if (document.readyState !== "complete" || document.querySelector("[aria-busy]")) return false;
  return new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(true))));
}"""


class Tab:
    """One page of Chromium, in which each offer is opened in turn."""

    def __init__(self, context, background):
        """Scripts send to the `background` paths by themselves, whatever is pressed."""
        self.context = context
        self.page = context.new_page()
        self.input = context.new_cdp_session(self.page)
        self.background = background
        self.sent = []
        self.answered = []
        self.checked = 0
        self.page.on("request", self._note)
        self.page.on("response", self._note_answer)

    def _note(self, request):
        path = urlsplit(request.url).path
        if request.method == "POST" and not path.endswith(self.background):
            self.sent.append(path)

    def _note_answer(self, response):
        """An answer is the page at the end of any redirects from a form."""
        first = response.request
        while first.redirected_from:
            first = first.redirected_from
        is_redirect = 300 <= response.status < 400
        if first.method == "POST" and urlsplit(first.url).path in self.sent and not is_redirect:
            self.answered.append(response.url)

    def faults_of(self, offer):
        button = self._open(offer)
        if not button.is_visible():
            return  # it stands in for something that a script does
        self.checked += 1
        self._fill(offer, button)
        boxes = list(button.evaluate_handle(_SHOWN_BOXES, _BOXES).get_properties().values())
        yield from self._sent_with_enter(boxes)
        if self.page.locator("main[data-stream]").count():
            yield from self._updated_live(offer, button, boxes)
        if button := button.evaluate_handle(_ITSELF_OR_ITS_LIKE).as_element():
            yield from self._tapped_twice(button)

    def _open(self, offer):
        if self.page.url.startswith("http"):
            self.page.evaluate("() => { sessionStorage.clear(); localStorage.clear(); }")
            self.page.goto("about:blank")
        offer.rewind()
        found = offer.form.page
        cookies = offer.visitor.client.cookies.items()
        url = offer.visitor.site.url
        self.context.clear_cookies()
        self.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
        if found.reply.request.method == "POST":  # it has no address of its own
            reply = {"body": found.reply.text, "content_type": "text/html; charset=utf-8"}
            self.page.route(found.url, lambda route: route.fulfill(**reply), times=1)
        self.page.goto(found.url)
        forms = [form for form in found.forms if not form.tag.find_parent("noscript")]
        text = " ".join(offer.button.get_text().split())
        known_by = [offer.button.get("name", ""), offer.button.get("value", ""), text]
        handle = self.page.evaluate_handle(_FIND_BUTTON, [forms.index(offer.form), *known_by])
        return handle.as_element()

    def _fill(self, offer, button):
        for (name, which), value in offer.filling.items():
            if isinstance(value, bytes):
                file = {"name": "upload.json", "mimeType": "application/json", "buffer": value}
                box = button.evaluate_handle("(button, name) => button.form.elements[name]", name)
                box.as_element().set_input_files(file)
            else:
                button.evaluate(_FILL, [name, which, value])

    def _sent_with_enter(self, boxes):
        if len(boxes) < 2:
            return
        self.page.evaluate(_STOP_SUBMITS)
        boxes[0].as_element().press("Enter")
        if self.page.evaluate(_COUNT_SUBMITS):
            yield "Enter in the first of its boxes sends it"

    def _updated_live(self, offer, button, boxes):
        if boxes:
            box = boxes[-1].as_element()
            box.focus()
            if not box.input_value():
                self.page.keyboard.insert_text("2")
        self._settle()
        button.evaluate("(button) => button.scrollIntoView({ block: 'center' })")
        before = button.evaluate(_LOOK)
        revision = int(self.page.locator("main").get_attribute("data-revision"))
        offer.visitor.table.play_on()
        has_updated = "(was) => document.querySelector('main').dataset.revision > was"
        self.page.wait_for_function(has_updated, arg=revision)
        self._settle()
        button = button.evaluate_handle(_ITSELF_OR_ITS_LIKE).as_element()
        if button is None:
            if reloaded(offer):
                yield "a live update took it away"
            return
        after = button.evaluate(_LOOK)
        if abs(after["top"] - before["top"]) > 1:
            yield f"a live update moved it by {after['top'] - before['top']} px"
        if (after["held"], after["focus"]) != (before["held"], before["focus"]):
            yield "a live update changed what was typed, or took the caret away"

    def _tapped_twice(self, button):
        """The second tap comes once the first has been answered, on whatever is there by then."""
        button.evaluate("(button) => button.scrollIntoView({ block: 'center' })")
        box = button.bounding_box()
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.sent.clear()
        began = time.time()
        self.answered.clear()
        self._tap(place, began)
        while not self.answered:
            if time.time() > began + _PATIENCE:
                yield "a tap sent nothing"
                return
            self.page.wait_for_timeout(20)
        self._settle()
        landed = self.page.url
        self._tap(place, began + _SECOND_TAP)
        self._settle()
        if len(self.sent) > 1:
            yield f"a double tap sent {len(self.sent)} forms"
        elif urlsplit(self.page.url).path != urlsplit(landed).path:
            yield "the second of two taps left the page that answered the first"

    def _tap(self, place, at):
        """A tap says when it was made, however long a busy machine takes to deliver it."""
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "timestamp": at, "button": "left", "clickCount": 1}
            self.input.send("Input.dispatchMouseEvent", event | place)

    def _settle(self):
        self.page.wait_for_function(_IS_DRAWN)
