"""Every call, with its defaults.

Each public function and command runs on five shapes of DAG and a near-right guess: sparse (two
edges a node), dense (three pairs in ten), a chain, a star and a scale-free graph. A row has the
time of the slowest shape, and names it. A command's time includes starting Python. The
functions for studies get ten guesses. Two calls, whose time grows with a count, are cut short:
`chance_baseline` to 49 draws, and `causalmetrics explain` to 100 mistakes.
"""

import inspect
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import causalmetrics as cm
from benchmarks.graphs import SHAPES, as_class, fresh, near
from benchmarks.results import Row
from benchmarks.timing import measure
from causalmetrics.drawing.layout.placement import lay_out

SIZES = 20, 200
COMMAND = Path(sys.executable).with_name("causalmetrics")
Calls = dict[Callable[..., Any], tuple[Any, ...]]  # the arguments of each function


def graph_calls(dag: cm.DAG, guess: cm.DAG, folder: Path) -> Calls:
    cpdag, mpdag, mag, pag = (as_class(dag, kind) for kind in ("CPDAG", "MPDAG", "MAG", "PAG"))
    first, *_, last = dag.wiring.order
    pairs, hidden = [(u, v) for u, _, v in dag.edges], dag.nodes[::10]
    mixed_up = [Random(u + v).sample([u, v], 2) for u, v in pairs]
    links = [((u, -((u + v) % 2)), (v, 0)) for u, v in pairs]
    lagged = cm.LaggedGraph(links, dag.nodes)
    cm.write_graph(dag, folder / "truth.txt")
    return {
        **dict.fromkeys([cm.CausalGraph, cm.DAG, cm.ADMG, cm.DMG], (pairs,)),
        **{kind: (cpdag.edges,) for kind in (cm.PDAG, cm.MPDAG, cm.CPDAG)},
        **{cm.AG: (mag.edges,), cm.MAG: (mag.edges,), cm.PAG: (pag.edges,)},
        **dict.fromkeys([cm.LaggedGraph, cm.as_lagged_graph], (links,)),
        **dict.fromkeys([cm.parents, cm.ancestors], (dag, last)),
        **dict.fromkeys([cm.children, cm.descendants], (dag, first)),
        **dict.fromkeys([cm.possible_descendants, cm.possible_parent_sets], (mpdag, first)),
        **dict.fromkeys([cm.d_separated, cm.adjustment_set], (mpdag, first, last)),
        **dict.fromkeys([cm.m_separated, cm.minimal_separator], (pag, first, last)),
        **dict.fromkeys([cm.dag_to_cpdag, cm.dag_to_mpdag], (dag,)),
        **dict.fromkeys([cm.to_matrix, cm.to_networkx, cm.to_pandas], (dag,)),
        **dict.fromkeys([cm.dag_from_pdag, cm.meek_closure], (cm.PDAG(mpdag),)),
        **dict.fromkeys([cm.dag_to_mag, cm.latent_project], (dag, hidden)),
        cm.is_valid_adjustment: (mpdag, first, last),
        cm.markov_blanket: (pag, first),
        cm.markov_equivalent: (dag, guess),
        cm.mag_to_pag: (mag,),
        cm.mag_from_pag: (pag,),
        cm.acyclify: (cm.DMG(mixed_up),),
        cm.repair: (cm.CausalGraph(mixed_up), cm.CPDAG),
        cm.unroll: (lagged, 3),
        cm.summary_graph: (lagged,),
        cm.relabel: (dag, str),
        cm.dag_from_order: (dag.wiring.order,),
        cm.random_dag: (len(dag.nodes), len(pairs)),
        cm.as_graph: (cm.to_matrix(dag),),
        cm.load_example: ("alarm",),
        cm.read_graph: (folder / "truth.txt",),
        cm.write_graph: (dag, folder / "written.txt"),
    }


