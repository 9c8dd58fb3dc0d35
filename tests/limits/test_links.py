"""No reader follows a link or an entity, whether to a local file or to a server."""

import io
import socket

import pytest
from openpyxl import Workbook
from reportlab.pdfgen.canvas import Canvas

from capped import run_capped
from office_files import OOXML, docx, odf, saved, unzipped, zipped

ELSEWHERE = "Ailleurs"
WORD_TEXT = "<w:p><w:r><w:t>Vigie</w:t></w:r></w:p>"
RELATIONS = f"{OOXML}/officeDocument/2006/relationships"


def entity(url):
    return f'<!DOCTYPE d [<!ENTITY e SYSTEM "{url}"> <!ENTITY % p SYSTEM "{url}"> %p;]>'


def dtd(url):
    return f'<!DOCTYPE d SYSTEM "{url}">'


def include(url):
    return f'<x:include xmlns:x="http://www.w3.org/2001/XInclude" href="{url}" parse="text"/>'


def with_prolog(data, prolog):
    """Every part starts with the prolog, and the text uses the entity that it may declare."""
    parts = unzipped(data)
    for name in (name for name in parts if name.endswith(".xml")):
        body = parts[name].split(b"?>")[-1]
        parts[name] = prolog.encode() + body.replace(b"Vigie", b"Vigie &e;")
    return zipped(parts)


def page(url):
    return (
        f'<html><link rel="stylesheet" href="{url}"><style>@import "{url}";</style>'
        f'<meta http-equiv="refresh" content="0; url={url}"><script src="{url}"></script>'
        f'<p><a href="{url}">Vigie</a> &e;<img src="{url}"></p><iframe src="{url}"></iframe>'
        f'<object data="{url}"></object>{include(url)}'
    )


def word_links(url):
    body = f'{WORD_TEXT}<w:altChunk xmlns:r="{RELATIONS}" r:id="aFChunk"/>{include(url)}'
    links = "".join(
        f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{url}" {mode}/>'
        for kind in ("aFChunk", "styles", "footnotes", "header", "image")
        for mode in ('TargetMode="External"', "")
    )
    rels = {"word/_rels/main.xml.rels": f"<Relationships>{links}</Relationships>"}
    return zipped(unzipped(docx(body)) | rels)


def odf_links(url):
    link = f'xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="{url}"'
    return odf(
        f"<text:section><text:section-source {link}/><text:p>Vigie<draw:frame>"
        f"<draw:image {link}/><draw:object {link}/></draw:frame>{include(url)}"
        "</text:p></text:section>"
    )


def workbook(url="#A1"):
    book = Workbook()
    book.active.append(["Vigie", f'=WEBSERVICE("{url}")'])
    book.active["A1"].hyperlink = url
    return saved(book)


def pdf(url):
    packed = io.BytesIO()
    canvas = Canvas(packed)
    canvas.drawString(50, 700, "Vigie : le guetteur voit venir de loin.")
    canvas.linkURL(url, (50, 690, 200, 710))
    canvas.save()
    return packed.getvalue()


READ = {
    "links.html": page,
    "entity.html": lambda url: entity(url).replace(" d ", " html ") + page(url),
    "links.md": lambda url: f"# Ruses\n\n[Vigie]({url}) ![]({url}) ![[{url}]] <{url}>\n",
    "links.csv": lambda url: f'Nom;Effet\nVigie;<img src="{url}">\nCor;=IMPORTDATA("{url}")\n',
    "links.docx": word_links,
    "links.odt": odf_links,
    "links.xlsx": workbook,
    "links.pdf": pdf,
    "dtd.docx": lambda url: with_prolog(docx(WORD_TEXT), dtd(url)),
    "dtd.odt": lambda url: with_prolog(odf("<text:p>Vigie</text:p>"), dtd(url)),
}
REFUSED = {
    "entity.docx": lambda url: with_prolog(docx(WORD_TEXT), entity(url)),
    "entity.odt": lambda url: with_prolog(odf("<text:p>Vigie</text:p>"), entity(url)),
    "entity.xlsx": lambda url: with_prolog(workbook(), entity(url)),
    "dtd.xlsx": lambda url: with_prolog(workbook(), dtd(url)),
}


@pytest.fixture
def server():
    """A loopback port that keeps whoever connects waiting in its queue."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.setblocking(False)
        yield listening


def was_called(server):
    try:
        server.accept()[0].close()
    except BlockingIOError:
        return False
    return True


def test_the_server_notices_a_call(server):
    with socket.create_connection(server.getsockname()):
        server.settimeout(5)
        assert was_called(server)


@pytest.mark.parametrize("target", ["file", "server"])
@pytest.mark.parametrize("name", READ | REFUSED)
def test_nothing_outside_the_sheet_is_opened(name, target, server, tmp_path):
    other = tmp_path / "other.dtd"
    other.write_text(f'<!ENTITY e "{ELSEWHERE}">' if "dtd" in name else ELSEWHERE)
    url = other.as_uri() if target == "file" else f"http://127.0.0.1:{server.getsockname()[1]}/a"
    content = (READ | REFUSED)[name](url)
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    result = run_capped("extract", tmp_path / name)
    assert "Vigie" in result.stdout if name in READ else "file-damaged" in result.stderr
    assert ELSEWHERE not in result.stdout + result.stderr
    assert not was_called(server)
