"""A diff as one self-contained page, with the two versions side by side."""

from collections import Counter
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ruledex.changes.model import Report
from ruledex.changes.wording import Wording, harmless


def to_html(report: Report, wording: Wording) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    groups = list(wording.groups(report.changes))
    counts: Counter[str] = Counter()
    anchors: dict[str, int] = {}
    for index, group in enumerate(groups, 1):
        counts[group.kind] += len({(c.subject, c.id) for c in group.changes})  # parts share an id
        anchors.setdefault(group.kind, index)
    page = environment.get_template("page.html").render(
        report=report,
        say=wording,
        words=wording.words,
        groups=groups,
        counts=counts,
        anchors=anchors,
    )
    return harmless(page)
