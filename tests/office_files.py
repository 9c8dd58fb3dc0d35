"""Small DOCX, ODT and XLSX files made in memory, and plain views of what is read from them."""

import io
import zipfile

from ruledex.document.rich import BOLD
from ruledex.document.tree import Heading, Paragraph, Table

OOXML = "http://schemas.openxmlformats.org"
WORD = (
    f'xmlns:w="{OOXML}/wordprocessingml/2006/main" xmlns:mc="{OOXML}/markup-compatibility/2006" '
    f'xmlns:m="{OOXML}/officeDocument/2006/math"'
)
ODF = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [
        *((name, name) for name in ("office", "text", "table", "style")),
        ("draw", "drawing"),
        ("fo", "xsl-fo-compatible"),
    ]
)


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def links(targets):
    each = (
        f'<Relationship Type="{OOXML}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f"<Relationships>{''.join(each)}</Relationships>"


def docx(body, **parts):
    return zipped(
        {
            "_rels/.rels": links({"officeDocument": "word/main.xml"}),
            "word/main.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
            "word/_rels/main.xml.rels": links({kind: f"{kind}1.xml" for kind in parts}),
            **{f"word/{k}1.xml": f"<w:part {WORD}>{xml}</w:part>" for k, xml in parts.items()},
        }
    )


def odf(body, styles="", margins="", kind="text"):
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "content.xml": f"<office:document-content {ODF}><office:body><office:{kind}>{body}"
            f"</office:{kind}></office:body></office:document-content>",
            "styles.xml": f"<office:document-styles {ODF}><office:styles>{styles}</office:styles>"
            f"<office:master-styles><style:master-page>{margins}</style:master-page>"
            "</office:master-styles></office:document-styles>",
        }
    )


def saved(workbook):
    packed = io.BytesIO()
    workbook.save(packed)
    return packed.getvalue()


def outline(blocks):
    """`## heading`, `marker text` and `~` for a tight line; a table is a list of rows."""
    return [_view(block) for block in blocks]


def _view(block):
    if isinstance(block, Heading):
        return f"{'#' * block.level} {block.text.plain}"
    if isinstance(block, Paragraph):
        return " ".join(filter(None, ["~" * block.tight, block.marker, block.text.plain]))
    if isinstance(block, Table):
        return [[cell.span or cell.text.plain for cell in row.cells] for row in block.rows]
    return {block.mark: outline(block.blocks)}


def stressed(text, style=BOLD):
    return [text.plain[run.start : run.end] for run in text.runs if run.style & style]


def furniture(document):
    return [(item.kind, item.text) for item in document.furniture]
