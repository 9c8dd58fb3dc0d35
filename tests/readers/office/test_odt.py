import pytest

from office_files import furniture, odf, outline, stressed
from ruledex.core.diagnostics import RuledexError
from ruledex.document.rich import Mark
from ruledex.readers.office.odt import read_odt
from titles import with_titles


def p(text, style=""):
    return f'<text:p text:style-name="{style}">{text}</text:p>'


def style(name, text="", parent="", family="paragraph"):
    names = f'style:name="{name}" style:family="{family}" style:parent-style-name="{parent}"'
    return f"<style:style {names}><style:text-properties {text}/></style:style>"


def cell(content="", **counts):
    inside = p(content) if content and "<" not in content else content
    return f"<table:table-cell {_counts(counts)}>{inside}</table:table-cell>"


def row(*cells, **counts):
    return f"<table:table-row {_counts(counts)}>{''.join(cells)}</table:table-row>"


def table(*rows, name="Tableau1"):
    return f'<table:table table:name="{name}">{"".join(rows)}</table:table>'


def _counts(counts):
    return " ".join(f'table:number-{key.replace("_", "-")}="{n}"' for key, n in counts.items())


def read(*arguments, **options):
    return outline(read_odt(odf(*arguments, **options)).blocks)


def test_headings_come_from_elements_styles_and_size():
    styles = style("P1", parent="Titre_20_3") + style("P2", 'fo:font-size="150%"')
    body = '<text:h text:outline-level="2">A</text:h>' + p("B", "P1") + p("C", "P2") + p("Texte.")
    assert read(body, styles) == ["## A", "### B", "C", "Texte."]
    assert outline(with_titles(read_odt(odf(body, styles)).blocks))[2].endswith("# C")


def test_emphasis_is_inherited_and_can_be_turned_off():
    styles = style("Gras", 'fo:font-weight="700"') + style("P1", parent="Gras")
    styles += style("T1", 'fo:font-weight="normal"', family="text")
    body = p('Vigie<text:s/><text:span text:style-name="T1">de\nnuit</text:span>', "P1")
    [block] = read_odt(odf(body, styles)).blocks
    assert (block.text.plain, stressed(block.text)) == ("Vigie de nuit", ["Vigie"])


def test_lists_count_nest_and_continue():
    def listed(*items, attributes=""):
        inside = "".join(f"<text:list-item>{item}</text:list-item>" for item in items)
        return f"<text:list {attributes}>{inside}</text:list>"

    number = 'text:level="1" style:num-format="I" style:num-suffix="."'
    styles = f'<text:list-style style:name="L"><text:list-level-style-number {number}/>'
    named = 'text:style-name="L"'
    body = listed(p("a") + p("suite") + listed(p("b")), attributes=named)
    body += listed(p("c"), attributes=f'{named} text:continue-numbering="true"')
    body += listed(p("d"), attributes=named)
    blocks = read_odt(odf(body, styles + "</text:list-style>")).blocks
    assert outline(blocks) == ["I. a", "suite", "- b", "II. c", "I. d"]
    assert [block.depth for block in blocks] == [1, 1, 2, 1, 1]


def test_a_term_and_its_definition_make_one_line():
    body = p("Vigie", "List_20_Heading") + p("Voit loin.", "List_20_Contents")
    assert read(body + p("Suite.", "List_20_Contents")) == ["Vigie : Voit loin.", "Suite."]


def test_spans_repeats_and_header_rows():
    covered = "<table:covered-table-cell/>"
    top = row(cell("Nom", rows_spanned=2), cell("Dés", columns_spanned=2), covered)
    header = f"<table:table-header-rows>{top}</table:table-header-rows>"
    [found] = read_odt(odf(table(header, row(covered, cell("1", columns_repeated=2))))).blocks
    assert outline([found]) == [[["Nom", "Dés", "left"], ["up", "1", "1"]]]
    assert ([each.header for each in found.rows], found.title) == ([True, False], None)


def test_notes_frames_and_furniture():
    note = (
        f"<text:note-citation>1</text:note-citation><text:note-body>{p('Sauf.')}</text:note-body>"
    )
    frame = f"<draw:frame><draw:text-box>{p('Encadré')}</draw:text-box></draw:frame>"
    comment = f"<office:annotation>{p('À revoir')}</office:annotation>"
    body = (
        f"<text:tracked-changes>{p('Ôté')}</text:tracked-changes>"
        f"<text:table-of-content><text:index-body>{p('Guet 1')}</text:index-body>"
        f"</text:table-of-content>{p(f'4<text:note>{note}</text:note>{frame} cases{comment}')}"
    )
    document = read_odt(odf(body, margins=f"<style:footer>{p('Brumes')}</style:footer>"))
    assert outline(document.blocks) == ["4 cases", "Encadré", {"1": ["Sauf."]}]
    assert document.blocks[0].text.marks == (Mark(1, "1"),)
    expected = [("contents", "Guet 1"), ("comment", "À revoir"), ("page-footer", "Brumes")]
    assert furniture(document) == expected


def test_a_spreadsheet_drops_its_million_blank_rows():
    padding = row(cell(columns_repeated=16384), rows_repeated=1048570)
    sheets = table(row(cell("a"), cell(columns_repeated=16383)), padding, name="Armes")
    sheets += table(row(cell("b")), row(cell()), row(cell("c")), name="Feuille2")
    first, second = read_odt(odf(sheets, kind="spreadsheet")).blocks
    assert outline([first, second]) == [[["a"]], [["b"], [""], ["c"]]]
    assert (first.title.plain, second.title) == ("Armes", None)


@pytest.mark.parametrize(
    "rows",
    [
        row(cell("x", columns_repeated=10**9)),
        row(cell("x"), rows_repeated=10**9),
        row(cell(table(row(cell("x"), rows_repeated=999)), columns_repeated=999), rows_repeated=9),
        row(cell("x" * 10**6), rows_repeated=1000),
    ],
    ids=["columns", "rows", "nested", "text"],
)
def test_repeats_are_bounded(rows):
    with pytest.raises(RuledexError, match="limit-exceeded"):
        read(table(rows))
