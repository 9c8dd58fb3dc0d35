"""Leave out the logos and illustrations that lie among a folder's sheets."""

from collections.abc import Callable

from ruledex.core.diagnostics import Diagnostic, RuledexError
from ruledex.core.source import Source

_DRAWINGS = ".svg", ".ico"
_PICTURES = ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".gif", ".bmp"


def is_decoration(name: str, open_file: Callable[[], Source | None]) -> bool:
    """Whether a file is a picture with no rules in it. Only a picture is opened."""
    if not name.lower().endswith(_PICTURES):
        return name.lower().endswith(_DRAWINGS)
    from ruledex.readers.image import sorting

    try:
        source = open_file()
    except RuledexError:
        return False  # reported when it is read as a sheet
    return source is not None and sorting.is_decoration(source.data)


def skipped(name: str) -> Diagnostic:
    message, hint = "this picture shows no page of text", "To read it anyway, name it by itself."
    return Diagnostic("info", "file-skipped", message, hint, file=name)
