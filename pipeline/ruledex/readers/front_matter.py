"""Front matter and `key:: value` lines: a rule's fields, among the settings of a site."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ruledex.core.diagnostics import Diagnostic, Position
from ruledex.core.language import in_any_language
from ruledex.core.toml_files import parse_toml
from ruledex.core.words import shorten, words
from ruledex.document.looks import FRONT_MATTER, Look
from ruledex.document.moving import concatenated, placed
from ruledex.document.rich import BOLD, Rich, Run, join
from ruledex.document.spans import plain
from ruledex.document.tree import Block, Document, Furniture, Heading, Paragraph, on_one_line, texts

_FIELD = Look(FRONT_MATTER)

# A key touches its colon, unlike the name of a French rule between two ruled lines.
_OPENING = re.compile(
    r"\n*+(?:(---) *\n\s*+(?:#.*\n)*+[\w\"'-]++(?: [\w\"'-]++)?:\s|(\+\+\+) *\n\s*+[\w-]++ *=)"
)
_INLINE_FIELD = re.compile(r"([^\W\d_][^:.!?]{0,40}?) ?::(?: |$)")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_MARKUP = re.compile(r"[*_\[<&`\n]")


class _Entry(NamedTuple):
    """A key's value, made of texts, lists and dictionaries, and its lines as they are typed."""

    key: str
    value: Any
    position: Position
    source: str


def split_front_matter(text: str) -> tuple[str, str]:
    """The text with its front matter blanked out, and that matter, from line 1 to its last."""
    opening = _OPENING.match(text)
    fence = r"(?:---|\.\.\.)" if opening and opening[1] else r"\+\+\+"
    closing = opening and re.compile(rf"\n{fence} *$", re.MULTILINE).search(text, opening.end() - 1)
    if not closing:
        return text, ""
    return "\n" * text.count("\n", 0, closing.end()) + text[closing.end() :], text[
        : closing.start()
    ]


def with_front_matter(document: Document, matter: str, *, in_book: bool) -> Document:
    """The document with its fields first. What only steers a site is furniture.

    Keys such as `description` or `tags` may be either: they are fields in a book, or beside others.
    """
    entries, findings = _entries(matter)
    titles = [e for e in entries if _is("titles", e.key) and isinstance(e.value, str) and e.value]
    title = next(
        (e for e in titles if e.key.lower().startswith("tit")), titles[0] if titles else None
    )
    data = {
        at: e for at, e in enumerate(entries) if not _is("titles", e.key) and not _is_plumbing(e)
    }
    if not in_book and all(_is("page_keys", e.key) for e in data.values()):
        data = {}
    fields = {index: _fields(e.key, e.value, e.position) for index, e in data.items()}
    # Authors copy a value into the front matter to sort by it.
    named = [
        b
        for part in fields.values()
        for b in part.blocks
        if isinstance(b, Paragraph) and b.look != _FIELD
    ]
    printed = (
        {tuple(words(text.plain)) for text in texts([*document.blocks, *named])}
        if fields
        else set()
    )
    fields = {index: part for index, part in fields.items() if not _is_copy(part, printed)}
    unread = (entry for index, entry in enumerate(entries) if index not in fields)
    aside = [Furniture("front-matter", entry.source, entry.position) for entry in unread]
    read = list(fields.values())
    # Values come before the lists of named entries, which have headings.
    read.sort(key=lambda part: any(isinstance(block, Heading) for block in part.blocks))
    return document._replace(
        blocks=(*(block for part in read for block in part.blocks), *document.blocks),
        title=plain(title.value).plain if title else document.title,
        furniture=(*aside, *document.furniture),
        diagnostics=(*findings, *document.diagnostics),
        links=(*(link for part in read for link in part.links), *document.links),
    )


def with_inline_fields(document: Document) -> Document:
    """Reads `key:: value`, as Obsidian, Logseq and Homebrewery have it, as a labelled value."""
    blocks: list[Block] = []
    aside = []
    for block in document.blocks:
        found = isinstance(block, Paragraph) and _INLINE_FIELD.match(block.text.plain)
        if not found or not isinstance(block, Paragraph):
            blocks.append(block)
        elif _is("plumbing", found[1]) or not (value := block.text.cut(found.end())):
            aside.append(Furniture("front-matter", block.text.plain, block.position))
        else:
            look = block.look._replace(style=FRONT_MATTER)
            blocks.append(Paragraph(_labelled(found[1], value), block.position, look=look))
    return document._replace(blocks=tuple(blocks), furniture=(*document.furniture, *aside))


def _entries(matter: str) -> tuple[list[_Entry], list[Diagnostic]]:
    lines, findings = matter.split("\n"), []
    if (found := _parsed(matter)) is None:
        # One bad value must not cost the others: each key is read on its own.
        found, line = [], 1
        for part in re.split(r"\n(?=[^\s#-])", matter):
            key, *value = re.split(r"\s*[:=]\s*", part, maxsplit=1)
            alone = _parsed(part) if value else []
            if alone is None:
                message = f'the front matter\'s "{shorten(key)}" is not valid, and is kept as typed'
                hint = "Put quotes around a value that holds a colon, and indent with spaces."
                findings.append(
                    Diagnostic(
                        "warning", "front-matter-invalid", message, hint, Position(line, line)
                    )
                )
                alone = [(key, value[0].strip("\"' \n"), 1)]
            found += ((key, value, line) for key, value, _ in alone)
            line += part.count("\n") + 1
    ends = [line - 1 for _, _, line in found[1:]] + [len(lines)]
    places = [
        Position(line, max(line, end)) for (_, _, line), end in zip(found, ends, strict=False)
    ]
    return [
        _Entry(key, value, at, "\n".join(lines[at.line - 1 : at.end_line]).strip())
        for (key, value, _), at in zip(found, places, strict=True)
    ], findings


