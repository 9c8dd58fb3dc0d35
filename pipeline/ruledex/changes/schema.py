"""The JSON Schemas of `ruledex diff` and `ruledex history`."""

from typing import get_args

from ruledex.changes.model import Kind, Subject
from ruledex.core.language import LANGUAGES
from ruledex.core.schemas import DRAFT
from ruledex.core.version import FORMAT_VERSION
from ruledex.dataset.model import Json

_Schema = dict[str, Json]


def diff_schema() -> _Schema:
    count = {"type": "integer", "minimum": 0}
    counts = _object(
        rule_changes=(count, "The changes that are more than a rewording."),
        rewordings=(count, "The changes whose only kind is `reworded`."),
    )
    ids = {"type": "object", "additionalProperties": {"type": ["string", "null"]}}
    return {
        "$schema": DRAFT,
        "title": "ruledex diff",
        "description": "What changed between two versions of a rule sheet, or of a folder of them.",
        **_object(
            format_version=({"const": FORMAT_VERSION}, "The version of this format."),
            old=({"type": "string"}, "The old side, as it was named."),
            new=({"type": "string"}, "The new side, as it was named."),
            language=({"enum": list(LANGUAGES)}, "The language of each `summary`."),
            counts=(counts, "How many changes there are."),
            changes=({"type": "array", "items": _change()}, "Rule changes, then rewordings."),
            ids=(
                ids,
                "The new id of each record and section whose id changed; null where it was "
                "removed. Between folders, an id has its sheet's name and a colon before it.",
            ),
        ),
    }


def history_schema() -> _Schema:
    text = {"type": "string"}
    entry = _object(
        commit=(text, "The commit's full id."),
        date=(text, "The day on which it was written, as 2024-03-09."),
        author=(text, "Its author's name."),
        subject=(text, "The first line of its message."),
        path=(text, "The sheet's path in that commit, from the repository's root."),
        changes=({"type": "array", "items": _change()}, "As in a diff with the commit before."),
    )
    return {
        "$schema": DRAFT,
        "title": "ruledex history",
        "description": "The commits that changed the rules of a sheet.",
        **_object(
            format_version=({"const": FORMAT_VERSION}, "The version of this format."),
            sheet=(text, "The sheet, as it was named."),
            language=({"enum": list(LANGUAGES)}, "The language of each `summary`."),
            entries=({"type": "array", "items": entry}, "The newest first."),
        ),
    }


def _change() -> _Schema:
    text, optional = {"type": "string"}, {"type": ["string", "null"]}
    kinds = {"enum": list(get_args(Kind))}
    field = _object(
        path=(
            text,
            "A field, or a part of one after a dot: `cost.min`, `actions.Bite.text`.",
        ),
        old=({}, "The old value, or null."),
        new=({}, "The new value, or null."),
    )
    return _object(
        kinds=(
            {"type": "array", "items": kinds, "minItems": 1, "uniqueItems": True},
            "All that happened. `reworded` means that no rule change was detected in the words.",
        ),
        collection=(text, "The record's collection; `sections` for every other subject."),
        id=(text, "The new id, or the old one of what was removed."),
        name=(text, "The new name, or the old one of what was removed."),
        old_id=(optional, "The old id; null for what was added."),
        old_name=(optional, "The old name; null for what was added."),
        fields=({"type": "array", "items": field}, "The values that differ."),
        subject=({"enum": list(get_args(Subject))}, "What kind of thing changed."),
        sheet=(optional, "The sheet's name when folders are compared; otherwise null."),
        summary=(text, "The change in one line, for people. Its wording is not stable."),
    )


def _object(**properties: tuple[_Schema, str]) -> _Schema:
    return {
        "type": "object",
        "properties": {key: {"description": text, **of} for key, (of, text) in properties.items()},
        "required": list(properties),
        "additionalProperties": False,
    }
