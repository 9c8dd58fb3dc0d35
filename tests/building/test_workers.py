import subprocess
import sys

# Paths stand for tasks: "fatal" ends its process, and "orphan" ends the parent.
SCRIPT = """
import os, signal, sys, time
from pathlib import Path
from ruledex.api.workers import in_parallel

def task(path):
    if path.name == "fatal":
        os.kill(os.getpid(), signal.SIGKILL)
    if path.name == "orphan":
        import multiprocessing
        os.kill(multiprocessing.parent_process().pid, signal.SIGKILL)
        time.sleep(600)
    return path.name.upper()

if __name__ == "__main__":
    print(*(result for _, result in sorted(in_parallel(task, [*map(Path, sys.argv[1:])], 2))))
"""


def in_workers(tmp_path, *names):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, tmp_path / "script.py", *names]
    # The output ends only when every worker has ended too.
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_a_task_that_kills_its_process_stops_no_other(tmp_path):
    assert in_workers(tmp_path, "a", "b", "fatal", "g", "h", "i").stdout == "A B None G H I\n"


def test_workers_end_with_their_parent(tmp_path):
    assert in_workers(tmp_path, "a", "orphan").returncode == -9
