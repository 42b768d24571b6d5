"""What a visitor does in the playground, in Chromium. Each step waits for the page, not a time."""

from playwright.sync_api import expect

from causalmetrics.playground.state import to_fragment
from tools.website.visit import settled

CHAIN, COLLIDER = "A --> B --> C", "A --> B <-- C"
FOLLOW = """fragment => new Promise((resolve) => {
    history.replaceState(history.state, "", "#");
    addEventListener("popstate", () => resolve(), { once: true });
    location.hash = fragment;
})"""
WATCH_CLIPBOARD = """() => {
    window.hasCopied = false;
    navigator.clipboard.writeText = async (text) => {
        await Clipboard.prototype.writeText.call(navigator.clipboard, text);
        window.hasCopied = true;
    };
}"""


def follow(page, fragment, phase="fresh"):
    page.evaluate(FOLLOW, fragment)
    settled(page, phase)


def show(page, state, phase="fresh"):
    follow(page, to_fragment(state), phase)


def editor(page, side):
    return page.get_by_role("textbox", name=side, exact=True)


def control(page, label):
    """A control, with its fold open."""
    found = page.get_by_label(label, exact=True)
    if not found.is_visible():
        page.locator("details", has=found).locator("summary").click()
    return found


def metric(page, key):
    return page.locator(f"[data-action=metric][data-value={key}]")


def value(page, key):
    return metric(page, key).locator(".value")


def scored(page, key):
    """A score, once the page says that it is that of what it shows."""
    settled(page)
    return value(page, key).inner_text()


def settings_in_force(page):
    return page.locator(".in-force button")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()


def choose_example(page, title):
    page.get_by_label("Example").select_option(label=title)
    settled(page)


def choose_file(page, side, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, f"Upload the {side}")
    chooser.value.set_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )


def upload(page, side, name, content):
    choose_file(page, side, name, content)
    expect(page.locator(f"[data-editor={side}] .file")).to_have_text(name)


def download(page, label):
    with page.expect_download() as started:
        press(page, label)
    return started.value.path().read_text(encoding="utf-8")


def copied(page, label, before=lambda: None):
    """What a button copies when it is pressed straight after `before`."""
    page.evaluate(WATCH_CLIPBOARD)
    expect(button(page, label)).to_be_visible()
    before()
    press(page, label)
    page.wait_for_function("window.hasCopied")
    return page.evaluate("navigator.clipboard.readText()")
