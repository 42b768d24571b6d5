"""The playground's logic, without a browser."""

import asyncio
import base64
import gzip
import json
import random
import zlib
from dataclasses import asdict, replace
from html.parser import HTMLParser
from pathlib import Path

import pytest

import causalmetrics as cm
from causalmetrics.graphs.errors import Setting
from causalmetrics.io.formats.catalog import FORMATS
from causalmetrics.io.options import READING_OPTIONS
from causalmetrics.metrics.catalog import METRICS, OPTIONS
from causalmetrics.playground.app import Playground
from causalmetrics.playground.controls import COMPARING, CONTROLS, SIDES, as_typed
from causalmetrics.playground.edits import swapped, typed, uploaded
from causalmetrics.playground.form import form, markup
from causalmetrics.playground.gallery import EXAMPLES, OPENING
from causalmetrics.playground.jobs import convert, handle, score
from causalmetrics.playground.runner import JobQueue, ProcessRunner
from causalmetrics.playground.snippet import literal
from causalmetrics.playground.state import (
    MAX_TEXT,
    State,
    Upload,
    from_fields,
    from_fragment,
    to_fragment,
)
from causalmetrics.playground.wording import as_control
from causalmetrics.reports.settings import Settings

CHAIN, COLLIDER = "A --> B --> C", "A --> B <-- C"
FULL = State.of(
    *("Größe --> B\nB --> C  # note", "Größe --- B", "separation_distance", 3),
    truth_kind="dag",
    guess_kind="cpdag",
    level="pag",
    hidden=["C"],
    repair=True,
    both_orders=False,
    max_order=1,
)
STORED_LINK = (
    "v1.eJxtjsEKwjAQRH8lrNcWKoKHHASr0KsfUCix2bbBmJRNKkLpv7tp0ZOXJW9mZzYzRJriABIqqqei6I5p6g5Fnp9"
    "EWbtyfVyE2AnnI0IG_YQh_A3komR_LWxaq9at67n6Zn7a5bapFl9omUfVMw1Ga3TJZiAclSGQXIYZPDGSadkKLJOKx"
    "rtGmxCVa9OP_JgUbp7h7vm2J43E2CkbUlq9NwnkfmFMwQeCPCwfesxQ-A"
)
# Links that the first release made, with the scores that it showed for them.
RELEASED = json.loads((Path(__file__).parent / "stored/playground_links_v1.json").read_text())


def packed(text, version="v1"):
    return f"{version}." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


