"""A diff for programs; `schema.py` describes it."""

from ruledex.changes.model import Change, Report
from ruledex.changes.wording import Wording
from ruledex.core.version import FORMAT_VERSION
from ruledex.dataset.model import Json, to_json_text


def to_json(report: Report, wording: Wording) -> str:
    rules = sum(change.is_rule_change for change in report.changes)
    return to_json_text(
        {
            "format_version": FORMAT_VERSION,
            "old": report.old,
            "new": report.new,
            "language": wording.language,
            "counts": {"rule_changes": rules, "rewordings": len(report.changes) - rules},
            "changes": [change_json(change, wording) for change in report.changes],
            "ids": report.ids,
        }
    )


def change_json(change: Change, wording: Wording) -> dict[str, Json]:
    return {
        "kinds": list(change.kinds),
        "collection": change.collection,
        "id": change.id,
        "name": change.name,
        "old_id": change.old_id,
        "old_name": change.old_name,
        "fields": [{"path": f.path, "old": f.old, "new": f.new} for f in change.fields],
        "subject": change.subject,
        "sheet": change.sheet,
        "summary": wording.summary(change).replace("\u00a0", " "),
    }
