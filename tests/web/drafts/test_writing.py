"""One player writes at random in real Chromium, in several tabs and on a line that fails.

WRITING_SEEDS=100 plays that many seeds, and WRITING_SEEDS=40:50 plays those.
"""

import json
import os
import random
import re
import time
from collections import Counter
from itertools import count

import pytest

from rollbook.features.drafts.model import OUT_OF_CHARACTER
from tests.support import browsers
from tests.support.flaky_line import FAULTS
from tests.support.writers import Table

pytestmark = pytest.mark.usefixtures("cached_static_files")

SEEDS = range(*map(int, os.environ.get("WRITING_SEEDS", "4").split(":")))
STEPS = 40
MOST_TABS = 4
# Every word and every die is typed once, so each can be followed to where it ends up.
TOKEN = re.compile(r"\b[wd]\d{4}\b")

# Notes what is on show as the next tap begins. A second tap is never meant, so it is not noted.
NOTE_WHAT_IS_SENT = """(key) => addEventListener("submit", () => {
  const value = (selector) => document.querySelector(selector)?.value ?? "";
  const chips = document.querySelector(".queued")?.innerText;
  localStorage.setItem(key, JSON.stringify({
    scene: Number(location.pathname.split("/").at(-1)),
    voice: value("#voice select"),
    prose: value("#prose").trim(),
    actions: `${chips} ${value("#lines")} ${value("[name='using.typed']")}`,
  }));
}, { capture: true, once: true })"""
NOTED = """() => Object.entries(localStorage)
  .filter(([key]) => key.startsWith("sent")).map(([, note]) => note)"""
# Puts the caret before a word, or selects that word.
AT_A_WORD = """(share, select) => {
  const box = document.getElementById("prose");
  const words = [...box.value.matchAll(/\\S+/g)];
  if (words.length < (select ? 6 : 1)) return null;
  const { 0: word, index } = words[Math.floor(share * words.length)];
  box.focus();
  box.setSelectionRange(index, index + (select ? word.length : 0));
  if (select) document.execCommand("delete");
  return word;
}"""