class Text(HTMLParser):
    """The tags, the text, and the data of the buttons in some HTML."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.buttons = set(), "", []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag == "button":
            self.buttons.append({name.removeprefix("data-"): value for name, value in attrs})

    def handle_data(self, data):
        self.text += data


def shown(state):
    return cm.Report.from_json(score(state)["exports"]["report.json"])


def with_file(state, side, name, content):
    return uploaded(state, side, name, base64.b64encode(content).decode())


def test_a_stored_link_still_opens():
    assert from_fragment(STORED_LINK) == FULL


@pytest.mark.parametrize("old", RELEASED.values(), ids=RELEASED)
def test_a_released_link_shows_what_its_sender_saw(old):
    state = from_fragment(old["link"])
    for name in "truth", "guess", "metric", "mistake":
        assert getattr(state, name) == old[name]
    report = shown(state)
    assert {key: report[key] for key in old["scores"]} == pytest.approx(old["scores"], abs=1e-6)


def test_links_round_trip():
    files = replace(FULL, files={"truth": Upload("a.csv"), "guess": Upload("b.npy", "AAAA")})
    for state in [State(), FULL, files, *(example.state for example in EXAMPLES.values())]:
        assert from_fragment(to_fragment(state)) == state


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("v3.abc", "newer release"),
        ("section-3", "not one of ours"),
        ("v1.é", "damaged"),
        (STORED_LINK[:-20], "damaged"),
        *[
            (packed(text), "damaged")
            for text in [
                "[]",
                '{"truth": 1}',
                '{"colour": "red"}',
                '{"metric": "__class__"}',
                '{"truth_class": "Graph"}',
                '{"options": {"variant": "any"}}',
                '{"options": {"n_jobs": 64}}',
            ]
        ],
        *[
            (packed(text, "v2"), "damaged")
            for text in [
                "1",
                '{"settings": []}',
                '{"settings": {"level": "all"}}',
                '{"settings": {"hidden": ["A"]}}',
                '{"files": {"third": ["a.csv"]}}',
                '{"files": {"truth": [1]}}',
                '{"mistake": "1"}',
            ]
        ],
        (packed(" " * (4 * MAX_TEXT + 1000)), "more text"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_link_is_refused_with_its_cause(fragment, cause):
    with pytest.raises(cm.GraphError, match=cause):
        from_fragment(fragment)


# The values are those that define the metrics, in tests/test_worked_examples.py.
SHOWN = {
    "HD: a reversed edge": 0,
    "HD: an extra edge": 1,
    "HD: a DAG and an ADMG": 0,
    "SHD: a chain and a collider": 1,
    "SHD: a reversal": 1,
    "SHD: a DAG and an ADMG": 1,
    "SHD: a perfect guess": 0,
    "Orientation: two edges of four": 1.0,
    "Separation: a perfect guess": 0,
    "Separation: a collider lost": 1,
    "Separation: both directions": 1.0,
    "Separation: parents": 1,
    "Separation: ZL": 2,
    "Separation: blankets": 2,
    "Separation: equal MAGs": 0,
    "Separation: CPDAGs": 1,
    "Separation: PAGs": 2,
    "s/c: a perfect guess": 0.0,
    "s/c: every order": 0.24999999999999997,
    "s/c: order 0": 0.3333333333333333,
    "s/c: up to order 1": 0.29166666666666663,
    "Markov metric": 0.15277777777777776,
    "Markov metric: order 0": 0.3333333333333333,
    "Faithfulness metric": 0.27777777777777773,
    "Faithfulness metric: order 0": 0.0,
    "Oset-AID: a perfect guess": 0,
    "Oset-AID: a chain and a collider": 4,
    "Parent-AID: a lost edge": 1,
    "Ancestor-AID: a lost edge": 0,
}


@pytest.mark.parametrize(("title", "expected"), SHOWN.items())
def test_small_examples_show_their_defining_values(title, expected):
    state = EXAMPLES[title].state
    assert shown(state)[state.metric] == expected


def test_the_lost_collider_is_the_mistake_that_its_story_tells():
    state = EXAMPLES["Separation: a collider lost"].state
    listed = Text(score(state)["regions"]["mistakes"]).text
    assert "separates A and C given {B}, but A --> B <-- C stays open" in listed


@pytest.mark.parametrize("title", [t for t, one in EXAMPLES.items() if one.state.mistake >= 0])
def test_an_example_that_points_at_a_mistake_lights_it_up(title):
    assert 'class="node pair' in score(EXAMPLES[title].state)["regions"]["picture"]


MATRIX = b"A,B,C\n0,0,0\n0.8,0,0\n0.1,0.5,0\n"
WEIGHTED = State.of(CHAIN, "", guess_convention="lingam", guess_threshold=0.3)
SCRIPTED = {title: one.state for title, one in EXAMPLES.items() if "ALARM" not in title} | {
    "a pasted matrix": replace(WEIGHTED, guess=MATRIX.decode()),
    "a file": with_file(WEIGHTED, "guess", "a\nb.csv.gz", gzip.compress(MATRIX)),
    "tiers": State.of(CHAIN, "A --- B --- C", tiers=[["A"], ["B", "C"]]),
    "pairs": State.of(CHAIN, COLLIDER, "sid", pairs=[("C", "B"), ("A", "B")], budget=False),
}


@pytest.mark.parametrize("state", SCRIPTED.values(), ids=SCRIPTED)
def test_the_snippet_gives_the_report_that_is_shown(state):
    reply, names = score(state), {}
    assert Text(reply["regions"]["snippet"]).text == reply["exports"]["code"]
    exec(reply["exports"]["code"], names)
    assert names["report"].to_json() == reply["exports"]["report.json"]


def test_any_text_stays_text_in_the_snippet():
    rng = random.Random(0)
    pieces = ['"', '"""', "'", "\\", "\n", "\n", "\r", "\0", "\u2028", "a", "é", "{", "#"]
    for _ in range(2000):
        text = "".join(rng.choices(pieces, k=rng.randrange(8)))
        assert eval(literal(text)) in (text, f"{text}\n")


@pytest.mark.parametrize("guess", ["X <-- B --> C", "X --> B --> C --> X"])
def test_names_stay_text_in_every_region(guess):
    name = "<img src=x onerror=alert(1)>"
    texts = [text.replace("X", f'"{name}"') for text in ("X --> B --> C", guess)]
    for metric in "shd", "parent_aid":
        page = Text("".join(score(State.of(*texts, metric, repair=True))["regions"].values()))
        assert "img" not in page.tags
        assert name in page.text


def test_names_stay_text_in_refusals_and_settings():
    name = "'><img src=x>"
    refusal = Text(score(State(f'"{name}" --> B --> C', "B --> C"))["refusal"])
    settings = Text(form(State.of("", "", hidden=[name]))["regions"]["settings"])
    assert "img" not in refusal.tags | settings.tags
    assert refusal.buttons[0]["value"] == name
    assert name in settings.text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"guess": "A --> Z"}, "Z"),
        ({"settings": {"hidden": "Q"}}, "not in the truth"),
        ({"settings": {"max_order": "two"}}, "takes a whole number"),
        ({"settings": {"guess_threshold": "1,000"}}, "takes a number"),
        ({"guess": "A <-> B", "settings": {"guess_kind": "dag"}}, "guess cannot be read"),
        ({"truth": "#" * (MAX_TEXT + 1)}, "truth cannot be read"),
        ({"unheard_of": 1}, "TypeError"),
    ],
)
def test_every_failure_is_a_reply(fields, cause):
    job = ["score", {"state": {"truth": "A --> B", "guess": "A --> B", **fields}}]
    reply = handle(json.dumps(job))
    assert cause in reply
    assert "exports" not in json.loads(reply)


