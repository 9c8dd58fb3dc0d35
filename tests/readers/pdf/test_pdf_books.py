"""Long files: workers, a choice of pages, running headers, damage."""

import os
import re
import subprocess
import sys

import pytest

import ruledex
from ruledex.core.diagnostics import RuledexError
from ruledex.readers.pdf import files, read_pdf

CHAPTERS = ("Marais", "Falaises", "Steppes", "Glaciers")


def book(pdf, pages, header_size=8):
    for number in range(1, pages + 1):
        pdf.text(50, 40, CHAPTERS[(number - 1) * len(CHAPTERS) // pages], size=header_size)
        pdf.bold(50, 200, f"Ruse {number}")
        pdf.prose(50, 214, f"Vous avancez de {number} cases sans faire de bruit. " * 6)
        pdf.text(290, 810, str(number))
        pdf.page()
    return pdf.data()


def texts(document):
    return [block.text.plain for block in document.blocks]


def test_any_number_of_workers_gives_one_document(pdf):
    data, steps = book(pdf, 50), []
    alone = read_pdf(data, workers=1)
    assert read_pdf(data, lambda *step: steps.append(step), workers=3) == alone
    assert steps == [(done, 50) for done in range(1, 51)]
    assert texts(alone)[::2] == [f"Ruse {number}" for number in range(1, 51)]


def test_a_short_file_starts_no_worker(pdf, monkeypatch):
    monkeypatch.delattr(files, "in_workers")
    assert len(read_pdf(book(pdf, 31), workers=4).blocks) == 62


@pytest.mark.parametrize(("jobs", "started"), [(1, []), (2, [2]), (None, [3])])
def test_the_jobs_of_a_build_limit_the_workers(pdf, tmp_path, monkeypatch, jobs, started):
    counts = []

    def in_workers(task, data, batches, workers):
        counts.append(workers)
        return (task(data, batch) for batch in batches)

    monkeypatch.setattr("loky.cpu_count", lambda: 4)
    monkeypatch.setattr(files, "in_workers", in_workers)
    (tmp_path / "book.pdf").write_bytes(book(pdf, 48))
    assert ruledex.build(tmp_path / "book.pdf", output=tmp_path / "out", jobs=jobs).ok
    assert counts == started
    assert files.count_workers(3) == 3


def test_a_script_with_no_main_guard_runs_once_under_spawn(pdf, tmp_path):
    (tmp_path / "book.pdf").write_bytes(book(pdf, 32))
    (tmp_path / "script.py").write_text(
        "import multiprocessing, pathlib\n"
        "from ruledex.readers.pdf import read_pdf\n"
        "multiprocessing.set_start_method('spawn')\n"
        "print('started', flush=True)\n"
        "print(len(read_pdf(pathlib.Path('book.pdf').read_bytes(), workers=2).blocks))\n"
    )
    command = [sys.executable, "script.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (done.stdout.split(), done.stderr) == (["started", "64"], "")


def test_chosen_pages_keep_their_numbers(pdf):
    data = book(pdf, 12)
    names = [b for b in read_pdf(data, pages=[9, 2, 3]).blocks if b.text.plain.startswith("Ruse")]
    assert [(name.text.plain, name.position.page) for name in names] == [
        ("Ruse 2", 2),
        ("Ruse 3", 3),
        ("Ruse 9", 9),
    ]
    with pytest.raises(RuledexError, match="no page 13: its last is page 12"):
        read_pdf(data, pages=[12, 13])


def test_a_large_running_header_is_kept_where_it_changes(pdf):
    found = texts(read_pdf(book(pdf, 12, header_size=16)))
    assert [text for text in found if text in CHAPTERS] == list(CHAPTERS)
    assert found[found.index("Falaises") + 1] == "Ruse 4"


def test_a_thumb_tab_is_furniture(pdf):
    for number in range(3):
        pdf.prose(80, 300, f"Le guide connaît {number + 2} passages vers la vallée.", 400)
        pdf.canvas.rotate(90)
        pdf.canvas.drawString(400, -580, "Voyages")
        pdf.page()
    assert len(pdf.read().blocks) == 3
    assert [found.text for found in pdf.document.furniture] == ["Voyages"] * 3


@pytest.mark.parametrize("harm", ["changed", "cut", "blanked"])
def test_a_damaged_page_is_reported(pdf, harm):
    data = book(pdf, 3)
    assert not read_pdf(data).diagnostics
    start, end = list(re.finditer(rb"(?s)\d+ 0 obj\s*<<[^>]*>>\s*stream(.*?)endstream", data))[
        1
    ].span()
    data = {
        "changed": data[: end - 60] + b"AAAAAAAA" + data[end - 52 :],
        "cut": data[: end - 60] + data[end - 30 :],
        "blanked": data[:start] + bytes(end - start - 30) + data[end - 30 :],
    }[harm]
    (found,) = read_pdf(data).diagnostics
    assert (found.code, found.severity, found.position.page) == ("pdf-damaged-pages", "warning", 2)


def test_a_blank_page_or_a_copy_protection_is_no_damage(new_pdf):
    pdf = new_pdf(encrypt="")
    pdf.page()
    pdf.text(50, 300, "Vous avancez de deux cases.")
    assert not pdf.read().diagnostics


def test_a_line_that_opens_two_pages_by_chance_is_no_header(pdf):
    for _ in range(2):
        for y in range(50, 500, 100):
            pdf.lines(50, y, ["Portée : 9 mètres", f"La cible recule de {y} pas."])
        pdf.page()
    assert texts(pdf.read()).count("Portée : 9 mètres") == 10


def test_a_titled_box_beside_a_rule_comes_after_the_whole_rule(pdf):
    pdf.bold(50, 200, "Ruade")
    y = pdf.prose(50, 214, "La cible recule et lâche ce qu'elle tient dans la main. " * 4, 280)
    pdf.box(360, 205, 170, 38)
    pdf.bold(366, 219, "Montures")
    pdf.text(366, 233, "Un âne rue deux fois.")
    y = pdf.prose(50, y + 6, "Un géant ne recule jamais devant une bête plus petite. " * 3)
    pdf.bold(50, y + 20, "Morsure")
    pdf.text(50, y + 34, "La cible saigne.")
    openings = [text.split()[0] for text in texts(pdf.read())]
    assert openings == ["Ruade", "La", "Un", "Montures", "Un", "Morsure", "La"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_workers_end_and_tidy_up_when_their_parent_is_killed(pdf, tmp_path):
    (tmp_path / "book.pdf").write_bytes(book(pdf, 32))
    script = (
        "import os; from ruledex.readers.pdf import read_pdf;"
        "read_pdf(open('book.pdf', 'rb').read(), lambda *_: os.kill(os.getpid(), 9), workers=2)"
    )
    # The pipes close only once the workers, which share them, have ended.
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(tmp_path)},
        capture_output=True,
        timeout=60,
        check=False,
    )
    assert done.returncode == -9
    assert not list(tmp_path.glob("ruledex-*"))
