"""The way through the manual: its menu, its install line, and the links to the playground."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

import causalmetrics
from tools.website.visit import settled

PARTS = ["Start", "Guides", "Metrics", "Reference", "Internals"]
TOP_ITEMS = "#quarto-sidebar .sidebar-menu-container > ul > li > .sidebar-item-container .menu-text"


def test_the_menu_has_five_parts_and_no_internal_page(visit, host):
    with visit(f"{host.url}guides/start.html") as page:
        expect(page.locator(TOP_ITEMS)).to_have_text(PARTS)
        menu = page.locator("#quarto-sidebar")
        expect(menu.locator("a.active")).to_have_text("Start in five minutes")
        expect(menu.locator("a[href$='metrics/edges/shd.html']")).to_have_count(1)
        expect(menu.locator("a[href*='engine/'], a[href*='tally']")).to_have_count(0)


def test_the_internals_can_be_reached_and_left(visit, host):
    with visit(f"{host.url}internals.html") as page:
        page.locator("main table a[href$='engine/walks.html']").click()
        page.wait_for_url("**/engine/walks.html")
        expect(page.locator(TOP_ITEMS)).to_have_text([*PARTS, "The engine"])
        page.locator("#quarto-sidebar").get_by_role("link", name="Reference").click()
        page.wait_for_url("**/reference.html")


def test_the_reference_lists_every_public_name(visit, host):
    with visit(f"{host.url}reference.html") as page:
        listed = page.locator("main td:first-child a").all_text_contents()
    assert sorted(listed) == sorted(causalmetrics.__all__)


def test_a_docstring_shows_each_argument_by_itself(visit, host):
    with visit(f"{host.url}metrics/edges/shd.html") as page:
        expect(page.locator("main math").first).to_be_visible()
        entry = page.locator(".reference").first
        expect(entry.locator(".label")).to_have_text(
            ["Parameters", "Returns", "Raises", "Examples"]
        )
        expect(entry.locator("dt", has_text="normalized").locator("+ dd")).to_contain_text("Divide")


@pytest.mark.parametrize("address", ["index.html", "guides/start.html"])
def test_the_install_line_installs_the_package_from_the_site(visit, host, tmp_path, address):
    with visit(host.url + address) as page:
        command = page.locator("main .install").text_content().split()
    assert command[:2] == ["pip", "install"]
    offline = ["--no-deps", "--no-index", "--disable-pip-version-check", "--target", tmp_path]
    subprocess.run([sys.executable, "-m", *command, *offline], check=True)
    assert (tmp_path / "causalmetrics/reports/compare.py").is_file()


def test_a_metrics_page_opens_its_example_in_the_playground_and_leads_back(visit, host):
    with visit(f"{host.url}metrics/adjustment/aid.html") as page:
        page.get_by_role("link", name="Open in the playground").click()
        page.wait_for_url("**/playground/**")
        settled(page)
        expect(page.locator("[data-region=heading]")).to_contain_text("Oset-AID 4")
        page.get_by_role("link", name="Read its page").click()
        page.wait_for_url("**/metrics/adjustment/aid.html")
