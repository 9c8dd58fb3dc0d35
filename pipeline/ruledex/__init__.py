"""Turn messy tabletop rule sheets into validated data.

Only the names in `__all__` are public. Each is imported when first used, to keep start-up short.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ruledex.core.diagnostics import Diagnostic, Position, RuledexError
from ruledex.core.version import __version__ as __version__

if TYPE_CHECKING:
    from ruledex.api.aligning import Alignment, align
    from ruledex.api.building import BuildResult, SheetResult, build
    from ruledex.api.datasets import Dataset, Validation, load, validate
    from ruledex.api.diffing import Diff, diff
    from ruledex.api.exporting import ExportResult, export
    from ruledex.api.extraction import Extraction, extract
    from ruledex.changes.model import Change, FieldChange

__all__ = [
    "Alignment",
    "BuildResult",
    "Change",
    "Dataset",
    "Diagnostic",
    "Diff",
    "ExportResult",
    "Extraction",
    "FieldChange",
    "Position",
    "RuledexError",
    "SheetResult",
    "Validation",
    "align",
    "build",
    "diff",
    "export",
    "extract",
    "load",
    "validate",
]

_MODULES = {
    "api.aligning": ("Alignment", "align"),
    "api.building": ("BuildResult", "SheetResult", "build"),
    "api.datasets": ("Dataset", "Validation", "load", "validate"),
    "api.diffing": ("Diff", "diff"),
    "api.exporting": ("ExportResult", "export"),
    "api.extraction": ("Extraction", "extract"),
    "changes.model": ("Change", "FieldChange"),
}


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"ruledex.{module}"), name)
    raise AttributeError(f"module 'ruledex' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
