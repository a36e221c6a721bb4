"""The site that runs in a browser alone: built afresh, and used in Chromium under a sub-path."""

import gzip
import json
import re
import shutil
import subprocess
from base64 import b64encode
from hashlib import sha512
from pathlib import Path

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from scripts.screenshots import post_as
from tests.books.test_cases import CASES
from tests.support.helpers import TESTS, Game, program
from tests.support.own_rules import brawl
from tests.support.pictures import claiming, photograph, plain
from tests.support.serving import eventually
from tests.support.static_site import SCRIPTS, build, hosting

PATIENCE = 60_000  # milliseconds
# No script can work the system's file dialog, so it is made to choose a private file.
PICKERS = """
const chosen = async () =>
  (await navigator.storage.getDirectory()).getFileHandle("chosen.db", { create: true });
window.showSaveFilePicker = chosen;
window.showOpenFilePicker = async () => [await chosen()];
"""
CHOSEN = """async () => [...new Uint8Array(
  await (await (await showSaveFilePicker()).getFile()).arrayBuffer())]"""
IS_COPIED = """async () => {
  const [copied, version] = await (await import("/our-table/store.js")).read("copied", "version");
  return copied === version;
}"""
DELETE = """async () => (await navigator.storage.getDirectory()).removeEntry("chosen.db")"""
COME_BACK = "dispatchEvent(new Event('focus'))"
# A browser that is driven by a test never offers to install a site.
OFFER_TO_INSTALL = """() => {
  const prompt = async () => (document.body.dataset.prompted = "yes");
  dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt }));
}"""
CHOOSE = """async (bytes) => {
  const stream = await (await showSaveFilePicker()).createWritable();
  await stream.write(new Uint8Array(bytes));
  await stream.close();
}"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    program("node"), program("npm")
    return build(tmp_path_factory.mktemp("built") / "site")


@pytest.fixture
def host(built, tmp_path):
    with hosting(shutil.copytree(built, tmp_path / "host" / "our-table")) as host:
        host.folder = tmp_path / "host" / "our-table"
        yield host
    assert [path for path in host.asked if not path.startswith("/our-table/")] == []


@pytest.fixture
def gm(chromium, host):
    context, faults = chromium.new_context(permissions=["clipboard-read", "clipboard-write"]), []
    context.set_default_timeout(PATIENCE)
    context.add_init_script(PICKERS)
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("console", lambda note: "Security Policy" in note.text and faults.append(note.text))
    context.on("request", lambda sent: sent.url.startswith(host.url) or faults.append(sent.url))
    tab = Tab(context, host.url)
    tab.sees("Try a sample")
    yield tab
    context.close()
    assert faults == []


class Tab:
    def __init__(self, context, url):
        self.context, self.page = context, context.new_page()
        self.page.goto(url)

    def another(self):
        return Tab(self.context, self.page.url)

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=re.compile(rf"^\s*{name}")).last.click()
        expect(self.page.locator("main[aria-busy]")).to_have_count(0, timeout=PATIENCE)
        self.page.wait_for_load_state()

    def follow(self, *names):
        for name in names:
            self.press(name, "link")

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text, timeout=PATIENCE)

    def sample(self, book):
        self.follow("Rollbook: all your tables")
        self.press(book)
        self.page.wait_for_selector(".scripted #compose")

    def type(self, line):
        self.page.wait_for_selector(".scripted #compose")
        self.page.locator("details.lines").evaluate("details => details.open = true")
        self.page.locator("#lines").fill(line)

    def play(self, line):
        self.type(line)
        self.press("Post$")

    def export(self):
        self.follow("Settings")
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name="Export everything").click()
        return download.value.path().read_bytes()

    def stop_the_worker(self):
        """As the browser does when it is idle. All that was only in memory is gone."""
        tools = self.context.new_cdp_session(self.page)
        tools.send("ServiceWorker.enable")
        tools.send("ServiceWorker.stopAllWorkers")

    def tools(self, method, **parameters):
        origin = re.match(r"http://[^/]+", self.page.url)[0]
        return self.context.new_cdp_session(self.page).send(
            method, {"origin": origin, **parameters}
        )


def entries(export):
    return json.loads(export)["entries"]


def test_both_books_are_played_offline_after_one_visit(gm, host, tmp_path):
    gm.context.set_offline(True)
    host.shutdown()
    host.socket.close()
    gm.stop_the_worker()
    gm.page.reload()
    gm.sample("Star Crusade")
    gm.play("check Sofia presence+charm+8 dice=9")
    gm.sees("Success by 8")
    gm.page.locator(".menu > summary").last.click()
    gm.press("Copy as BBCode")
    expect(gm.page.get_by_role("status")).to_contain_text("Copied")
    copied = gm.page.evaluate("navigator.clipboard.readText()")
    assert "[b]" in copied
    assert "http" not in copied
    gm.page.locator(".menu > summary").last.click()
    gm.follow("More about entry")
    gm.page.get_by_text("Undo it…").click()
    gm.press("Yes, undo it")
    gm.sees("undone")

    roster = Workbook()
    for row in (["Name", "Strength"], ["Tam", 2], ["Zoë", 3]):
        roster.active.append(row)
    roster.save(tmp_path / "roster.xlsx")
    for file in (TESTS / "sheets" / "force-forum-post.txt", tmp_path / "roster.xlsx"):
        gm.sample("Force d20")
        gm.follow("Cast", "Import")
        gm.page.locator("[type=file]").set_input_files(file)
        gm.page.locator("form:has([type=file]) button.primary").click()
        gm.sees("Save it")
    gm.press("Save it")
    gm.follow("Cast")
    gm.sees("Zoë")
    gm.sample("Force d20")
    gm.sees("need one more download")
    gm.type("odds fight Kira vs Vorn")
    gm.press("Enter")
    expect(gm.page.get_by_role("status")).to_contain_text("need one more download")
    gm.type("")
    gm.press("Attack Vorn$")  # last, because its real dice may end the fight
    gm.sees("Kira attacks")

    gm.page.get_by_label("Your post").fill("Kira waits.")
    gm.sees("Saved")
    gm.stop_the_worker()
    gm.page.evaluate("localStorage.clear()")
    gm.page.reload()
    gm.sees("Kira attacks")
    expect(gm.page.get_by_label("Your post")).to_have_value("Kira waits.")


def test_numpy_comes_only_for_the_odds_of_a_fight(gm, host):
    gm.sample("Star Crusade")
    gm.type("odds check Sofia presence+charm")
    gm.press("Enter")
    gm.sees("%")
    assert "/our-table/numpy.zip" not in host.asked
    gm.sample("Force d20")
    gm.type("odds fight Kira vs Vorn")
    gm.press("Enter")
    expect(gm.page.locator("#notice")).to_contain_text("Kira wins", timeout=PATIENCE)
    assert host.asked.count("/our-table/numpy.zip") == 1


def test_a_picture_is_shrunk_on_a_canvas(gm):
    def choose(content):
        box.set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": content})

    gm.sample("Force d20")
    gm.press("Pictures")
    box = gm.page.get_by_label("The picture")
    gm.page.get_by_label("What it shows").fill("The road")
    unfit = {"no picture": b"<svg/>", "too large": claiming(9000, 9000), "damaged": plain()[:50]}
    for cause, content in unfit.items():
        choose(content)
        eventually(lambda cause=cause: cause in box.evaluate("box => box.validationMessage"))
    choose(photograph())
    gm.press("Add the picture")
    gm.page.wait_for_selector(".scripted #compose")
    gm.page.get_by_role("button", name="Post", exact=True).click()
    road = gm.page.locator("#thread").get_by_alt_text("The road")
    expect(road).to_have_js_property("naturalHeight", 1600, timeout=PATIENCE)
    assert "SECRET" not in road.evaluate("async image => (await fetch(image.src)).text()")


def test_a_slow_question_is_waited_for(gm, host):
    gm.sample("Star Crusade")
    gm.type("odds check Sofia presence+charm")
    # Any time limit runs out at once, and the referee is kept waiting for its turn.
    gm.page.evaluate(
        """(lock) => new Promise((held) => {
          AbortSignal.timeout = () => AbortSignal.abort();
          navigator.locks.request(lock, () => new Promise((release) => {
            window.release = release;
            held();
          }));
        })""",
        host.url,
    )
    gm.page.get_by_role("button", name="Enter", exact=True).click()
    expect(gm.page.get_by_role("status")).to_contain_text("Still working", timeout=PATIENCE)
    gm.page.evaluate("release()")
    expect(gm.page.locator("#notice")).to_contain_text("%", timeout=PATIENCE)


def test_every_link_leads_to_a_page_and_none_needs_a_server(gm, host):
    gm.sample("Force d20")
    crawl = """async (home) => {
      const shape = (url) => url.pathname.replace(/\\d+$/, "") + [...url.searchParams.keys()];
      const found = new Map([["", home]]), pages = {};
      for (const address of found.values()) {
        const reply = await fetch(address);
        pages[address] = reply.status;
        if (reply.headers.has("Content-Disposition")) continue;
        const page = new DOMParser().parseFromString(await reply.text(), "text/html");
        for (const link of page.querySelectorAll("[href], [src]")) {
          if (link.matches(".manual a[href^='https://']")) continue; // for further reading
          const url = new URL(link.getAttribute("href") ?? link.getAttribute("src"), address);
          if (!found.has(shape(url))) found.set(shape(url), url.href);
        }
      }
      return pages;
    }"""
    pages = gm.page.evaluate(crawl, host.url)
    assert len(pages) > 20
    assert {address: status for address, status in pages.items() if status != 200} == {}
    gm.type("invite Ana role=player")
    gm.press("Enter")
    gm.sees("Links need a server")
    manifest = gm.context.new_cdp_session(gm.page).send("Page.getAppManifest")["manifest"]
    assert manifest["scope"] == manifest["startUrl"] == host.url


def test_closing_in_mid_roll_and_a_second_tab_lose_nothing(gm):
    gm.sample("Star Crusade")
    scene, before = gm.page.url, len(entries(gm.export()))
    gm.page.goto(scene)
    closing = gm.another()
    closing.type("roll 1d20")
    closing.page.evaluate("document.querySelector('#actions [value=post]').click()")
    closing.page.close()
    gm.stop_the_worker()
    rolled = len(entries(gm.export())) - before
    gm.page.goto(scene)
    # Either the roll is in the log, or it is still in the draft and nobody has seen a die.
    expect(gm.page.locator("#lines")).to_have_value("" if rolled else "roll 1d20")

    gm.type("")
    tabs = [gm, gm.another()]
    tabs[1].page.get_by_label("Post as").select_option(label="Sofia")
    tabs[1].page.wait_for_url("**as=Sofia*")
    for sides in range(101, 107):
        tabs[sides % 2].play(f"roll 1d{sides}")
        expect(tabs[sides % 2].page.locator("#thread")).to_contain_text(f"1d{sides}")
        gm.page.wait_for_timeout(500)  # or a tab's next press would be taken for a double tap
    tabs[1].page.evaluate(COME_BACK)
    tabs[1].sees("1d106")
    gm.stop_the_worker()
    assert len(entries(gm.export())) == before + rolled + 6
    gm.follow("Log", "Check the log")
    gm.sees("The log is sound")


def test_a_roll_that_cannot_be_stored_is_not_shown(gm):
    gm.sample("Star Crusade")
    gm.type("roll 1d777")
    gm.sees("Sofia")
    (worker,) = gm.context.service_workers
    worker.evaluate("""() => {
      self.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    gm.press("Post$")
    expect(gm.page.get_by_role("status")).to_contain_text("no room")
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    gm.page.reload()
    expect(gm.page.locator("#lines")).to_have_value("roll 1d777")
    expect(gm.page.locator("#thread")).not_to_contain_text("1d777")


def test_a_campaign_moves_to_a_server_and_back(gm, served, tmp_path):
    expect(gm.page.get_by_role("button", name="Start it")).to_have_count(0)
    start = """() => fetch("new", { method: "POST", body: new URLSearchParams(
      { name: "Ossus", book: "force", _csrf_token: document.body.dataset.csrf }) })
      .then((reply) => reply.text())"""
    assert "needs a safe home" in gm.page.evaluate(start)
    gm.press("Ask this browser")
    gm.sees("This browser said no")
    install = gm.page.get_by_role("button", name="Install Rollbook")
    expect(install).to_be_hidden()
    gm.page.evaluate(OFFER_TO_INSTALL)
    gm.sees("Press Install Rollbook")
    install.click()
    expect(gm.page.locator("body")).to_have_attribute("data-prompted", "yes")
    expect(install).to_be_hidden()
    tools = gm.context.new_cdp_session(gm.page)
    context = tools.send("Target.getTargetInfo")["targetInfo"]["browserContextId"]
    browser = gm.context.browser.new_browser_cdp_session()
    browser.send(
        "Browser.grantPermissions", {"permissions": ["durableStorage"], "browserContextId": context}
    )
    gm.press("Ask this browser")
    gm.page.get_by_label("Name", exact=True).fill("Ossus")
    gm.page.get_by_label("Force d20").check()
    gm.press("Start it")
    gm.play("add Kira str=3\ncheck Kira str dc=12 dice=9")
    gm.sees("A clean success")

    owner = served.guest()
    owner.table = ""
    owner.client.get(served.host_link)
    files = {"file": ("Ossus.json", gm.export())}
    table = owner.client.post("/restore", data=owner.load("/"), files=files).url.path
    served.terminal("use Ossus", "roll 1d555")
    (back := tmp_path / "back.json").write_bytes(
        owner.get(table.replace("/seats", "/export")).content
    )

    gm.follow("Rollbook: all your tables")
    gm.page.get_by_text("Restore an export").click()
    gm.page.get_by_label("The export").set_input_files(back)
    gm.page.get_by_label("A new name").fill("Ossus again")
    gm.press("Restore it")
    gm.sees("Scenes")
    assert entries(gm.export()) == entries(back.read_bytes())
    gm.follow("Log")
    gm.sees("1d555")

    with brawl() as game:
        game.run(f"export {tmp_path / 'brawl.json'}")
    gm.follow("Rollbook: all your tables")
    gm.page.get_by_text("Restore an export").click()
    gm.page.get_by_label("The export").set_input_files(tmp_path / "brawl.json")
    gm.press("Restore it")
    gm.follow("Opening scene")
    gm.stop_the_worker()
    gm.play("jab Ana target=Bo dice=15")
    gm.sees("HP 7/10")


def test_the_gms_file_is_kept_current_and_outlasts_the_browsers_storage(gm, host, tmp_path):
    gm.press("Keep my campaigns in a new file")
    gm.sees("your file chosen.db, which is up to date")
    gm.sample("Star Crusade")
    gm.play("roll 1d333")
    gm.page.get_by_label("Your post").fill("Half a thought")
    kept = eventually(
        lambda: b"Half a thought" in (kept := bytes(gm.page.evaluate(CHOSEN))) and kept
    )
    (path := tmp_path / "kept.db").write_bytes(kept)
    with Game(path=path) as game:
        assert "1d333" in game.text("log")

    gm.tools("Storage.clearDataForOrigin", storageTypes="all")
    gm.page.goto(host.url)
    gm.sees("need a safe home")
    gm.page.evaluate(CHOOSE, list(b"Not a campaign." * 100))
    gm.press("Go on from a file")
    expect(gm.page.get_by_role("status")).to_contain_text("chosen.db is not a Rollbook file")
    gm.page.evaluate(CHOOSE, list(kept))
    gm.press("Keep my campaigns in a new file")  # by mistake, where the dialog leaves it whole
    gm.follow("The Stolen Letter", "Opening scene")
    gm.sees("1d333")
    expect(gm.page.get_by_label("Your post")).to_have_value("Half a thought")

    gm.play("roll 1d444")
    eventually(lambda: b"1d444" in bytes(gm.page.evaluate(CHOSEN)))
    with Game(path=path) as game:
        game.run("roll 1d555")
    for content, tables in (
        (kept, 1),
        (path.read_bytes(), 2),
    ):  # an older copy, and a different one
        gm.follow("Rollbook: all your tables")
        gm.sees("which is up to date")
        gm.page.evaluate(CHOOSE, list(content))
        with gm.page.expect_navigation():
            gm.press("Go on from a file")
        expect(gm.page.locator("a.tile")).to_have_count(tables)
    gm.follow(r"The Stolen Letter \(sample\) \(from the file", "Log")
    gm.follow("Log")
    gm.sees("1d555")


def test_a_file_that_was_changed_elsewhere_is_not_written_over(gm, tmp_path):
    def change_it(line):
        (path := tmp_path / "kept.db").write_bytes(bytes(gm.page.evaluate(CHOSEN)))
        with Game(path=path) as game:
            game.run(line)
        gm.page.evaluate(CHOOSE, list(path.read_bytes()))
        return path.read_bytes()

    gm.press("Keep my campaigns in a new file")
    gm.sees("which is up to date")
    gm.sample("Star Crusade")
    gm.play("roll 1d333")
    eventually(lambda: gm.page.evaluate(IS_COPIED))
    change_it("new Elsewhere rules=force")
    gm.play("roll 1d444")
    kept = eventually(lambda: b"1d444" in (kept := bytes(gm.page.evaluate(CHOSEN))) and kept)
    assert b"Elsewhere" in kept

    eventually(lambda: gm.page.evaluate(IS_COPIED))
    served = change_it("invite Ana role=player")
    gm.play("roll 1d555")
    expect(gm.page.locator("#behind")).to_contain_text("has players' links")
    assert bytes(gm.page.evaluate(CHOSEN)) == served


def test_nothing_is_called_safe_without_a_look(gm, tmp_path):
    def is_on_screen_during_play(warning):
        for width, height in ((1280, 720), (360, 640)):
            gm.page.set_viewport_size({"width": width, "height": height})
            gm.page.evaluate("scrollTo(0, document.body.scrollHeight)")
            assert gm.page.evaluate("scrollY") > 200
            expect(gm.page.get_by_text(warning)).to_be_in_viewport(ratio=1)

    gm.sample("Force d20")
    scene = gm.page.url
    is_on_screen_during_play("This browser may delete this game")
    gm.follow("Keep it safe")
    gm.press("Keep my campaigns in a new file")
    gm.sees("which is up to date")

    # Nothing is played in the browser between these changes to the file.
    (path := tmp_path / "kept.db").write_bytes(bytes(gm.page.evaluate(CHOSEN)))
    with Game(path=path) as game:
        game.run("new Elsewhere rules=force")
    gm.page.evaluate(CHOOSE, list(path.read_bytes()))
    gm.page.reload()
    gm.sees("Elsewhere")
    gm.sees("which is up to date")
    gm.page.evaluate(CHOOSE, [])
    gm.page.reload()
    gm.sees("which is up to date")
    assert b"Elsewhere" in bytes(gm.page.evaluate(CHOSEN))

    gm.page.goto(scene)
    expect(gm.page.locator("#warnings")).to_be_hidden()
    gm.page.evaluate(DELETE)
    gm.page.evaluate(COME_BACK)
    is_on_screen_during_play("It has been moved or deleted")
    gm.follow("Choose another file")
    gm.sees("Your file chosen.db is not being saved")
    expect(gm.page.get_by_role("button", name="Start it")).to_have_count(0)
    gm.press("Keep my campaigns in a new file")
    gm.sees("which is up to date")

    gm.page.evaluate("""() => {
      const handles = FileSystemHandle.prototype;
      handles.queryPermission = async () => "prompt";
      handles.requestPermission = async () => (handles.queryPermission = async () => "granted");
    }""")
    gm.page.evaluate(COME_BACK)
    gm.sees("Your file chosen.db is not being saved")
    gm.press("Let Rollbook write to it")
    gm.sees("which is up to date")
    expect(gm.page.locator("#warnings")).to_be_hidden()


def test_the_first_game_plays_as_the_guide_says(gm):
    def pick(group, chip):
        chips = gm.page.get_by_role("group", name=re.compile(f"^{group}"))
        chips.get_by_label(re.compile(rf"^\s*{chip}\b")).first.check()

    def press(name):
        gm.page.wait_for_timeout(800)  # or it would be taken for a double tap
        gm.press(name)

    gm.press("Keep my campaigns in a new file")
    gm.page.get_by_label("Name", exact=True).fill("Ossus")
    pick("Rulebook", "Force d20")
    gm.press("Start it")
    for name in ("Kira", "Vorn"):
        gm.follow("Cast", "Add a character")
        for label, value in {"Name": name, "Strength": "4", "Dexterity": "1"}.items():
            gm.page.get_by_label(re.compile(rf"^\s*{label}")).first.fill(value)
        gm.press("Add the character")
    gm.follow("Scenes", "Opening scene")
    gm.page.get_by_label("Your post").fill("A door has fallen.")
    gm.press("Post$")

    post_as(gm, "Kira")
    gm.press("Make a check")
    pick("Traits", "Strength")
    pick("How hard", "DC 12")
    gm.sees("The chance that Kira succeeds")
    press("Post and roll")

    post_as(gm, "Vorn")
    gm.press("Start a fight")
    pick("The other side", "Kira")
    press("Post and start the fight")
    for name, button in (("Vorn", "Post and declare"), ("Kira", "Declare$")):
        move = gm.page.locator(".your-move .move", has_text=name)
        move.get_by_role("button", name="Declare…").first.click()
        expect(gm.page.locator("#action")).to_contain_text(name)
        pick("Attack", "Strength")
        pick("Defense", "Dexterity")
        press(button)
    gm.sees("Kira attacks")
    gm.page.locator(".menu > summary").last.click()
    gm.follow("More about entry")
    gm.sees("Amend it, on the same dice")
    gm.sees("Undo it…")
    gm.follow("Settings")
    gm.sees("Delete the campaign")


def test_a_forums_dice_and_a_pasted_sheet_outlast_a_slip(gm):
    gm.sample("Force d20")
    gm.follow("Cast", "Import")
    gm.page.get_by_label("Paste a sheet").fill("Name: Tam\nStr: 14 (+2)")
    gm.press("Read it")
    gm.page.get_by_role("radio", name="Strength 14").check()
    gm.page.reload()
    gm.press("Read it")
    expect(gm.page.get_by_role("radio", name="A note")).to_be_checked()
    gm.page.get_by_role("radio", name="Strength 2").check()
    gm.press("Save it")
    gm.sees("Strength 2")
    gm.follow("Cast", "Import")
    expect(gm.page.get_by_label("Paste a sheet")).to_have_value("")

    gm.sample("Force d20")
    gm.play("join Tam with=Kira")
    gm.follow("Enter the whole round")
    gm.sees("Attack: Strength + Ataru.")
    tam = gm.page.get_by_role("group", name="Tam", exact=True)
    tam.get_by_label("Dice rolled elsewhere").first.fill("13 12")
    gm.press("Play the round")
    gm.sees("Tam has no tactics yet")
    gm.follow("Cast")
    gm.page.go_back()
    gm.page.reload()
    expect(tam.get_by_label("Dice rolled elsewhere").first).to_have_value("13 12")
    for roll in ("Attack", "Defense"):
        tam.get_by_role("group", name=roll).get_by_label("Strength").check()
    gm.press("Play the round")
    gm.sees("Tam attacks")

    gm.play("stop Tam\ntask Vault using=str dc=10\ncall Tam task=Vault")
    gm.press("Enter dice")
    gm.page.get_by_label("Dice rolled elsewhere").fill("20")
    gm.press("Roll$")
    gm.sees("Vault is done")


LOOK_FOR_A_NEW_VERSION = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  return !!registration.waiting;
}"""


def test_a_new_version_takes_over_once_the_tabs_are_closed_and_keeps_a_draft(gm, host):
    gm.sample("Star Crusade")
    styles = host.folder / "static" / "table.css"
    release = host.folder / "worker.js"
    old = b64encode(sha512(styles.read_bytes()).digest())
    styles.write_bytes(styles.read_bytes() + b"body { --version: new; }")
    new = b64encode(sha512(styles.read_bytes()).digest())
    host.asked.clear()
    with gm.context.expect_event("serviceworker") as started:
        release.write_bytes(release.read_bytes().replace(old, new))
        eventually(lambda: gm.page.evaluate(LOOK_FOR_A_NEW_VERSION))

    gm.page.reload()
    gm.page.get_by_label("Your post").fill("Half a thought.")
    gm.sees("Saved")
    expect(gm.page.locator("body")).to_have_css("--version", "")

    scene = gm.page.url
    gm.page.goto("about:blank")
    eventually(lambda: started.value.evaluate("serviceWorker.state") == "activated", seconds=60)
    gm.page.goto(scene)
    expect(gm.page.get_by_label("Your post")).to_have_value("Half a thought.", timeout=PATIENCE)
    expect(gm.page.locator("body")).to_have_css("--version", "new")
    assert [path for path in host.asked if not path.endswith("js")] == [
        "/our-table/static/table.css"
    ]


RULE_CASES = """
import os, shutil, sys
sys.dont_write_bytecode = True
for name in ("app.zip", "numpy.zip"):
    shutil.unpack_archive(f"/site/{name}", "/app")
