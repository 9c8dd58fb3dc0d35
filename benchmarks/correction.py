"""Time a correction on the editing page's server: `python benchmarks/correction.py SHEET`.

It says that the middle record's name, and all alike, are text. Nothing is written beside the sheet.
"""

import gc
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from ruledex.api.editing import editing_server
from ruledex.review.editing import pages
from ruledex.review.editing.steps import Say


def timed(label: str, work: Callable[[], object]) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    print(f"{label:8} {time.perf_counter() - wall:6.2f} s, CPU {time.process_time() - cpu:.2f} s")


def main(sheet: str) -> None:
    with TemporaryDirectory() as folder:
        session = editing_server(sheet, settings=Path(folder, "settings.toml")).session
        gc.freeze()  # as the command does
        pages.whole_page(session, "")
        before, records = session.view.compiled, [i for i in session.view.items if i.printed]
        position, name = records[len(records) // 2].places[0]
        line = session.original.transcript.at(position)[0]
        step = Say(line.number, (0, len(name.split()) - 1), "text", alike=True)
        timed("preview", lambda: pages.shown_effects(session, before, session.tried(step).compiled))
        timed("keep", lambda: (session.keep(step), pages.whole_page(session, "")))


if __name__ == "__main__":
    main(sys.argv[1])
