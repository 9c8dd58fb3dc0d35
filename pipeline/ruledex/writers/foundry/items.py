"""A record as the `system` data of a game system's item, following a profile's mapping."""

from ruledex.dataset.model import Field, Json, Record, parts_of
from ruledex.writers.tabular.columns import program_text
from ruledex.writers.values import show


def system_data(
    mapping: Json, record: Record, fields: dict[str, Field], description: str, language: str
) -> dict[str, Json]:
    """A field with no value is left out, so that the system's own default applies."""
    values = {
        path: _value(rule, record, fields, language)
        for path, rule in mapping.get("fields", {}).items()
    }
    if "description" in mapping:
        values[mapping["description"]] = description
    system: dict[str, Json] = {}
    for path, value in values.items():
        if value is not None:
            _put(system, path.split("."), value)
    return system


def unknown_sources(mapping: Json, fields: dict[str, Field]) -> list[str]:
    """The `from` paths that name nothing in a record, and would leave every item without."""
    paths = [rule["from"] for rule in mapping.get("fields", {}).values() if "from" in rule]
    return [path for path in paths if _field_at(path, fields) is None]


def _field_at(path: str, fields: dict[str, Field]) -> Field | None:
    text: Field = {"label": "", "type": "text"}
    found: Field | None = None
    known = dict.fromkeys(("id", "name", "aliases", "section"), text) | fields
    known["text"] = {"label": "", "type": "prose"}
    for key in path.split("."):
        if (found := known.get(key)) is None:
            return None
        known = {"text": text, **parts_of(found)}
    return found


def _value(rule: Json, record: Record, fields: dict[str, Field], language: str) -> Json:
    value: Json = record if "from" in rule else None
    for key in rule.get("from", "").split("."):
        value = value.get(key) if isinstance(value, dict) else None
    if value is None:
        # A value that did not parse is unknown, not absent: the default does not stand for it.
        is_unparsed = rule.get("from", "").partition(".")[0] in record.get("unparsed", {})
        return None if is_unparsed else rule.get("default")
    if "fixed" in rule:
        is_fixed = not isinstance(value, dict) or value.get("min") == value.get("max")
        return rule["fixed" if is_fixed else "variable"]
    field = _field_at(rule["from"], fields)
    shown = show(field, value, language) if field and rule.get("label") else value
    if "values" in rule:
        return rule["values"].get(program_text(value), rule.get("default", shown))
    return shown


def _put(tree: dict[str, Json], path: list[str], value: Json) -> None:
    for key in path[:-1]:
        if not isinstance(tree.get(key), dict):
            tree[key] = {}
        tree = tree[key]
    tree[path[-1]] = value