sys.path += ["/app", "/project", "/tools"]
import rollbook.browser.gateway
server_only = {"httpx", "cryptography", "uvicorn", "numpy", "rollbook.hosting.server"}
assert not server_only & set(sys.modules), server_only & set(sys.modules)
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
import pytest
options = "-q --noconftest --capture=sys -p no:cacheprovider -p no:faulthandler -k test_case[ "
pytest.main([*options.split(), "/project/tests/books/test_cases.py"])
"""


def test_the_rule_cases_pass_under_pyodide(built, tmp_path):
    site = shutil.copytree(built, tmp_path / "site")
    for packed in site.glob("*.gzip"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    (script := tmp_path / "cases.py").write_text(RULE_CASES)
    tools = Path(pytest.__file__).parents[1]
    mounts = f"{site}=/site", f"{TESTS}=/project/tests", f"{tools}=/tools"
    command = [program("node"), SCRIPTS / "python.mjs", site, script, *mounts]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert f"\n{len(CASES)} passed" in done.stdout, done.stdout + done.stderr


def test_a_page_of_fifteen_posts_takes_few_steps_from_paste_to_reply(gm):
    names = ["Kira", "Vorn", "Tam"]
    gm.page.set_viewport_size({"width": 360, "height": 740})
    gm.press("Keep my campaigns in a new file")
    gm.page.get_by_label("Name", exact=True).fill("Ossus")
    gm.page.get_by_label("Force d20").check()
    gm.page.get_by_label("We play on a forum").check()
    gm.press("Start it")
    gm.follow("Import the sheets")
    gm.page.get_by_label("Paste a sheet").fill("Name,Strength\nKira,3\nVorn,4\nTam,5")
    gm.press("Read it")
    gm.press("Save it")
    gm.follow("Members")
    for name in names:
        gm.page.get_by_label(name, exact=True).fill(f"{name.lower()}_fan")
    gm.press("Save the players")
    gm.follow("Scenes", "Opening scene")
    posts = [
        f"{name.lower()}_fan\nPosts: 12\n\n{name} heaves at stone number {face} of the fallen wall."
        f"\n\n{name}: check Strength vs 5, rolled {face}\nTop\n"
        for face, name in enumerate(names * 5, 4)
    ]
    gm.page.evaluate("text => navigator.clipboard.writeText(text)", "\n".join(posts))

    steps = []
    gm.page.expose_function("step", steps.append)
    counting = "['click', 'paste'].forEach(kind => addEventListener(kind, () => step(kind), true))"
    gm.page.add_init_script(counting)
    gm.page.evaluate(counting)
    gm.page.get_by_label("Paste a page").click()
    gm.page.keyboard.press("ControlOrMeta+V")
    gm.press("Read the page")
    expect(gm.page.locator(".row-ready")).to_have_count(15)
    assert gm.page.evaluate("document.documentElement.scrollWidth") <= 360
    gm.press("Play them all")
    gm.sees("Played 15 actions")
    gm.press("Copy the reply")
    expect(gm.page.locator("#toast")).to_contain_text("Copied")
    reply = gm.page.evaluate("navigator.clipboard.readText()")
    assert re.findall(r"d20: (\d+)", reply) == [str(face) for face in range(4, 19)]
    assert "paste" in steps
    assert len(steps) <= 6

    # Back has the preview still, though it is stored nowhere, and playing it again plays nothing.
    gm.page.go_back()
    gm.press("Play them all")
    gm.sees("Played 15 actions")
    kept = gm.page.evaluate("JSON.stringify([sessionStorage, localStorage, history.state])")
    assert "heaves" not in kept
    lines = [entry["line"] for entry in entries(gm.export())]
    assert sum(line.startswith("check") for line in lines) == 15


def test_own_rules_are_edited_and_downloaded(gm):
    gm.press("Keep my campaigns in a new file")
    gm.page.get_by_label("Name", exact=True).fill("Marsh")
    gm.page.get_by_label("My own rules").check()
    gm.page.get_by_role("radio", name="Hit and damage").check()
    gm.press("Start it")
    gm.follow("attack")
    gm.sees("9/20")
    gm.page.wait_for_selector(".scripted #editor")
    gm.page.locator("[name=roll]").fill("d20 + 2")
    gm.sees("7/20")
    gm.press("Save")
    gm.sees("Roll d20 + 2 + your Attack")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Download the file").click()
    assert download.value.suggested_filename == "Marsh.toml"
    assert 'roll = "d20 + 2 + Attack"' in download.value.path().read_text("utf-8")