def test_empty_editors_give_a_report():
    assert "regions" in score(State())


def test_every_option_of_the_library_has_a_control_on_the_page():
    readings = [f"{side}_{name}" for side in SIDES for name in READING_OPTIONS]
    page = markup()
    for name in *readings, *Settings._fields, *OPTIONS:
        assert page.count(f' name="{name}"') == 1
        assert as_control(Setting(name))
    assert [control.name for control in COMPARING if control.label == control.keyword] == []


@pytest.mark.parametrize("key", METRICS)
def test_every_metric_can_be_chosen(key):
    rows = Text(score(State(CHAIN, COLLIDER))["regions"]["scores"]).buttons
    assert key in [row["value"] for row in rows]
    assert (
        shown(State.of(CHAIN, COLLIDER, key))[key] == cm.compare(CHAIN, COLLIDER, metrics=key)[key]
    )


@pytest.mark.parametrize("name", [name for name, format in FORMATS.items() if format.write])
def test_every_format_can_be_uploaded(name, tmp_path):
    file = tmp_path / f"graph{FORMATS[name].suffixes[0]}"
    cm.write_graph(cm.DAG([(0, 1), (1, 2)]), file, format=name)
    state = with_file(State("0 --> 1 <-- 2"), "guess", file.name, file.read_bytes())
    assert shown(state)["shd"] == 1


def test_names_survive_a_control():
    names = ["a b", "c, d", 'the "e"', "f;g", "7"]
    assert CONTROLS["hidden"].value(as_typed(names)) == names


def test_a_control_with_only_separators_is_not_set():
    assert State(settings={"tiers": ";", "treatments": ", "}).values(COMPARING) == {}


def test_an_examples_settings_last_until_a_graph_is_replaced():
    example = EXAMPLES["ASIA against FCI, one node hidden"].state
    state = typed(example, "variant", "cells")
    assert typed(state, "guess", state.guess + "tub --> xray").settings == state.settings
    for own in typed(state, "truth", CHAIN), with_file(state, "guess", "g.txt", b"A --> B"):
        assert own.settings == {"variant": "cells"}


def test_swapping_takes_files_and_options_along():
    state = with_file(WEIGHTED, "guess", "m.csv.gz", gzip.compress(MATRIX))
    assert shown(swapped(state)).truth == cm.DAG(CHAIN)
    assert swapped(swapped(state)) == state


def pressed(state, html, position=0):
    fix = Text(html).buttons[position]
    return typed(state, fix["name"], fix["value"])


def test_a_fix_adds_to_the_hidden_nodes_that_there_are():
    state = State.of("A --> B, K, L", "A --> B", hidden=["K"])
    assert pressed(state, score(state)["refusal"]).settings == {"hidden": "K, L"}


def test_numbered_rows_are_named_in_either_likely_order():
    state = State.of("C --> A --> B, L", "0,1,0\n0,0,1\n0,0,0", hidden=["L"])
    named = [pressed(state, score(state)["refusal"], position) for position in (0, 1)]
    assert [one.settings["guess_nodes"] for one in named] == ["C, A, B", "A, B, C"]
    assert shown(named[0])["shd"] == 0


