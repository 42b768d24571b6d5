"""The manual on a screen 390 px wide."""

import pytest

from tools.website.contents import pages
from tools.website.listings import LISTINGS

CUT_OFF = """() => {
    const edge = document.documentElement.clientWidth;
    const scrolls = (box) => getComputedStyle(box).overflowX != "visible"
        && box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 2;
    const sticksOut = (box) => !box.closest("svg") && box.getBoundingClientRect().right > edge + 1;
    const boxes = [...document.querySelectorAll("main *")].filter((box) => box.checkVisibility());
    return boxes.filter((box) => box instanceof HTMLElement || box.tagName == "math")
        .filter((box) => scrolls(box) || sticksOut(box))
        .map((box) => box.outerHTML.slice(0, 80)).slice(0, 1);
}"""
# The bar may have slid away, but comes back as soon as the reader scrolls up.
LANDED = """(name) => {
    const top = document.querySelector(`#${name} > h3`).getBoundingClientRect().top;
    return top >= document.querySelector("#quarto-header").offsetHeight && top < innerHeight / 2;
}"""


def test_every_page_loads_cleanly_and_nothing_is_cut_off(visit, host):
    cut_off = {}
    with visit(host.url, width=390, height=844) as page:
        for address in [*pages(), *LISTINGS]:
            page.goto(host.url + address)
            page.evaluate("document.fonts.ready")
            cut_off[address] = page.evaluate(CUT_OFF)
    assert {address: boxes for address, boxes in cut_off.items() if boxes} == {}


@pytest.mark.parametrize("width", [390, 1440])
@pytest.mark.parametrize("name", ["shd", "d_separated"])
def test_a_link_to_a_function_lands_below_the_top_bar(visit, host, width, name):
    with visit(f"{host.url}reference.html", width=width, height=844) as page:
        page.locator("main").get_by_role("link", name=name, exact=True).click()
        page.wait_for_url(f"**#{name}")
        page.evaluate("document.fonts.ready")
        page.wait_for_function(LANDED, arg=name)
        assert page.locator(f"#{name} > h3").inner_text().startswith(name)
