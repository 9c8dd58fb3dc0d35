"""Which of a folder's files make the book, and in what order."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from natsort import natsort_keygen, ns
from wcmatch import glob

from ruledex.core.diagnostics import RuledexError
from ruledex.core.language import in_any_language
from ruledex.core.words import flat, words

_PICTURES = re.compile(r"\.(?:png|jpe?g|tiff?|webp)$")
# Scripts, styles, fonts, media and data, then the files and folders that run a site.
_ASSETS = re.compile(
    r"\.(?:[cm]?js|[jt]sx?|vue|py|rb|sh|bat|ps1|lua|map|s?css|sass|less|styl|woff2?|[ot]tf|eot"
    r"|gif|svg|ico|bmp|avif|psd|xcf|mp[34]|ogg|wav|webm|zip|gz|json|ya?ml|xml|ini|canvas|base"
    r"|excalidraw\.md|webmanifest)$"
    r"|(?:^|/)(?:_site|_layouts|_includes|node_modules)/"
    r"|(?:^|/)(?:licen[cs]e(?:\.txt)?|cname|makefile|gemfile|dockerfile|robots\.txt|404\.\w+"
    r"|(?:_sidebar|_navbar|_footer|summary|contributing|code_of_conduct)\.md)$"
)
_GLOB = glob.GLOBSTAR | glob.MATCHBASE | glob.BRACE | glob.IGNORECASE
_NATURAL = natsort_keygen(alg=ns.INT)


def chosen(names: Collection[str], include: Collection[str], exclude: Collection[str]) -> list[str]:
    """The book's files in natural order: `2.md` before `10.md`, and a folder's own page first.

    Pictures are pages only in a folder that holds nothing else to read.
    """
    for pattern in include:
        if not any(_matches(name, [pattern]) for name in names):
            hint = "Write it from the book's folder, as in `spells/**/*.md`."
            raise RuledexError(
                "folder-empty", f'`include` has "{pattern}", which matches no file', hint
            )
    kept = [
        name
        for name in names
        if (not include or _matches(name, include)) and not _matches(name, exclude)
        if not _ASSETS.search(name.lower())
    ]
    kept = [name for name in kept if not is_picture(name)] or kept
    if not kept:
        hint = "Put the book's files in it, or check `include` and `exclude` in its settings."
        raise RuledexError("folder-empty", "this folder holds no file to read", hint)
    return sorted(kept, key=_place)


def is_picture(name: str) -> bool:
    return bool(_PICTURES.search(name.lower()))


def is_own_page(name: str) -> bool:
    """Whether a file stands for its folder: `README.md`, `_index.md`, or `spells/spells.md`."""
    path = PurePosixPath(name)
    stem = "".join(words(path.stem))
    return stem in in_any_language("front_matter", "own_pages") or path.stem == path.parent.name


def _matches(name: str, patterns: Collection[str]) -> bool:
    """A pattern that names a folder matches all that is in it."""
    paths = [name, *map(str, PurePosixPath(name).parents[:-1])]
    cleaned = [pattern.removeprefix("./").rstrip("/") for pattern in patterns]
    return bool(cleaned and glob.globfilter(paths, cleaned, flags=_GLOB))


def _place(name: str) -> tuple[list[object], str]:
    path = PurePosixPath(name)
    steps = [*path.parent.parts, *([] if is_own_page(name) else [path.stem])]
    return [(_NATURAL(flat(step)), step) for step in steps], name
