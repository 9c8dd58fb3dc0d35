"""Open a PDF with PDFium, and share the work on a long one between processes."""

import gc
import multiprocessing
import os
import shutil
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock, Thread
from typing import Any, TypeVar

import pypdfium2  # type: ignore[import-untyped]
import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from ruledex.core.diagnostics import RuledexError
from ruledex.core.jobs import allowed

_Result = TypeVar("_Result")
_PDFIUM = RLock()  # PDFium must not be called from two threads at once.
_MOST_WORKERS = 8  # beyond these, the parent cannot keep up


@contextmanager
def opened(source: bytes | Path) -> Iterator[Any]:
    """The PDF as a `pypdfium2.PdfDocument`, for this thread alone."""
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(source)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                hint = "Open it with its password and save a copy without one."
                raise RuledexError("file-encrypted", "this PDF is encrypted", hint) from None
            raise damaged("this PDF is damaged or cut short") from None
        with closing(document):
            yield document


def damaged(message: str) -> RuledexError:
    return RuledexError("file-damaged", message, "Download or export it again.")


def count_workers(batches: int) -> int:
    """How many processes to use. One that is itself a worker leaves the cores to its fellows."""
    wanted = allowed(batches)
    if wanted < 2 or multiprocessing.parent_process():
        return 1
    from loky import cpu_count  # type: ignore[import-untyped]

    return min(wanted, int(cpu_count()), _MOST_WORKERS)


def in_workers(
    task: Callable[[Path, Sequence[int]], _Result],
    data: bytes,
    batches: Sequence[Sequence[int]],
    workers: int,
) -> Iterator[_Result]:
    """The result of a task on each batch of pages, in order.

    Unlike the standard library's, loky's workers never import the caller's script.
    """
    from loky import ProcessPoolExecutor

    with TemporaryDirectory(prefix="ruledex-") as folder:
        # Each worker then loads only what its pages need, not a copy of every picture.
        path = Path(folder, "book.pdf")
        path.write_bytes(data)
        pool = ProcessPoolExecutor(
            workers, initializer=_start_worker, initargs=(os.getpid(), folder)
        )
        try:
            for future in [pool.submit(task, path, batch) for batch in batches]:
                yield future.result()
        except BrokenExecutor:
            message = "a process stopped while reading this PDF: it is damaged, or memory ran out"
            raise damaged(message) from None
        finally:
            pool.shutdown(kill_workers=True)


def _start_worker(parent: int, folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's
    gc.set_threshold(200_000)  # pages make many objects and no cycles
    if os.name == "posix":  # elsewhere, an orphan keeps its parent's number
        Thread(target=_end_with_parent, args=(parent, folder), daemon=True).start()


def _end_with_parent(parent: int, folder: str) -> None:
    """A parent that is killed can neither stop its workers nor remove its copy of the file."""
    while os.getppid() == parent:
        time.sleep(0.5)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)
