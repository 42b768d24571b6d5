"""Time series, samples and studies as their tools hand them over."""

import io
import os
import signal

import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config

from causalmetrics import (
    GraphError,
    LaggedGraph,
    aid,
    as_graph,
    as_lagged_graph,
    compare,
    compare_many,
    compare_samples,
    distances,
    rank_methods,
    read_graph,
    shd,
    summarize,
    write_graph,
)
from causalmetrics.engine.blocks import map_blocks

SERIES = "X[t-1] --> X[t] + Y[t]"


@pytest.mark.parametrize("weights", [{0: 3, 1: 1}, {3, 1}, "31"])
def test_weights_that_are_no_sequence_are_refused(weights):
    with pytest.raises(GraphError, match="order of the samples"):
        compare_samples("A --> B", ["A --> B", "B --> A"], weights=weights)


@pytest.mark.parametrize("samples", [[SERIES, "X --> Y"], ["X --> Y", SERIES]])
def test_samples_with_and_without_lags_are_not_averaged(samples):
    with pytest.raises(GraphError, match="some samples have lags"):
        compare_samples(SERIES, samples)


def test_a_report_on_samples_says_when_it_is_about_summary_graphs():
    assert "Only the truth has lags" in " ".join(compare_samples(SERIES, ["X --> Y"]).notes)
    assert "Only the samples have lags" in " ".join(compare_samples("X --> Y", [SERIES]).notes)
    assert not compare_samples(SERIES, [SERIES]).notes


def test_a_bootstrap_of_varlingam_is_a_stack_of_lagged_graphs():
    lingam = pytest.importorskip("lingam")
    data = np.random.default_rng(0).uniform(-1, 1, (200, 2))
    for step in range(2, len(data)):
        data[step] += 0.6 * data[step - 1, 0], 0.8 * data[step - 2, 0]
    result = lingam.VARLiNGAM(lags=2, criterion=None, random_state=0).bootstrap(data, 3)
    truth = "X[t-1] --> X[t], X[t-2] --> Y[t]"
    shares = compare_samples(truth, result, nodes=["X", "Y"]).edge_probabilities
    for lag, theirs in enumerate(result.get_probabilities()):
        for effect, cause in np.ndindex(2, 2):
            ours = shares.at[("XY"[cause], -lag), ("XY"[effect], 0)]
            assert ours == pytest.approx(theirs[effect, cause])
    assert shares.at[("X", -2), ("Y", 0)] == 1
    assert distances(truth, result, "adjacency_recall", nodes=["X", "Y"]).tolist() == [1, 1, 1]
    with pytest.raises(GraphError, match="compare_samples"):
        compare(truth, result)


def test_a_stack_given_as_one_guess_is_pointed_to_compare_samples():
    with pytest.raises(GraphError, match="compare_samples"):
        shd(np.zeros((3, 3)), np.zeros((20, 3, 3)))


def test_a_link_dictionary_may_have_no_links():
    assert shd({0: [(0, -1)], 1: [(0, -2)]}, {0: [], 1: []}) == 2


@pytest.mark.parametrize("marks", [("-->", "<--"), ("<--", "-->"), ("o-o", "o-o"), ("o->", "<-o")])
def test_tigramites_table_is_its_graph(tmp_path, marks):
    plotting = pytest.importorskip("tigramite.plotting")
    graph = np.full((3, 3, 3), "", "<U3")
    graph[0, 0, 1] = graph[2, 1, 2] = "-->"
    graph[0, 1, 0], graph[1, 0, 0] = marks
    plotting.write_csv(graph, tmp_path / "g.csv", np.zeros(graph.shape), var_names=list("CAB"))
    assert read_graph(tmp_path / "g.csv") == as_graph(graph, nodes=list("CAB"))


@pytest.mark.parametrize("names", [[0, 1], [7, "rain"], ["0", "1"]])
def test_json_keeps_a_time_series_variables(tmp_path, names):
    graph = as_lagged_graph({0: [(0, -1)], 1: [(0, -2), (0, 0)]})
    graph = graph.renamed(dict(enumerate(names)))
    write_graph(graph, tmp_path / "g.json")
    assert read_graph(tmp_path / "g.json") == graph


def test_a_lagged_node_as_a_treatment_is_pointed_to_pairs():
    with pytest.raises(GraphError, match="pairs="):
        aid(LaggedGraph(SERIES), SERIES, treatments=[("X", -1)])


def test_results_that_were_read_as_text_are_summed_up():
    guesses = {("a", 1): "A --> B", ("a", 2): None, ("b", 1): "B --> A", ("b", 2): "A --> B"}
    runs = {label: ("A --> B", guess) for label, guess in guesses.items()}
    saved = compare_many(runs, metrics=["shd"], names=["method", "seed"]).to_csv()
    frame = pd.read_csv(io.StringIO(saved), dtype=str, keep_default_na=False)
    assert summarize(frame, "method")[["mean", "undefined"]].values.tolist() == [[0, 1], [0.5, 0]]
    assert rank_methods(frame, "method", paired_by="seed").problems == 2
    with pytest.raises(GraphError, match="'shd' must hold numbers"):
        summarize(frame.assign(shd="failed"))


def end_at_three(number):
    if number == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return number


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_a_killed_worker_of_the_multiprocessing_backend_is_noticed():
    with parallel_config("multiprocessing"):
        assert list(map_blocks(end_at_three, range(4, 90), n_jobs=2)) == list(range(4, 90))
        with pytest.raises(ChildProcessError, match="killed"):
            list(map_blocks(end_at_three, range(8), n_jobs=2))
