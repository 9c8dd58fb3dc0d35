"""Find the note that a mark points to."""

from bisect import bisect_left
from collections.abc import Iterator

from ruledex.dataset.model import Data
from ruledex.document.markdown import NOTE_MARK, plain_text
from ruledex.mechanics.texts import Holder, Text

_Place = tuple[int, int]


def is_notes(data: Data, collection: str) -> bool:
    """Whether a collection's records are notes, named by their mark."""
    definition = data["definitions"].get(collection)
    return definition is not None and definition.get("role") == "notes"


def marks(holder: Holder, texts: list[Text]) -> Iterator[str]:
    """The note marks in a record's list of them, then those in its prose."""
    for key, field in holder.fields.items():
        if field.get("role") == "notes":
            yield from holder.record.get(key) or ()
    for text in texts:
        if text.is_markdown and "[^" in text.value:
            yield from map(plain_text, NOTE_MARK.findall(text.value))


class Notes:
    """The notes of a dataset. Several tables may each have their own note 1."""

    def __init__(self, data: Data) -> None:
        self._places: dict[str, _Place] = {}
        self._by_mark: dict[str, list[tuple[_Place, str]]] = {}
        notes = [n for c, group in data["collections"].items() if is_notes(data, c) for n in group]
        for number, section in enumerate(data["sections"] if notes else ()):
            for rank, id_ in enumerate([section["id"], *section["records"]]):
                self._places[id_] = (number, rank)
        for place, id_, mark in sorted((self._places[n["id"]], n["id"], n["name"]) for n in notes):
            self._by_mark.setdefault(mark, []).append((place, id_))

    def __bool__(self) -> bool:
        return bool(self._by_mark)

    def find(self, mark: str, id_: str) -> str | None:
        """The id of the note in the section nearest to a record: the later one on a tie."""
        if not (notes := self._by_mark.get(mark)):
            return None
        place = self._places[id_]
        at = bisect_left(notes, (place, ""))
        neighbours = notes[at : at + 1] + notes[max(at - 1, 0) : at]
        return min(neighbours, key=lambda note: abs(note[0][0] - place[0]))[1]
