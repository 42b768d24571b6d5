"""The playground's links, downloads and undo all follow from what is on screen."""

import json
from pathlib import Path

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
    follow,
    metric,
    press,
    scored,
    settings_in_force,
    upload,
)
from playwright.sync_api import expect

import causalmetrics as cm
from causalmetrics.playground.gallery import OPENING
from causalmetrics.playground.state import State, from_fragment, to_fragment
from tools.website.visit import settled

RELEASED = json.loads((Path(__file__).parents[1] / "stored/playground_links_v1.json").read_text())
OWN = "rain --> wet --> slip", "rain --> wet <-- slip"


def type_own_graphs(page):
    for side, text in zip(("Truth", "Guess"), OWN, strict=True):
        editor(page, side).press("ControlOrMeta+a")
        editor(page, side).press_sequentially(text)


def expect_graphs(page, truth, guess):
    expect(editor(page, "Truth")).to_have_value(truth)
    expect(editor(page, "Guess")).to_have_value(guess)


def test_exports_straight_after_typing_are_of_what_was_typed(page):
    editor(page, "Guess").fill(CHAIN)
    assert download(page, "Report JSON") == cm.compare(CHAIN, CHAIN).to_json()
    editor(page, "Guess").fill("A --> B, C")
    assert download(page, "Picture SVG") == cm.draw(CHAIN, "A --> B, C").svg
    assert "C --> A" in copied(page, "Copy code", lambda: editor(page, "Guess").fill("B, C --> A"))
    link = copied(page, "Copy link", lambda: editor(page, "Guess").fill("A, B, C"))
    assert from_fragment(link.split("#")[1]) == State(CHAIN, "A, B, C")


def test_stale_results_cannot_be_exported(page):
    editor(page, "Guess").fill("A -->")
    settled(page, "stale")
    for label in "Report JSON", "Picture SVG", "Copy code":
        expect(button(page, label)).to_be_disabled()
    assert from_fragment(copied(page, "Copy link").split("#")[1]).guess == "A -->"


def test_a_link_carries_the_whole_state(page, visit):
    editor(page, "Truth").fill("Größe --> 体重 --> C  # a comment")
    upload(page, "guess", "g.csv", "Größe,体重,C\n0,0,0\n0.8,0,0.5\n0,0,0\n".encode())
    control(page, "Matrix convention of the guess").select_option("lingam")
    page.get_by_label("Compare as").select_option("CPDAG")
    page.get_by_label("variant", exact=True).select_option("cells")
    settled(page)
    metric(page, "oset_aid").click()
    settled(page)
    page.locator("[data-action=mistake]").nth(1).click()
    link = copied(page, "Copy link")
    settled(page)
    assert "?" not in link
    with visit(link) as other:
        settled(other)
        expect(editor(other, "Truth")).to_have_value("Größe --> 体重 --> C  # a comment")
        expect(other.locator(".node.pair").first).to_be_visible()
        parts = "[data-region], [data-form], .file"
        assert other.locator(parts).all_text_contents() == page.locator(parts).all_text_contents()


def test_a_link_of_the_first_release_opens_whole(page):
    old = RELEASED["hidden nodes, and a DAG as the guess"]
    follow(page, old["link"])
    expect_graphs(page, old["truth"], old["guess"])
    expect(settings_in_force(page)).to_have_text(["Compare as: PAG", "Hidden nodes: L"])
    assert scored(page, "shd") == str(old["scores"]["shd"])


def test_a_damaged_link_is_reported(page):
    follow(page, to_fragment(OPENING.state)[:-8])
    expect(page.locator(".notice")).to_contain_text("damaged")
    expect_graphs(page, CHAIN, COLLIDER)


def test_back_undoes_a_swap_and_forward_does_it_again(page):
    type_own_graphs(page)
    press(page, "Swap")
    page.evaluate("history.back()")  # without waiting for the answer
    settled(page)
    expect_graphs(page, *OWN)
    page.evaluate("history.forward()")
    expect_graphs(page, *reversed(OWN))


@pytest.mark.parametrize(
    "replace",
    [
        lambda page: press(page, "Swap"),
        lambda page: press(page, "To PAGs"),
        lambda page: choose_example(page, "SACHS against PC"),
        lambda page: upload(page, "guess", "g.txt", b"rain, wet, slip"),
    ],
    ids=["swap", "conversion", "example", "upload"],
)
def test_ctrl_z_undoes_the_typing_and_then_the_replacement(page, replace):
    type_own_graphs(page)
    replace(page)
    settled(page)
    new = editor(page, "Guess").input_value()
    assert new != OWN[1]
    editor(page, "Guess").press("ControlOrMeta+End")
    editor(page, "Guess").press("x")
    editor(page, "Guess").press("ControlOrMeta+z")
    expect(editor(page, "Guess")).to_have_value(new)
    for _ in range(2):  # typing in an example is a step of its own
        settled(page)
        if editor(page, "Guess").input_value() == new:
            with page.expect_navigation():
                editor(page, "Guess").press("ControlOrMeta+z")
    expect_graphs(page, *OWN)


def test_undo_brings_back_the_settings_too(page):
    choose_example(page, "ASIA against FCI, one node hidden")
    editor(page, "Guess").fill(CHAIN)
    expect(settings_in_force(page)).to_have_count(0)
    press(page, "Undo")
    expect(settings_in_force(page)).to_have_text(["Hidden nodes: smoke"])
    expect(page.get_by_label("Example")).to_have_value("ASIA against FCI, one node hidden")


def test_the_menu_brings_back_your_own_graphs(page):
    type_own_graphs(page)
    for title in "SACHS against PC", "SHD: a reversal", "Your own graphs":
        choose_example(page, title)
    expect_graphs(page, *OWN)
