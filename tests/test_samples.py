"""Posteriors and bootstraps, against `compare` and scikit-learn."""

from math import isnan

import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.metrics import average_precision_score, brier_score_loss, roc_auc_score
from test_stacks import dags, matrix, mixture

import causalmetrics as cm
from causalmetrics import GraphError, compare, compare_samples

TRUTH = cm.random_dag(7, 10, seed=1)
DAGS = np.array([*map(matrix, dags(7, 40))])
CPDAGS = np.array([matrix(cm.dag_to_cpdag(dag)) for dag in dags(7, 40)])
ARCS = np.array([one for one in mixture(7, each=14) if not one.diagonal().any()])


def test_the_example():
    report = compare_samples("A --> B", ["A --> B", "B --> A"], weights=[3, 1])
    assert report.expected["shd"] == 0.25 and report.expected["sid"] == 0.5
    assert report.sd["shd"] == pytest.approx(3**0.5 / 4)
    assert report.edge_probabilities.loc["A", "B"] == 0.75
    assert isinstance(report, cm.SampleReport)


@pytest.mark.parametrize(
    ("samples", "settings", "level"),
    [
        (DAGS, {}, "dag"),
        (DAGS, {"level": "cpdag"}, "cpdag"),
        (DAGS, {"pairs": [(0, 1), (4, 2), (3, 5)]}, "dag"),
        (DAGS, {"tiers": []}, "mpdag"),
        (DAGS[:, :6, :6], {"hidden": [6]}, "admg"),
        (CPDAGS, {}, "cpdag"),
        (np.concatenate([DAGS, CPDAGS[:20]]), {}, "dag"),
        (np.concatenate([DAGS[:5], CPDAGS]), {}, "mpdag"),
        (ARCS, {"repair": True, "level": "dag"}, "dag"),
    ],
)
def test_each_row_is_that_of_compare_at_the_one_level(samples, settings, level):
    weights = np.random.default_rng(0).random(len(samples))
    keys = ["shd", "arrowhead_precision", "separation_distance", "oset_aid", "sid", "sc_metric"]
    report = compare_samples(TRUTH, samples, weights=weights, metrics=keys, **settings)
    told = settings if "tiers" in settings else settings | {"level": level}
    rows = np.array([[*compare(TRUTH, one, metrics=keys, **told).values()] for one in samples])
    assert report.level == level
    assert np.array_equal(report.scores[keys], rows, equal_nan=True)
    for key, column in zip(keys, rows.T, strict=True):
        known = ~np.isnan(column)
        mean = np.average(column[known], weights=weights[known]) if known.any() else np.nan
        assert report.expected[key] == pytest.approx(mean, nan_ok=True)
        assert report.undefined[key] == pytest.approx(weights[~known].sum() / weights.sum())
        assert (key in report.reasons) == (not known.all())


@pytest.mark.parametrize("form", [np.asarray, iter, lambda stack: [*map(cm.as_graph, stack)]])
def test_the_edge_figures_are_those_of_scikit_learn(form):
    samples = np.concatenate([DAGS, CPDAGS[:15], [matrix(TRUTH)] * 25])
    weights = np.random.default_rng(1).integers(0, 5, len(samples))
    report = compare_samples(TRUTH, form(samples), weights=weights, metrics=[])
    shares = samples - (samples & samples.swapaxes(1, 2)) / 2
    chances, off = np.average(shares, axis=0, weights=weights), ~np.eye(7, dtype=bool)
    cases = matrix(TRUTH)[off], chances[off]
    assert np.array_equal(report.edge_probabilities, chances)
    assert report.auroc == pytest.approx(roc_auc_score(*cases))
    assert report.average_precision == pytest.approx(average_precision_score(*cases))
    assert report.brier == pytest.approx(brier_score_loss(*cases))
    true, mean = calibration_curve(*cases, n_bins=10)
    assert np.allclose(report.calibration[["true", "probability"]].T, [true, mean])
    sizes = np.histogram(cases[1], np.linspace(0, 1 + 1e-8, 11))[0]
    assert report.calibration_error == pytest.approx(abs(true - mean) @ sizes[sizes > 0] / 42)


