"""Read an entry's fields from their sources, and keep in its text whatever no field reads."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ruledex.dataset.model import Json, Record
from ruledex.document.markdown import to_markdown
from ruledex.document.rich import BOLD, ITALIC, Mark, Rich, Run, join
from ruledex.document.tree import Block, Paragraph, texts
from ruledex.entries.model import Blocks, Entry, Value
from ruledex.profiles.fields import Unparsed, empty_value, read_field
from ruledex.profiles.inference import infer_notation
from ruledex.profiles.model import CollectionSpec, FieldSpec, label_key
from ruledex.profiles.parsers import PARSERS, mended
from ruledex.profiles.printed import all_marks, outside_parts, printed_values
from ruledex.text.labels import split_label
from ruledex.text.numerals import Notation
from ruledex.text.phrases import is_blank

_ABSENT = Value("", ())


@dataclass(slots=True)
class Reading:
    """What an entry's fields gave. `unread` lists what none of them took; it ends `text`.

    `mended` gives, by key, a value as printed and as read, where letters stood for digits.
    `parts` has the reading of each named entry, with the field that holds it.
    """

    fields: dict[str, Json] = field(default_factory=dict)
    text: str = ""
    unparsed: dict[str, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    mended: dict[str, tuple[str, str]] = field(default_factory=dict)
    parts: "list[tuple[FieldSpec, Entry, Reading]]" = field(default_factory=list)

    def content(self, entry: Entry) -> Record:
        """The keys that a record and a named entry have alike."""
        content: Record = {"name": entry.name}
        if entry.aliases:
            content["aliases"] = list(entry.aliases)
        content |= self.fields
        content["text"] = self.text
        if self.unparsed:
            content["unparsed"] = self.unparsed
        return content

    def add_parts(self, spec: FieldSpec, value: Value, read: "Reader", language: str) -> None:
        """Fill a field of the type `entries`. A part's section is its subheading."""
        self.fields[spec.key] = []
        for part in value.parts:
            own = read(part, spec.fields, value.label, language)
            self.parts.append((spec, part, own))
            self.fields[spec.key].append(own.content(part) | {"mechanics": [], "refs": []})


Reader = Callable[[Entry, tuple[FieldSpec, ...], str, str], Reading]


def read_entry(entry: Entry, fields: tuple[FieldSpec, ...], section: str, language: str) -> Reading:
    """Read a profile's fields. `section` is the nearest heading."""
    sources, done = _Sources(entry, section, fields), Reading()
    for spec in fields:
        if spec.type == "entries":
            done.add_parts(spec, sources.with_parts(spec), read_entry, language)
            continue
        name, value = sources.find(spec)
        if fixed := _mended(spec, value.plain, language):
            done.mended[spec.key] = value.plain, fixed
            value = Value(value.label, (Paragraph(Rich(fixed), entry.position),))
        try:
            done.fields[spec.key] = sources.read(spec, name, value, language)
        except Unparsed:
            done.fields[spec.key], done.unparsed[spec.key] = None, value.plain
    unread = sources.unread()
    done.text = to_markdown([*sources.body, *(as_line(entry, value) for value in unread)])
    done.unread = [value.label or value.plain for value in unread]
    return done


def read_inferred(
    entry: Entry, fields: tuple[FieldSpec, ...], section: str, language: str
) -> Reading:
    """Without a profile each printed value has a field that reads it whole, and no other is set."""
    values, whole = _apart_from_parts(entry, fields)
    done = Reading(text=to_markdown(entry.body) if entry.body else "")
    for spec in fields:
        value = values.get(spec.column_keys[0]) if spec.source == "label" else None
        printed = value.plain if value else entry.qualifier if spec.source == "qualifier" else ""
        if spec.source == "section":
            done.fields[spec.key] = section or None
        elif spec.source == "marks":
            done.fields |= {spec.key: marks} if (marks := all_marks(entry)) else {}
        elif spec.type == "entries":
            if spec.column_keys[0] in whole:
                done.add_parts(spec, whole[spec.column_keys[0]], read_inferred, language)
        elif spec.derived_from:
            if (found := read_field(spec, printed, language).value) is not None:
                done.fields[spec.key] = found
        elif value and spec.type == "prose" and not is_blank(printed):
            done.fields[spec.key] = to_markdown(value.blocks)
        elif value or printed:
            if fixed := _mended(spec, printed, language):
                done.mended[spec.key], printed = (printed, fixed), fixed
            try:
                done.fields[spec.key] = read_field(spec, printed, language).value
            except Unparsed:
                done.fields[spec.key], done.unparsed[spec.key] = None, printed
    return done


def _apart_from_parts(
    entry: Entry, fields: tuple[FieldSpec, ...]
) -> tuple[dict[str, Value], dict[str, Value]]:
    """An entry's values less the parts that a field reads as entries, then those values whole."""
    values = printed_values(entry)
    if not any(value.parts for value in entry.values):
        return values, {}
    keys = (key for spec in fields if spec.type == "entries" for key in spec.column_keys)
    whole = {key: values[key] for key in keys if key in values and values[key].parts}
    for key, value in whole.items():
        values[key] = outside_parts(value)
        if not values[key].blocks:
            del values[key]
    return values, whole


