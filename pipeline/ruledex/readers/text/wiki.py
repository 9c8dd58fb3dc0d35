"""The markup of MediaWiki, DokuWiki and Wikidot, rewritten line for line as Markdown and HTML."""

import re
from html import escape

_HEADING = re.compile(r"^ ?(={2,7})([^=\n]{2,120})={2,7} *$", re.MULTILINE)
_WIKIDOT_HEADING = re.compile(r"^(\+{1,6})\*? (?=\S)")
# Signs that only a wiki has. A heading alone may be a typist's ornament.
_SIGNS = re.compile(r"^\{\||^\^ .*\^ *$|^\|\|~|'''[^'\n]|(?<![:\w/])//[^/\s][^/]{0,5000}+//", re.M)
_LINK = re.compile(r"\[{2,3}+([^\[\]|\n]{1,200}+)(?:\|([^\[\]\n]{0,200}+))?\]{2,3}")
_OTHER_PAGE = re.compile(r"(?:(file|fichier|image)|cat[eé]gor\w+)[: ]|/?(?:div|span|toc)\b", re.I)
_INLINE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"'''''(.{1,500}?)'''''", r"<b><i>\1</i></b>"),
        (r"(?<!')('?)'''(.{1,500}?)'''", r"\1<b>\2</b>"),
        (r"''(?<!\d'')(.{1,500}?)''", r"<i>\1</i>"),
        (r"\\\\(?: |$)", "<br>"),
        (r"\[https?://[^\s\]]++ ([^\]]{1,200}+)\]", r"\1"),
        (
            r"\{\{ ?[^{}|]{1,200}\.(?:png|jpe?g|gif|svg)[^{}|]*+\|?([^{}\"]*+)\}\}",
            r'<img alt="\1">',
        ),
        (r"</?(?:WRAP|wrap|nowiki|noinclude)[^<>]*+>|__[A-Z]{3,12}__|~~[A-Z]{3,12}~~", ""),
        (r"^;\s*+([^:]{1,80}?)\s*+(:|$)", r"<b>\1</b> \2"),
        (r"^:++ ?", ""),
    )
]
_ITALIC = re.compile(r"(?<![:\w/])//((?:(?!\n\n|(?<!:)//).){1,5000}+)//", re.DOTALL)
_ITEM = re.compile(r"^([*#]++) ?(?=[^*]*$|.*<[bi]>)")
_CELL_ATTRIBUTES = re.compile(r"""\s*+((?:[\w-]++=(?:"[^"]*+"|[^\s|]++)\s*+)++)\|""")


def from_wiki(text: str) -> str:
    """`== Parade ==` gives `## Parade`. Text that is no wiki's stays as it is."""
    first = _HEADING.search(text) if "==" in text else None
    if first:
        # Wikis disagree on whether more signs mean a higher level: the first heading is high.
        is_falling = len(first[1]) > 3
        levels = {size: min(max(7 - size, 1) if is_falling else size, 6) for size in range(2, 8)}
    if _is_wiki(text, has_headings=bool(first)):
        in_table, lines = False, []
        is_mediawiki = "'''" in text or "\n{|" in text
        for line in _ITALIC.sub(r"<i>\1</i>", text).split("\n"):
            in_table = in_table or line.startswith("{|")
            if is_mediawiki and not _HEADING.match(line):
                line = _ITEM.sub(_item, line)
            shown = _inline(line if first else _WIKIDOT_HEADING.sub(_hashes, line))
            lines.append(_table_line(shown) if in_table else _barred_row(shown))
            in_table = in_table and not line.startswith("|}")
        text = "\n".join(lines)
    if not first:
        return text
    return _HEADING.sub(lambda found: f"{'#' * levels[len(found[1])]} {found[2].strip()}", text)


def _is_wiki(text: str, *, has_headings: bool) -> bool:
    if not any(sign in text for sign in ("[[", "{|", "^ ", "||~", "'''", "//")):
        return False
    if has_headings:
        return "[[" in text or bool(_SIGNS.search(text))
    is_markdown = re.search(r"^#{2,6} |\]\(|^```", text, re.MULTILINE)
    return not is_markdown and (
        len(_SIGNS.findall(text)) > 2 or bool(re.search(r"^(?:\{\||\|\|~)", text, re.M))
    )


def _hashes(found: re.Match[str]) -> str:
    return "#" * len(found[1]) + " "


def _item(found: re.Match[str]) -> str:
    return "   " * (len(found[1]) - 1) + "- "


def _inline(line: str) -> str:
    line = _LINK.sub(_link, line)
    for pattern, replacement in _INLINE:
        line = pattern.sub(replacement, line)
    return line


def _link(found: re.Match[str]) -> str:
    label = (found[2] or found[1]).rpartition("|")[2]
    if other := _OTHER_PAGE.match(found[1]):
        name = label if found[2] and not re.fullmatch(r"\w*\d+px|thumb|left|right", label) else ""
        return f'<img alt="{escape(name)}">' if other[1] else f"<!-- {found[1]} -->"
    return f'<a href="{escape(found[1].replace(":", "/"))}">{label}</a>'


def _barred_row(line: str) -> str:
    """DokuWiki heads cells with `^`, and Wikidot parts them with `||`."""
    if line.startswith("||"):
        return re.sub(r"\|\|[~=<>]?", "|", line)
    return line.replace("^", "|") if line.startswith("^") else line


def _table_line(line: str) -> str:
    """One line of a MediaWiki table."""
    for opening, tag in (("{|", "<table>"), ("|}", "</table>"), ("|-", "<tr>")):
        if line.startswith(opening):
            return tag
    if line.startswith("|+"):
        return f"<caption>{line[2:]}</caption>"
    if not line.startswith(("|", "!")):
        return f"<br>{line}" if line.strip() else "<!---->"
    tag, cells = "th" if line[0] == "!" else "td", []
    for cell in re.split(r"\|\||!!", line[1:]):
        found = _CELL_ATTRIBUTES.match(cell)
        cells.append(f"<{tag} {found[1]}>{cell[found.end() :]}" if found else f"<{tag}>{cell}")
    return "".join(cells)
