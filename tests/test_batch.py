"""The batch command, run as users run it."""

import csv
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest

from causalmetrics import compare_many, random_dag, summarize
from causalmetrics.cli.main import main

KEYS = ["shd", "oset_aid"]
COMMAND = [
    sys.executable,
    "-c",
    "import sys; from causalmetrics.cli.main import main; sys.exit(main())",
]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs pipes, limits and /proc")


@pytest.fixture
def study(tmp_path):
    lines = ["learner,truth,guess,note"]
    for seed in range(12):
        for role, offset in ("truth", 0), ("guess", 100):
            (tmp_path / f"{role}{seed}.txt").write_text(
                str(random_dag(list("ABCDEF"), 7, seed=seed + offset))
            )
        lines.append(f'{"ab"[seed % 2]},truth{seed}.txt,guess{seed}.txt,"é ""{seed}"",\nmore"')
    (tmp_path / "runs.csv").write_text("\n".join(lines), encoding="utf-8")
    return tmp_path


def arguments(folder, *flags, out="out.csv"):
    return [
        "batch",
        str(folder / "runs.csv"),
        "--out",
        str(folder / out),
        "--metrics",
        *KEYS,
        *flags,
    ]


def batch(folder, *flags, out="out.csv"):
    assert main(arguments(folder, *flags, out=out)) == 0
    return (folder / out).read_bytes()


