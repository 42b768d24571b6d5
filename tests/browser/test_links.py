"""The built site's files, read without a browser."""

import json
from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

import causalmetrics as cm
from causalmetrics.metrics.catalog import METRICS
from causalmetrics.playground.state import from_fragment
from tools.website.cells import read_cells
from tools.website.contents import pages
from tools.website.listings import LISTINGS
from tools.website.menu import pages_in
from tools.website.settings import SITE


class Document(HTMLParser):
    """A page's anchors, links, and the addresses of what it loads."""

    def __init__(self, file):
        super().__init__()
        self.anchors, self.links, self.loads = set(), [], []
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.anchors.add(attributes.get("id"))
        if address := attributes.get("href") or attributes.get("src"):
            (self.links if tag == "a" else self.loads).append(address)


document = cache(Document)
PLAYGROUND = SITE / "playground/index.html"
FILES = [PLAYGROUND, *(SITE / page for page in [*pages(), *LISTINGS])]


def is_dead(address, file):
    parts = urlsplit(address)
    if parts.scheme:
        return False
    target = (file.parent / unquote(parts.path)).resolve() if parts.path else file
    if not (target.is_relative_to(SITE) and target.is_file()):
        return True
    if target == PLAYGROUND or not parts.fragment:
        return False
    return unquote(parts.fragment) not in document(target).anchors


def test_no_link_or_anchor_is_dead():
    addresses = [(f, a) for f in FILES for a in document(f).links + document(f).loads]
    assert len(addresses) > len(FILES)
    assert [f"{f.relative_to(SITE)}: {a}" for f, a in addresses if is_dead(a, f)] == []


def test_no_page_loads_anything_from_another_host():
    assert [a for file in FILES for a in document(file).loads if urlsplit(a).netloc] == []


def test_every_page_offers_its_notebook():
    for page, notebook in pages().items():
        copy = (SITE / page).with_suffix(".ipynb")
        assert copy.name in document(SITE / page).links
        assert copy.read_bytes() == notebook.read_bytes()


def opened_from(page):
    """The state that a page's link to the playground holds."""
    (link,) = [link for link in document(SITE / page).links if "/index.html#v" in link]
    return from_fragment(link.split("#")[1])


def test_every_metric_has_a_page_that_opens_it_in_the_playground():
    for metric in METRICS.values():
        assert METRICS[opened_from(metric.page).metric].page == metric.page


@pytest.mark.parametrize("page", pages_in("Metrics"))
def test_the_playground_gets_the_graphs_of_the_pages_example(page):
    cells = [cell for cell in read_cells(pages()[page]) if not cell.exported]
    start = next(n for n, cell in enumerate(cells) if "## An example" in cell.source)
    names = {"cm": cm} | {name: getattr(cm, name) for name in cm.__all__}
    exec(cells[start + 1].source, names)
    named = [value for value in names.values() if isinstance(value, cm.CausalGraph)]
    state = opened_from(page)
    for side, graph in zip(("truth", "guess"), named, strict=True):
        assert cm.as_graph(getattr(state, side), kind=state.settings[f"{side}_kind"]) == graph
    assert cells[start + 1].outputs


@pytest.mark.parametrize("page", pages_in("Metrics"))
def test_a_metrics_page_has_its_question_example_and_function_before_any_source(page):
    html = (SITE / page).read_text(encoding="utf-8") + 'class="live source"'
    marks = 'id="the-question"', 'id="an-example"', "python signature", 'class="live source"'
    places = [html.index(mark) for mark in marks]
    assert places == sorted(places)


def test_the_search_index_covers_every_page():
    entries = json.loads((SITE / "search.json").read_text(encoding="utf-8"))
    assert {entry["href"].partition("#")[0] for entry in entries} == set(pages())