def score_calls(dag: cm.DAG, guess: cm.DAG) -> Calls:
    cpdag = cm.dag_to_cpdag(guess)
    counts = [cm.hd, cm.shd, cm.confusion, cm.aid, cm.separation_distance]
    shares = [cm.sc_metric, cm.sc_profile, cm.markov_metric, cm.faithfulness_metric]
    return {
        **dict.fromkeys([*counts, *shares, cm.sid_bounds, cm.compare, cm.draw], (dag, cpdag)),
        cm.sid: (dag, guess),
        cm.order_divergence: (dag, guess.wiring.order),
        cm.explain: (dag, cpdag, "oset_aid"),
    }


def study_calls(rng: Random, dag: cm.DAG, guess: cm.DAG) -> Calls:
    guesses = [near(rng, dag) for _ in range(10)]
    runs = {(at % 2, at // 2): (dag, one) for at, one in enumerate(guesses)}
    frame = cm.compare_many(runs, metrics=["shd"], names=["method", "seed"])
    noise = np.random.default_rng(0).normal(0, 0.1, (len(dag.nodes),) * 2)
    return {
        partial(cm.chance_baseline, draws=49): (dag, guess),
        cm.compare_many: (runs,),
        cm.compare_samples: (dag, guesses),
        cm.distances: (dag, guesses, "oset_aid"),
        cm.pairwise_distances: (guesses, "oset_aid"),
        partial(cm.threshold_curve, convention="row-to-column"): (dag, cm.to_matrix(guess) + noise),
        **dict.fromkeys([cm.summarize, cm.results_table], (frame, "method")),
        partial(cm.rank_methods, paired_by="seed"): (frame, "method"),
        partial(cm.plot_study, ax=Figure().subplots()): (frame, "method"),
    }


def answer(function: Callable[..., Any], *arguments: Any) -> None:
    """Make the call, and put its result into text. Past a stated limit, a refusal is the answer."""
    lay_out.cache_clear()
    with suppress(cm.LimitError):
        result = function(*arguments)
        if isinstance(result, cm.Picture | cm.Report | cm.Explanation):
            str(getattr(result, "svg", result))


def time_calls(calls: Calls) -> Iterator[tuple[str, float]]:
    for function, arguments in calls.items():
        graphs = [one for one in arguments if isinstance(one, cm.CausalGraph)]
        setup = fresh(*graphs, then=arguments[len(graphs) :])
        timing = measure(partial(answer, function), setup, patience=0.01)
        yield getattr(function, "func", function).__name__, timing.seconds


def time_commands(dag: cm.DAG, guess: cm.DAG, folder: Path) -> Iterator[tuple[str, float]]:
    files = ["truth.txt", "guess.txt"]
    for graph, file in zip((dag, guess), files, strict=True):
        cm.write_graph(graph, folder / file)
    (folder / "runs.csv").write_text(f"truth,guess\n{','.join(files)}\n")
    for name, *more in (
        ["compare", *files],
        ["explain", *files, "oset_aid", "--limit", "100"],
        ["batch", "runs.csv", "--out", "results.csv"],
    ):
        call = partial(subprocess.run, [COMMAND, name, *more], cwd=folder, capture_output=True)
        timing = measure(call, patience=0)
        timing.answer.check_returncode()
        yield f"causalmetrics {name}", timing.seconds


def time_all(rng: Random, dag: cm.DAG) -> dict[str, float]:
    guess = near(rng, dag)
    with TemporaryDirectory() as folder:
        calls = graph_calls(dag, guess, Path(folder)) | score_calls(dag, guess)
        times = dict(time_calls(calls | study_calls(rng, dag, guess)))
        times |= time_commands(dag, guess, Path(folder))
    functions = {name for name in cm.__all__ if inspect.isfunction(getattr(cm, name))}
    assert functions <= times.keys(), f"not timed: {functions - times.keys()}"
    return times


def run(seed: int, quick: bool) -> Iterator[Row]:
    rng = Random(seed)
    for size in (10,) if quick else SIZES:
        shapes = ["sparse"] if quick else SHAPES
        times = {name: time_all(rng, SHAPES[name](rng, size)) for name in shapes}
        for call in sorted(times["sparse"], key=str.lower):
            seconds, shape = max((own[call], shape) for shape, own in times.items())
            yield Row(f"`{call}`", f"{size} nodes", seconds, remark=shape)
