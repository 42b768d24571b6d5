"""The search box finds the page that a user means."""

import pytest
from playwright.sync_api import expect

from tools.website.contents import public_names
from tools.website.menu import is_internal


@pytest.fixture(scope="module")
def search(visit, host):
    """The pages that a query finds, in the order shown."""

    def found(query):
        page.locator(".aa-Input").fill(query)
        links = page.locator(".aa-Item a[href*='?q=']")
        shows_query = "([a, q]) => new URL(document.querySelector(a)?.href ?? location).search == q"
        expected = page.evaluate("q => new URL(`?q=${q}`, location).search", query)
        page.wait_for_function(shows_query, arg=[".aa-Item a[href*='?q=']", expected])
        addresses = links.evaluate_all("all => all.map(link => link.href)")
        return list(dict.fromkeys(a.removeprefix(host.url).partition("?")[0] for a in addresses))

    with visit(f"{host.url}guides/start.html") as page:
        page.locator("#quarto-search button").click()
        expect(page.locator(".aa-Input")).to_be_visible()
        yield found


@pytest.mark.parametrize(
    ("query", "page"),
    [
        ("PAG metrics", "guides/choosing.html"),
        ("FCI", "guides/fci.html"),
        ("time series", "guides/time_series.html"),
        ("read_graph", "io/files.html"),
        ("SHD", "metrics/edges/shd.html"),
        ("Oset-AID", "metrics/adjustment/aid.html"),
        ("tiers", "guides/levels.html"),
        ("install", "guides/start.html"),
        ("posterior", "studies/samples.html"),
    ],
)
def test_a_query_finds_its_page_in_the_first_three(search, query, page):
    assert page in search(query)[:3]


@pytest.mark.parametrize("name", ["compare", "DAG", "d_separated", "results_table"])
def test_a_public_name_finds_its_definition_first(search, name):
    assert search(name)[0] == public_names()[name]


def test_internals_are_found_and_come_last(search):
    internal = [is_internal(page) for page in search("lanes")]
    assert internal == sorted(internal)
    assert set(internal) == {False, True}
