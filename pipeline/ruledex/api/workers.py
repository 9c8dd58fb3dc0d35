"""Run a task on many files in several processes, any of which may die."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import TypeVar

_Result = TypeVar("_Result")
_MOST_ON_WINDOWS = 61


def in_parallel(
    task: Callable[[Path], _Result], paths: list[Path], jobs: int
) -> Iterator[tuple[Path, _Result | None]]:
    """Each path with its result as it comes, or with None if it brings its process down."""
    waiting = dict.fromkeys(paths)
    while waiting:
        for path, result in _until_one_dies(task, list(waiting), jobs):
            del waiting[path]
            yield path, result
        # One death ends the whole pool. Those that were running try again alone, to tell which.
        for path in list(waiting)[:jobs]:
            del waiting[path]
            yield path, dict(_until_one_dies(task, [path], 1)).get(path)


def _until_one_dies(
    task: Callable[[Path], _Result], paths: list[Path], jobs: int
) -> Iterator[tuple[Path, _Result]]:
    count = min(jobs, len(paths), _MOST_ON_WINDOWS if sys.platform == "win32" else jobs)
    stop_heard, stop = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, initializer=_follow_parent, initargs=(stop_heard,))
    try:
        futures = {}
        with suppress(BrokenExecutor):
            for path in paths:
                futures[pool.submit(task, path)] = path
        for future in as_completed(futures):
            if not isinstance(future.exception(), BrokenExecutor):
                yield futures[future], future.result()
    except BaseException:
        stop.send(None)  # after Ctrl-C, nobody wants to wait for the end of a book
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        stop.close()
        stop_heard.close()


def _follow_parent(stop: Connection) -> None:
    """Leave Ctrl-C to the parent, end when it says so, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()

    def end_with_parent() -> None:
        if parent:
            wait([parent.sentinel, stop])
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