class Evening:
    """Each step is a method, and does nothing if the page does not offer it."""

    def __init__(self, table, seed):
        table.served.terminal(
            "new Ossus rules=force",
            "add Kira str=3 attack=0 defense=str",
            "add Vorn str=3 attack=0 defense=str",
            "fight Kira vs Vorn",
            'scene "The Docks"',
        )
        self.table, self.rng, self.numbers = table, random.Random(seed), count(1000)
        guest = table.served.guest("Ana role=player plays=Kira")
        self.tabs = [table.device(guest), table.device(guest)]
        self.page = self.tabs[0]
        self.owed = {}  # each token that must survive, with its scene
        self.attacks = 0

    def step(self):
        steps = {
            self.write: 12, self.insert: 3, self.delete: 1, self.type_a_line: 2, self.enter: 1,
            self.open_a_form: 4, self.add: 1, self.cancel: 1, self.remove: 1, self.post: 7,
            self.attack: 1, self.back: 2, self.reload: 2, self.change_scene: 1,
            self.change_voice: 1, self.take_over: 1, self.new_tab: 1, self.change_tab: 6,
            self.fail: 4, self.mend: 3, self.wait: 4,
        }  # fmt: skip
        (step,) = self.rng.choices(list(steps), list(steps.values()))
        step()
        if self.page.value() is None:  # Back has left the scene
            self.page.visit()
        shown = self.page.run("() => document.querySelector('#prose').value")
        print(self.tabs.index(self.page), step.__name__, self.page.line.fault or "", repr(shown))

    def token(self, letter):
        token = f"{letter}{next(self.numbers)}"
        self.owed[token] = self.page.run("() => Number(location.pathname.split('/').at(-1))")
        return token

    def tap(self, label):
        if self.page.finds(label):
            self.page.press(label, again_after=self.rng.choice([None, None, 30, 300]))

    def write(self):
        self.page.type(self.rng.choice([" ", " ", "\n\n"]) + self.token("w"))

    def insert(self):
        if self.page.run(AT_A_WORD, self.rng.random(), False):
            self.page.tab.keys(self.token("w") + " ")

    def delete(self):
        self.owed.pop(self.page.run(AT_A_WORD, self.rng.random(), True), None)

    def type_a_line(self):
        self.page.type(f"\nroll {self.token('d')}", "#lines")
        if self.rng.random() < 0.5:
            self.enter()

    def enter(self):
        self.tap("Enter")

    def open_a_form(self):
        self.tap("Roll dice")
        if self.page.value("[name='using.typed']") is not None:
            # It is not yet part of the draft, so closing the form may drop it.
            self.page.type(f"d{next(self.numbers)}", "[name='using.typed']", replacing=True)
            self.rng.choice([self.add, self.add, self.post, self.back, self.wait])()

    def add(self):
        self.tap("Add to the post")

    def cancel(self):
        self.tap("Cancel")

    def remove(self):
        for die in TOKEN.findall(" ".join(self.page.texts(".queued li")[:1])):
            self.owed.pop(die, None)
            self.page.press("Remove")

    def post(self):
        if not self.page.texts("[aria-busy]"):
            self.page.pause()
            self.page.run(NOTE_WHAT_IS_SENT, f"sent {next(self.numbers)}")
            self.tap("Post")

    def attack(self):
        if self.page.finds("Attack Vorn"):
            self.table.served.guest("Ben role=player plays=Vorn").api("declare Vorn")
            self.attacks += 1
            self.page.pause()
            self.tap("Attack Vorn")

    def back(self):
        self.page.back(self.rng.choice([1, 1, -1]))

    def reload(self):
        self.page.reload()

    def change_scene(self):
        self.page.visit(self.rng.choice(["/s/1", "/s/2"]))

    def change_voice(self):
        self.page.choose_voice(OUT_OF_CHARACTER if self.page.voice == "Kira" else "Kira")

    def take_over(self):
        self.tap("Move it here")

    def new_tab(self):
        if len(self.tabs) == MOST_TABS:
            self.page.visit("")  # the writer leaves it for good
            self.page.visit()
        else:
            self.page = self.table.tab(self.page.line, self.page.guest).visit()
            self.tabs.append(self.page)

    def change_tab(self):
        self.page = self.rng.choice(self.tabs).settle()

    def fail(self):
        self.mend()
        self.page.line.fault = self.rng.choice(FAULTS)
        self.write()
        self.rng.choice([self.post, self.reload, self.wait, self.open_a_form])()

    def mend(self):
        self.page.line.mend()
        self.page.settle()

    def wait(self):
        time.sleep(0.7)  # long enough for a save
        self.page.settle()

    def finish(self):
        """Every tab is left just after a last word, and each device comes back later."""
        for page in self.tabs:
            self.page = page.settle()
            self.page.line.fault = self.rng.choice(FAULTS)
            self.write()
            self.page.visit("")
        sent = []
        for page in self.tabs[:2]:
            page.line.mend()
            sent += map(json.loads, page.visit().settle().run(NOTED))
        return sent


@pytest.fixture(scope="module")
def new_tab():
    with browsers.chromium() as opener:
        yield opener


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_written_is_lost_doubled_or_published_by_surprise(tmp_path, new_tab, seed):
    with Table(tmp_path / "served.db", new_tab) as table:
        evening = Evening(table, seed)
        for _ in range(STEPS):
            evening.step()
        sent = evening.finish()
        posts, drafts = table.posts(), table.drafts("Ana")
        rolls, declared = table.played_by_scene("roll"), table.played("declare Kira")

    # A correction is the whole of its post, and takes that post's place when it is sent.
    corrected = {each.corrects for each in drafts}
    texts = [(each.scene, each.prose) for each in posts if each.number not in corrected] + rolls
    texts += [(each.scene, f"{each.prose} {each.lines} {each.actions}") for each in drafts]
    found = [(token, scene) for scene, text in texts for token in TOKEN.findall(text)]
    print(f"{len(evening.owed)} typed, {len(sent)} sent, {len(rolls)} rolled:", texts)

    assert evening.owed.items() - found == set(), "lost"
    times = Counter(token for token, _ in found)
    assert [token for token in times if times[token] > 1] == [], "doubled"
    assert len(declared) <= evening.attacks, "declared twice"
    meant = {(note["scene"], note["voice"], note["prose"]) for note in sent}
    posted = {
        (post.scene, OUT_OF_CHARACTER if post.ooc else post.speaker, post.prose)
        for post in posts
        if post.prose
    }
    assert posted - meant == set(), "posted unsent"
    meant = {(note["scene"], word) for note in sent for word in note["actions"].split()}
    assert {(scene, line.split()[1]) for scene, line in rolls} - meant == set(), "rolled unsent"
