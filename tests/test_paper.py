"""From a study's frame to a paper: summaries, tables, rankings and plots."""

import shutil
import statistics
import subprocess
from io import BytesIO
from math import isnan, nan

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

from causalmetrics import GraphError, plot_study, rank_methods, results_table, summarize
from causalmetrics.studies.method_ranks import holm

ODD_NAMES = ["[a]_b & 5% #1", r"*$x^2$ \bf{~}", "_<b>|x--y\n`z`"]


def study(scores, key="shd", level="dag"):
    rows = [(m, seed, level, v) for m, values in scores.items() for seed, v in enumerate(values)]
    return pd.DataFrame(rows, columns=["method", "seed", "level", key]).set_index(
        ["method", "seed"]
    )


def test_a_summary_has_the_spread_of_the_defined_runs():
    values = [1, 2, 6, 9, 20]
    row = summarize(study({"a": [*values, nan]}), quantiles=[0.25, 0.975]).loc["shd"]
    assert row["std"] == pytest.approx(statistics.stdev(values))
    assert list(row[["median", "q25", "q97.5"]]) == pytest.approx([6, 2, 9 + 0.9 * 11])
    assert list(row[["runs", "undefined", "level"]]) == [6, 1, "dag"]


def test_an_interval_stays_in_the_metrics_range():
    assert summarize(study({"a": [0, 0, 1]})).loc["shd", "low"] == 0
    rates = study({"a": [1, 1, 0.5]}, "adjacency_f1")
    assert summarize(rates).loc["adjacency_f1", "high"] == 1
    percent = rates.assign(adjacency_f1=rates["adjacency_f1"] * 100)
    assert summarize(percent).loc["adjacency_f1", "high"] > 100
    shares = study({"a": [1, 1, 0.5]}).assign(settings='{"normalized": true}')
    assert summarize(shares).loc["shd", "high"] == 1


def test_levels_are_shown_and_never_mixed():
    frame = pd.concat([study({"a": [1, 2]}), study({"b": [0, 1]}, level="cpdag")])
    assert list(summarize(frame, "method")["level"]) == ["dag", "cpdag"]
    assert list(summarize(frame, "level")["mean"]) == [1.5, 0.5]
    for refuses in summarize, results_table, rank_methods:
        with pytest.raises(GraphError, match='level="cpdag"'):
            refuses(frame, None if refuses is summarize else "method")
    ax = plot_study(frame, "method", x="seed", ax=Figure().subplots())
    assert [text.get_text() for text in ax.get_legend().texts] == ["a (DAG)", "b (CPDAG)"]


def test_a_table_has_the_best_in_bold_and_marks_the_undefined():
    frame = study({"a": [1, 3, 5], "b": [1, 3, nan], "c": [nan] * 3})
    frame["adjacency_f1"] = [0.9, 0.8, 0.7, 0.5, 0.5, 0.5, 0.8, 0.8, 0.8]
    lines = results_table(frame, "method", format="markdown").splitlines()
    assert lines[2:5] == [
        "| a | 3.0 ± 2.0 | **0.80 ± 0.10** |",
        "| b | **2.0 ± 1.4** †1 | 0.50 ± 0.00 |",
        "| c | n/a †3 | **0.80 ± 0.00** |",
    ]
    assert "3 runs, compared as DAGs" in lines[-1] and "undefined" in lines[-1]
    latex = results_table(frame, "method", metrics=["shd"], digits=2)
    assert r"b & \textbf{2.00 $\pm$ 1.41}$^{\dagger 1}$ \\" in latex


def test_each_block_of_a_table_has_its_own_best():
    table = results_table(study({"a": [2, 9], "b": [3, 8]}), "method", within="seed")
    assert [line for line in table.splitlines() if "textbf" in line] == [
        r"0 & a & \textbf{2.0} \\",
        r"1 & b & \textbf{8.0} \\",
    ]


def test_names_stay_text_in_markdown():
    from markdown_it import MarkdownIt

    table = results_table(study(dict.fromkeys(ODD_NAMES, (1, 2))), "method", format="markdown")
    html = MarkdownIt().enable("table").render(table)
    for name in ODD_NAMES:
        shown = name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        assert f">{shown.replace(chr(10), ' ')}</td>" in html


