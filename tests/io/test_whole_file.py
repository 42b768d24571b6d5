"""A file appears whole or not at all, and stays the kind of file that it was."""

import os
import stat
import subprocess
import sys

import pytest

from causalmetrics import DAG, read_graph, write_graph
from causalmetrics.io.whole_file import write_whole

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs limits, links and pipes")

UNDER_A_LIMIT = """
import resource, sys
from causalmetrics import DAG, write_graph
chain = DAG([(f"X{i}", f"X{i + 1}") for i in range(2000)])
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
for path in sys.argv[1:]:
    try:
        write_graph(chain, path)
    except OSError as error:
        print(error.strerror, error.filename)
"""


def test_a_write_that_runs_out_of_room_changes_nothing(tmp_path):
    old, new = tmp_path / "old.txt", tmp_path / "new.dot"
    write_graph(DAG("A --> B"), old)
    said = subprocess.check_output([sys.executable, "-B", "-c", UNDER_A_LIMIT, old, new], text=True)
    assert said.splitlines() == [f"File too large {old}", f"File too large {new}"]
    assert list(tmp_path.iterdir()) == [old]
    assert read_graph(old) == DAG("A --> B")


def test_permissions_and_links_are_kept(tmp_path):
    file, link, plain = tmp_path / "file", tmp_path / "link", tmp_path / "plain"
    link.symlink_to(file)
    write_whole(link, b"first")
    plain.touch()
    assert file.stat().st_mode == plain.stat().st_mode
    file.chmod(0o640)
    write_whole(link, b"second")
    assert (link.is_symlink(), file.read_bytes()) == (True, b"second")
    assert stat.S_IMODE(file.stat().st_mode) == 0o640


def test_a_read_only_file_is_not_replaced(tmp_path):
    file = tmp_path / "file"
    file.touch(0o444)
    if os.access(file, os.W_OK):
        pytest.skip("this user may write to any file")
    with pytest.raises(PermissionError):
        write_whole(file, b"new")
    assert file.read_bytes() == b""


def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"A --> B")
        assert reader.read() == b"A --> B"
    assert pipe.is_fifo()


def test_standard_output_is_written_to_wherever_it_leads(tmp_path):
    code = "import causalmetrics as c; c.write_graph(c.DAG('A'), '/dev/stdout', format='bnlearn')"
    assert subprocess.check_output([sys.executable, "-c", code]) == b"[A]\n"
    (log := tmp_path / "log").write_text("before\n")
    with log.open("a") as output:
        subprocess.check_call([sys.executable, "-c", code], stdout=output)
    assert log.read_text() == "before\n[A]\n"


def test_an_error_names_the_callers_path(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent/g\.txt"):
        write_whole(tmp_path / "absent" / "g.txt", b"")
    with pytest.raises(IsADirectoryError):
        write_whole(tmp_path, b"")
