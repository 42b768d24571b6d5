"""No limit on the process may end it: the s/c metrics estimate, or raise."""

import os
import subprocess
import sys
import threading
from random import Random

import pytest
from sc_graphs import random_pair

import causalmetrics as cm
from causalmetrics.metrics.separation import diagrams, room

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")

PRELUDE = """
import os, resource, threading
from concurrent.futures import ThreadPoolExecutor
import numpy.random
import causalmetrics as cm
import causalmetrics.metrics.separation.elimination, causalmetrics.metrics.separation.sampling
truth, guess = cm.load_example("alarm"), cm.load_example("alarm_pc")

def limit(name, most):
    resource.setrlimit(getattr(resource, name), (most, most))

def in_use(kind):
    return int(open("/proc/self/status").read().split(kind)[1].split()[0]) << 10

def report(_=None):
    return "estimate" if cm.compare(truth, guess).approximate else "exact"

def function():
    try:
        return cm.sc_metric(truth, guess) > 0
    except cm.LimitError:
        return "refused"
"""


def printed(script):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    environment.pop("OXIDD_STACK_SIZE", None)
    command = [sys.executable, "-c", PRELUDE + script]
    return subprocess.check_output(command, env=environment, text=True).split()


def test_alarm_is_exact_in_one_gigabyte():
    assert printed("limit('RLIMIT_AS', 10**9); print(report(), function())") == ["exact", "True"]


def test_four_threads_share_two_gigabytes():
    script = "limit('RLIMIT_AS', 2 * 10**9); print(*ThreadPoolExecutor(4).map(report, range(8)))"
    assert printed(script) == ["exact"] * 8


@pytest.mark.parametrize(("name", "kind"), [("RLIMIT_AS", "VmSize:"), ("RLIMIT_DATA", "VmData:")])
def test_without_memory_for_diagrams_a_report_estimates_and_the_function_refuses(name, kind):
    script = f"limit({name!r}, in_use({kind!r}) + 10**8); print(report(), function())"
    assert printed(script) == ["estimate", "refused"]


def test_diagrams_that_outgrow_the_memory_are_refused():
    script = """
truth, guess = cm.random_dag(60, 85, seed=1), cm.DAG(nodes=range(60))
limit("RLIMIT_AS", in_use("VmSize:") + 37 * 10**7)
print(function())
"""
    assert printed(script) == ["refused"]


def test_without_threads_a_report_estimates():
    script = """
cm.compare("A --> B", "A, B")  # imports, while the files can still be read
if not os.getuid():  # no limit on threads binds the superuser
    os.setuid(65534)
limit("RLIMIT_NPROC", 1)
print(report())
"""
    assert printed(script) == ["estimate"]


def test_deep_diagrams_in_a_thread_with_a_small_stack():
    script = """
from causalmetrics.metrics.separation.elimination import count_by_diagrams
edge, empty = cm.DAG([(0, 1), (1, 1999)], nodes=range(2000)), cm.DAG(nodes=range(2000))
threading.stack_size(1 << 16)
job = ThreadPoolExecutor(1).submit(count_by_diagrams, edge.wiring, empty.wiring, 1, 2 * 10**7)
print(job.result()[0].missed, threading.stack_size())
"""
    assert printed(script) == ["3", str(1 << 16)]


def test_a_thread_that_outlives_the_main_one_is_still_exact():
    script = "threading.Thread(target=lambda: [threading.main_thread().join(), print(report())])"
    assert printed(f"{script}.start()") == ["exact"]


def test_the_environment_is_left_as_it_was(monkeypatch):
    monkeypatch.setenv("OXIDD_STACK_SIZE", "12345678")
    room.new_manager(1000)
    assert os.environ["OXIDD_STACK_SIZE"] == "12345678"
    monkeypatch.delenv("OXIDD_STACK_SIZE")
    room.new_manager(1000)
    assert "OXIDD_STACK_SIZE" not in os.environ


def test_diagrams_stop_when_asked():
    stop = threading.Event()
    manager = diagrams.Manager(2, 1000, 1000, stop)
    assert manager.holding(0)
    stop.set()
    with pytest.raises(diagrams.OverBudget):
        manager.holding(1)


def test_a_tangled_pair_gets_only_a_short_trial(monkeypatch):
    allowed = []
    monkeypatch.setattr(
        "causalmetrics.metrics.separation.elimination.with_room",
        lambda job, vertices: allowed.append(vertices),
    )
    with pytest.raises(cm.LimitError):
        cm.sc_metric(*random_pair(Random(0), "DAG", 100, edges=120))
    assert 0 < max(allowed) <= 10_000_000
