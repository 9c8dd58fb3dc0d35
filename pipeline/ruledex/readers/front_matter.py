"""What wraps a text without being part of it: a site's front matter, or a code fence."""

import re

from ruledex.core.diagnostics import Position
from ruledex.document.spans import plain
from ruledex.document.tree import Furniture

# A key touches its colon, unlike the name of a French rule between two ruled lines.
_OPENING = re.compile(r"\n*+(?:(---) *\n\s*+(?:#.*\n)*+[\w-]++:\s|(\+\+\+) *\n\s*+[\w-]++ *=)")
_TITLE = re.compile(r"^(?:title|titre) *[:=] *(?![|>])(\S.*)", re.IGNORECASE | re.MULTILINE)
_FENCE = re.compile(r"\n*+```\w++ *+(?=\n)")


def without_fence(text: str) -> str:
    """The inside of a file that is one fenced block, as copied from a forum, on the same lines."""
    opening = _FENCE.match(text)
    if not opening or text.count("```") != 2 or not text.rstrip().endswith("\n```"):
        return text
    return "\n" * opening[0].count("\n") + text[opening.end() :].rstrip().removesuffix("```")


def split_front_matter(text: str) -> tuple[str, str | None, list[Furniture]]:
    """The text with its front matter blanked out, the title stated there, and the matter."""
    opening = _OPENING.match(text)
    fence = r"(?:---|\.\.\.)" if opening and opening[1] else r"\+\+\+"
    closing = opening and re.compile(rf"\n{fence} *$", re.MULTILINE).search(text, opening.end() - 1)
    if not closing:
        return text, None, []
    matter = text[: closing.end()]
    breaks = matter.count("\n")
    found = _TITLE.search(matter)
    title = plain(found[1]).plain if found else ""
    if len(title) > 1 and title[0] == title[-1] and title[0] in "\"'":
        title = title[1:-1].replace("''", "'").replace('\\"', '"')
    furniture = Furniture("front-matter", matter.strip("-+.\n "), Position(1, breaks + 1))
    return "\n" * breaks + text[closing.end() :], title or None, [furniture]
