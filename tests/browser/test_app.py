"""The playground as a visitor uses it. The tests share one tab, as Python is slow to start."""

import io
import json
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

import causalmetrics as cm
from causalmetrics.metrics.catalog import METRICS
from causalmetrics.playground.gallery import EXAMPLES, OPENING
from causalmetrics.playground.state import State, to_fragment
from tools.website.settings import SETTINGS, SITE
from tools.website.visit import hosted, settled

CHAIN, COLLIDER = "A --> B --> C", "A --> B <-- C"


@pytest.fixture(scope="module")
def tab(visit, host):
    with visit(f"{host.url}playground/") as page:
        settled(page)
        yield page


def show(page, state):
    """Follow a link to a state, and wait until the app has taken it."""
    marker = State("Between --> Tests", "Between --> Tests")
    for step in marker, state:
        page.evaluate("fragment => { location.hash = fragment }", to_fragment(step))
        expect(editor(page, "Truth")).to_have_value(step.truth)


@pytest.fixture
def page(tab):
    show(tab, State(CHAIN, COLLIDER))
    settled(tab)
    return tab


def editor(page, side):
    return page.get_by_role("textbox", name=side, exact=True)


def metric(page, key):
    return page.locator(f"#app [data-action=metric][data-value={key}]")


def value(page, key):
    return metric(page, key).locator(".value")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def upload(page, side, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, f"Upload the {side}")
    chooser.value.set_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )


def download(page, label):
    with page.expect_download() as started:
        page.get_by_text(label).click()
    return started.value.path().read_text(encoding="utf-8")


def copied(page, label):
    page.evaluate("navigator.clipboard.writeText('')")
    press(page, label)
    page.wait_for_function("async () => await navigator.clipboard.readText()")
    expect(page.get_by_role("button", name="Copied")).to_have_count(0)
    return page.evaluate("navigator.clipboard.readText()")


def test_it_opens_on_an_example_within_the_download_budget(visit):
    expected = cm.compare(OPENING.state.truth, OPENING.state.guess)
    with hosted(SITE) as host, visit(f"{host.url}playground/") as page:
        settled(page)
        for key in METRICS:
            expect(value(page, key)).to_have_text(expected.text(key))
        expect(page.locator(".panels svg")).to_have_count(2)
        expect(page.locator(".chart svg")).to_be_visible()
        assert host.not_found == []
        assert 10 < host.gzipped_megabytes() <= SETTINGS.getfloat("budget", "megabytes")


def test_results_and_progress_show_before_python_has_loaded(browser, host):
    with browser.new_context() as context:
        context.route("**/panel-worker.js", lambda route: None)  # never answered
        page = context.new_page()
        page.goto(f"{host.url}playground/", wait_until="domcontentloaded")
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.locator("#preview .panels svg")).to_have_count(2)
        expect(page.locator("#preview .scores .value")).to_have_count(len(METRICS))


def test_a_failed_download_is_reported(browser, host):
    with browser.new_context() as context:
        context.route("**/pyodide-lock.json", lambda route: route.abort())
        page = context.new_page()
        page.goto(f"{host.url}playground/")
        expect(page.locator("#loading")).to_contain_text("did not start")


def test_results_follow_typing(page):
    expect(value(page, "oset_aid")).to_have_text("4")
    editor(page, "Guess").clear()
    editor(page, "Guess").press_sequentially("A --> B --> C, A --> C", delay=30)
    expect(value(page, "hd")).to_have_text("1")
    expect(value(page, "oset_aid")).to_have_text("0")
    expect(editor(page, "Guess")).to_have_value("A --> B --> C, A --> C")
    expect(page.locator("#guess-foot")).to_have_text("DAG · 3 nodes · 3 edges")


def test_bad_text_is_marked_in_place_and_the_last_result_stays(page):
    editor(page, "Guess").fill("A --> B\nB --> --> C")
    settled(page, "stale")
    expect(page.locator("#guess-foot")).to_contain_text("line 2", ignore_case=True)
    expect(page.locator("[data-editor=guess] .mark")).to_be_visible()
    expect(page.locator(".status")).to_contain_text("stale")
    expect(value(page, "shd")).to_have_text("1")
    editor(page, "Guess").fill(CHAIN)
    expect(value(page, "shd")).to_have_text("0")
    expect(page.locator("[data-editor=guess] .mark")).to_be_hidden()
    expect(page.locator(".playground.stale")).to_have_count(0)


