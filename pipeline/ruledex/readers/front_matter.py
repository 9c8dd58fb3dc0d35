"""Front matter and `key:: value` lines: a rule's fields, among the settings of a site."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from ruledex.core.diagnostics import Diagnostic, Position
from ruledex.core.language import in_any_language
from ruledex.core.words import words
from ruledex.document.looks import FRONT_MATTER, Look
from ruledex.document.moving import concatenated, placed
from ruledex.document.rich import BOLD, Rich, Run, join
from ruledex.document.spans import plain
from ruledex.document.tree import Block, Document, Furniture, Heading, Paragraph

_FIELD = Look(FRONT_MATTER)

# A key touches its colon, unlike the name of a French rule between two ruled lines.
_OPENING = re.compile(
    r"\n*+(?:(---) *\n\s*+(?:#.*\n)*+[\w\"'-]++(?: [\w\"'-]++)?:\s|(\+\+\+) *\n\s*+[\w-]++ *=)"
)
_INLINE_FIELD = re.compile(r"([^\W\d_][^:.!?]{0,40}?) ?::(?: |$)")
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
    data = [e for e in entries if e not in titles and not _is_plumbing(e)]
    if not in_book and all(_is("page_keys", e.key) for e in data):
        data = []
    aside = [Furniture("front-matter", e.source, e.position) for e in entries if e not in data]
    read = [_fields(entry.key, entry.value, entry.position) for entry in data]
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
    import yaml

    lines = matter.split("\n")
    try:
        found = list(_toml(matter) if matter.lstrip().startswith("+") else _yaml(matter))
    except (yaml.YAMLError, ValueError) as error:
        line = min(getattr(getattr(error, "problem_mark", None), "line", 0) + 1, len(lines))
        message = "the front matter is not valid, and is read line by line"
        hint = "Put quotes around a value that holds a colon, and indent with spaces."
        pairs = (re.split(r"\s*[:=]\s*", each, maxsplit=1) for each in lines)
        found = [(p[0].strip(), p[1].strip("\"' "), at) for at, p in enumerate(pairs, 1) if p[1:]]
        findings = [
            Diagnostic("warning", "front-matter-invalid", message, hint, Position(line, line))
        ]
    else:
        findings = []
    ends = [max(line - 1, 1) for _, _, line in found[1:]] + [len(lines)]
    return [
        _Entry(
            key,
            value,
            Position(line, max(line, end)),
            "\n".join(lines[line - 1 : max(line, end)]).strip(),
        )
        for (key, value, line), end in zip(found, ends, strict=False)
    ], findings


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
    for key, value in tomllib.loads(source).items():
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
    label = " ".join(label.replace("_", " ").split())
    if isinstance(value, dict):
        return concatenated([_fields(f"{label} {key}", inner, at) for key, inner in value.items()])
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
    if not _MARKUP.search(source):
        return Document((Paragraph(_labelled(label, plain(source)), at, look=look),))
    from ruledex.readers.markdown.reader import read_markdown

    # After a word, `- 2` or `> 5` opens no list and no quotation.
    read = placed(read_markdown(f"x {source}"), lambda _: at)
    first, *rest = read.blocks
    if not isinstance(first, Paragraph):
        return _text(label, _MARKUP.sub(" ", source), at, look)
    opening = Paragraph(_labelled(label, first.text.cut(1)), at, look=look)
    return read._replace(blocks=(opening, *rest))


def _labelled(label: str, value: Rich) -> Rich:
    label = plain(label).plain
    return join([Rich(f"{label} :", (Run(0, len(label), BOLD),)), value])