def _parsed(matter: str) -> list[tuple[str, Any, int]] | None:
    """Each key with its value and its line; None if the matter is not valid."""
    import yaml

    try:
        return list(_toml(matter) if matter.lstrip().startswith("+++") else _yaml(matter))
    except (yaml.YAMLError, ValueError, OverflowError):
        return None


def _yaml(matter: str) -> Iterator[tuple[str, Any, int]]:
    """Values stay as typed: YAML's own types would make 90 of `1:30`, and false of `no`."""
    import yaml

    seen: set[int] = set()

    def value(node: yaml.Node) -> Any:
        if isinstance(node, yaml.ScalarNode):
            return "" if not node.style and node.value in ("~", "null") else node.value
        if id(node) in seen:  # an alias may repeat a list without end
            return ""
        seen.add(id(node))
        if isinstance(node, yaml.MappingNode):
            return {str(value(key)): value(inner) for key, inner in node.value}
        return list(map(value, node.value))

    root = yaml.compose(matter, yaml.BaseLoader)
    if not isinstance(root, yaml.MappingNode):
        raise ValueError("no keys")
    for key, node in root.value:
        yield str(value(key)), value(node), key.start_mark.line + 1


def _toml(matter: str) -> Iterator[tuple[str, Any, int]]:
    source = matter.replace("+++", "", 1)
    for key, value in parse_toml(source).items():
        found = re.search(rf"^[\[\" ]*{re.escape(key)}\b", source, re.MULTILINE)
        yield key, value, source.count("\n", 0, found.start() if found else 0) + 1


def _is(kind: str, key: str) -> bool:
    return "".join(words(key)) in in_any_language("front_matter", kind)


def _is_plumbing(entry: _Entry) -> bool:
    """A site's own key, or an address: Hugo's `aliases` are redirections."""
    first = entry.value[0] if isinstance(entry.value, list) and entry.value else entry.value
    is_address = isinstance(first, str) and re.fullmatch(
        r"(?:https?:|\.*)/\S++|\S+\.(?:png|jpe?g|webp|svg)", first
    )
    return _is("plumbing", entry.key) or bool(is_address)


def _fields(label: str, value: Any, at: Position) -> Document:
    """`range: {short: 9}` gives `range short : 9`, and a list of named things gives entries."""
    label = " ".join(_HUMP.sub(" ", label).replace("_", " ").split())
    if isinstance(value, dict):
        return concatenated([_fields(f"{label} {key}", inner, at) for key, inner in value.items()])
    if (
        isinstance(value, list)
        and value
        and all(isinstance(v, dict) and len(v) == 1 for v in value)
    ):
        return concatenated([_fields(label, item, at) for item in value])
    if isinstance(value, list) and value and all(map(_name_key, value)):
        entries = [
            _text(item[key], _words({k: v for k, v in item.items() if k != key}), at, Look())
            for item in value
            if (key := _name_key(item))
        ]
        return concatenated([Document((Heading(plain(label), at, 2, look=_FIELD),)), *entries])
    return _text(label, _words(value), at, _FIELD) if _words(value) else Document(())


def _name_key(item: Any) -> str | None:
    keys = item if isinstance(item, dict) and len(item) > 1 else ()
    return next((key for key in keys if _is("titles", key) and isinstance(item[key], str)), None)


def _words(value: Any) -> str:
    """A value on one line. Obsidian's `[[Page]]` without quotes is a list in a list for YAML."""
    if isinstance(value, dict):
        said = {key: words for key, inner in value.items() if (words := _words(inner))}
        return " ; ".join(
            text if _is("page_keys", key) else f"{key} : {text}" for key, text in said.items()
        )
    if isinstance(value, list):
        return ", ".join(filter(None, map(_words, value)))
    return str(value).lower() if isinstance(value, bool) else str(value).strip()


def _text(label: str, source: str, at: Position, look: Look) -> Document:
    """A labelled value, which may be written in Markdown."""
    name = _marked_up(label, at).blocks[0]
    read = _marked_up(source, at)
    first, *rest = read.blocks
    opening = _labelled(on_one_line((name,)).plain, on_one_line((first,)))
    return read._replace(blocks=(Paragraph(opening, at, look=look), *rest))


def _marked_up(source: str, at: Position) -> Document:
    """One block or more, of which the first is a paragraph."""
    if _MARKUP.search(source):
        from ruledex.readers.markdown.reader import read_markdown

        # After a word, `- 2` or `> 5` opens no list and no quotation.
        read = placed(read_markdown(f"x {source}"), lambda _: at)
        if read.blocks and isinstance(first := read.blocks[0], Paragraph):
            return read._replace(blocks=(first._replace(text=first.text.cut(1)), *read.blocks[1:]))
    return Document((Paragraph(plain(source), at),))


def _is_copy(field: Document, printed: set[tuple[str, ...]]) -> bool:
    return len(field.blocks) == 1 and tuple(words(on_one_line(field.blocks).plain)) in printed


def _labelled(label: str, value: Rich) -> Rich:
    label = plain(label).plain
    return join([Rich(f"{label} :", (Run(0, len(label), BOLD),)), value])
