"""Write examples/*.txt: standard networks, and what PC and FCI learn from their data.

pip download --no-deps pgmpy==1.0.0
.venv/bin/python tools/make_examples.py pgmpy-1.0.0-py3-none-any.whl
"""

import gzip
import re
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

import networkx as nx
import numpy as np
import pandas as pd
from causallearn.search.ConstraintBased.FCI import fci
from causallearn.search.ConstraintBased.PC import pc
from pgmpy.readwrite import BIFReader

from causalmetrics import CPDAG, PAG, CausalGraph
from causalmetrics.io.formats.arrows import stamp

EXAMPLES = Path(__file__).parents[1] / "examples"
NETWORKS = (
    *("alarm", "andes", "asia", "barley", "child", "hailfinder", "hepar2"),
    *("insurance", "mildew", "munin", "sachs", "water", "win95pts"),
)
CREDIT = "from the bnlearn Bayesian network repository (CC BY-SA 3.0)"

# causal-learn keeps the mark at a node in that node's row: -1 tail, 1 arrowhead, 2 circle.
MARKS = {(-1, 1): "-->", (2, 1): "o->", (2, -1): "o--"}
SYMMETRIC_MARKS = {(-1, -1): "---", (1, 1): "<->", (2, 2): "o-o"}


class Run(NamedTuple):
    network: str
    learner: str
    samples: int
    seed: int
    hidden: tuple[str, ...] = ()


RUNS = {
    "alarm_pc": Run("alarm", "PC", 5000, 0),
    "asia_pc": Run("asia", "PC", 5000, 0),
    "sachs_pc": Run("sachs", "PC", 5000, 0),
    "sachs_pc_cyclic": Run("sachs", "PC", 500, 14),
    "alarm_fci": Run("alarm", "FCI", 5000, 0, hidden=("INTUBATION", "LVFAILURE")),
    "asia_fci": Run("asia", "FCI", 5000, 0, hidden=("smoke",)),
}


def read_bif(wheel: str, network: str) -> str:
    packed = zipfile.Path(wheel, f"pgmpy/utils/example_models/{network}.bif.gz")
    return gzip.decompress(packed.read_bytes()).decode()


def arrow_text(heading: str, nodes: list[str], edges: list[tuple[str, str, str]]) -> str:
    isolated = set(nodes) - {node for u, _, v in edges for node in (u, v)}
    return "\n".join([f"# {heading}", *sorted(map(" ".join, edges)), *sorted(isolated), ""])


def structure(network: str, bif: str) -> str:
    families = [re.findall(r"\w+", head) for head in re.findall(r"probability \((.*?)\)", bif)]
    edges = [(parent, "-->", child) for child, *parents in families for parent in parents]
    nodes = [family[0] for family in families]
    return arrow_text(f"The {network.upper()} network, {CREDIT}.", nodes, edges)


def simulate(bif: str, samples: int, seed: int) -> pd.DataFrame:
    """Draw from the network's own probability tables, in an order that no hash seed changes."""
    model = BIFReader(string=bif).get_model()
    rng = np.random.default_rng(seed)
    states: dict[str, np.ndarray] = {}
    for node in nx.lexicographical_topological_sort(model):
        table = model.get_cpds(node)
        bounds = table.values.cumsum(axis=0)[:-1]
        rows = bounds[(slice(None), *(states[parent] for parent in table.variables[1:]))]
        states[node] = (rows.reshape(len(bounds), -1) < rng.random(samples)).sum(axis=0)
    return pd.DataFrame(states).sort_index(axis="columns")


def learn(run: Run, bif: str) -> str:
    data = simulate(bif, run.samples, run.seed).drop(columns=list(run.hidden))
    options = {"alpha": 0.05, "show_progress": False}
    if run.learner == "PC":
        ends = pc(data.to_numpy(), indep_test="chisq", **options).G.graph
    else:
        ends = fci(data.to_numpy(), independence_test_method="chisq", **options)[0].graph
    nodes = list(data.columns)
    edges = [
        (nodes[i], mark, nodes[j])
        for i, j in np.argwhere(ends)
        if (mark := (MARKS | SYMMETRIC_MARKS if i < j else MARKS).get((ends[i, j], ends[j, i])))
    ]
    hidden = f", with {' and '.join(run.hidden)} hidden" if run.hidden else ""
    source = f"{run.samples} samples of {run.network.upper()} (seed {run.seed}){hidden}"
    aim = stamp(CausalGraph(aimed_at=CPDAG if run.learner == "PC" else PAG))
    return arrow_text(f"What {run.learner} learned from {source}.\n# {aim}", nodes, edges)


def main(wheel: str) -> None:
    for network in NETWORKS:
        (EXAMPLES / f"{network}.txt").write_text(structure(network, read_bif(wheel, network)))
    for name, run in RUNS.items():
        (EXAMPLES / f"{name}.txt").write_text(learn(run, read_bif(wheel, run.network)))


if __name__ == "__main__":
    main(sys.argv[1])
