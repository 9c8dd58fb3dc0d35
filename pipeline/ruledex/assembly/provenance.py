"""provenance.json: where everything is printed, and what was merged, repaired or set aside."""

import hashlib
from collections.abc import Iterable
from pathlib import PurePath

from ruledex.assembly.assemble import Assembled
from ruledex.core.diagnostics import Diagnostic
from ruledex.core.schemas import DRAFT, Schema, array, closed, mapping, ref, typed
from ruledex.core.source import Source, readable_name
from ruledex.core.version import FORMAT_VERSION
from ruledex.dataset.model import Json
from ruledex.document.tree import Furniture
from ruledex.layout.corrections.model import Applied
from ruledex.layout.mending import Change
from ruledex.profiles.choosing import Choice
from ruledex.readers import Reading


def provenance(
    source: Source,
    reading: Reading,
    choice: Choice,
    assembled: Assembled,
    changes: Iterable[Change],
    corrections: Iterable[Applied],
    furniture: Iterable[Furniture],
    diagnostics: Iterable[Diagnostic],
) -> dict[str, Json]:
    return {
        "format_version": FORMAT_VERSION,
        "source": {
            "name": readable_name(PurePath(source.name).name),
            "sha256": hashlib.sha256(source.data).hexdigest(),
            "format": reading.format,
            "encoding": reading.encoding,
        },
        "profile": {"name": choice.profile.name, "reason": choice.reason},
        "records": assembled.records,
        "sections": assembled.sections,
        "repairs": [c._asdict() | {"position": c.position.to_json()} for c in changes],
        "corrections": [_correction(applied) for applied in corrections],
        "furniture": [f._asdict() | {"position": f.position.to_json()} for f in furniture],
        "diagnostics": [diagnostic.to_json() for diagnostic in diagnostics],
    }


def _correction(applied: Applied) -> dict[str, Json]:
    asked = applied.correction
    said = {"at": asked.at, "is": asked.role, "alike": asked.alike, "reason": asked.reason}
    return said | {"position": applied.position.to_json(), "places": applied.places}


def _correction_schema() -> Schema:
    keys = {
        **_texts(**{"at": "The quoted words.", "is": "Their role."}),
        "alike": typed("boolean", "Whether it holds for every line set the same way."),
        "reason": typed(["string", "null"], "Why."),
        "position": ref("position"),
        "places": typed("integer", "How many lines or tables it touched."),
    }
    return array("The layout corrections applied.", closed("A correction.", keys))


def provenance_schema() -> Schema:
    source = {
        "name": typed("string", "The file's name."),
        "sha256": typed(
            "string",
            "The hash of its bytes, or of the list of a book's files with their hashes.",
            pattern="^[0-9a-f]{64}$",
        ),
        "format": typed("string", "The format that its content shows."),
        "encoding": typed(["string", "null"], "Its encoding; null for a binary format."),
    }
    origin = {"position": ref("position"), "copies": ref("copies"), "errata": ref("errata")}
    joined = {"joined": array("The row or the description that it took in.", ref("position"))}
    text = {"text": array("Each block of the section's text.", ref("position"))}
    keys = {
        "format_version": {"description": "The version of this format.", "const": FORMAT_VERSION},
        "source": closed("The sheet.", source),
        "profile": closed("Its profile.", _texts(name="Its name.", reason="Why it was chosen.")),
        "records": mapping(
            "By id.", closed("Where a record is printed.", origin | joined, ["errata", "joined"])
        ),
        "sections": mapping("By id.", closed("Where a section is.", origin | text, ["errata"])),
        "repairs": _placed("Changes to the layout.", name="The repair.", detail="What it did."),
        "corrections": _correction_schema(),
        "furniture": _placed("Text set aside.", kind="What it is.", text="The text."),
        "diagnostics": array("The findings, in printed order.", ref("diagnostic")),
    }
    body = closed("Where a dataset's content comes from.", keys)
    return {"$schema": DRAFT, "title": "ruledex provenance", **body, "$defs": _definitions()}


def _texts(**descriptions: str) -> dict[str, Schema]:
    return {key: typed("string", description) for key, description in descriptions.items()}


def _placed(description: str, **texts: str) -> Schema:
    return array(
        description, closed("One of them.", _texts(**texts) | {"position": ref("position")})
    )


def _definitions() -> dict[str, Schema]:
    numbers = {
        "line": "The first line; in a format without lines, the paragraph or row.",
        "end_line": "The last line.",
        "cell": "The column, in a table.",
        "page": "The page.",
    }
    position = {key: typed("integer", text, minimum=1) for key, text in numbers.items()}
    position["file"] = typed("string", "The file's path, in a book of many files.")
    copy = {"position": ref("position"), "agrees": typed("boolean", "Whether it reads the same.")}
    erratum = _texts(
        key="What was corrected.", printed="The old words.", corrected="The new.", reason="Why."
    )
    diagnostic = {
        "severity": {"description": "How much it matters.", "enum": ["info", "warning", "error"]},
        **_texts(code="Its stable name.", message="What was found.", hint="What to try."),
        "position": {"description": "Where.", "anyOf": [ref("position"), {"type": "null"}]},
        "record": typed(["string", "null"], "The id of the record or section."),
        "file": position["file"],
        "correction": closed(
            "The layout correction that would settle a doubt.",
            _texts(**{"at": "The printed words.", "is": "Their role."}),
        ),
    }
    return {
        "position": closed("A place in the sheet.", position, ["cell", "page", "file"]),
        "copies": array("Where it is printed again.", closed("A copy.", copy)),
        "errata": array("The corrections applied.", closed("An erratum.", erratum)),
        "diagnostic": closed("A finding.", diagnostic, ["correction", "file"]),
    }
