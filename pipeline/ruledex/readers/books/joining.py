"""Join the documents of a book's files into one, with a heading for each file and folder."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import PurePosixPath

from ruledex.core.diagnostics import Position
from ruledex.document.looks import Look
from ruledex.document.moving import concatenated, placed
from ruledex.document.spans import plain
from ruledex.document.tree import Block, Document, Heading
from ruledex.readers.books.choosing import is_own_page
from ruledex.readers.titles import habits, titled, under

_FOLDER_TITLE = Look("folder-title")
_RANK = re.compile(r"^\d+(?:\.\d+)*(?:[-_.)]| -|(?<=0\d) )\s*(?=[^\W\d_])")
_BOXES_IN_A_FILE = 1_000_000
_MANY_FILES = 3


def joined(files: Mapping[str, Document]) -> Document:
    """One document from those of a book's files, given in order by their path in the book."""
    # A site may give its own name as the title of every page.
    [(title, count)] = Counter(document.title for document in files.values()).most_common(1)
    if count >= max(_MANY_FILES, len(files) / 2):
        files = {n: d._replace(title=None) if d.title == title else d for n, d in files.items()}
    else:
        title = None
    names = _names(files)
    shared = habits([(names[file], document) for file, document in files.items()])
    headed: set[PurePosixPath] = {PurePosixPath()}
    parts: list[Document] = []
    for index, (file, document) in enumerate(files.items()):
        folder = PurePosixPath(file).parent
        is_own = is_own_page(file) and folder not in headed
        blocks: list[Block] = list(_folders(folder.parent if is_own else folder, headed))
        headed.add(folder)
        if is_own_page(file) and not folder.parts and len(files) > 1:
            # The book's own page gives its title, and is no chapter.
            front = titled(document, "", 1, shared)
            first = None if front is document else front.blocks[0]
            title = first.text.plain if isinstance(first, Heading) else title
            blocks += under(list(front.blocks[bool(first) :]), 0)
        else:
            blocks += titled(document, names[file], len(folder.parts) + (not is_own), shared).blocks
        parts.append(_in_file(document._replace(blocks=tuple(blocks)), file, index))
    return concatenated(parts)._replace(title=title)


def _names(files: Collection[str]) -> dict[str, str]:
    """The title that each file's path suggests. `page-1`, `page-2` are one text, and have none."""
    if len(files) > 1 and len({re.sub(r"\d+", "", file) for file in files}) == 1:
        return dict.fromkeys(files, "")
    paths = {file: PurePosixPath(file) for file in files}
    return {
        file: _spoken(path.parent.name if is_own_page(file) else path.stem)
        for file, path in paths.items()
    }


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
