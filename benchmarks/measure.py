"""Time whole processes, and take their peak memory."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

Command = Sequence[str | Path]

# A process starts with its parent's peak memory as its own, so a small one must be the parent.
_LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""
_MEMORY_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def once(command: Command, *, status: int = 0) -> Cost:
    """One run. A command that ends with another `status` has no figure worth printing."""
    arguments = [sys.executable, "-I", "-S", "-c", _LAUNCHER, *map(os.fspath, command)]
    done = subprocess.run(arguments, capture_output=True, text=True, check=False)
    figures = done.stdout.split()
    if done.returncode or int(figures[2]) != status:
        sys.exit(f"This command failed: {' '.join(map(str, command))}\n{done.stderr[-2000:]}")
    return Cost(float(figures[0]), int(figures[1]) * _MEMORY_UNIT / 1e6)


def in_turn(commands: Sequence[Command], runs: int, *, status: int = 0) -> list[Cost]:
    """Each command's median time and highest peak. Taking turns spreads the machine's noise."""
    rounds = [[once(command, status=status) for command in commands] for _ in range(runs)]
    return [
        Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for costs in zip(*rounds, strict=True)
    ]
