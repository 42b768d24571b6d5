"""The built site in Chromium. Every test also fails on a console error, a 404 or another host."""

import os
from contextlib import contextmanager

import pytest
from actions import CHAIN, COLLIDER, show
from playwright.sync_api import expect

from causalmetrics.playground.state import State
from tools.website.settings import SITE
from tools.website.visit import chromium, hosted, settled

PATIENCE = 180_000  # milliseconds; only a failing test waits this long
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def host():
    assert (SITE / "index.html").exists(), "build the site first, with ./dev site"
    with hosted(SITE) as server:
        yield server


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def faults():
    """What has gone wrong in any open page since the last test."""
    return []


@pytest.fixture(autouse=True)
def no_faults(faults, host):
    yield
    found = [*faults, *(f"404 {path}" for path in host.not_found)]
    faults.clear()
    host.not_found.clear()
    assert found == []


@pytest.fixture(scope="session")
def visit(browser, faults):
    """Opens an address in a new profile, and watches the page."""

    def check_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(f"request to {request.url}")

    @contextmanager
    def open_page(address, width=1440, height=900):
        clipboard = ["clipboard-read", "clipboard-write"]
        size = {"width": width, "height": height}
        with browser.new_context(viewport=size, permissions=clipboard) as context:
            context.set_default_timeout(PATIENCE)
            context.on("request", check_request)
            page = context.new_page()
            page.on("console", lambda m: m.type == "error" and faults.append(f"console: {m.text}"))
            page.on("pageerror", lambda error: faults.append(f"uncaught: {error}"))
            page.on("dialog", lambda d: (faults.append(f"dialog: {d.message}"), d.dismiss()))
            page.goto(address)
            yield page

    return open_page


@pytest.fixture(scope="session")
def playground(host):
    """The site's playground, or the running `causalmetrics playground` at $PLAYGROUND."""
    return os.environ.get("PLAYGROUND") or f"{host.url}playground/"


@pytest.fixture(scope="session")
def tab(visit, playground):
    """One tab for all tests of the playground, as Python is slow to start."""
    with visit(playground) as page:
        settled(page)
        yield page


@pytest.fixture
def page(tab):
    """The playground, showing a chain and a collider."""
    tab.set_viewport_size({"width": 1440, "height": 900})
    show(tab, State(CHAIN, COLLIDER))
    return tab
