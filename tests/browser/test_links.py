"""The built site's files, read without a browser."""

import json
from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from causalmetrics.metrics.catalog import METRICS
from causalmetrics.playground.state import from_fragment
from tools.website.contents import pages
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
FILES = [PLAYGROUND, *(SITE / page for page in pages())]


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


def test_every_metric_has_a_page_that_opens_its_example_in_the_playground():
    for metric in METRICS.values():
        links = document(SITE / metric.page).links
        states = [from_fragment(link.split("#")[1]) for link in links if "/index.html#v" in link]
        assert metric.page in [METRICS[state.metric].page for state in states]


def test_the_search_index_covers_every_page():
    entries = json.loads((SITE / "search.json").read_text(encoding="utf-8"))
    assert {entry["href"].partition("#")[0] for entry in entries} == set(pages())