def rows(folder, out="out.csv"):
    with open(folder / out, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_results_are_those_of_compare_many_with_the_manifests_columns(study):
    batch(study)
    results, manifest = pd.read_csv(study / "out.csv"), pd.read_csv(study / "runs.csv")
    pairs = zip(
        manifest["truth"].map(study.joinpath), manifest["guess"].map(study.joinpath), strict=True
    )
    assert results[list(manifest)].equals(manifest)
    assert results[KEYS].equals(compare_many(pairs, metrics=KEYS)[KEYS])
    assert list(summarize(results, by="learner")["runs"]) == [6] * 4


def test_two_jobs_write_the_same_file(study):
    assert batch(study, "--jobs", "2") == batch(study, out="serial.csv")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_killed_halfway_it_goes_on_without_losing_or_repeating_a_row(study, capsys):
    whole = batch(study, out="whole.csv")
    seventh = study / "guess6.txt"
    text = seventh.read_text()
    seventh.unlink()
    os.mkfifo(seventh)  # the command waits here for a writer that never comes
    with subprocess.Popen([*COMMAND, *arguments(study)]) as process:
        try:
            for _ in range(3000):
                if (study / "out.csv").exists() and len(rows(study)) == 6:
                    break
                time.sleep(0.02)
            assert main(arguments(study)) == 1
            assert "Another command is writing" in capsys.readouterr().err
        finally:
            process.kill()
    assert len(rows(study)) == 6
    seventh.unlink()
    seventh.write_text(text)
    (study / "guess0.txt").unlink()  # scoring a finished row again would now change it
    assert batch(study) == whole


def test_it_resumes_from_a_cut_at_any_byte(study):
    whole = batch(study)
    for size in [*range(0, whole.index(b"truth1.txt")), len(whole) - 1, len(whole)]:
        (study / "out.csv").write_bytes(whole[:size])
        assert batch(study) == whole, size


def test_runs_added_to_the_manifest_are_appended(study):
    before = batch(study)
    with open(study / "runs.csv", "a") as file:
        file.write("\nc,truth0.txt,truth0.txt")
    assert batch(study).startswith(before)
    assert [rows(study)[12][key] for key in ("learner", "shd")] == ["c", "0"]


@pytest.mark.parametrize("change", ["flags", "metrics", "rows", "fewer", "foreign", "manifest"])
def test_the_results_of_another_job_are_left_untouched(study, change, capsys):
    batch(study)
    manifest, out = study / "runs.csv", "runs.csv" if change == "manifest" else "out.csv"
    if change == "rows":
        manifest.write_bytes(manifest.read_bytes().replace(b"guess3", b"guess4"))
    if change == "fewer":
        manifest.write_text("learner,truth,guess,note")
    if change == "foreign":
        (study / out).write_text("my only copy")
    before = (study / out).read_bytes()
    flags = {"flags": ["--repair"], "metrics": ["hd"]}.get(change, [])
    assert main(arguments(study, *flags, out=out)) == 1
    assert "--out" in capsys.readouterr().err
    assert (study / out).read_bytes() == before


def test_bad_runs_keep_their_rows_and_formulas_stay_text(study):
    (study / "cycle.txt").write_text("A --> B --> C --> A, D, E, F")
    (study / "typo.txt").write_text("A -->")
    guesses = {"=1+1": "absent.txt", "@SUM(A1)": "cycle.txt", "-0.5": "typo.txt", "-2+3": ""}
    lines = [f"{name},truth0.txt,{guess}" for name, guess in guesses.items()]
    (study / "runs.csv").write_text("\n".join(["+name,truth,guess", *lines]))
    whole = batch(study)
    assert [row["'+name"] for row in rows(study)] == ["'=1+1", "'@SUM(A1)", "-0.5", "'-2+3"]
    for row, cause in zip(rows(study), ["absent.txt", "cycle", "line 1", "no guess"], strict=True):
        assert row["oset_aid"] == "" and cause in row["reason"]
    assert batch(study) == whole


@pytest.mark.parametrize("delimiter", [",", ", ", ";", "\t"])
def test_a_manifest_as_a_spreadsheet_saves_it(study, delimiter):
    text = "\ufeffTruth|Guess|\r\ntruth0.txt |truth0.txt|\r\n||\r\n".replace("|", delimiter)
    (study / "runs.csv").write_bytes(text.encode())
    batch(study)
    assert [row["shd"] for row in rows(study)] == ["0"]


def test_each_run_can_hide_its_own_nodes(tmp_path):
    (tmp_path / "t.txt").write_text("A <-- L --> B <-- M")
    (tmp_path / "g.txt").write_text("A o-o B")
    (tmp_path / "runs.csv").write_text('truth,guess,unseen\nt.txt,g.txt,"L, M"')
    batch(tmp_path, "--hidden-column", "unseen")
    assert [(row["level"], row["shd"]) for row in rows(tmp_path)] == [("pag", "0")]


@pytest.mark.parametrize(
    ("manifest", "flags", "cause"),
    [
        ("true,estimate\na,b", [], "'truth' and 'guess'"),
        ("", [], "'truth' and 'guess'"),
        ("truth,guess\na,b,c", [], "Line 2"),
        ('truth,guess,note\na,b,"open\nc,d,e', [], "manifest"),
        ("truth,guess,level\na,b,c", [], "'level'"),
        ("truth,guess\na,b", ["sdh"], "sdh"),
        ("truth,guess\na,b", ["--jobs", "0"], "--jobs"),
        ("truth,guess\na,b", ["--kind", "dga"], "dga"),
        ("truth,guess\na,b", ["--hidden-column", "latent"], "latent"),
    ],
)
def test_a_bad_job_is_refused_before_anything_is_written(tmp_path, manifest, flags, cause, capsys):
    (tmp_path / "runs.csv").write_text(manifest)
    assert main(arguments(tmp_path, *flags)) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out.csv").exists()


def test_a_workbook_is_refused_as_results_and_as_manifest(study, capsys):
    assert main(arguments(study, out="out.xlsx")) == 1
    assert "are CSV" in capsys.readouterr().err
    assert not (study / "out.xlsx").exists()
    (study / "runs.csv").write_bytes(b"PK\x03\x04\xc7")
    assert main(arguments(study)) == 1
    assert "manifest must be a CSV" in capsys.readouterr().err


def test_metrics_may_be_named_in_several_flags(study):
    batch(study, "--metrics", "hd")
    assert {"shd", "oset_aid", "hd"} <= set(rows(study)[0])


def test_a_row_is_reused_only_if_its_files_are_the_same(study, capsys):
    before = batch(study)
    (study / "guess1.txt").touch()
    assert batch(study) == before and "Scored 0 runs" in capsys.readouterr().err
    for old, new in ("guess2.txt", "truth2.txt"), ("truth7.txt", "guess7.txt"):
        status = (study / old).stat()
        shutil.copy(study / new, study / old)
        os.utime(study / old, ns=(status.st_atime_ns, status.st_mtime_ns))
    after = batch(study)
    assert "Scored 2 runs (2 again)" in capsys.readouterr().err
    assert [rows(study)[i]["shd"] for i in (2, 7)] == ["0", "0"]
    assert after == batch(study, out="fresh.csv") != before


def test_a_file_that_was_missing_is_tried_again(study):
    whole = batch(study, out="whole.csv")
    (study / "guess4.txt").rename(study / "late.txt")
    batch(study)
    assert rows(study)[4]["shd"] == ""
    (study / "late.txt").rename(study / "guess4.txt")
    assert batch(study) == whole


def test_runs_may_be_put_in_anywhere_and_a_mistyped_path_corrected(study, capsys):
    (study / "runs.csv").write_text("truth,guess\ntruth0.txt,guess0.txt\ntruth1.txt,geuss1.txt")
    batch(study)
    lines = [f"truth{i}.txt,guess{i}.txt" for i in (2, 1, 0, 0)]
    (study / "runs.csv").write_text("\n".join(["truth,guess", *lines]))
    resumed = batch(study)
    assert "1 kept from before" in capsys.readouterr().err
    assert resumed == batch(study, out="fresh.csv")


def test_rows_have_the_notes_and_speak_in_flags(tmp_path, capsys):
    graphs = {
        "t": "A --> B --> C --> D",
        "g": "A <-- B <-- C <-- D",
        "c": "A --> B --> C --> D --> A",
    }
    for name, text in graphs.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "runs.csv").write_text("truth,guess\nt,g\nt,c")
    batch(tmp_path)
    transposed, cyclic = rows(tmp_path)
    assert "transposed" in transposed["notes"] and "they warn of 1" in capsys.readouterr().err
    assert "--repair" in cyclic["reason"] and "repair=" not in cyclic["reason"]


