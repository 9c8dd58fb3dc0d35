from office_files import docx, furniture, outline, stressed, unzipped, zipped
from ruledex.document.rich import ITALIC, Mark
from ruledex.readers.office.docx import read_docx
from titles import with_titles

PROSE = "Le guetteur observe la lande tant que la brume reste basse."


def r(text, look=""):
    text = text.replace("\t", "</w:t><w:tab/><w:t>").replace("\n", "</w:t><w:br/><w:t>")
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def p(content, settings="", style=None):
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{named}{settings}</w:pPr>{content if '<' in content else r(content)}</w:p>"


def style(key, name, inside=""):
    return f'<w:style w:styleId="{key}"><w:name w:val="{name}"/>{inside}</w:style>'


def tc(content, settings=""):
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{content if '<' in content else p(content)}</w:tc>"


def tr(*cells, settings=""):
    inside = "".join(cell if "<" in cell else tc(cell) for cell in cells)
    return f"<w:tr><w:trPr>{settings}</w:trPr>{inside}</w:tr>"


def tbl(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


def large(text, points):
    return p(r(text, f'<w:sz w:val="{points * 2}"/>'))


def field(code, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText> {code} </w:instrText></w:r>{separate}{result}{end}"


def read(*body, **parts):
    return outline(read_docx(docx("".join(body), **parts)).blocks)


def test_headings_come_from_names_outline_levels_and_inheritance():
    styles = (
        style("a", "Titre 2")
        + style("b", "Chapitre", '<w:pPr><w:outlineLvl w:val="0"/></w:pPr>')
        + style("c", "Mon titre", '<w:basedOn w:val="a"/>')
        + style("d", "Note", '<w:basedOn w:val="b"/><w:pPr><w:outlineLvl w:val="9"/></w:pPr>')
        + style("e", "Boucle", '<w:basedOn w:val="e"/>')
    )
    body = [p(key.upper(), style=key) for key in "abcde"]
    assert read(*body, styles=styles) == ["## A", "# B", "## C", "D", "E"]


def test_a_title_stands_above_the_first_level():
    document = read_docx(docx(p("Brumes", style="Title") + p("Guet", style="Heading1")))
    assert (document.title, outline(document.blocks)) == ("Brumes", ["# Brumes", "## Guet"])


def test_short_enlarged_paragraphs_are_headings_by_size():
    body = [large("Guet", 18), large("Vigie", 14), p(PROSE), large("Ne dormez pas.", 14), p("Fin")]
    assert outline(with_titles(read_docx(docx("".join(body))).blocks)) == [
        "# Guet",
        "## Vigie",
        PROSE,
        "Ne dormez pas.",
        "Fin",
    ]


def test_small_type_in_tables_makes_no_heading_of_plain_text():
    small = tbl(*[tr(tc(large(PROSE, 7)))] * 5)
    assert read(p("Vigie"), p(PROSE), small)[:2] == ["Vigie", PROSE]


def test_emphasis_comes_from_runs_and_both_kinds_of_style():
    styles = style("s", "Fort", "<w:rPr><w:b/></w:rPr>") + style("q", "Q", "<w:rPr><w:i/></w:rPr>")
    runs = r("Vi", '<w:rStyle w:val="s"/>') + r("gie", "<w:b/>") + r(" de nuit", '<w:i w:val="0"/>')
    [block] = read_docx(docx(p(runs, style="q"), styles=styles)).blocks
    assert stressed(block.text) == stressed(block.text, ITALIC) == ["Vigie"]


def test_raised_text_is_an_ordinal_or_a_mark():
    up, higher = '<w:vertAlign w:val="superscript"/>', '<w:position w:val="8"/><w:sz w:val="14"/>'
    runs = r("1") + r("è", up) + r("re", up) + r(" case 4") + r("1", higher)
    [block] = read_docx(docx(p(runs))).blocks
    assert (block.text.plain, block.text.marks) == ("1ère case 4", (Mark(11, "1"),))


def test_list_markers_are_computed_and_restart():
    def level(index, form, text):
        shown = f'<w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/>'
        return f'<w:lvl w:ilvl="{index}">{shown}</w:lvl>'

    def item(depth, key=1):
        return p("x", f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{key}"/></w:numPr>')

    levels = level(0, "decimal", "%1.") + level(1, "lowerLetter", "%2)") + level(2, "bullet", "o")
    numbering = (
        f'<w:abstractNum w:abstractNumId="7">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="7"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
    )
    items = [item(0), item(1), item(1), item(2), item(0), item(1), item(0, 2), item(0, 0)]
    expected = ["1. x", "a) x", "b) x", "- x", "2. x", "a) x", "1. x", "x"]
    assert read(*items, numbering=numbering) == expected


def test_one_line_break_is_tight_and_two_part_paragraphs():
    assert read(p("a\nb\n\nc")) == ["a", "~ b", "c"]


def test_tabbed_lines_make_a_table():
    aligned = read(p("Arme\t\tPrix"), p("Fronde de berger\t2"))
    assert aligned == [[["Arme", "Prix"], ["Fronde de berger", "2"]]]
    holed = read(p("Arme\tPortée\tPrix"), p("Dague\t\t2"))
    assert holed == [[["Arme", "Portée", "Prix"], ["Dague", "", "2"]]]


def test_tabs_that_only_line_up_text_make_no_table():
    assert read(p("•\tUn"), p("•\tDeux")) == ["- Un", "- Deux"]
    assert read(p("Coût :\t2"), p("Portée :\t3")) == ["Coût : 2", "Portée : 3"]
    assert read(p("\tUn"), p("\tDeux"), p("Seul\tici")) == ["Un", "Deux", "Seul ici"]


def test_merged_cells_header_rows_and_positions():
    first = tc("Nom", '<w:vMerge w:val="restart"/>'), tc("Dégâts", '<w:gridSpan w:val="2"/>')
    rows = tr(*first, settings="<w:tblHeader/>"), tr(tc("", "<w:vMerge/>"), "1", "2")
    _, table, last = read_docx(docx(p("Avant.") + tbl(*rows) + p("Après."))).blocks
    assert outline([table]) == [[["Nom", "Dégâts", "left"], ["up", "1", "2"]]]
    assert [row.header for row in table.rows] == [True, False]
    assert table.rows[1].cells[2].blocks[0].position[:3] == (3, 3, 3)
    assert last.position.line == 4


def test_dragged_borders_add_no_column():
    two = '<w:gridSpan w:val="2"/>'
    assert read(tbl(tr(tc("a", two), "b"), tr("c", tc("d", two)))) == [[["a", "b"], ["c", "d"]]]


def test_a_nested_table_stays_in_its_cell():
    [table] = read_docx(docx(tbl(tr(tc(p("Carte") + tbl(tr("a", "b"))))))).blocks
    assert outline(table.rows[0].cells[0].blocks) == ["Carte", [["a", "b"]]]


def test_a_caption_or_a_centred_line_titles_the_table_under_it():
    centred, table = '<w:jc w:val="center"/>', tbl(tr("a", "b"))
    for above in (p("Armes", style="Caption"), p("Armes", centred)):
        assert read_docx(docx(above + table)).blocks[0].title.plain == "Armes"
    assert read(p("Lancez un dé.", centred), table) == ["Lancez un dé.", [["a", "b"]]]


def test_a_text_box_is_read_once_after_its_anchor():
    box = f"<w:drawing><w:txbxContent>{p('Encadré')}</w:txbxContent></w:drawing>"
    copies = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    anchor = f"{r('Avant ')}<w:r><mc:AlternateContent>{copies}</mc:AlternateContent></w:r>"
    assert read(p(anchor + r("après"))) == ["Avant après", "Encadré"]


def test_controls_links_and_fields_give_their_text():
    runs = f"<w:hyperlink>{r('voir ')}</w:hyperlink>{field('REF cible', r('Vigie'))}"
    assert read(f"<w:sdt><w:sdtContent>{p(runs)}</w:sdtContent></w:sdt>") == ["voir Vigie"]


def test_tracked_changes_are_read_as_accepted():
    edited = f"{r('Coût ')}<w:del>{r('3')}</w:del><w:ins>{r('4')}</w:ins>"
    rows = tbl(tr("ôtée", settings="<w:del/>"), tr("gardée"))
    joined = p(edited, "<w:rPr><w:del/></w:rPr>")
    assert read(joined, p(" points"), rows) == ["Coût 4 points", [["gardée"]]]


def test_struck_text_is_shown_as_such_and_hidden_text_is_furniture():
    document = read_docx(docx(p(r("3", "<w:strike/>") + r("4") + r("brouillon", "<w:vanish/>"))))
    assert outline(document.blocks) == ["~~3~~4"]
    assert furniture(document) == [("hidden", "brouillon")]


def test_footnotes_are_numbered_as_cited_and_never_read_as_powers():
    def cite(key):
        return f'<w:r><w:footnoteReference w:id="{key}"/></w:r>'

    notes = "".join(f'<w:footnote w:id="{k}">{p(f"Note {k}")}</w:footnote>' for k in (5, 9))
    document = read_docx(docx(p(r("Saut") + cite(9) + r(" 3 m") + cite(5)), footnotes=notes))
    assert outline(document.blocks) == ["Saut 3 m", {"1": ["Note 9"]}, {"2": ["Note 5"]}]
    assert document.blocks[0].text.marks == (Mark(4, "1"), Mark(8, "2"))


def test_margins_comments_and_contents_are_furniture():
    contents = p(field("TOC \\o", f"{r('Guet ')}{field('PAGEREF a', r('1'))}</w:p><w:p>{r('Fin')}"))
    comments = f"<w:comment>{p('À revoir')}</w:comment>"
    document = read_docx(docx(contents + p("Règle"), header=p("Brumes"), comments=comments))
    assert outline(document.blocks) == ["Règle"]
    assert furniture(document) == [
        ("contents", "Guet 1"),
        ("contents", "Fin"),
        ("page-header", "Brumes"),
        ("comment", "À revoir"),
    ]


def test_signs_and_fractions_keep_their_meaning():
    times = '<w:r><w:sym w:font="Symbol" w:char="F0B4"/></w:r>'
    parts = (f"<m:{k}><m:r><m:t>{n}</m:t></m:r></m:{k}>" for k, n in (("num", 1), ("den", 2)))
    assert read(p(f"{r('2')}{times}<m:oMath><m:f>{''.join(parts)}</m:f></m:oMath>")) == ["2×1/2"]


def test_an_embedded_object_gets_a_warning():
    document = read_docx(docx(p("Règle") + "<w:altChunk/>"))
    assert [found.code for found in document.diagnostics] == ["object-unread"]


def test_the_strict_flavour_reads_the_same():
    usual = b"schemas.openxmlformats.org/wordprocessingml/2006"
    parts = unzipped(docx(p("Règle")))
    strict = {
        n: x.replace(usual, b"purl.oclc.org/ooxml/wordprocessingml") for n, x in parts.items()
    }
    assert outline(read_docx(zipped(strict)).blocks) == ["Règle"]
