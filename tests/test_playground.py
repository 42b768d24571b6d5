"""The playground's logic, without a browser."""

import asyncio
import base64
import json
import random
import zlib
from dataclasses import asdict, replace
from html.parser import HTMLParser

import pytest

import causalmetrics as cm
from causalmetrics.playground.app import Playground
from causalmetrics.playground.gallery import EXAMPLES, OPENING
from causalmetrics.playground.jobs import handle, score
from causalmetrics.playground.runner import JobQueue, ProcessRunner
from causalmetrics.playground.snippet import literal, snippet
from causalmetrics.playground.state import MAX_TEXT, State, from_fragment, to_fragment

FULL = State(
    *("Größe --> B\nB --> C  # note", "Größe --- B", "DAG", "CPDAG", "pag", "C"),
    repair=True,
    metric="separation_distance",
    options={"both_orders": False, "max_order": 1},
    mistake=3,
)
STORED_LINK = (
    "v1.eJxtjsEKwjAQRH8lrNcWKoKHHASr0KsfUCix2bbBmJRNKkLpv7tp0ZOXJW9mZzYzRJriABIqqqei6I5p6g5Fnp9"
    "EWbtyfVyE2AnnI0IG_YQh_A3komR_LWxaq9at67n6Zn7a5bapFl9omUfVMw1Ga3TJZiAclSGQXIYZPDGSadkKLJOKx"
    "rtGmxCVa9OP_JgUbp7h7vm2J43E2CkbUlq9NwnkfmFMwQeCPCwfesxQ-A"
)


def packed(text):
    return "v1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


def test_a_stored_link_still_opens():
    assert from_fragment(STORED_LINK) == FULL


def test_links_round_trip():
    for state in [State(), FULL, *(example.state for example in EXAMPLES.values())]:
        assert from_fragment(to_fragment(state)) == state


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("v2.abc", "newer release"),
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
                '{"options": {"max_order": true}}',
                '{"options": {"n_jobs": 64}}',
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
    assert cm.Report.from_json(score(asdict(state))["files"]["json"])[state.metric] == expected


class Text(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("title", [title for title in EXAMPLES if "ALARM" not in title])
def test_the_snippet_gives_the_report_that_is_shown(title):
    reply, names = score(asdict(EXAMPLES[title].state)), {}
    exec(Text(reply["regions"]["snippet"]).text, names)
    assert names["report"].to_json() == reply["files"]["json"]


def test_any_text_stays_text_in_the_snippet():
    rng = random.Random(0)
    pieces = ['"', '"""', "'", "\\", "\n", "\n", "\r", "\0", "\u2028", "a", "é", "{", "#"]
    for _ in range(2000):
        text = "".join(rng.choices(pieces, k=rng.randrange(8)))
        assert eval(literal(text)) in (text, f"{text}\n")
    assert "kind='ADMG'" in snippet(State("A", "A", "ADMG"), {})


@pytest.mark.parametrize("guess", ["X <-- B --> C", "X --> B --> C --> X"])
def test_names_stay_text_in_every_region(guess):
    name = "<img src=x onerror=alert(1)>"
    texts = [text.replace("X", f'"{name}"') for text in ("X --> B --> C", guess)]
    for metric in "shd", "parent_aid":
        page = Text("".join(score(asdict(State(*texts, metric=metric)))["regions"].values()))
        assert "img" not in page.tags
        assert name in page.text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"guess": "A --> Z"}, "Z"),
        ({"hidden": "Q"}, "not in the truth"),
        ({"hidden": '"Q'}, "In the hidden nodes"),
        ({"guess": "A <-> B", "guess_class": "DAG"}, "guess cannot be read"),
        ({"truth": "#" * (MAX_TEXT + 1)}, "truth cannot be read"),
        ({"unheard_of": 1}, "TypeError"),
    ],
)
def test_every_failure_is_a_reply(fields, cause):
    job = ["score", {"state": {"truth": "A --> B", "guess": "A --> B", **fields}}]
    assert cause in json.loads(handle(json.dumps(job)))["error"]


def test_empty_editors_give_a_report():
    assert "regions" in score({})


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


def test_only_the_newest_score_is_answered_and_no_upload_is_skipped():
    async def scenario():
        runner = ManualRunner()
        queue = JobQueue(runner, patience=0.001)
        endless = asyncio.create_task(queue.ask("score", n=0))
        await runner.started.get()
        names = ["score", "upload", "score"]
        asked = [asyncio.create_task(queue.ask(name, n=n)) for n, name in enumerate(names, 1)]
        for _ in range(2):
            (_, keywords), reply = await runner.started.get()
            reply.set_result(json.dumps(keywords))
        return await asyncio.gather(endless, *asked), runner.stops

    assert asyncio.run(scenario()) == ([None, None, {"n": 2}, {"n": 3}], 1)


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
    assert answered["editors"]["truth"] == {"summary": "DAG · 1 node · 0 edges"}


class InlineRunner:
    async def run(self, job):
        return handle(job)


def test_the_app_keeps_its_state_link_and_results_together():
    async def settle(app):
        while app.page.status["phase"] == "busy":
            await asyncio.sleep(0.001)

    async def scenario():
        app = Playground(InlineRunner())
        app.act("open", "")
        await settle(app)
        good = app.page.regions
        app.page.guess = "A -->"
        await settle(app)
        assert (app.page.status["phase"], app.page.regions) == ("stale", good)
        assert from_fragment(app.page.fragment) == replace(OPENING.state, guess="A -->", mistake=-1)
        app.act("open", STORED_LINK)
        await settle(app)
        assert (app.state, app.page.status["phase"]) == (FULL, "fresh")
        assert app.fields["level"].value == "pag"

    asyncio.run(scenario())