def test_the_flags_of_compare_reach_each_run(tmp_path, capsys):
    (tmp_path / "t.txt").write_text("A --> B --> C --> D")
    (tmp_path / "g.txt").write_text("A --- B --> C, D")
    (tmp_path / "runs.csv").write_text("truth,guess,unseen\nt.txt,g.txt,Q")
    batch(tmp_path, "--tiers", "A,B", "C,D", "--pairs", "A,B", "B,C")
    assert [rows(tmp_path)[0][name] for name in ("level", "shd")] == ["mpdag", "0"]
    assert main(arguments(tmp_path, "--hidden-column", "unseen", out="other.csv")) == 1
    assert "row 1 of the manifest" in capsys.readouterr().err


@pytest.fixture
def released(tmp_path):
    """A study with the results files that the first release wrote for it."""
    return Path(shutil.copytree(Path(__file__).parent / "stored/batch_1", tmp_path / "study"))


def resume(folder, out, flags=""):
    return main(["batch", str(folder / "runs.csv"), "--out", str(folder / out), *flags.split()])


@pytest.mark.parametrize(
    ("out", "flags"),
    [
        ("defaults.csv", ""),
        ("twice.csv", "--metrics shd --metrics hd"),
        (
            "flags.csv",
            "--metrics shd,oset_aid,sc_metric --level cpdag --repair --normalized --add-isolated "
            "--max-order 1 --guess-threshold 0.5 --variant cells",
        ),
    ],
)
def test_a_file_of_the_first_release_is_copied_and_brought_up_to_date(released, out, flags):
    old = (released / out).read_bytes()
    for name in out, out, "fresh.csv":
        assert resume(released, name, flags) == 0
    assert (released / out).read_bytes() == (released / "fresh.csv").read_bytes()
    assert [copy.read_bytes() for copy in released.glob(f"{out}.old*")] == [old]