def test_the_class_can_be_changed(page):
    page.get_by_label("Class of the guess").select_option("CPDAG")
    expect(page.locator("#guess-foot")).to_contain_text("CPDAG")
    expect(value(page, "shd")).to_have_text("2")
    page.get_by_label("Class of the truth").select_option("CPDAG")
    expect(page.locator("#truth-foot")).to_contain_text("not a CPDAG")


def test_an_undefined_metric_gives_its_reason_until_the_guess_is_repaired(page):
    page.get_by_label("Example").select_option("SACHS against a cyclic PC output")
    expect(metric(page, "parent_aid")).to_contain_text("cycle")
    expect(metric(page, "parent_aid")).to_contain_text('choose "repaired"')
    page.get_by_label("An invalid guess is").select_option("repaired")
    expect(value(page, "oset_aid")).not_to_have_text("undefined")


def test_every_example_of_the_gallery_opens(page):
    for title, example in EXAMPLES.items():
        page.get_by_label("Example").select_option(title)
        expect(page.locator(".story")).to_have_text(example.story)
        settled(page)
        expect(metric(page, example.state.metric)).to_have_attribute("aria-pressed", "true")


def test_options_change_a_metric(page):
    page.get_by_label("variant").select_option("reversal-twice")
    expect(value(page, "shd")).to_have_text("2")


def test_swapping_and_converting(page):
    press(page, "Swap")
    expect(editor(page, "Truth")).to_have_value(COLLIDER)
    press(page, "To CPDAGs")
    expect(page.locator("#guess-foot")).to_contain_text("CPDAG")
    assert "A --- B" in editor(page, "Guess").input_value()
    press(page, "To PAGs")
    expect(page.locator("#truth-foot")).to_contain_text("PAG")
    assert "A o-> B" in editor(page, "Truth").input_value()
    press(page, "To CPDAGs")
    expect(page.locator(".notice")).to_contain_text("Not converted")


def test_the_back_button_restores_replaced_text(page):
    page.get_by_label("Example").select_option("SACHS against PC")
    expect(page.locator("#truth-foot")).to_contain_text("11 nodes")
    page.evaluate("history.back()")
    expect(editor(page, "Guess")).to_have_value(COLLIDER)


@pytest.mark.parametrize("suffix", ["txt", "csv", "xlsx", "dot", "gml", "graphml", "mtx", "npy"])
def test_uploads(page, suffix, tmp_path):
    file = tmp_path / f"graph.{suffix}"
    cm.write_graph(cm.DAG([(0, 1), (1, 2), (2, 3)]), file)
    upload(page, "guess", file.name, file.read_bytes())
    expect(page.locator("#guess-foot")).to_have_text("DAG · 4 nodes · 3 edges")
    editor(page, "Truth").fill("0 --> 1 --> 2 <-- 3")
    expect(value(page, "adjacency_recall")).to_have_text("1.000")
    settled(page)
    expect(value(page, "shd")).to_have_text("1")


def test_a_bad_upload_is_refused_and_loses_nothing(page):
    upload(page, "guess", "photo.txt", b"\xff\xd8\xff\xe0\x00\x10")
    expect(page.locator(".notice")).to_contain_text("photo.txt was not read")
    upload(page, "guess", "huge.txt", b"A --> B\n" * 1_300_000)
    expect(page.locator(".notice")).to_contain_text("takes 10 MB")
    expect(editor(page, "Guess")).to_have_value(COLLIDER)


def test_a_coded_matrix_waits_for_its_convention(page):
    file = io.BytesIO()
    np.save(file, np.array([[0, 2], [0, 0]]))
    upload(page, "guess", "coded.npy", file.getvalue())
    expect(page.locator(".notice")).to_contain_text("convention")
    page.get_by_label("Matrix convention").select_option("gadjid")
    expect(page.locator("#guess-foot")).to_contain_text("CPDAG · 2 nodes")
    page.get_by_label("Matrix convention").select_option("0/1")


