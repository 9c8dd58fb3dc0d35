"""Word documents (DOCX).

Headings come from styles and outline levels, or from short paragraphs in larger type. Lists have
the markers that Word would print. Lines of tab-separated text, two or more in a row, are a table.
Text boxes follow the paragraph that anchors them, and notes come last. Tracked changes are read
as accepted. Page headers and footers, comments, the table of contents, the computed numbers of
headings, and hidden text are page furniture. Struck-out text is kept between `~~`.

Warnings: `object-unread` for an embedded spreadsheet, chart or diagram, and for an altChunk.
"""

from collections.abc import Iterator

from ruledex.document.tree import Document
from ruledex.readers.office.archive import Archive, Element, damaged, whole_number
from ruledex.readers.office.building import lay_out
from ruledex.readers.office.docx_styles import (
    NUMBER_FORMS,
    Numbering,
    Properties,
    Styles,
    W,
    is_on,
    outlined,
    properties,
    value,
)
from ruledex.readers.office.docx_tables import read_table
from ruledex.readers.office.equations import MATH, equation
from ruledex.readers.office.items import (
    Alert,
    Aside,
    Footnote,
    Item,
    NoteMarks,
    Passage,
    Role,
    Type,
    asides,
    framed,
    unread_object,
)
from ruledex.text.markers import spell
from ruledex.text.symbols import as_drawn

_CHOICES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_NOT_TEXT = frozenset(W + name for name in ("del", "moveFrom", "pPr", "rPr", "sdtPr", "tcPr", "rt"))
_CHARACTERS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_INSERTED = Alert(
    "object-unread",
    "an inserted web page or document (altChunk) is not read",
    "Open the file in Word or LibreOffice and save it again: that makes it ordinary text.",
)
_NOTE_FORMS = {"footnote": "decimal", "endnote": "lowerRoman"}


def read_docx(data: bytes) -> Document:
    archive = Archive(data)
    main = next(iter(archive.related("", "officeDocument")), "word/document.xml")
    body = archive.xml(main).find(f"{W}body")
    if body is None:
        raise damaged(f"{main} has no body")

    def parts(kind: str) -> list[Element]:
        usual = f"word/{kind}.xml"
        return archive.related_xml(main, kind) or ([archive.xml(usual)] if usual in archive else [])

    notes = _Notes([*parts("footnotes"), *parts("endnotes")], [body, *parts("settings")])
    styles, numbering = Styles(parts("styles")), Numbering(parts("numbering"))
    items = _Story(styles, numbering, notes).items(body, {})
    for mark, note in list(notes.cited.values()):
        items.append(Footnote(mark, _Story(styles, numbering, notes).note(note, mark)))
    for kind, name in (
        ("header", "page-header"),
        ("footer", "page-footer"),
        ("comments", "comment"),
    ):
        for part in parts(kind):
            items += asides(name, _Story(styles, numbering, notes).items(part, {}))
    stated = archive.related_xml("", "core-properties")
    return lay_out(items, stated[0].findtext("{*}title") if stated else None)


class _Notes:
    """Footnotes and endnotes, numbered as they are cited."""

    def __init__(self, parts: list[Element], settings: list[Element]) -> None:
        self.cited: dict[tuple[str, str], tuple[str, Element]] = {}
        self._notes = {(n.tag.removeprefix(W), n.get(f"{W}id", "")): n for p in parts for n in p}
        self._marks = NoteMarks()
        self._next: dict[str, int] = {}
        self._forms: dict[str, str] = {}
        for kind, form in _NOTE_FORMS.items():
            found = next((each for root in settings for each in root.iter(f"{W}{kind}Pr")), None)
            self._next[kind] = whole_number(value(found, "numStart"), 1)
            self._forms[kind] = NUMBER_FORMS.get(value(found, "numFmt") or form, "1")

    def cite(self, reference: Element, custom: str) -> str | None:
        kind = reference.tag.removeprefix(W).removesuffix("Reference")
        key = (kind, reference.get(f"{W}id", ""))
        if key in self._notes and key not in self.cited:
            printed = custom or spell(self._next[kind], self._forms[kind])
            self._next[kind] += not custom
            self.cited[key] = (self._marks.unique(printed), self._notes[key])
        return self.cited[key][0] if key in self.cited else None


