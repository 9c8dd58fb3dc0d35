"""Read a folder's files as one document."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator

from ruledex.core import limits
from ruledex.core.diagnostics import Diagnostic, Position, RuledexError
from ruledex.core.source import Source, readable_name
from ruledex.document.tree import Furniture
from ruledex.readers import Reading
from ruledex.readers.books.choosing import chosen, is_picture
from ruledex.readers.books.joining import joined


def read_book(
    book: Source,
    read_file: Callable[[Source], Reading],
    include: Collection[str],
    exclude: Collection[str],
    progress: Callable[[int, int], None] | None,
) -> tuple[Source, Reading]:
    """The book's document. The source comes back with the hash of each file read as its data.

    A file that cannot be read fails the whole book: its rules would be missing in silence.
    """
    files = book.files or {}
    names = chosen(files, include, exclude)
    hashes = []

    def sources() -> Iterator[tuple[str, Source]]:
        for name in names:
            source, shown = files[name](), readable_name(name)
            hashes.append(f"{hashlib.sha256(source.data).hexdigest()}  {shown}\n")
            yield shown, source

    if all(map(is_picture, names)):
        from ruledex.readers.books.pages import read_pages

        reading = read_pages(dict(sources()), progress)
    else:
        reading = _read_files(sources(), len(names), read_file, progress)
    skipped = map(readable_name, sorted(files.keys() - set(names)))
    aside = (Furniture("skipped-file", name, Position(1, 1, file=name)) for name in skipped)
    document = reading.document._replace(furniture=(*reading.document.furniture, *aside))
    return book._replace(data="".join(hashes).encode()), reading._replace(document=document)


def _read_files(
    sources: Iterable[tuple[str, Source]],
    total: int,
    read_file: Callable[[Source], Reading],
    progress: Callable[[int, int], None] | None,
) -> Reading:
    readings: dict[str, Reading] = {}
    notices, size = [], 0
    for done, (shown, source) in enumerate(sources, 1):
        try:
            readings[shown] = read_file(source)
            size += len(readings[shown].text or "")
        except RuledexError as error:
            if error.diagnostic.code != "file-empty":
                raise
            # A vault has many empty notes. One that hides its text is another matter.
            is_blank = error.diagnostic.message.startswith("the file is empty")
            message, hint = error.diagnostic.message, "Add it to `exclude` in the book's settings."
            notices.append(
                Diagnostic(
                    "info" if is_blank else "warning",
                    "file-skipped",
                    message,
                    hint,
                    Position(1, 1, file=shown),
                )
            )
        if size > limits.FILE_BYTES:
            raise limits.exceeded(
                "the length of the book's text", limits.FILE_BYTES, "Split the book."
            )
        if progress:
            progress(done, total)
    if not readings:
        raise RuledexError("file-empty", "no file of this book holds any text", "Check the folder.")
    document = joined({name: reading.document for name, reading in readings.items()})
    document = document._replace(diagnostics=(*document.diagnostics, *notices))
    by_pages = any(reading.by_pages for reading in readings.values())
    return Reading(document, "book", None, None, readings, by_pages)
