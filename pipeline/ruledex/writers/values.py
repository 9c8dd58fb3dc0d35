"""A field's value as people read it, in plain text."""

from typing import Any

from ruledex.core.language import phrases
from ruledex.core.words import words
from ruledex.dataset.model import Data, Field, Json, Record
from ruledex.document.markdown import plain_text

_LABEL_LENGTH = 40


def wording(language: str) -> dict[str, Any]:
    return phrases("writers", language)


def show(field: Field, value: Json, language: str) -> str:
    """Labels for keys, yes or no, an object's printed text, and lists with commas."""
    if value is None:
        return ""
    if field["type"] == "entries":
        return "\n".join(_show_part(part, field.get("fields", {}), language) for part in value)
    if isinstance(value, list):
        return ", ".join(show(field, item, language) for item in value)
    if isinstance(value, dict):
        return str(value.get("text") or "")
    if isinstance(value, bool):
        return str(wording(language)["yes" if value else "no"])
    if isinstance(value, int | float):
        sign = "+" if field.get("signed") and value > 0 else ""
        return sign + number(value).replace(".", wording(language)["decimal"])
    if field["type"] == "prose":
        return plain_text(value)
    return field.get("values", {}).get(str(value), str(value))


def _show_part(part: Record, fields: dict[str, Field], language: str) -> str:
    """`Morsure — 2 m — Elle inflige 1d6 dégâts.`"""
    values = (show_field(part, key, field, language) for key, field in fields.items())
    return " — ".join(filter(None, [part["name"], *values, plain_text(part["text"])]))


def show_field(record: Record, key: str, field: Field, language: str) -> str:
    """One field of a record or a section. A value that did not parse shows as it was printed."""
    printed: str = record.get("unparsed", {}).get(key, "")
    return printed or show(field, record.get(key), language)


def is_subtitle(field: Field, language: str) -> bool:
    """Whether the field is the line under a name, whose label was never printed."""
    return bool(field["label"] == phrases("layout", language)["names"]["subtitle"])


def says_its_label(field: Field, value: Json, language: str) -> bool:
    """Whether prose opens with its field's label or a short form of it, as `Ex : ...` does."""
    opening, colon, _ = show(field, value, language)[:_LABEL_LENGTH].partition(":")
    said = " ".join(words(opening))
    return bool(colon) and len(said) > 1 and " ".join(words(field["label"])).startswith(said)


def number(value: float) -> str:
    return repr(value).removesuffix(".0")


def title_of(data: Data) -> str:
    return data["title"] or str(wording(data["language"])["untitled"])


def credits_of(data: Data) -> list[tuple[str, str]]:
    """The authors, edition and licence that are known, each after its label."""
    meta, labels = data["meta"], wording(data["language"])
    known = {
        "authors": ", ".join(meta["authors"]),
        "edition": meta["edition"],
        "licence": meta["licence"],
    }
    return [(labels[key], value) for key, value in known.items() if value]
