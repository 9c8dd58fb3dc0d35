"""The schemas of what a profile and a settings file tell the exports, which the dataset copies."""

from ruledex.dataset.model import Json

_SCALAR = ["string", "number", "boolean"]
_PATH = "^[A-Za-z_][A-Za-z0-9_]*(\\.[A-Za-z_][A-Za-z0-9_]*)*$"


def mappings_schema() -> dict[str, Json]:
    return {
        "description": "How an export maps this collection to another tool's data.",
        "type": "object",
        "additionalProperties": False,
        "properties": {"foundry": _foundry()},
    }


def module_schema() -> dict[str, Json]:
    address = "^https?://[^\\s]+$"
    return {
        "description": "How the Foundry VTT module is published.",
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "id": _text("The module's id and folder.", "^[a-z0-9]+(-[a-z0-9]+)*$")
            | {"maxLength": 80, "examples": ["my-rules"]},
            "version": _text("The module's version.", "^[0-9A-Za-z][0-9A-Za-z.+-]*$")
            | {"examples": ["1.2.0"]},
            "manifest": _text("Where the latest module.json is published.", address)
            | {"examples": ["https://example.org/module.json"]},
            "download": _text("Where this version's module.zip is published.", address)
            | {"examples": ["https://example.org/module.zip"]},
            "players": {
                "description": "The packs that players may see. By default, all.",
                "type": "array",
                "items": {"type": "string"},
            },
        },
    }


def _foundry() -> dict[str, Json]:
    return {
        "description": "Makes each record an item of a Foundry VTT game system.",
        "type": "object",
        "additionalProperties": False,
        "required": ["system", "item_type"],
        "properties": {
            "system": _text("The game system's id.", "^[A-Za-z0-9_-]+$"),
            "item_type": _text("One of that system's item types.", "^[A-Za-z0-9_.-]+$"),
            "description": _text("The item's field that takes the whole rule, as HTML.", _PATH),
            "fields": {
                "description": "The item's other fields. A dot in a name nests them.",
                "type": "object",
                "propertyNames": {"pattern": _PATH},
                "additionalProperties": _item_field(),
            },
        },
    }


def _item_field() -> dict[str, Json]:
    return {
        "type": "object",
        "additionalProperties": False,
        "minProperties": 1,
        "dependentRequired": {
            "values": ["from"],
            "label": ["from"],
            "fixed": ["from", "variable"],
            "variable": ["from", "fixed"],
        },
        "properties": {
            "from": _text("A record's key, or a part such as `cost.min`.", "^[^.]+(\\.[^.]+)*$"),
            "default": _scalar("The value where the record has none, or none that `values` lists."),
            "values": {
                "description": "The item's value for each of the record's.",
                "type": "object",
                "additionalProperties": {"type": _SCALAR},
            },
            "label": {
                "description": "Whether to take the value as people read it, such as its label.",
                "type": "boolean",
            },
            "fixed": _scalar("The value for a cost or a roll that is one number."),
            "variable": _scalar("The value for any other cost or roll."),
        },
    }


def _text(description: str, pattern: str) -> dict[str, Json]:
    return {"description": description, "type": "string", "pattern": pattern}


def _scalar(description: str) -> dict[str, Json]:
    return {"description": description, "type": _SCALAR}
