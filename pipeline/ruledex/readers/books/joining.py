"""Join the documents of a book's files into one, with a heading for each file and folder."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from ruledex.core.diagnostics import Position
from ruledex.document.looks import Look
from ruledex.document.moving import placed
from ruledex.document.spans import plain
from ruledex.document.tree import Block, Document, Heading, PageBreak
from ruledex.readers.books.choosing import is_own_page, is_picture
from ruledex.readers.titles import opening, titled, under

_FOLDER_TITLE = Look("folder-title")
_RANK = re.compile(r"^\d+(?:\.\d+)*(?:[-_.)]| -|(?<=0\d) )\s*(?=[^\W\d_])")
_BOXES_IN_A_FILE = 1_000_000
_MANY_FILES = 3


def joined(files: Mapping[str, Document]) -> Document:
    """One document from those of a book's files, given in order by their path in the book."""
    lines = Counter(text for d in files.values() for text in {b.text.plain for b in opening(d)})
    common = {text for text, count in lines.items() if count >= _MANY_FILES}
    # A site may give every page its own name as a title.
    titles = Counter(document.title for document in files.values())
    # Files named `page-1`, `page-2` are one text, cut anywhere.
    stems = Counter(_unnumbered(name) for name in files)
    headed: set[PurePosixPath] = {PurePosixPath()}
    parts: list[Document] = []
    title = None
    for index, (name, document) in enumerate(files.items()):
        path = PurePosixPath(name)
        if titles[document.title] >= max(_MANY_FILES, len(files) / 2):
            title, document = title or document.title, document._replace(title=None)
        is_own = is_own_page(name) and path.parent not in headed
        blocks: list[Block] = list(_folders(path.parent.parent if is_own else path.parent, headed))
        level = len(path.parts) - is_own
        if is_picture(name):
            blocks += (PageBreak(Position(1, 1)), *document.blocks)
        elif is_own_page(name) and level == 1 and len(path.parts) == 1 and len(files) > 1:
            # The book's own page gives its title, and is no chapter.
            front = titled(document, "", 1)
            first = front.blocks[0] if front is not document else None
            title = first.text.plain if isinstance(first, Heading) else title
            blocks += under(list(front.blocks[bool(first) :]), 0)
        else:
            stem = path.parent.name if is_own else path.stem
            is_serial = not is_own and stems[_unnumbered(name)] == len(files) > 1
            blocks += titled(document, "" if is_serial else _spoken(stem), level, common).blocks
        headed.add(path.parent)
        document = document._replace(blocks=tuple(blocks))
        parts.append(_in_file(document, name, index))
    return Document(
        tuple(block for part in parts for block in part.blocks),
        title,
        tuple(each for part in parts for each in part.furniture),
        tuple(each for part in parts for each in part.diagnostics),
        links=tuple(each for part in parts for each in part.links),
    )


def _in_file(document: Document, name: str, index: int) -> Document:
    return placed(document, lambda at: at._replace(file=name), index * _BOXES_IN_A_FILE)


def _folders(folder: PurePosixPath, headed: set[PurePosixPath]) -> Iterator[Heading]:
    """A heading for each folder down to this one that has none yet."""
    for each in [*reversed(folder.parents), folder]:
        if each not in headed:
            headed.add(each)
            yield Heading(
                plain(_spoken(each.name)), Position(1, 1), len(each.parts), look=_FOLDER_TITLE
            )


def _spoken(stem: str) -> str:
    """A file's name as a title: `03-boule_de_feu` gives `Boule de feu`."""
    name = _RANK.sub("", stem).replace("_", " ").strip()
    name = name if " " in name or not name.islower() else name.replace("-", " ")
    return name[:1].upper() + name[1:]


def _unnumbered(name: str) -> str:
    return re.sub(r"\d+", "", name)
