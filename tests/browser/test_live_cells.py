"""Editing and running the cells of a page."""

import pytest
from playwright.sync_api import expect

TRUTH = 'truth = cm.DAG("A --> B --> C --> D")'
GUESS = 'guess = cm.DAG("A --> B <-- C, A --> D")'


@pytest.fixture(scope="module")
def opened(visit, host):
    with visit(f"{host.url}metrics/edges/shd.html") as page:
        yield page


@pytest.fixture
def page(opened):
    """The page with its Python kept, and its cells as they were stored."""
    boxes = opened.locator(".live code")
    stored = boxes.all_text_contents()
    yield opened
    boxes.evaluate_all("(all, texts) => all.forEach((c, i) => c.textContent = texts[i])", stored)


def example(page, text):
    """The first cell that holds some text, also once the text is gone."""
    number = page.locator(".example", has_text=text).first.get_attribute("data-cell")
    return page.locator(f"[data-cell='{number}']")


def edit(cell, code):
    cell.get_by_role("textbox").fill(code)


def run(cell, code=None):
    """The cell's result, once it has run."""
    if code:
        edit(cell, code)
    cell.get_by_role("button", name="Run").click()
    expect(cell.get_by_role("button", name="Run")).to_be_visible()
    return cell.locator(".result")


def test_python_loads_at_the_first_click_and_gives_the_stored_output(visit, host):
    with visit(f"{host.url}metrics/edges/shd.html") as page:
        cell = page.locator(".example", has_text="dag_to_cpdag")
        stored = cell.locator(".result").text_content().strip()
        cell.locator(".result").evaluate("result => result.replaceChildren()")
        assert page.workers == []
        expect(run(cell)).to_have_text(stored)


def test_a_cell_can_be_edited_and_recovers_from_an_error(page):
    cell = example(page, "cm.explain")
    expect(run(cell, "cm.DAG('A --> B --> A')")).to_contain_text("cycle")
    expect(run(cell, "import sys\nprint('<b>')\nsys.platform")).to_have_text("<b>'emscripten'")
    expect(run(cell, "cm.draw('A --> B')").locator("svg .node")).to_have_count(2)
    expect(run(cell, "import numpy\nnumpy.arange(4).sum().item()")).to_have_text("6")


@pytest.mark.parametrize(
    ("broken", "error"),
    [(f'{TRUTH}\nguess = cm.DAG("A --> B --> A")', "cycle"), (f"{TRUTH}\nguess = (", "Syntax")],
)
def test_an_error_in_an_earlier_cell_stops_a_later_one(page, broken, error):
    early, late = example(page, TRUTH), example(page, "cm.explain")
    expect(run(late, "cm.shd(truth, guess)")).to_have_text("3")
    edit(early, broken)
    for _ in range(2):
        expect(run(late)).to_contain_text("an earlier cell fails")
        expect(late.locator(".error")).to_contain_text(error)
    late.get_by_role("button", name="Go to that cell").click()
    expect(early.get_by_role("textbox")).to_be_focused()
    edit(early, f"{TRUTH}\nguess = truth")
    expect(run(late)).to_have_text("0")


def test_a_name_that_no_cell_defines_any_more_is_gone(page):
    early, late = example(page, TRUTH), example(page, "cm.explain")
    expect(run(late, "cm.shd(truth, guess)")).to_have_text("3")
    edit(early, TRUTH)
    expect(late).to_contain_class("stale")
    expect(run(late)).to_contain_text("NameError")


def test_an_older_graph_does_not_stand_in_for_one_that_the_browser_cannot_make(page):
    early, late = example(page, TRUTH), example(page, "cm.explain")
    edit(early, f"{TRUTH}\n{GUESS}\nguess = cm.as_graph(cm.to_pandas(truth))")
    expect(run(late, "cm.shd(truth, guess)")).to_contain_text("needs pandas")


@pytest.mark.parametrize(
    ("session", "printed"),
    [
        ('>>> shd("A --> B", "B --> A")\n99', "1"),
        ('shd("A --> B", "B --> A")', "1"),
        ('>>> g = CPDAG("A --- B")\nhd(g, "A, B")\n>>> shd(g, g)', "1\n0"),
        (">>> for n in 4, 5:\n...     print(n)", "4\n5"),
    ],
)
def test_a_docstring_example_runs_with_or_without_prompts(page, session, printed):
    expect(run(page.locator(".reference .live").first, session)).to_have_text(printed)


def test_a_line_added_to_a_docstring_example_runs_and_its_outputs_do_not(page):
    cell = page.locator(".reference .live").first
    stored = cell.get_by_role("textbox").text_content()
    outputs = [line for line in stored.splitlines() if not line.startswith(">>>")]
    expect(run(cell, f"{stored}\n6 * 7")).to_have_text("\n".join([*outputs, "42"]))
    expect(run(cell, f"{stored}\nno such code")).to_contain_text("SyntaxError")


@pytest.mark.parametrize(
    ("address", "code", "package"),
    [
        ("metrics/edges/adjacency_matrix.html", '["cm"]', "pandas"),
        ("metrics/separation/profile.html", "rungs =", "oxidd"),
    ],
)
def test_a_cell_that_cannot_run_says_so_and_keeps_its_output(visit, host, address, code, package):
    with visit(host.url + address) as page:
        cell = example(page, code)
        expect(cell.locator(".notice")).to_contain_text(f"needs {package}")
        assert page.workers == []
        stored = cell.locator(".result > :not(.notice)").all_text_contents()
        expect(run(cell).locator(".notice")).to_contain_text(f"needs {package}")
        assert cell.locator(".result > :not(.notice)").all_text_contents() == stored != []


def test_an_endless_cell_can_be_stopped(page):
    cell = example(page, "cm.explain")
    edit(cell, "while True: pass")
    cell.get_by_role("button", name="Run").click()
    cell.get_by_role("button", name="Stop").click()
    expect(cell.locator(".result")).to_have_text("Stopped.")
    expect(run(cell, "6 * 7")).to_have_text("42")