def test_a_setting_that_is_in_the_way_can_be_cleared():
    state = State.of(CHAIN, CHAIN, level="pag", tiers=[["A"], ["B", "C"]])
    assert pressed(state, score(state)["refusal"]).settings == {"tiers": "A; B, C"}


@pytest.mark.parametrize(
    ("state", "level"),
    [
        (State(CHAIN, COLLIDER), "cpdag"),
        (State("A, B", "A, B"), "pag"),
        (State("A --- B --- C", "A --> B --- C"), "cpdag"),
        (replace(WEIGHTED, guess=MATRIX.decode()), "cpdag"),
        (State.of("A --> B <-- L --> C <-- D", "A --> B <-> C <-- D", hidden="L"), "pag"),
    ],
)
def test_converting_is_comparing_at_that_level_and_can_be_repeated(state, level):
    once = from_fields(convert(state, level)["state"])
    expected, report = shown(state.setting(level=level)), shown(once)
    assert (report.level, report.truth, report.guess) == (level, expected.truth, expected.guess)
    assert from_fields(convert(once, level)["state"]) == once


@pytest.mark.parametrize(
    ("state", "level", "cause"),
    [
        (State(CHAIN, "A <-> B, C"), "cpdag", "A <-> B"),
        (State("A --> B --> C --> A", CHAIN), "cpdag", "cycle A --> B --> C --> A"),
        (State("A --- B --- C --- D --- A", "A, B, C, D"), "pag", "no DAG extension"),
        (State("X[t-1] --> Y[t]", "X[t] --> Y[t]"), "pag", "MAG"),
    ],
)
def test_a_conversion_that_has_no_answer_names_the_cause(state, level, cause):
    with pytest.raises(cm.GraphError, match=cause):
        convert(state, level)


class ManualRunner:
    """Answers a job when the test says so."""

    def __init__(self):
        self.started, self.stops = asyncio.Queue(), 0

    async def run(self, job):
        reply = asyncio.get_running_loop().create_future()
        self.started.put_nowait((json.loads(job), reply))
        return await reply

    def stop(self):
        self.stops += 1


def test_only_the_newest_job_is_answered():
    async def scenario():
        runner = ManualRunner()
        queue = JobQueue(runner, patience=0.001)
        endless = asyncio.create_task(queue.ask("score", n=0))
        await runner.started.get()
        asked = [asyncio.create_task(queue.ask("score", n=n)) for n in (1, 2)]
        (_, keywords), reply = await runner.started.get()
        reply.set_result(json.dumps(keywords))
        return await asyncio.gather(endless, *asked), runner.stops

    assert asyncio.run(scenario()) == ([None, None, {"n": 2}], 1)


def test_a_child_process_is_ended_by_cancel_and_replaced():
    names = [f"n{number}" for number in range(30_000)]
    endless = State(" --> ".join(names), " --> ".join(sorted(names)))

    async def scenario():
        queue = JobQueue(ProcessRunner())
        try:
            long = asyncio.create_task(queue.ask("score", state=asdict(endless)))
            await asyncio.sleep(0.1)
            queue.cancel()
            return await long, await queue.ask("score", state={"truth": "A", "guess": "A"})
        finally:
            queue.runner.stop()

    cancelled, answered = asyncio.run(scenario())
    assert cancelled is None
    assert Text(answered["editors"]["truth"]["foot"]).text == "DAG · 1 node · 0 edges"


class InlineRunner:
    async def run(self, job):
        return handle(job)


def test_the_app_keeps_its_state_link_and_results_together():
    async def act(app, action, entry, **fields):
        app.act(action, app.number + 1, entry, **fields)
        while app.page.results.get("number") != app.number:
            await asyncio.sleep(0.001)
        assert from_fragment(app.page.form["fragment"]) == app.state
        return app.page.results["phase"], app.state

    async def scenario():
        app = Playground(InlineRunner())
        assert await act(app, "open", "first", value="") == ("fresh", OPENING.state)
        broken = await act(app, "set", "first", name="guess", value="A -->")
        assert broken == ("stale", State(OPENING.state.truth, "A -->", metric=OPENING.state.metric))
        assert await act(app, "open", "second", value=STORED_LINK) == ("fresh", FULL)
        assert app.page.form["fields"]["level"] == "pag"
        assert await act(app, "open", "first", value="") == broken

    asyncio.run(scenario())
