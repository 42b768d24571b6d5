"""The playground: starting, scoring, explaining, and fitting a phone or a keyboard."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
from actions import (
    CHAIN,
    COLLIDER,
    button,
    choose_example,
    control,
    copied,
    download,
    editor,
    metric,
    press,
    scored,
    settings_in_force,
    show,
    value,
)
from playwright.sync_api import expect

import causalmetrics as cm
from causalmetrics.metrics.catalog import METRICS
from causalmetrics.playground.gallery import EXAMPLES, OPENING
from causalmetrics.playground.state import State
from tools.website.settings import SETTINGS, SITE
from tools.website.visit import hosted, settled


def test_it_opens_on_an_example_within_the_download_budget(visit):
    expected = cm.compare(OPENING.state.truth, OPENING.state.guess)
    with hosted(SITE) as host, visit(f"{host.url}playground/") as page:
        settled(page)
        for key in expected:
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
    expect(page.get_by_text("The results below are stale")).to_be_visible()
    expect(value(page, "shd")).to_have_text("1")
    editor(page, "Guess").fill(CHAIN)
    expect(value(page, "shd")).to_have_text("0")
    expect(page.locator("[data-editor=guess] .mark")).to_be_hidden()
    expect(page.locator(".status")).to_be_hidden()


def test_the_class_can_be_changed(page):
    page.get_by_label("Class of the guess").select_option("CPDAG")
    expect(page.locator("#guess-foot")).to_contain_text("CPDAG")
    expect(value(page, "shd")).to_have_text("2")
    page.get_by_label("Class of the truth").select_option("CPDAG")
    expect(page.locator("#truth-foot")).to_contain_text("not a CPDAG")


def test_a_repair_is_offered_and_then_drawn_with_its_changes(page):
    show(page, State(CHAIN, "A --> B --> C --> A", metric="oset_aid"))
    expect(metric(page, "parent_aid")).to_contain_text("cycle")
    expect(metric(page, "parent_aid")).to_contain_text("“An invalid guess is: repaired”")
    press(page, "An invalid guess is: repaired")
    report = cm.compare(CHAIN, "A --> B --> C --> A", repair=True)
    assert scored(page, "oset_aid") == report.text("oset_aid")
    ((u, _, v),) = set(report.alignment.repaired.edges) - set(report.guess.edges)
    drawn = page.locator(".picture .panels svg").last
    expect(drawn).to_contain_text("Repaired guess")
    expect(drawn.locator(".edge", has_text=f"{u} --> {v}")).to_have_count(1)
    expect(page.locator(".repair svg .edge.reversed").last).to_contain_text(f"{u} --> {v}")
    metric(page, "shd").click()
    expect(drawn).not_to_contain_text("Repaired")


def test_a_path_in_the_guess_is_lit_in_the_guess_alone(page):
    show(page, State.of(CHAIN, COLLIDER, "separation_distance", symmetric=True))
    page.locator("[data-action=mistake]", has_text="stays open in the guess").first.click()
    truth, guess = page.locator(".picture .panels svg").all()
    expect(guess.locator(".edge.witness")).to_have_count(2)
    expect(truth.locator(".edge.witness")).to_have_count(0)


def test_every_example_of_the_gallery_opens(page):
    for title, example in EXAMPLES.items():
        choose_example(page, title)
        expect(page.locator(".story")).to_have_text(example.story)
        expect(metric(page, example.state.metric)).to_have_attribute("aria-pressed", "true")
        expect(value(page, example.state.metric)).not_to_have_text("undefined")


def test_a_time_series_is_scored_by_kind_of_link(page):
    truth, guess = "X[t-1] --> X[t] + Y[t]", "X[t-1] --> Y[t]"
    show(page, State(truth, guess))
    expect(page.locator("#truth-foot")).to_have_text("LaggedGraph · 2 variables · 2 links")
    assert scored(page, "shd") == "1"
    expect(page.locator(".links")).to_contain_text("contemporaneous")
    control(page, "Time-series links").select_option("cross")
    assert scored(page, "shd") == "0"


def test_a_score_says_on_its_row_which_option_is_not_the_default(page):
    page.get_by_label("variant", exact=True).select_option("reversal-twice")
    assert scored(page, "shd") == "2"
    metric(page, "hd").click()
    expect(page.get_by_label("variant", exact=True)).to_be_hidden()
    expect(metric(page, "shd")).to_contain_text("variant: reversal-twice")
    settings_in_force(page).click()
    assert scored(page, "shd") == "1"
    expect(metric(page, "shd")).not_to_contain_text("variant")


def test_a_metric_that_is_not_computed_by_default_is_on_request(page):
    expect(value(page, "sid")).to_have_text("on request")
    metric(page, "sid").click()
    assert scored(page, "sid") == str(cm.sid(CHAIN, COLLIDER))


def test_background_knowledge_is_typed(page):
    show(page, State(CHAIN, "A --> B --- C"))
    control(page, "Tiers").fill("A; B, C")
    expected = cm.compare(CHAIN, "A --> B --- C", tiers=[["A"], ["B", "C"]])
    assert download(page, "Report JSON") == expected.to_json()


@pytest.mark.parametrize(
    "title", ["ASIA against FCI, one node hidden", "Separation: equal MAGs", "Separation: ZL"]
)
def test_an_examples_settings_are_in_sight_and_go_with_its_graphs(page, title):
    choose_example(page, title)
    expect(settings_in_force(page)).to_have_count(len(EXAMPLES[title].state.settings))
    editor(page, "Truth").fill("smoke --> tar --> cancer")
    editor(page, "Guess").fill("smoke --> tar <-- cancer")
    expected = cm.compare("smoke --> tar --> cancer", "smoke --> tar <-- cancer")
    assert download(page, "Report JSON") == expected.to_json()
    expect(settings_in_force(page)).to_have_count(0)


@pytest.mark.parametrize(
    ("fix", "shd"), [("Hidden nodes: C", "0"), ("A missing node is: added", "1")]
)
def test_a_missing_node_is_hidden_or_added_at_a_press(page, fix, shd):
    editor(page, "Guess").fill("A --> B")
    expect(page.locator(".status")).to_contain_text(f"“{fix}”")
    expect(page.locator(".status")).not_to_contain_text("compare(")
    press(page, fix)
    assert scored(page, "shd") == shd
    expect(settings_in_force(page)).to_have_text([fix])


def test_converting(page):
    button(page, "To CPDAGs").dblclick()
    expect(page.locator("#truth-foot")).to_contain_text("CPDAG")
    assert "A --- B" in editor(page, "Truth").input_value()
    press(page, "To PAGs")
    expect(page.locator("#guess-foot")).to_contain_text("PAG")
    assert "A o-> B" in editor(page, "Guess").input_value()
    expect(page.locator(".notice")).to_be_hidden()


def test_a_conversion_names_the_cycle_that_prevents_it(page):
    editor(page, "Guess").fill("A --> B --> C --> A")
    press(page, "To CPDAGs")
    expect(page.locator(".notice")).to_contain_text("Not converted")
    expect(page.locator(".notice")).to_contain_text("cycle A --> B --> C --> A")
    expect(editor(page, "Truth")).to_have_value(CHAIN)


def test_two_nodes_give_no_hint_about_transposed_matrices(page):
    choose_example(page, "SHD: a reversal")
    expect(page.locator(".picture")).not_to_contain_text("transposed")


def test_a_lost_collider_is_the_mistake_that_is_listed(page):
    choose_example(page, "Separation: a collider lost")
    expect(page.locator(".story")).to_contain_text("separates A and C")
    expect(page.locator("[data-action=mistake]").first).to_contain_text("A --> B <-- C stays open")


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


def test_a_link_to_a_mistake_opens_with_it_in_view(page):
    alarm = EXAMPLES["ALARM against PC"].state
    show(page, State(alarm.truth, alarm.guess, metric="oset_aid", mistake=34))
    chosen = page.locator("[data-action=mistake][aria-pressed=true]")
    expect(chosen).to_have_attribute("data-value", "34")
    item, listing = chosen.bounding_box(), page.locator(".detail ol").bounding_box()
    assert listing["y"] <= item["y"] <= listing["y"] + listing["height"] - item["height"] + 1


def test_long_work_can_be_cancelled(page):
    names = [f"n{number}" for number in range(30_000)]
    endless = State.of(" --> ".join(names), " --> ".join(sorted(names)), budget=False)
    show(page, endless, "busy")
    press(page, "Cancel")
    settled(page, "stopped")
    expect(page.get_by_text("The results below are stale")).to_be_visible()
    press(page, "Run again")
    settled(page, "busy")
    show(page, State(CHAIN, "C --> B --> A"))  # a newer state ends the long job by itself
    expect(value(page, "shd")).to_have_text("2")


def test_a_name_that_looks_like_markup_stays_text(page):
    name = "<img src=x onerror=alert(1)>"
    editor(page, "Truth").fill(f'"{name}" --> B --> C')
    expect(page.locator(".status")).to_contain_text(name)
    editor(page, "Guess").fill(f'"{name}" <-- B --> C')
    settled(page)
    page.locator("[data-action=mistake]", has_text=name).click()
    expect(page.locator(".node.pair", has_text=name)).to_have_count(2)
    expect(page.locator(".playground img")).to_have_count(0)
    picture = ElementTree.fromstring(download(page, "Picture SVG"))
    assert name in "".join(picture.itertext())
    code = copied(page, "Copy code")
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert name in printed.stdout, printed.stderr


def test_the_scores_are_two_tabs_from_the_editors(page):
    editor(page, "Guess").focus()
    for key in "Tab", "Tab":
        page.keyboard.press(key)
    expect(metric(page, "shd")).to_be_focused()
    for key in "ArrowUp", "Enter":
        page.keyboard.press(key)
    expect(metric(page, "hd")).to_have_attribute("aria-pressed", "true")
    expect(metric(page, "hd")).to_be_focused()


def test_a_phone_shows_the_editors_first_and_takes_its_dashes(page):
    page.set_viewport_size({"width": 360, "height": 740})
    choose_example(page, "ALARM against FCI, two nodes hidden")
    page.evaluate("scrollTo(0, 0)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(editor(page, "Truth")).to_be_in_viewport(ratio=1)
    editor(page, "Truth").fill("A \u2014> B <\u2014 C")
    settled(page, "stale")
    banner, menu = page.locator(".status"), page.get_by_label("Example")
    assert banner.bounding_box()["y"] > menu.bounding_box()["y"] + menu.bounding_box()["height"]
    editor(page, "Guess").fill(COLLIDER)
    assert scored(page, "shd") == "0"
