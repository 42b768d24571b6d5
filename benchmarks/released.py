"""Time the code of the first release beside today's, in the same run.

A job is a module-level function of plain values that returns a `Timing`. It builds its own graphs,
and its module imports only what both versions have: the public names, and `benchmarks`.
"""

import io
import os
import pickle
import subprocess
import sys
import tarfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.results import Row
from benchmarks.timing import Timing, versus

COMMIT = "1cc6b4a"
PEER = f"commit {COMMIT}"
ROOT = Path(__file__).parent.parent
CHILD = """
import pickle, sys
from pathlib import Path
job, arguments = pickle.load(sys.stdin.buffer)
Path(sys.argv[1]).write_bytes(pickle.dumps(job(*arguments)))
"""


@cache
def _unpacked() -> TemporaryDirectory[str]:
    """The released package, in a folder that lasts until the run ends."""
    folder = TemporaryDirectory()
    command = ["git", "archive", COMMIT, "causalmetrics", "examples"]
    archive = subprocess.check_output(command, cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder.name, filter="data")
    return folder


def _run(package_folder: str | Path, job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(package_folder), str(ROOT)])}
    with TemporaryDirectory() as folder:
        answer = Path(folder, "answer")
        command = [sys.executable, "-P", "-c", CHILD, str(answer)]
        subprocess.run(command, input=pickle.dumps((job, arguments)), env=environment, check=True)
        return pickle.loads(answer.read_bytes())


def released(job: Callable[..., Any], *arguments: Any) -> Any:
    """What `job(*arguments)` returns in a new process with the released package."""
    return _run(_unpacked().name, job, arguments)


def current(job: Callable[..., Any], *arguments: Any) -> Any:
    """The same with today's package."""
    return _run(ROOT, job, arguments)


def versus_released(
    work: str, case: str, job: Callable[..., Timing], *arguments: Any, target: float | None = None
) -> Row:
    """A row for the job in both versions. Unequal answers stop the run."""
    return versus(work, case, current(job, *arguments), PEER, released(job, *arguments), target)