def _mended(spec: FieldSpec, printed: str, language: str) -> str | None:
    if spec.pattern or spec.is_list or printed.isdecimal() or spec.value_for(printed):
        return None
    return mended(spec.type, printed, spec.notation or Notation(language))


def with_notations(
    collection: CollectionSpec, entries: list[Entry], language: str
) -> CollectionSpec:
    """The collection with each field of numbers told how its column writes them."""
    numeric = [s for s in collection.fields if s.source == "label" and s.type in PARSERS]
    values = list(map(printed_values, entries)) if numeric else []
    told = {}
    for spec in numeric:
        column = [own[key].plain for own in values for key in spec.column_keys if key in own]
        notation = infer_notation(spec.label, column, language)
        parts = tuple(replace(part, notation=notation) for part in spec.parts)
        told[spec] = replace(spec, notation=notation, parts=parts)
    return replace(collection, fields=tuple(told.get(spec, spec) for spec in collection.fields))


def as_line(entry: Entry, value: Value) -> Paragraph:
    """A value as a line of text, after its label in bold."""
    text = join(texts(value.blocks))
    if label := value.label:
        text = join([Rich(f"{label} :", (Run(0, len(label), BOLD),)), text])
    return Paragraph(text, entry.position)


def _kind(spec: FieldSpec) -> str:
    """The name of a source other than a label. It starts with a space, which no label does."""
    return f" {spec.source} {spec.opening.source}" if spec.opening else f" {spec.source}"


class _Sources:
    def __init__(self, entry: Entry, section: str, fields: tuple[FieldSpec, ...]) -> None:
        self._entry, self._section = entry, section
        self._values, self._whole = _apart_from_parts(entry, fields)
        self._marks = all_marks(entry)
        self._read: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        self._all_read: set[str] = set()
        self._chosen: dict[str, Blocks] = {}
        self.body = list(entry.body)
        for spec in fields:
            if spec.source in ("italic", "bold", "opening"):
                self._set_apart(spec)
            elif spec.source == "label" and self._values.keys().isdisjoint(spec.column_keys):
                self._take_line(spec)

    def _take_line(self, spec: FieldSpec) -> None:
        """A label too rare to be read as a field is one where the profile asks for it."""
        for block in self.body:
            label = split_label(block.text) if isinstance(block, Paragraph) else None
            if label and label.body and label_key(label.name.plain) in spec.column_keys:
                value = Value(label.name.plain, (Paragraph(label.body, block.position),))
                self._values = self._values | {label_key(value.label): value}
                self.body.remove(block)
                return

    def _set_apart(self, spec: FieldSpec) -> None:
        """Move the paragraphs that a field chooses out of the text."""
        if (name := _kind(spec)) in self._chosen:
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

    def find(self, spec: FieldSpec) -> tuple[str, Value]:
        """A field's source, and a name for it that the fields of one source share."""
        if spec.source == "label":
            for key in spec.column_keys:
                if value := self._values.get(key):
                    return key, value
            return spec.column_keys[0], self._promoted(spec)
        name = _kind(spec)
        if spec.source == "text":
            return name, Value("", tuple(self.body))
        if name in self._chosen:
            return name, Value("", self._chosen[name])
        if spec.source == "marks":
            return name, self._line(", ".join(self._marks))
        return name, self._line(
            self._section if spec.source == "section" else self._entry.qualifier
        )

    def with_parts(self, spec: FieldSpec) -> Value:
        return next((self._whole[key] for key in spec.column_keys if key in self._whole), _ABSENT)

    def _line(self, text: str) -> Value:
        return Value("", (Paragraph(Rich(text), self._entry.position),)) if text else _ABSENT

    def _promoted(self, spec: FieldSpec) -> Value:
        """A column that gave the entry its name or its text can still be read by its label."""
        columns = self._entry.columns
        if columns and label_key(columns.text_label) in spec.column_keys:
            return Value("", tuple(self.body))
        named = columns and label_key(columns.name_label) in spec.column_keys
        return self._line(self._entry.name) if named else _ABSENT

    def read(self, spec: FieldSpec, name: str, value: Value, language: str) -> Json:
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
        for part in spec.parts if isinstance(result, dict) else ():
            if part.source == "text" and result[part.key] == empty_value(part):
                body = Value("", tuple(self.body)).plain
                result[part.key] = read_field(part, body, language).value
        if spans is not None and not was_read:
            self._all_read.remove(name)
            self._read[name] += spans
        return result

    def unread(self) -> list[Value]:
        is_plain = not (self._chosen or self._entry.qualifier or self._marks)
        if is_plain and self._all_read.issuperset(self._values):
            return []
        sources = {**self._values, **{name: Value("", b) for name, b in self._chosen.items()}}
        if self._entry.qualifier and f"({self._entry.qualifier})" not in self._entry.name:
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