def test_a_mistake_lights_up_by_keyboard(page):
    show(page, State("A --> C <-- B", CHAIN))
    settled(page)
    metric(page, "separation_distance").press("Enter")
    mistake = page.locator("[data-action=mistake]").first
    expect(mistake).to_contain_text("{B}")
    mistake.press("Enter")
    truth = page.locator(".panels svg").first
    expect(truth.locator(".node.pair")).to_have_count(2)
    expect(truth.locator(".node.given")).to_contain_text("B")
    expect(truth.locator(".edge.witness")).to_have_count(1)
    expect(mistake).to_be_focused()
    page.keyboard.press("Enter")
    expect(truth.locator(".node.pair")).to_have_count(0)


def test_long_lists_of_mistakes_come_in_pages(page):
    page.get_by_label("Example").select_option("ALARM against PC")
    press(page, "Next")
    expect(page.locator(".pager")).to_contain_text("21 to ")
    page.locator("[data-action=mistake][data-value='20']").click()
    expect(page.locator("[data-action=mistake][aria-pressed=true]")).to_have_count(1)


def test_downloads(page):
    assert download(page, "Report JSON") == cm.compare(CHAIN, COLLIDER).to_json()
    editor(page, "Guess").fill(CHAIN)
    expect(value(page, "shd")).to_have_text("0")
    assert json.loads(download(page, "Report JSON")) == cm.compare(CHAIN, CHAIN).to_dict()
    assert ElementTree.fromstring(download(page, "Picture SVG")).tag.endswith("svg")


def test_a_link_carries_the_whole_state(page, visit):
    editor(page, "Truth").fill("Größe --> 体重 --> C  # a comment")
    editor(page, "Guess").fill("Größe --> 体重 <-- C")
    page.get_by_label("Compare as").select_option("CPDAG")
    page.get_by_label("variant").select_option("cells")
    metric(page, "oset_aid").click()
    expect(page.locator("[data-action=mistake]").nth(1)).to_contain_text("effect")
    page.locator("[data-action=mistake]").nth(1).click()
    expect(page.locator(".node.pair").first).to_be_visible()
    link = copied(page, "Copy link")
    assert "?" not in link
    with visit(link) as other:
        settled(other)
        expect(editor(other, "Truth")).to_have_value("Größe --> 体重 --> C  # a comment")
        for region in page.locator("[data-region]").all():
            twin = other.locator(f"[data-region={region.get_attribute('data-region')}]")
            assert twin.inner_html() == region.inner_html()


def test_a_damaged_link_is_reported(page):
    page.evaluate("location.hash = location.hash.slice(0, -8)")
    expect(page.locator(".notice")).to_contain_text("damaged")
    expect(editor(page, "Guess")).to_have_value(COLLIDER)


def test_long_work_can_be_cancelled(page):
    names = [f"n{number}" for number in range(30_000)]  # hours of separation distance
    show(page, State(" --> ".join(names), " --> ".join(sorted(names))))
    press(page, "Cancel")
    settled(page, "stopped")
    expect(page.locator(".status")).to_contain_text("stale")
    press(page, "Run again")
    settled(page, "busy")
    show(page, State(CHAIN, "C --> B --> A"))  # a newer state ends the long job by itself
    expect(value(page, "shd")).to_have_text("2")


def test_a_name_that_looks_like_markup_stays_text(page):
    name = "<img src=x onerror=alert(1)>"
    editor(page, "Truth").fill(f'"{name}" --> B --> C')
    expect(page.locator(".status")).to_contain_text(name)
    editor(page, "Guess").fill(f'"{name}" <-- B --> C')
    page.locator("[data-action=mistake]", has_text=name).click()
    expect(page.locator(".node.pair", has_text=name)).to_have_count(2)
    expect(page.locator("#app img")).to_have_count(0)
    picture = ElementTree.fromstring(download(page, "Picture SVG"))
    assert name in "".join(picture.itertext())
    code = copied(page, "Copy code")
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert name in printed.stdout, printed.stderr


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    try:
        page.get_by_label("Example").select_option("ALARM against PC")
        expect(page.locator("#truth-foot")).to_contain_text("37 nodes")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    finally:
        page.set_viewport_size({"width": 1440, "height": 900})
