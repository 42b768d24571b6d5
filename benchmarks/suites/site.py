"""The playground

Chromium visits the built site on loopback with an empty cache, so start-up leaves out the time
to download. The download is every file that a first visit asks for, gzipped. Start-up lasts until
the app shows its first results, and is set against a bare Panel app on the same runtime: one text
area, and networkx imported. An edit is timed from the keystroke to the new score on screen.
"""

import json
import subprocess
from collections.abc import Iterator
from statistics import median
from time import perf_counter

from playwright.sync_api import Browser, Page

from benchmarks.results import Row
from tools.website.settings import ROOT, SETTINGS, SITE, STATIC
from tools.website.visit import chromium, hosted, settled

BARE_APP = """
def build(runner):
    import networkx
    import panel as pn

    return pn.Column(pn.pane.Markdown("# Bare"), pn.widgets.TextAreaInput(value="a -> b"))
"""
TIME_EDIT = """(area, text) => new Promise((resolve) => {
    const scores = area.getRootNode().querySelector("[data-region=scores]");
    const start = performance.now();
    const painted = () => requestAnimationFrame(() => resolve(performance.now() - start));
    new MutationObserver(painted).observe(scores, { childList: true });
    area.value = text;
    area.dispatchEvent(new Event("input"));
})"""


def start_up(browser: Browser, *, bare: bool) -> tuple[float, float]:
    """The seconds and the megabytes of a first visit."""
    with hosted(SITE) as host, browser.new_context() as context:
        if bare:
            lock = json.loads((SITE / "runtime/pyodide-lock.json").read_text())
            lock["start"]["panel"].append("networkx")
            host.substitutes = {
                "pyodide-lock.json": json.dumps(lock),
                "start.py": (STATIC / "start.py").read_text() + BARE_APP,
                "compute-worker.js": "",
            }
        page = context.new_page()
        start = perf_counter()
        page.goto(f"{host.url}playground/")
        if bare:
            page.locator("#app textarea").wait_for(state="attached", timeout=240_000)
        else:
            settled(page)
        return perf_counter() - start, host.gzipped_megabytes()


def edit_times(page: Page) -> list[float]:
    """The seconds to answer each of some edits, which each add a wrong edge to PC's ALARM."""
    page.get_by_label("Example").select_option("ALARM against PC")
    page.locator("#truth-foot", has_text="37 nodes").wait_for()
    area, times = page.locator("#guess"), []
    for cause in "FIO2", "HISTORY", "PAP", "KINKEDTUBE", "DISCONNECT":
        settled(page)
        times.append(area.evaluate(TIME_EDIT, f"{cause} --> BP\n{area.input_value()}") / 1000)
    return times


def run(seed: int, quick: bool) -> Iterator[Row]:
    if subprocess.run([ROOT / "dev", "site", "index.html"]).returncode:
        return  # ./dev has said what it lacks
    with chromium() as browser:
        rounds = range(1 if quick else 3)
        visits = [(start_up(browser, bare=False), start_up(browser, bare=True)) for _ in rounds]
        ours, bare = (median(seconds for seconds, _ in side) for side in zip(*visits, strict=True))
        budget = SETTINGS.getfloat("budget", "megabytes")
        yield Row("playground", "download", visits[0][0][1], unit="MB", limit=budget)
        yield Row("playground", "start-up", ours, "a bare Panel app", bare, target=0.8)
        with hosted(SITE) as host:
            page = browser.new_page()
            page.goto(f"{host.url}playground/")
            settled(page)
            yield Row("playground", "an edit on ALARM", median(edit_times(page)), limit=1)
