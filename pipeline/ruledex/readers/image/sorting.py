"""Tell which files need OCR, and which pictures in a folder of sheets are only decoration.

    python -m ruledex.readers.image.sorting FOLDER

exits with 0 if a file in the folder needs OCR and it is not installed. The Makefile asks this.
"""

import sys
from contextlib import closing, suppress
from pathlib import Path

from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import open_source
from ruledex.readers import pdf
from ruledex.readers.detection import binary_format
from ruledex.readers.image.insets import looks_printed
from ruledex.readers.image.mixing import worth_reading
from ruledex.readers.image.pictures import frame_picture, frames_of
from ruledex.readers.image.scanning import is_installed, scan_all
from ruledex.readers.image.wanted import wanted_in
from ruledex.readers.pdf import files

_PAGE_PIXELS = 1_000_000
_FEWEST_LINES = 3  # a logo has a name, and at most a motto
_FEWEST_LETTERS = 25
_STAMP_CHARACTERS = 100


def is_decoration(data: bytes) -> bool:
    """Whether an image file is a logo or an illustration. A damaged one is not: it is reported."""
    try:
        if len(frames_of(data)) > 1:
            return False
        picture = frame_picture(data, 0)
    except RuledexError:
        return False
    is_print = looks_printed(picture)
    if not is_installed() or (is_print and picture.width * picture.height > _PAGE_PIXELS):
        return not is_print
    [scan] = scan_all([lambda: picture], None)
    return len(scan.lines) < _FEWEST_LINES or scan.letters < _FEWEST_LETTERS


def needs_ocr(data: bytes) -> bool:
    with suppress(RuledexError):
        kind = binary_format(data)
        if kind == "image":
            return not is_decoration(data)
        if kind == "pdf" and _may_need_ocr(data):
            pages = pdf.read_text_layer(data).pages
            return bool(worth_reading(data, pages, wanted_in(pages)))
    return False


def _may_need_ocr(data: bytes) -> bool:
    """A quick look, which spares most PDFs from being read twice."""
    with files.opened(data) as document:
        for page in document:
            with closing(page), closing(page.get_textpage()) as text:
                has_picture = any(hasattr(each, "get_px_size") for each in page.get_objects())
                if has_picture or text.count_chars() < _STAMP_CHARACTERS:
                    return True
    return False


def _lacks_ocr(path: Path) -> bool:
    if not is_installed():
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            with suppress(RuledexError):
                if file.is_file() and needs_ocr(open_source(file).data):
                    return True
    return False


if __name__ == "__main__":
    sys.exit(not _lacks_ocr(Path(sys.argv[1])))
