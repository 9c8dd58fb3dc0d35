"""Word's equations (OMML) on one line: `(Force+3)/2`, `√PV`."""

from ruledex.readers.markup.formulas import fraction, grouped, in_a_row, power, root
from ruledex.readers.office.archive import Element
from ruledex.readers.office.docx_styles import W

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def equation(element: Element) -> str:
    def parts(name: str) -> list[str]:
        return list(map(equation, element.iterchildren(MATH + name)))

    def part(name: str) -> str:
        return "".join(parts(name))

    def sign(name: str, default: str) -> str:
        found = element.find(f"*/{MATH}{name}")
        return default if found is None else found.get(f"{MATH}val", default)

    match element.tag.removeprefix(MATH):
        case "f":
            return fraction(part("num"), part("den"))
        case "d":
            return sign("begChr", "(") + sign("sepChr", "|").join(parts("e")) + sign("endChr", ")")
        case "rad":
            return root(part("e"), part("deg"))
        case "sSup" | "sSub" | "sSubSup":
            return _scripted(grouped(part("e")), part("sub"), part("sup"))
        case "nary":
            return f"{_scripted(sign('chr', '∫'), part('sub'), part('sup'))} {grouped(part('e'))}"
        case "func":
            return f"{part('fName')} {grouped(part('e'))}"
        case "m" | "eqArr":
            return "; ".join(parts("mr") or parts("e"))
        case "mr":
            return " ".join(parts("e"))
    if element.tag in (f"{MATH}t", f"{W}t"):
        return element.text or ""
    shown = (child for child in element if child.tag != f"{W}del")
    return in_a_row([(equation(child), child.tag == f"{MATH}f") for child in shown])


def _scripted(base: str, below: str, above: str) -> str:
    base += f"_{grouped(below)}" if below else ""
    return power(base, above) if above else base