def test_names_stay_text_in_latex():
    table = results_table(study(dict.fromkeys(ODD_NAMES, (1, 2))), "method")
    assert r"{[}a]\_b \& 5\% \#1 & " in table
    assert r"{*}\$x\textasciicircum{}2\$ \textbackslash{}bf\{\textasciitilde{}\} & " in table


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_the_latex_compiles(tmp_path):
    table = results_table(study(dict.fromkeys(ODD_NAMES, (1, 2, nan))), "method")
    preamble = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    (tmp_path / "paper.tex").write_text(preamble + table + r"\end{document}")
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "paper.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0


@pytest.mark.parametrize("key", ["shd", "adjacency_f1"])
def test_a_ranking_is_scipys_on_the_paired_runs(key):
    scores = np.random.default_rng(5).random((3, 15)) + np.array([[0], [0.2], [0.6]])
    by_name = dict(zip("abc", scores, strict=True))
    ranking = rank_methods(study(by_name, key).sample(frac=1, random_state=1), "method")
    assert ranking.p_value == pytest.approx(stats.friedmanchisquare(*scores).pvalue)
    ranks = stats.rankdata(scores if key == "shd" else -scores, axis=0).mean(axis=1)
    assert list(ranking.ranks["mean_rank"][[*"abc"]]) == pytest.approx(ranks)
    assert ranking.ranks.index[0] == ("a" if key == "shd" else "c")
    raw = [stats.wilcoxon(by_name[a], by_name[b]).pvalue for a, b in ranking.pairs.index]
    assert list(ranking.pairs["p_value"]) == pytest.approx(raw)
    assert ranking.pairs["p_holm"].min() == pytest.approx(3 * min(raw))


def test_holms_correction():
    assert list(holm([0.01, 0.04, 0.03, 0.005])) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert list(holm([0.6, 0.7])) == [1, 1]


def test_failing_on_the_hard_problems_wins_no_rank():
    frame = study({"quits": [0, nan, nan, nan], "tries": [1, 7, 8, 9]})
    ranking = rank_methods(frame, "method")
    assert ranking.ranks.to_numpy().tolist() == [[1.25, 0], [1.75, 3]]
    assert list(ranking.pairs.iloc[0][["wins", "losses"]]) == [3, 1] and isnan(ranking.p_value)
    dropped = rank_methods(frame, "method", undefined="drop")
    assert (dropped.ranks.index[0], dropped.problems) == ("quits", 1)


def test_methods_that_always_tie_do_not_differ():
    ranking = rank_methods(study(dict.fromkeys("abc", (1, 2, 3))), "method")
    assert ranking.p_value == 1 and set(ranking.pairs["p_holm"]) == {1}


def test_runs_that_do_not_pair_up_are_refused():
    with pytest.raises(GraphError, match="b has 0 on seed 2"):
        rank_methods(study({"a": [1, 2, 3], "b": [1, 2]}), "method")
    flat = study({"a": [1, 2], "b": [2, 3]}).reset_index()
    with pytest.raises(GraphError, match="paired_by="):
        rank_methods(flat, "method")
    with pytest.raises(GraphError, match="a has 2 on truth t"):
        rank_methods(flat.assign(truth="t"), "method")


def test_a_plot_shows_the_means_in_order_and_names_as_text():
    frame = study({ODD_NAMES[1]: [8, 6, 3, nan], ODD_NAMES[2]: [5, 3, 2, 0]})
    ax = plot_study(
        frame.assign(size=[90, 90, 10, 10] * 2), "method", x="size", ax=Figure().subplots()
    )
    first, hollow, second, _ = (line.get_xydata().tolist() for line in ax.lines)
    assert (first, hollow, second) == ([[10, 3], [90, 7]], [[10, 3]], [[10, 1], [90, 4]])
    assert len(ax.get_legend().texts) == 2
    ax.figure.savefig(BytesIO())  # unescaped, the first name would not parse as mathematics


def test_wrong_arguments_are_refused_by_name():
    frame = study({"a": [1, 2], "b": [2, 3]})
    for call in rank_methods, plot_study:
        with pytest.raises(GraphError, match="One column"):
            call(frame, ["method", "seed"])
        with pytest.raises(GraphError, match="metric="):
            call(frame.assign(hd=0), "method")
    with pytest.raises(GraphError, match="pandas frame"):
        summarize(frame.to_dict())