def test_an_old_row_that_cannot_be_scored_again_keeps_all_its_cells(released):
    old = rows(released, "defaults.csv")
    (released / "pc.txt").rename(released / "elsewhere.txt")
    (released / "defaults.csv.old").write_text("another file")
    assert resume(released, "defaults.csv") == 0
    new = rows(released, "defaults.csv")
    assert old[0].items() <= new[0].items() and "upgrade" in new[0]["report_notes"]
    assert (old[1]["shd"], new[1]["shd"]) == ("0", "3")  # backwards arrows once scored zero
    assert summarize(pd.read_csv(released / "defaults.csv")[:1])["noted"].iloc[0] == 1
    assert (released / "defaults.csv.old").read_text() == "another file"
    (released / "elsewhere.txt").rename(released / "pc.txt")
    assert resume(released, "defaults.csv") == 0
    assert rows(released, "defaults.csv")[0]["report_notes"] == ""


@pytest.mark.parametrize("flags", ["--repair", "--metrics shd"])
def test_an_old_file_of_another_job_is_left_untouched(released, flags):
    old = (released / "defaults.csv").read_bytes()
    assert resume(released, "defaults.csv", flags) == 1
    assert (released / "defaults.csv").read_bytes() == old


@on_linux
@pytest.mark.parametrize("resumed", [False, True])
def test_a_full_disk_leaves_only_whole_rows(study, resumed):
    import resource

    whole = batch(study, out="out.csv" if resumed else "whole.csv")
    if resumed:
        shutil.copy(study / "truth0.txt", study / "guess0.txt")
    limit = whole.index(b"truth6.txt")
    result = subprocess.run(
        [*COMMAND, *arguments(study)],
        capture_output=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert result.returncode == 1 and b"out.csv: File too large" in result.stderr
    assert (study / "out.csv").read_bytes() == (whole if resumed else whole[: limit - 2])


def eventually(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise AssertionError("waited in vain")


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


@contextmanager
def stuck_batch(study):
    """A batch with two jobs and its children, once the second run hangs and the last is read."""
    pipes = {study / name: (study / name).read_text() for name in ("guess1.txt", "guess11.txt")}
    for pipe in pipes:
        pipe.unlink()
        os.mkfifo(pipe)
    line = [*COMMAND, *arguments(study, "--jobs", "2")]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        try:
            with open(study / "guess11.txt", "w"):  # returns when a worker has got that far
                tasks = Path(f"/proc/{process.pid}/task").glob("*/children")
                yield process, [int(pid) for task in tasks for pid in task.read_text().split()]
        finally:
            process.kill()
    for pipe, text in pipes.items():
        pipe.unlink()
        pipe.write_text(text)


@on_linux
def test_a_killed_worker_gives_one_line_and_loses_no_finished_row(study):
    whole = batch(study, out="whole.csv")
    with stuck_batch(study) as (process, children):
        worker = next(
            p for p in children if b"LokyProcess" in Path(f"/proc/{p}/cmdline").read_bytes()
        )
        eventually(lambda: rows(study))
        time.sleep(0.3)  # for the rows that are on their way
        os.kill(worker, signal.SIGKILL)
        message = process.communicate(timeout=60)[1]
    assert process.returncode == 1 and message.count("\n") == 1
    assert "worker process was killed" in message and "same command" in message
    assert {"guess0.txt", "guess2.txt"} <= {row["guess"] for row in rows(study)}
    assert batch(study) == whole


@on_linux
@pytest.mark.parametrize("end", ["kill", "terminate"])
def test_workers_end_with_their_parent(study, end):
    with stuck_batch(study) as (process, children):
        getattr(process, end)()
        assert len(children) >= 2 and eventually(lambda: not any(map(is_running, children)))
