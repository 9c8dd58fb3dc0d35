"""Run the command as a process that has little memory and little time."""

import subprocess
import sys

import pytest

MEMORY_BYTES = 1_000_000_000
# Many times what a run needs on a slow machine: only a hang or a blow-up gets there.
SECONDS = 60

_CAPPED = f"""
import resource, runpy
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_BYTES}, {MEMORY_BYTES}))
runpy.run_module("ruledex", run_name="__main__")
"""


def run_capped(*args):
    if sys.platform != "linux":
        pytest.skip("only Linux enforces a cap on address space")
    command = [sys.executable, "-c", _CAPPED, *map(str, args)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=SECONDS)
