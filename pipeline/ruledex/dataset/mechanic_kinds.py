"""The kinds of mechanic that a record can carry, with their keys and their schema."""

from ruledex.dataset.model import Field, FieldType, Json

DISTANCE_UNITS = ("yard", "inch", "foot", "mile", "centimetre", "metre", "kilometre", "square")
TIME_UNITS = ("turn", "round", "second", "minute", "hour", "day", "week", "month", "year")
MOMENTS = (
    "end_of_turn", "start_of_next_turn", "end_of_next_turn",
    "end_of_round", "start_of_next_round", "end_of_next_round",
    "end_of_encounter", "scene_change",
)  # fmt: skip


def _key(
    type_: FieldType, label: str, *, required: bool = False, least: int | None = None
) -> Field:
    key: Field = {"label": label, "type": type_, "required": required}
    if least is not None:
        key["min"] = least
    return key


def _choice(label: str, values: tuple[str, ...], *, required: bool = False) -> Field:
    labels = {value: value.replace("_", " ") for value in values}
    return {"label": label, "type": "enum", "required": required, "values": labels}


_AMOUNT = _key("number", "How much, if it is a fixed number", least=0)
_ROLLED = _key("text", "The dice that say how much, such as 2d6+1, if it is rolled")
_FOCUSES: Field = {
    "label": "The focuses printed after the ability; any one applies",
    "type": "text",
    "list": True,
    "required": True,
}

# Each kind's keys beside `kind` and `text`, defined as a collection's fields are. A key that is
# not required is left out where the text does not state it, and has one type in all kinds.
KINDS: dict[str, dict[str, Field]] = {
    "dice": {
        "count": _key("integer", "The number of dice", required=True, least=1),
        "sides": _key("integer", "The sides of each die", required=True, least=2),
        "bonus": _key("integer", "A number added to the roll"),
        "stat": _key("text", "A stat added to the roll"),
        "die": _key("text", "The profile's key for a special die"),
    },
    "test": {
        "ability": _key("text", "What is tested, as the profile spells it"),
        "focuses": _FOCUSES,
        "target": _key("integer", "The number to reach, if it is fixed", least=0),
        "target_base": _key("integer", "The fixed part of a target such as 10 + a stat", least=0),
        "target_stat": _key("text", "The stat added to target_base"),
        "against": {
            "label": "What the other side tests",
            "type": "object",
            "parts": {"ability": _key("text", "Its ability", required=True), "focuses": _FOCUSES},
        },
    },
    "modifier": {
        "stat": _key("text", "The profile's key for what is modified"),
        "value": _key("number", "The signed change", required=True),
        "unit": _choice("The change's unit, if it is not points", ("percent",)),
    },
    "formula": {
        "stat": _key("text", "The profile's key for what is multiplied", required=True),
        "factor": _key("number", "The multiplier: 0.5 for a half", required=True, least=0),
    },
    "distance": {
        "value": _AMOUNT,
        "dice": _ROLLED,
        "unit": _choice("The unit of length", DISTANCE_UNITS, required=True),
    },
    "duration": {
        "until": _choice("The moment when it ends", MOMENTS),
        "amount": _AMOUNT,
        "dice": _ROLLED,
        "unit": _choice("The unit of time", TIME_UNITS),
    },
    "interval": {
        "amount": _AMOUNT,
        "dice": _ROLLED,
        "unit": _choice("The unit of time", TIME_UNITS, required=True),
    },
    "difficulty": {"value": _key("number", "The level of difficulty", required=True, least=0)},
    "zone": {"zone": _key("text", "The profile's key for a range band", required=True)},
    "damage": {"amount": _AMOUNT, "dice": _ROLLED},
    "resource": {
        "resource": _key("text", "The profile's key for a pool of points", required=True),
        "change": _choice("What happens to the points", ("spend", "gain", "lose"), required=True),
        "amount": _AMOUNT,
        "dice": _ROLLED,
    },
}

_MEANINGS = {
    "dice": "A roll of dice.",
    "test": "A test of an ability.",
    "modifier": "A bonus or a penalty.",
    "formula": "A multiple of a stat.",
    "distance": "A length.",
    "duration": "How long something lasts: until a moment, or an amount of time.",
    "interval": "How often something happens again.",
    "difficulty": "A level of difficulty.",
    "zone": "A range band.",
    "damage": "An amount of damage.",
    "resource": "Points spent, gained or lost.",
}
_JSON_TYPES = {"text": "string", "enum": "string"}


def mechanic_schema() -> dict[str, Json]:
    """The JSON Schema of one mechanic."""
    kind = {"description": "What sort of mechanic this is.", "type": "string", "enum": list(KINDS)}
    return {
        "description": "A mention of a game mechanic. It does not say who is affected.",
        "type": "object",
        "required": ["kind"],
        "properties": {"kind": kind},
        "oneOf": [_kind_schema(name) for name in KINDS],
    }


def _kind_schema(kind: str) -> dict[str, Json]:
    keys = _object_schema(KINDS[kind])
    text = {"description": "The words that it was read from.", "type": "string", "minLength": 1}
    return {
        "title": f"{kind} mechanic",
        "description": _MEANINGS[kind],
        **keys,
        "required": ["kind", "text", *keys["required"]],
        "properties": {
            "kind": {"description": _MEANINGS[kind], "const": kind},
            "text": text,
            **keys["properties"],
        },
    }


def _object_schema(keys: dict[str, Field]) -> dict[str, Json]:
    return {
        "type": "object",
        "required": [name for name, key in keys.items() if key.get("required")],
        "properties": {name: _key_schema(key) for name, key in keys.items()},
        "additionalProperties": False,
    }


def _key_schema(key: Field) -> dict[str, Json]:
    schema: dict[str, Json] = {"type": _JSON_TYPES.get(key["type"], key["type"])}
    if "parts" in key:
        schema = _object_schema(key["parts"])
    if "values" in key:
        schema["enum"] = list(key["values"])
    if "min" in key:
        schema["minimum"] = key["min"]
    if key.get("list"):
        schema = {"type": "array", "items": schema}
    return {"description": f"{key['label']}.", **schema}
