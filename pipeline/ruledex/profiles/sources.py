"""Read an entry's fields from their sources, and keep in its text whatever no field reads."""

from collections import defaultdict
from typing import NamedTuple

from ruledex.dataset.model import Json
from ruledex.document.markdown import to_markdown
from ruledex.document.phrases import is_blank
from ruledex.document.rich import BOLD, ITALIC, Mark, Rich, Run, join
from ruledex.document.tree import Block, Paragraph, texts
from ruledex.entries.model import Blocks, Entry, Value
from ruledex.profiles.fields import Unparsed, empty_value, read_field
from ruledex.profiles.model import CollectionSpec, FieldSpec, label_key


class Reading(NamedTuple):
    """`unread` lists what no field took; it ends `text`."""

    fields: dict[str, Json]
    text: str
    unparsed: dict[str, str]
    unread: list[str]


def printed_values(entry: Entry) -> dict[str, Value]:
    """An entry's values by label. A label printed twice has both texts."""
    values: dict[str, Value] = {}
    for value in entry.values:
        key = label_key(value.label)
        first = values.get(key)
        values[key] = Value(first.label, first.blocks + value.blocks) if first else value
    return values


def all_marks(entry: Entry) -> list[str]:
    in_values = [mark.label for value in entry.values for mark in value.text.marks]
    return list(dict.fromkeys([*entry.marks, *in_values])) if entry.marks or in_values else []


def read_entry(
    entry: Entry, collection: CollectionSpec, section: str, language: str, *, sparse: bool
) -> Reading:
    """`section` is the nearest heading. `sparse` leaves out the fields that are not printed."""
    sources = _Sources(entry, section, collection.fields)
    fields: dict[str, Json] = {}
    unparsed: dict[str, str] = {}
    for spec in collection.fields:
        if sparse and not sources.has(spec):
            continue
        try:
            fields[spec.key] = sources.read(spec, language)
        except Unparsed:
            fields[spec.key], unparsed[spec.key] = None, sources.value(spec).plain
    unread = sources.unread()
    text = to_markdown([*sources.body, *(_as_line(entry, *value) for value in unread)])
    return Reading(fields, text, unparsed, [value.label or value.plain for value in unread])


def _as_line(entry: Entry, label: str, blocks: Blocks) -> Paragraph:
    text = join(texts(blocks))
    if label:
        text = join([Rich(f"{label} :", (Run(0, len(label), BOLD),)), text])
    return Paragraph(text, entry.position)


class _Sources:
    def __init__(self, entry: Entry, section: str, fields: tuple[FieldSpec, ...]) -> None:
        self._entry, self._section = entry, section
        self._values = printed_values(entry)
        self._marks = all_marks(entry)
        self._read: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        self._all_read: set[str] = set()
        self._chosen: dict[str, Blocks] = {}
        self.body = list(entry.body)
        for spec in fields:
            if spec.source in ("italic", "bold", "opening"):
                self._set_apart(spec)

    def _set_apart(self, spec: FieldSpec) -> None:
        """Move the paragraphs that a field chooses out of the text."""
        if (name := self._name(spec)) in self._chosen:
            return
        style = ITALIC if spec.source == "italic" else BOLD
        chosen: list[Block] = []
        kept: list[Block] = []
        for block in self.body:
            if spec.opening and chosen:
                chosen.append(block)
            elif not isinstance(block, Paragraph):
                kept.append(block)
            elif spec.opening:
                found = spec.opening.search(block.text.plain)
                (chosen if found and found.start == 0 else kept).append(block)
            elif block.text.is_all(style):
                chosen.append(block._replace(text=block.text._replace(runs=())))
            else:
                kept.append(block)
        self._chosen[name], self.body = tuple(chosen), kept

    def _name(self, spec: FieldSpec) -> str:
        """Which source a field reads. Kinds start with a space, which no label does."""
        if spec.source != "label":
            return f" {spec.source} {spec.opening.source}" if spec.opening else f" {spec.source}"
        keys = spec.column_keys
        return keys[0] if len(keys) == 1 else next((k for k in keys if k in self._values), keys[0])

    def has(self, spec: FieldSpec) -> bool:
        if spec.source == "label":
            return spec.column_keys[0] in self._values
        return spec.source == "section" or bool(self.value(spec).blocks)

    def value(self, spec: FieldSpec) -> Value:
        name, entry = self._name(spec), self._entry
        if spec.source == "label":
            return self._values.get(name) or self._promoted(spec)
        if spec.source == "text":
            return Value("", tuple(self.body))
        if name in self._chosen:
            return Value("", self._chosen[name])
        if spec.source == "marks":
            return self._line(", ".join(self._marks))
        return self._line(entry.qualifier if spec.source == "qualifier" else self._section)

    def _line(self, text: str) -> Value:
        return Value("", (Paragraph(Rich(text), self._entry.position),) if text else ())

    def _promoted(self, spec: FieldSpec) -> Value:
        """A column that gave the entry its name or its text can still be read by its label."""
        columns = self._entry.columns
        if columns and label_key(columns.text_label) in spec.column_keys:
            return Value("", tuple(self.body))
        named = columns and label_key(columns.name_label) in spec.column_keys
        return self._line(self._entry.name if named else "")

    def read(self, spec: FieldSpec, language: str) -> Json:
        name, value = self._name(spec), self.value(spec)
        was_read = name in self._all_read
        self._all_read.add(name)  # a value that does not parse is kept whole
        if spec.source == "marks":
            return self._marks
        if spec.type == "prose" and spec.pattern is None:
            if is_blank(value.plain):
                return empty_value(spec)
            if spec.is_list:
                return [to_markdown([block]) for block in value.blocks]
            return to_markdown(value.blocks)
        result, spans = read_field(spec, value.plain, language)
        if spans is not None and not was_read:
            self._all_read.remove(name)
            self._read[name] += spans
        return result

    def unread(self) -> list[Value]:
        sources = {**self._values, **{name: Value("", b) for name, b in self._chosen.items()}}
        if self._entry.qualifier:
            sources[" qualifier"] = self._line(f"({self._entry.qualifier})")
            self._read[" qualifier"] = [(a + 1, b + 1) for a, b in self._read[" qualifier"]]
        left = [
            value
            for name, value in sources.items()
            if name not in self._all_read and _has_unread_words(value.plain, self._read[name])
        ]
        if self._marks and " marks" not in self._all_read:
            marks = Rich("", (), tuple(Mark(0, label) for label in self._marks))
            left.append(Value("", (Paragraph(marks, self._entry.position),)))
        return left


def _has_unread_words(text: str, spans: list[tuple[int, int]]) -> bool:
    if not spans:
        return not is_blank(text)
    read = {at for start, end in spans for at in range(start, end)}
    return any(char.isalnum() and at not in read for at, char in enumerate(text))