def test_named_rows_and_chosen_pairs():
    samples = np.array([[[0, 1, 0], [0, 0, 0], [0, 1, 0]]] * 15 + [np.zeros((3, 3))] * 5)
    report = compare_samples("C --> A --> B", samples, nodes=["C", "A", "B"])
    assert report.edge_probabilities.stack().loc[lambda p: p > 0].to_dict() == {
        ("B", "A"): 0.75,
        ("C", "A"): 0.75,
    }
    few = compare_samples("C --> A --> B", samples, nodes=["C", "A", "B"], pairs=[("C", "A")])
    assert few.brier == 0.0625 and isnan(few.auroc)


def test_cyclic_samples_are_counted_and_shown():
    samples = ["A --> B --> C", "A --> B --> C --> A", "A --> B, C"]
    report = compare_samples("A --> B --> C", samples, weights=[1, 2, 1])
    assert (report.level, report.cyclic, report.cyclic_weight) == ("dag", 1, 0.5)
    assert (report.undefined["sid"], report.undefined["shd"]) == (0.5, 0)
    assert (report.expected["shd"], report.expected["sid"]) == (0.75, 1)
    assert report.edge_probabilities.loc["C", "A"] == 0.5
    for shown in repr(report), report._repr_html_():
        assert "50.0% of the weight" in shown and "cycle" in report.reasons["sid"]


def test_opposite_arcs_are_undirected_unless_the_samples_are_said_to_be_dags():
    samples = [[[0, 1], [0, 0]]] * 3 + [[[0, 1], [1, 0]]]
    plain, told = (compare_samples([(0, 1)], np.array(samples), kind=k) for k in (None, "dag"))
    assert (plain.level, plain.cyclic, plain.edge_probabilities.loc[1, 0]) == ("dag", 0, 0.125)
    assert "undirected" in " ".join(plain.notes)
    assert (told.level, told.cyclic, told.edge_probabilities.loc[1, 0]) == ("dag", 1, 0.25)


def test_lingams_bootstrap():
    lingam = pytest.importorskip("lingam")
    noise = np.random.default_rng(0).uniform(-1, 1, (60, 3))
    data = noise @ np.array([[1, 0.8, 0.4], [0, 1, 0.5], [0, 0, 1]])
    result = lingam.DirectLiNGAM().bootstrap(data, 3)
    report = compare_samples("Z --> Y --> X", result, nodes=list("ZYX"), threshold=0.05)
    ours = report.edge_probabilities.loc[list("ZYX"), list("ZYX")]
    assert np.allclose(ours.T, result.get_probabilities(0.05)) and ours.to_numpy().any()


def test_lagged_samples():
    samples = ["X[t-1] --> Y[t]", "X[t-1] --> Y[t], X[t-2] --> X[t]"]
    report = compare_samples("X[t-1] --> Y[t]", samples, metrics=["shd"])
    assert report.expected["shd"] == 0.5 and report.auroc == 1
    assert report.brier == 0.25 / 10  # 8 lagged pairs, and lag 0 in both orders


def test_names_stay_text():
    report = compare_samples('"<b>" --> B --> C', ['"<b>" --> B --> C --> "<b>"'])
    assert "<b>" not in report._repr_html_() and "&lt;b&gt;" in report._repr_html_()


@pytest.mark.parametrize(
    ("samples", "keywords", "words"),
    [
        ([], {}, "no samples"),
        (["A --> B"], {"weights": [1, 2]}, "1 samples"),
        (["A --> B"], {"weights": [-3.2]}, "logarithms"),
        (["A --> B"], {"weights": [0]}, "above zero"),
        (["A --> B"], {"weights": [np.nan]}, "finite"),
        (["A --> B"], {"weights": ["x"]}, "numbers"),
        (["A --> B"], {"bins": 0}, "bins"),
        (["A --> B"], {"levle": "dag"}, "levle"),
        (["A --> B", "A --> C"], {}, "index 1"),
    ],
)
def test_refusals(samples, keywords, words):
    with pytest.raises(GraphError, match=words):
        compare_samples("A --> B", samples, **keywords)
