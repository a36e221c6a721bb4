"""The site that runs in a browser alone, against bare Pyodide and against the server."""

import gzip
import runpy
import shutil
import statistics
import time

from playwright.sync_api import sync_playwright

from benchmarks.measuring import Figure, ratio
from tests.support.serving import serving
from tests.support.static_site import SCRIPTS, build, hosting

BARE_PAGE = """<script>
new Worker("bare.js", { type: "module" }).onmessage = () => (document.title = "started");
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));"""
FETCH = """async () => {
  const start = performance.now();
  await (await fetch(location)).text();
  return (performance.now() - start) / 1000;
}"""


def measure(folder):
    site, bare = build(folder / "hosted" / "site"), folder / "hosted" / "bare"
    bare.mkdir()
    runpy.run_path(SCRIPTS / "build.py")["fetch_pyodide"](bare)
    (bare / "index.html").write_text(BARE_PAGE)
    (bare / "bare.js").write_text(BARE_WORKER)
    with hosting(site) as host, serving(folder / "beside.db") as served, sync_playwright() as tool:
        # A profile on disk, since a private window keeps no compiled code.
        context = tool.chromium.launch_persistent_context(
            folder / "profile", executable_path=shutil.which("chromium")
        )
        context.set_default_timeout(120_000)
        ours, theirs = sample(context, host.url), sample(context, served.host_link)
        yield download(site, host.asked)
        yield warm_start(ours, host.url.replace("/site/", "/bare/"))
        times = [[page.evaluate(FETCH) for page in (ours, theirs)] for _ in range(101)]
        medians = map(statistics.median, zip(*times, strict=True))
        yield ratio("A scene's page in the browser against the server's", *medians, at_most=3)
        context.close()


def sample(context, url):
    page = context.new_page()
    page.goto(url)
    page.get_by_role("button", name="Star Crusade").click()
    page.wait_for_selector(".scripted #compose")
    return page


def download(site, asked):
    files = [site.parent / path.lstrip("/") for path in set(asked)]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file())
    return Figure("A first visit's download, compressed", size / 1e6, " MB", at_most=10)


def warm_start(page, bare):
    """Each starts with its files at hand and nothing running."""
    table, tools = page.url, page.context.new_cdp_session(page)
    tools.send("ServiceWorker.enable")

    def start(url, ready):
        page.goto("about:blank")
        tools.send("ServiceWorker.stopAllWorkers")
        began = time.perf_counter()
        page.goto(url)
        page.wait_for_function(ready)
        return time.perf_counter() - began

    times = [
        (
            start(bare, "() => document.title === 'started'"),
            start(table, "() => document.querySelector('.scripted #compose')"),
        )
        for _ in range(8)
    ]
    theirs, ours = map(statistics.median, zip(*times[1:], strict=True))
    return ratio("A warm start to a usable table against bare Pyodide's", ours, theirs, at_most=1.6)
