"""Someone who writes at the table in a real browser, and what the campaign then holds."""

import time
from contextlib import ExitStack, closing, suppress

from rollbook.features.drafts.composer import Composer
from rollbook.features.seats.view import SeatView
from tests.support.browsers import BROWSER_ERRORS
from tests.support.flaky_line import line_to
from tests.support.helpers import Game
from tests.support.serving import eventually, serving

# A tap that misses, because the page has changed meanwhile, is dropped so that it can be repeated.
_AIM = """(label, tapping) => {
  const named = (node) => (node.getAttribute("aria-label") ?? node.textContent).trim().startsWith(label);
  const found = [...document.querySelectorAll("main :is(button, a, summary), nav a")]
    .filter((node) => named(node) && node.checkVisibility())
    .sort((a, b) => a.textContent.length - b.textContent.length)[0];
  found?.scrollIntoView({ block: "center" });
  if (found && tapping) {
    const check = (event) => {
      const hit = found.contains(event.target);
      document.body.dataset.missed = hit ? "" : "yes";
      if (!hit) event.preventDefault();
      else document.body.onclick = null;
    };
    document.body.dataset.missed = "yes";
    document.body.onclick = check;
  }
  const box = found?.getBoundingClientRect();
  return box ? [box.x + box.width / 2, box.y + box.height / 2] : null;
}"""  # noqa: E501


class Table(ExitStack):
    """A served campaign, and the devices and tabs that are open on it."""

    def __init__(self, path, new_tab):
        super().__init__()
        self.path, self._new_tab = path, new_tab
        self._server = self.enter_context(ExitStack())
        self.served, self.lines = self._server.enter_context(serving(path)), []

    def restart(self):
        self._server.close()
        self.served = self._server.enter_context(serving(self.path))
        for line in self.lines:
            line.served = self.served

    def device(self, guest):
        """A tab on a new device, which has opened the guest's link."""
        self.lines.append(line := self.enter_context(line_to(self.served)))
        writer = self.tab(line, guest)
        writer.tab.go(line.url)
        writer.run("() => localStorage.clear()")  # an earlier test may have had this port
        writer.tab.go(f"{line.url}/join/{guest.token}")
        return writer.visit()

    def tab(self, line, guest):
        return Writer(self.enter_context(closing(self._new_tab())), line, guest)

    def posts(self):
        with Game(path=self.path) as game:
            session = game.session()
            scenes = session.scenes()
            return [post for scene in scenes for post in session.store.posts.whole(scene.number)]

    def prose(self):
        return [(post.speaker, post.prose) for post in self.posts() if post.prose]

    def played(self, start):
        return [line for _, line in self.played_by_scene(start)]

    def played_by_scene(self, start):
        """The lines of the log that start so, each with its scene."""
        with Game(path=self.path) as game:
            return [
                (post.scene, entry.line)
                for post in self.posts()
                for entry in game.log.between(post.first, post.last)
                if entry.line.startswith(start)
            ]

    def drafts(self, person):
        with Game(path=self.path) as game:
            (seat,) = (seat for seat in SeatView(game.session()).seats() if seat.person == person)
            return Composer(game.sit(seat)).unsent()


class Writer:
    def __init__(self, tab, line, guest):
        self.tab, self.line, self.guest, self.run = tab, line, guest, tab.run
        self._pressed = 0

    def visit(self, path="/s/1"):
        self.tab.go(self.line.url + self.guest.table + path)
        return self.settle()

    def settle(self):
        """Wait until the page is ready, and nothing is under way but what the line holds up."""
        ready = """(held) => document.readyState === "complete" && !document.body.dataset.leaving
          && (held || !document.querySelector("[aria-busy]"))"""

        def still():
            time.sleep(0.02)
            with suppress(*BROWSER_ERRORS):  # between two pages
                return not self.line.moving and self.run(ready, "hold" in (self.line.fault or ""))

        eventually(lambda: still() and still(), seconds=60)
        return self

    def reload(self):
        self.run("() => { document.body.dataset.leaving = 'yes'; location.reload(); }")
        self.settle()

    def back(self, steps=1):
        self.run("(steps) => { setTimeout(() => history.go(-steps)); }", steps)
        time.sleep(0.1)
        self.settle()

    def finds(self, label):
        return self.run(_AIM, label, False)

    def press(self, label, again_after=None):
        self.tab.tap(*eventually(lambda: self.run(_AIM, label, True)), again_after)
        self._pressed = time.monotonic()
        if self.settle().run("() => document.body.dataset.missed") and self.finds(label):
            self.press(label, again_after)

    def pause(self):
        """Long enough that the next tap is not the second of a pair."""
        time.sleep(max(0, self._pressed + 0.75 - time.monotonic()))

    def type(self, text, box="#prose", replacing=False):
        focus = """(selector, replacing) => {
          const box = document.querySelector(selector);
          box.closest("details")?.setAttribute("open", "");
          box.focus();
          box.setSelectionRange(replacing ? 0 : box.value.length, box.value.length);
        }"""
        self.run(focus, box, replacing)
        self.tab.keys(text)

    def choose_voice(self, voice):
        choose = """(voice) => {
          const list = document.querySelector("#voice select");
          list.value = voice;
          list.dispatchEvent(new Event("change", { bubbles: true }));
        }"""
        self.run(choose, voice)
        self.settle()

    def value(self, box="#prose"):
        return self.run("(selector) => document.querySelector(selector)?.value ?? null", box)

    def texts(self, selector):
        read = "(selector) => [...document.querySelectorAll(selector)].map((n) => n.innerText)"
        return self.run(read, selector)

    def sees(self, text, within="main"):
        eventually(lambda: any(text in each for each in self.texts(within)))

    def has(self, text, box="#prose"):
        with suppress(AssertionError):
            eventually(lambda: self.value(box) == text)
        assert self.value(box) == text

    @property
    def voice(self):
        return self.value("#voice select")
