"""Someone at the table in real Chromium, on a phone. SCREENSHOTS=DIR saves each screen."""

import math
import os
import re
import time
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import expect

AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text("utf-8")
# They are picked out in the page, since axe's whole report is slow to hand over.
SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter((fault) => ["serious", "critical"].includes(fault.impact))
  .map((fault) => [fault.id, fault.nodes[0].html])"""
# Each is a little more than the page's own figure.
DOUBLE_TAP = 0.65  # seconds
FINGER = 30  # pixels


class Person:
    def __init__(self, chromium, link, faults):
        self.context = chromium.new_context(
            viewport={"width": 360, "height": 740},
            permissions=["clipboard-read", "clipboard-write"],
        )
        self.context.set_default_timeout(30_000)
        self.page = page = self.context.new_page()
        self.pressed = 0
        self.pressed_at = (0, 0)
        site = re.match(r"http://[^/]+", link)[0]
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda note: "Security Policy" in note.text and faults.append(note.text))
        page.on("request", lambda request: request.url.startswith(site) or faults.append(request))
        page.goto(link)

    def press(self, name, role="button"):
        self.tap(self.page.get_by_role(role, name=name, exact=True).last)
        expect(self.page.locator("main[aria-busy]")).to_have_count(0)
        self.page.wait_for_load_state()

    def tap(self, control):
        place = self.aim(control)
        control.click()
        self.pressed = time.monotonic()
        self.pressed_at = place

    def aim(self, control):
        """Give the control's middle, once a tap there would not be the second of a pair."""
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        place = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if math.dist(place, self.pressed_at) < FINGER:
            self.pause()
        return place

    def pause(self):
        """Wait until no tap would be taken for the second of a pair."""
        time.sleep(max(0, self.pressed + DOUBLE_TAP - time.monotonic()))

    def enter(self, scene="Opening scene"):
        self.follow("Scenes", scene)

    def follow(self, *links):
        for name in links:
            self.press(name, "link")

    def fill(self, **fields):
        for label, value in fields.items():
            self.page.get_by_label(re.compile(rf"^\s*{label.replace('_', ' ')}")).first.fill(
                str(value)
            )

    def pick(self, group, *chips):
        fold = self.page.locator(".fold:not([open]) > summary").filter(
            has_text=re.compile(rf"(^|· ){group}")
        )
        if fold.count():
            self.aim(fold.first)
            fold.first.click()
        fieldset = self.page.get_by_role("group", name=re.compile(f"^{group}"))
        for chip in chips:
            tick = fieldset.get_by_label(re.compile(rf"^\s*{chip}\b")).first
            self.aim(tick)
            tick.check()

    def unfold(self, summary):
        self.tap(self.page.get_by_text(summary, exact=True))

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text)

    def copied(self):
        expect(self.page.get_by_role("status")).to_contain_text("Copied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def receipt(self):
        self.page.locator(".menu > summary").last.click()
        self.page.get_by_role("link", name="More about entry").last.click()
        return self.page.get_by_role("link", name="its receipt").evaluate("link => link.href")

    def add(self, name, traits, **fields):
        self.follow("Cast", "Add a character")
        self.fill(Name=name, **fields)
        spare = iter(self.page.get_by_placeholder("Another trait").all())
        for trait, value in traits.items():
            box = self.page.get_by_label(trait, exact=True)
            if not box.count():
                (row := next(spare)).fill(trait)
                box = row.locator("+ input")
            box.fill(str(value))
        self.inspect("new-character")
        self.press("Add the character")
        self.sees(f"{name} joins the campaign")

    def invite(self, person, *plays):
        self.follow("Seats", "Invite someone")
        self.fill(Their_name=person)
        self.pick("Plays", *plays)
        self.press("Make a link")
        self.inspect("invitation")
        self.press("Copy the link")
        return self.copied()

    inspected = set()  # noqa: RUF012

    def inspect(self, screen):
        """Run axe at both widths, light and dark, and see that nothing runs off the side."""
        if screen in self.inspected:
            return
        self.inspected.add(screen)
        self.page.evaluate("document.activeElement.blur()")  # or resizing scrolls back to it
        self.page.evaluate(AXE)
        for width, scheme in [(1280, "dark"), (1280, "light"), (360, "dark"), (360, "light")]:
            self.page.set_viewport_size({"width": width, "height": 740})
            self.page.emulate_media(color_scheme=scheme)
            faults = self.page.evaluate(SERIOUS_FAULTS)
            assert faults == [], (screen, width, scheme, faults)
            assert self.page.evaluate("document.documentElement.scrollWidth") <= width, screen
            if folder := os.environ.get("SCREENSHOTS"):
                path = Path(folder, f"{screen}-{width}-{scheme}.png")
                self.page.screenshot(path=path, full_page=not screen.startswith("move"))