class _Story:
    """Reads one flow of text: the body, a note, a page header."""

    def __init__(self, styles: Styles, numbering: Numbering, notes: _Notes) -> None:
        self._styles, self._numbering, self._notes = styles, numbering, notes
        # The fields that are open: "code" until its result starts, then "contents" or "result".
        self._fields: list[str] = []
        self._code = ""

    def note(self, note: Element, mark: str) -> list[Item]:
        first = next(note.iter(f"{W}t"), None)
        if first is not None and (first.text or "").strip() == mark:
            first.text = ""  # a mark that the author chose is typed again in the note
        return self.items(note, {})

    def items(self, parent: Element, inherited: Properties) -> list[Item]:
        items: list[Item] = []
        passage = Passage()
        for child in _content(parent):
            if child.tag == f"{W}p":
                if role := self._paragraph(child, passage, inherited):
                    items += passage.items(role)
                    passage = Passage()
            elif child.tag == f"{W}tbl":
                items.append(read_table(child, self._styles, self.items))
            elif child.tag == f"{W}altChunk":
                items.append(_INSERTED)
            else:
                inner = self.items(child, inherited)
                kind = _furniture_kind(child)
                items += asides(kind, inner) if kind else inner
        return items + passage.items(Role()) if passage else items

    def _paragraph(self, element: Element, passage: Passage, inherited: Properties) -> Role | None:
        """Add the text to the passage. There is no role where it runs on into the next one."""
        own = properties(element, "pPr")
        style = self._styles.of_paragraph(own.get("pStyle"))
        self._inline(element, passage, inherited | style.run)
        ending = properties(element.find(f"{W}pPr"), "rPr") if "rPr" in own else {}
        frame = element.find(f"{W}pPr/{W}framePr") if "framePr" in own else None
        initial = frame is not None and frame.get(f"{W}dropCap", "none") != "none"
        if initial or "del" in ending or "moveFrom" in ending:
            return None
        whole = style.paragraph | own
        marker, depth = self._numbering.next_item(whole)
        look = self._styles.paragraph_look(whole, style.run)
        return outlined(style.role, own)._replace(marker=marker, depth=depth, look=look)

    def _inline(self, parent: Element, passage: Passage, inherited: Properties) -> None:
        for child in _content(parent):
            if child.tag == f"{W}r":
                self._run(child, passage, self._styles.look(child, inherited))
            elif _furniture_kind(child) == "placeholder":
                passage.after.append(Aside("placeholder", _text(child)))
            elif child.tag == f"{MATH}oMath":
                passage.add(equation(child), self._styles.look(child, inherited))
            else:
                self._inline(child, passage, inherited)

    def _run(self, run: Element, passage: Passage, look: Type) -> None:
        for child in _content(run):
            tag = child.tag
            if tag in (f"{W}fldChar", f"{W}instrText"):
                passage.add(_form_value(child), look)
                self._field(child)
            elif self._fields[-1:] == ["code"]:
                continue
            elif tag in (f"{W}footnoteReference", f"{W}endnoteReference"):
                custom = _custom_mark(run) if is_on(child.get(f"{W}customMarkFollows")) else ""
                if mark := self._notes.cite(child, custom):
                    passage.mark(mark)
            elif (text := _characters(child)) is not None:
                listed = self._fields[-1:] == ["contents"]
                passage.add(text, look._replace(unread="contents") if listed else look)
            elif tag == f"{W}ruby":
                self._inline(child, passage, {})
            else:
                self._drawing(child, passage)

    def _field(self, element: Element) -> None:
        step = element.get(f"{W}fldCharType")
        if step == "begin":
            self._fields.append("code")
            self._code = ""
        elif step is None:
            self._code = (self._code + (element.text or "")).lstrip()[:8]
        elif self._fields and self._fields.pop() and step == "separate":
            outer = self._fields[-1] if self._fields else "result"
            listing = self._code.upper().split()[:1] in (["TOC"], ["INDEX"])
            self._fields.append("contents" if listing else outer)

    def _drawing(self, drawing: Element, passage: Passage) -> None:
        """A picture set in the line is part of it. One that floats beside it is not."""
        inside = list(self._drawn(drawing))
        in_line = drawing.find("{*}inline") is not None or any(
            "absolute" not in shape.get("style", "")
            for shape in drawing.iterfind("{*}shape[{*}imagedata]")
        )
        if in_line and all(isinstance(item, Aside) for item in inside):
            passage.picture(next((item.text for item in inside if isinstance(item, Aside)), ""))
        else:
            passage.after += inside

    def _drawn(self, parent: Element) -> Iterator[Item]:
        for child in _content(parent):
            if child.tag == f"{W}txbxContent":
                yield from framed(
                    _Story(self._styles, self._numbering, self._notes).items(child, {})
                )
            elif child.tag.endswith(("}OLEObject", "}chart", "}relIds")):
                yield unread_object()
            elif child.tag.endswith("}docPr"):
                yield Aside("picture", child.get("descr") or child.get("title", ""))
            else:
                yield from self._drawn(child)


def _content(parent: Element) -> Iterator[Element]:
    """The children that may print something. Of a drawing saved twice, the first copy."""
    for child in parent:
        if child.tag == _CHOICES:
            for copy in sorted(child, key=lambda copy: not _text(copy))[:1]:
                yield from _content(copy)
        elif child.tag not in _NOT_TEXT:
            yield child


def _text(element: Element) -> str:
    return "".join(text.text or "" for text in element.iter(f"{W}t", f"{MATH}t"))


def _furniture_kind(element: Element) -> str:
    if element.tag != f"{W}sdt":
        return ""
    if value(element, "sdtPr", "docPartObj", "docPartGallery") == "Table of Contents":
        return "contents"
    return "placeholder" if is_on(value(element, "sdtPr", "showingPlcHdr")) else ""


def _custom_mark(run: Element) -> str:
    """Take out the mark that an author typed, in the reference's run or in the next."""
    for holder in (run, run.getnext()):
        for child in () if holder is None else holder.iterchildren(f"{W}t", f"{W}sym"):
            text = _characters(child) or ""
            child.clear()
            return text
    return ""


def _characters(element: Element) -> str | None:
    if element.tag == f"{W}t":
        return (element.text or "").replace("\n", " ")
    if element.tag == f"{W}br":
        return "\f" if element.get(f"{W}type") in ("page", "column") else "\n"
    if element.tag != f"{W}sym":
        return _CHARACTERS.get(element.tag)
    try:
        code = int(element.get(f"{W}char", "")[-4:], 16)
    except ValueError:
        return ""
    is_character = code >= 0x20 and not 0xD800 <= code < 0xE000
    return as_drawn(chr(code), element.get(f"{W}font", "")) if is_character else ""


def _form_value(field: Element) -> str:
    """What an old form field shows: it has no text of its own."""
    if (box := field.find(f"{W}ffData/{W}checkBox")) is not None:
        return "☒ " if is_on(value(box, "checked") or value(box, "default")) else "☐ "
    entries = field.findall(f"{W}ffData/{W}ddList/{W}listEntry")
    chosen = whole_number(value(field, "ffData", "ddList", "result"), 0)
    return entries[chosen].get(f"{W}val", "") if 0 <= chosen < len(entries) else ""
