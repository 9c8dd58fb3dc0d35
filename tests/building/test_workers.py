import subprocess
import sys

import pytest

from folder_views import contents
from support import RAW

# Windows and macOS start a worker afresh, where Linux copies its parent.
pytestmark = pytest.mark.parametrize("method", ["fork", "spawn"])

# Paths stand for tasks: "fatal" ends its process, and the others signal the parent, then linger.
SCRIPT = """
import multiprocessing, os, signal, sys, time
from pathlib import Path
from ruledex.api.workers import in_parallel

SIGNALS = {"orphan": signal.SIGKILL, "interrupted": signal.SIGINT}

def task(path):
    if path.name == "fatal":
        os.kill(os.getpid(), signal.SIGKILL)
    if path.name in SIGNALS:
        time.sleep(0.5)
        os.kill(multiprocessing.parent_process().pid, SIGNALS[path.name])
        time.sleep(600)
    return path.name.upper()

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method(sys.argv[1])
    print(*(result for _, result in sorted(in_parallel(task, [*map(Path, sys.argv[2:])], 2))))
"""
COMMAND = """
import multiprocessing, sys
from ruledex.cli import run

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv.pop(1))
    run()
"""


def started(tmp_path, script, *arguments):
    (tmp_path / "script.py").write_text(script)
    command = [sys.executable, tmp_path / "script.py", *arguments]
    # The output ends only when every worker has ended too.
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_a_task_that_kills_its_process_stops_no_other(tmp_path, method):
    done = started(tmp_path, SCRIPT, method, "a", "b", "fatal", "g", "h", "i")
    assert done.stdout == "A B None G H I\n"


def test_workers_end_with_their_parent(tmp_path, method):
    assert started(tmp_path, SCRIPT, method, "a", "orphan").returncode == -9


def test_ctrl_c_does_not_wait_for_the_workers(tmp_path, method):
    assert "KeyboardInterrupt" in started(tmp_path, SCRIPT, method, "a", "interrupted").stderr


def test_workers_build_what_one_process_builds(tmp_path, method):
    for jobs in "12":
        done = started(tmp_path, COMMAND, method, "build", RAW, "-j", jobs, "-o", tmp_path / jobs)
        assert done.returncode == 0, done.stderr
    assert contents(tmp_path / "1") == contents(tmp_path / "2") != {}
