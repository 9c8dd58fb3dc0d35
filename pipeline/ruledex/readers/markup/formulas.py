"""Formulas on one line, with their brackets, fractions and roots: MathML, and LaTeX through it."""

import re
from html import escape

from ruledex.readers.markup.elements import Element, Text, parse_fragment

_ATOM = re.compile(r"\d++(?:[.,]\d++)?|\w++|√?\([^()]*+\)")
_SIMPLE_FRACTION = re.compile(r"\d++/")
_ON_THE_LINE = {"∘": "°", "°": "°", "′": "′", "′′": "″", "″": "″", "*": "*", "∗": "*"}
_ROOTS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_SIGNS = str.maketrans({"∗": "*", "∼": "~", "⩽": "≤", "⩾": "≥", "\u2062": "×"})
# Between dollars, as Pandoc has it: a price is followed by a space, or by another price's digits.
_LATEX = re.compile(
    r"\$\$([^$\n]{1,300})\$\$"
    r"|(?<![\\$`])(?:(?<!\w)|(?=\$[ {}]*\^))\$([^$\n|]{1,300})\$(?![\d$])"
    r"|\\\(([^\n|]{1,300}?)\\\)"
    r"|(?<![\w\\])(\\(?:times|pm|leq|geq|rightarrow))\b"
)
_COMMAND = re.compile(r"\\(?:[a-zA-Z]{2,}|%)|\^")
_BRACED_OR_COMMAND = re.compile(r"\{[^{}]*+\}|\\[a-zA-Z]++")
_VALUE = re.compile(r"(?:[-+−–*/=<>×(),.%\d ]|[dD](?= ?\d)|(?<=\d)[a-z]{1,2}\b|\b[A-Za-z]\b)++")
_PROSE = re.compile(r"[^\W\d_]{3,} [^\W\d_]{2,}")
_ESCAPED_BRACKET = re.compile(r"\\\((?=[^\\\n]{0,200}?[^\W\d_]{4})[^\\{\n]{0,200}+\\\)")


def grouped(term: str) -> str:
    """In brackets, unless it is one number, one word or in brackets already."""
    term = term.strip()
    return term if not term or _ATOM.fullmatch(term) else f"({term})"


def fraction(above: str, below: str) -> str:
    return f"{grouped(above)}/{grouped(below)}"


def power(base: str, exponent: str) -> str:
    return base + (_ON_THE_LINE.get(exponent) or f"^{grouped(exponent)}")


def root(inside: str, degree: str = "") -> str:
    sign = _ROOTS.get(degree)
    return sign + grouped(inside) if sign else power(grouped(inside), fraction("1", degree))


def in_a_row(terms: list[tuple[str, bool]]) -> str:
    """Terms end to end, each with whether it is a fraction. 1 and a half is `1 1/2`, not `11/2`."""
    line, follows_fraction = "", False
    for term, is_fraction in terms:
        if is_fraction and line[-1:].isalnum():
            is_mixed = line[-1].isdigit() and _SIMPLE_FRACTION.match(term)
            term = f" {term}" if is_mixed else f"({term})"
        elif is_fraction and line[-1:] in ("/", "÷"):
            term = f"({term})"
        elif follows_fraction and term[:1].isalnum():
            term = f" {term}"
        line, follows_fraction = line + term, is_fraction
    return line


def mathml(node: Element | Text) -> str:
    """`<mfrac><mn>1</mn><mn>2</mn></mfrac>` gives `1/2`."""
    if isinstance(node, Text):
        return node.text.strip(" \n\t").translate(_SIGNS)
    tag = node.tag.rpartition(":")[2]
    if tag.startswith("annotation") or tag in ("mphantom", "comment"):
        return ""
    children = [
        child for child in node.children if isinstance(child, Element) or child.text.strip()
    ]
    parts = list(map(mathml, children))
    first, second, third = (*parts, "", "", "")[:3]
    match tag:
        case "mfrac":
            return fraction(first, second)
        case "msup":
            return power(grouped(first) if len(first) > 1 else first, second)
        case "msub":
            return f"{first}_{grouped(second)}"
        case "msubsup":
            return power(f"{first}_{grouped(second)}", third)
        case "mroot":
            return root(first, second)
        case "mfenced":
            return (
                node.attributes.get("open", "(")
                + ", ".join(parts)
                + node.attributes.get("close", ")")
            )
        case "mtable" | "mtr":
            return ("; " if tag == "mtable" else " ").join(parts)
        case "mspace":
            return " "
    row = in_a_row(
        [(part, _is_fraction(child)) for part, child in zip(parts, children, strict=True)]
    )
    return root(row) if tag == "msqrt" else row


def _is_fraction(node: Element | Text) -> bool:
    if isinstance(node, Text):
        return False
    inside = node.elements()
    return node.tag.endswith("mfrac") or (
        len(inside) == 1 and node.tag in ("mrow", "mstyle") and _is_fraction(inside[0])
    )


def without_latex(text: str) -> str:
    r"""The text with what converters wrap in LaTeX made plain: `$2 \times 1d6$` is `2×1d6`."""
    if "$" not in text and "\\" not in text:
        return text
    # Some editors escape every bracket of a Markdown file.
    escapes_brackets = bool(_ESCAPED_BRACKET.search(text))

    def plain(found: re.Match[str]) -> str:
        source = found[found.lastindex or 0]
        is_aside = text[max(found.start() - 2, 0) : found.start()].strip().isdigit()
        if found[3] and (escapes_brackets or is_aside) and not _COMMAND.search(source):
            return found[0]
        return _latex(source) if _is_formula(source, between_dollars=bool(found[2])) else found[0]

    return _LATEX.sub(plain, text)


def _is_formula(source: str, *, between_dollars: bool) -> bool:
    if _PROSE.search(_BRACED_OR_COMMAND.sub("|", source)):
        return False
    if _COMMAND.search(source):
        return True
    # `5 $ - 10 $` is two prices.
    is_spaced = between_dollars and source != source.strip() and not re.search(r"\d[dD]\d", source)
    return (
        bool(_VALUE.fullmatch(source.replace("{,}", ",")))
        and source.strip()[-1:] not in "-/,("
        and not is_spaced
    )


def _latex(source: str) -> str:
    from latex2mathml.converter import convert

    try:
        shown = mathml(parse_fragment(convert(re.sub(r"(?<!\\)%", r"\\%", source))))
    except Exception:  # latex2mathml's errors share no class
        return source
    shown = escape(shown, quote=False)
    return f"<sup>{shown[1:].strip('()')}</sup>" if shown.startswith("^") else shown
