"""The documentation as a reader uses it."""

import pytest
from playwright.sync_api import expect

from tools.website.contents import pages
from tools.website.visit import settled


@pytest.fixture(scope="module")
def page(visit, host):
    with visit(f"{host.url}metrics/aid.html") as opened:
        yield opened


def run(cell, code=None):
    if code:
        cell.get_by_role("textbox").fill(code)
    cell.get_by_role("button", name="Run").click()
    return cell.locator(".result")


def test_python_loads_at_the_first_click_and_gives_the_stored_output(visit, host):
    with visit(f"{host.url}metrics/aid.html") as page:
        last = page.locator(".example", has=page.locator(".result pre")).last
        cell = page.locator(f"[data-cell='{last.get_attribute('data-cell')}']")
        stored = cell.locator(".result").text_content().strip()
        cell.locator(".result").evaluate("result => result.replaceChildren()")
        assert page.workers == []
        expect(run(cell)).to_have_text(stored)


def test_a_cell_can_be_edited_and_recovers_from_an_error(page):
    cell = page.locator(".example").last
    expect(run(cell, "aid(DAG('A --> B --> A'), 'A --> B')")).to_contain_text("cycle")
    expect(run(cell, "import sys\nprint('<b>')\nsys.platform")).to_have_text("<b>'emscripten'")
    picture = "from causalmetrics import draw\ndraw('A --> B')"
    expect(run(cell, picture).locator("svg .node")).to_have_count(2)
    expect(run(cell, "import numpy\nnumpy.arange(4).sum().item()")).to_have_text("6")


def test_a_docstring_example_can_be_edited(page):
    cell = page.locator(".reference .live").last
    expect(run(cell, '>>> aid("A --> B --> C", "A --> B <-- C")\n99')).to_have_text("4")


def test_a_cell_says_which_package_the_browser_lacks(page):
    code = "from causalmetrics import to_pandas\nto_pandas('A --> B')"
    expect(run(page.locator(".example").last, code)).to_contain_text("needs pandas")


def test_such_cells_are_marked_before_any_click(visit, host):
    with visit(f"{host.url}guides/study.html") as page:
        expect(page.locator(".live .notice").first).to_contain_text("cannot run in this page")
        assert page.workers == []


def test_an_endless_cell_can_be_stopped(page):
    cell = page.locator(".example").last
    result = run(cell, "while True: pass")
    cell.get_by_role("button", name="Stop").click()
    expect(result).to_have_text("Stopped.")
    expect(run(cell, "6 * 7")).to_have_text("42")


def test_maths_search_and_the_way_to_the_playground(visit, host):
    with visit(f"{host.url}metrics/sc.html") as page:
        expect(page.locator("main math").first).to_be_visible()
        page.locator("#quarto-search button").click()
        page.locator(".aa-Input").fill("Oset-AID")
        page.locator(".aa-Item a[href*='metrics/adjustment/aid.html']").first.click()
        page.wait_for_url("**/metrics/aid.html*")
        page.get_by_role("link", name="Open in the playground").click()
        page.wait_for_url("**/playground/**")
        settled(page)
        expect(page.locator("[data-region=heading]")).to_contain_text("Oset-AID 4")
        page.get_by_role("link", name="Read its page").click()
        page.wait_for_url("**/metrics/aid.html")


def test_every_page_loads_cleanly_and_fits_a_phone(visit, host):
    too_wide = []
    with visit(host.url, width=360, height=740) as page:
        for address in pages():
            page.goto(host.url + address)
            if page.evaluate("document.documentElement.scrollWidth") > 360:
                too_wide.append(address)
    assert too_wide == []
