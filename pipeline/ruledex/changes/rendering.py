"""Choose a diff's format and language."""

from ruledex.changes.as_json import to_json
from ruledex.changes.as_markdown import to_markdown
from ruledex.changes.as_text import to_text
from ruledex.changes.model import Report
from ruledex.changes.wording import Wording
from ruledex.core.diagnostics import RuledexError
from ruledex.core.language import LANGUAGES

FORMATS = ("text", "json", "markdown", "html")


def wording_for(
    format_: str, formats: tuple[str, ...], sheet_language: str, language: str | None
) -> Wording:
    """Refuse a format or a language in which a report cannot be written."""
    for value, known in ((format_, formats), (language, LANGUAGES)):
        if value is not None and value not in known:
            hint = f"Choose among {', '.join(known)}."
            raise RuledexError("option-invalid", f"this cannot be written in {value!r}", hint)
    return Wording.of(sheet_language, language)


def render(report: Report, format_: str, language: str | None, colour: bool) -> str:
    wording = wording_for(format_, FORMATS, report.language, language)
    if format_ == "html":
        from ruledex.changes.as_html import to_html

        return to_html(report, wording)
    if format_ == "text":
        return to_text(report, wording, colour)
    return to_json(report, wording) if format_ == "json" else to_markdown(report, wording)
