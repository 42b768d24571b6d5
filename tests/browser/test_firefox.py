"""The core of the playground in Firefox, through Selenium."""

import os
import shutil

import numpy as np
import pytest
from actions import CHAIN, COLLIDER, FOLLOW
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

import causalmetrics as cm
from causalmetrics.playground.gallery import OPENING
from causalmetrics.playground.state import State, from_fragment, to_fragment

PATIENCE = 240  # seconds; only a failing test waits this long
PREFERENCES = {
    "network.dns.disabled": True,  # so no host but 127.0.0.1 is in reach
    "browser.download.folderList": 2,  # into browser.download.dir
    "browser.download.alwaysOpenPanel": False,
    "dom.events.testing.asyncClipboard": True,
}
FIND = """
const search = (root) => root.querySelector(".playground:not(#preview)")
    ?? [...root.querySelectorAll("*")].map((e) => e.shadowRoot && search(e.shadowRoot))
        .find(Boolean);
return document.getElementById("preview") ? null : search(document)?.querySelector(arguments[0]);
"""


class Visitor:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def until(self, condition):
        return WebDriverWait(self.driver, PATIENCE, 0.05).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.execute_script(FIND, selector))

    def text(self, side):
        self.find(":scope:not([data-phase=busy]) main")
        return self.find(f"#{side}").get_property("value")

    def score(self, key):
        return self.find(f":scope[data-phase=fresh] [data-value={key}] .value").text

    def control_key(self, side, letter):
        self.find(f"#{side}").click()
        keys = ActionChains(self.driver).key_down(Keys.CONTROL).send_keys(letter)
        keys.key_up(Keys.CONTROL).perform()

    def type(self, side, text):
        self.control_key(side, "a")
        ActionChains(self.driver).send_keys(text).perform()


def program(name, variable):
    path = shutil.which(os.environ.get(variable) or name)
    assert path, f"{name} was not found: ./dev ci installs it, or set {variable} to its path"
    return path


@pytest.fixture(scope="module")
def firefox(playground, tmp_path_factory):
    downloads, options = tmp_path_factory.mktemp("downloads"), webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "FIREFOX")
    options.add_argument("-headless")
    for name, value in (PREFERENCES | {"browser.download.dir": str(downloads)}).items():
        options.set_preference(name, value)
    with pytest.MonkeyPatch.context() as patch:
        for name in "SE_OFFLINE", "SE_AVOID_STATS":  # Selenium fetches no driver, and tells no one
            patch.setenv(name, "true")
        service = webdriver.FirefoxService(program("geckodriver", "GECKODRIVER"))
        with webdriver.Firefox(options, service) as driver:
            driver.set_window_size(1440, 1000)
            driver.get(playground)
            yield Visitor(driver, downloads)


@pytest.fixture
def visitor(firefox):
    firefox.score("shd")
    firefox.driver.execute_script(
        f"return ({FOLLOW})(arguments[0])", to_fragment(State(CHAIN, COLLIDER))
    )
    assert firefox.text("guess") == COLLIDER
    return firefox


def test_it_opens_on_an_example_with_the_librarys_scores(firefox):
    expected = cm.compare(OPENING.state.truth, OPENING.state.guess)
    assert {key: firefox.score(key) for key in expected} == {k: expected.text(k) for k in expected}
    assert firefox.find(".panels .node.pair").is_displayed()


def test_results_follow_typing_and_a_refusal_has_its_fix(visitor):
    visitor.type("guess", CHAIN)
    assert visitor.score("shd") == "0"
    visitor.type("guess", "A --> B")
    visitor.find(":scope[data-phase=stale] .status [data-name=add_isolated]").click()
    assert visitor.score("shd") == "1"


def test_an_array_is_read_again_with_each_option(visitor, tmp_path):
    np.save(tmp_path / "lingam.npy", np.array([[0, 0, 0], [0.8, 0, 0], [0.1, 0.5, 0]]))
    visitor.find("[data-editor=guess] [type=file]").send_keys(str(tmp_path / "lingam.npy"))
    Select(visitor.find("[open] [name=guess_convention]")).select_by_value("lingam")
    visitor.find(".status [data-name=guess_nodes]").click()
    assert visitor.score("shd") == "1"
    visitor.find("[name=guess_threshold]").send_keys("0,3")
    assert visitor.score("shd") == "0"


@pytest.mark.parametrize("key", [False, True], ids=["Back", "Ctrl+Z"])
def test_a_swap_is_undone(visitor, key):
    visitor.type("guess", "A, B, C")
    visitor.find("[data-action=swap]").click()
    assert visitor.text("truth") == "A, B, C"
    if key:
        visitor.control_key("guess", "z")
    else:
        visitor.driver.back()
    visitor.until(lambda: visitor.text("truth") == CHAIN)
    assert visitor.text("guess") == "A, B, C"


def test_exports_straight_after_typing_are_of_what_was_typed(visitor):
    visitor.type("guess", "A, B, C")
    visitor.find("[data-link]").click()
    link = visitor.until(
        lambda: visitor.driver.execute_script("return navigator.clipboard.readText()")
    )
    assert from_fragment(link.split("#")[1]) == State(CHAIN, "A, B, C")
    visitor.type("guess", CHAIN)
    visitor.find("[data-export='report.json']").click()
    file = visitor.downloads / "report.json"
    saved = visitor.until(lambda: file.exists() and file.read_text(encoding="utf-8"))
    assert saved == cm.compare(CHAIN, CHAIN).to_json()
