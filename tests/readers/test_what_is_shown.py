"""Formulas, pictures, wikis, converters and sites, each case beside a look-alike."""

import pytest

from outline import document, outline
from ruledex.core.diagnostics import RuledexError
from support import records, sheet


def lines(typed, suffix):
    return [block.text.plain for block in document(typed, suffix).blocks]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("<mfrac><mrow><mi>Cap</mi><mo>+</mo><mn>1</mn></mrow><mn>2</mn></mfrac>", "(Cap+1)/2"),
        ("<mn>2</mn>\n<mfrac> <mn>1</mn> <mn>4</mn> </mfrac>", "2 1/4"),
        ("<mn>2</mn><mfrac><mi>a</mi><mn>4</mn></mfrac>", "2(a/4)"),
        ("<msqrt><mi>a</mi><mo>-</mo><mn>1</mn></msqrt>", "√(a-1)"),
        ("<msup><mn>2</mn><mi>n</mi></msup><mfenced><mn>3</mn></mfenced>", "2^n(3)"),
        ("<semantics><mn>4</mn><annotation>four</annotation></semantics>", "4"),
    ],
)
def test_mathml_keeps_its_brackets(typed, read):
    assert lines(f"<p><math>{typed}</math>", ".html") == [read]


@pytest.mark.parametrize("suffix", [".md", ".txt", ".html"])
@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (r"Perd $2 \mathrm{d} 8$ et \(+2\).", "Perd 2d8 et +2."),
        (r"Une fois sur $\frac{1}{2}$, soit $50\%$.", "Une fois sur 1/2, soit 50%."),
        (r"Vaut $3 \times$ le rang, à $45^{\circ}$.", "Vaut 3× le rang, à 45°."),
        (r"Couvre 9 m$^{2}$ si $x<3$.", "Couvre 9 m² si x<3."),
        (r"Vaut 2 \times 3 ou $ 1d6 $.", "Vaut 2 × 3 ou 1d6."),
        ("Coûte $5 le jour, $30 la semaine.", None),
        ("De $5-$10, ou de 5 $ - 10 $, ou 5$/10$.", None),
        ("Prix ($), puis taxe ($).", None),
    ],
)
def test_latex_around_a_value_goes_and_a_price_stays(typed, read, suffix):
    assert lines("<p>" * (suffix == ".html") + typed, suffix) == [read or typed]


def test_escaped_brackets_are_no_latex():
    assert lines(r"Force 14 \(+2\)", ".md") == ["Force 14 (+2)"]
    assert lines(r"Rame \(en bois\), bonus \(+2\)", ".md") == ["Rame (en bois), bonus (+2)"]


@pytest.mark.parametrize(
    ("typed", "suffix", "read"),
    [
        ("<p>Avance de plus de <img src=a.png>.", ".html", "Avance de plus de ⍰."),
        ("<p>Paie 2 <i class='icon-gem'></i> ici.", ".html", "Paie 2 ⍰ ici."),
        ("<p>Paie 2 <svg><title>perles</title></svg>.", ".html", "Paie 2 perles."),
        ("Coût : ![](a.png)![](a.png)", ".md", "Coût : ⍰ ⍰"),
        ('Lance 2 <img alt="dés bleus"> de plus.', ".txt", "Lance 2 dés bleus de plus."),
        ("![](a.png) Le quai est vide. ![](b.png)", ".md", "Le quai est vide."),
        ("<p>Voir <i class='icon' aria-hidden=true></i> ici.", ".html", "Voir ici."),
    ],
)
def test_a_picture_in_a_sentence_leaves_its_name_or_a_mark(typed, suffix, read):
    assert lines(typed, suffix) == [read]
    codes = [found.code for found in document(typed, suffix).diagnostics]
    assert codes == ["picture-unread"] * ("⍰" in read)


def test_a_column_of_pictures_names_no_rule():
    rows = "".join(f"| ![](a.png) | {name} | 2 |\n" for name in ("Yole", "Cotre", "Brick"))
    compiled = sheet(f"| Vue | Navire | Prix |\n|-|-|-|\n{rows}", ".md")
    assert [record["name"] for record in records(compiled)] == ["Yole", "Cotre", "Brick"]


def test_symbol_fonts_become_signs_and_a_private_character_is_reported():
    assert lines("<p>A <font face=Wingdings>à</font> à", ".html") == ["A → à"]
    [found] = document("Un\n\nPaie 2 \ue123.").diagnostics
    assert (found.code, found.severity, found.line) == ("symbol-unread", "warning", 3)


@pytest.mark.parametrize("suffix", [".md", ".txt"])
@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (
            "====== Port ======\n===== Quai =====\nUn //long\nquai//.",
            ["# Port", "## Quai", "Un *long*", "^*quai*."],
        ),
        (
            "== Port ==\n'''Quai''' : l'''eau'' et [[Môle|le môle]].",
            ["## Port", "**Quai** : l'*eau* et le môle."],
        ),
        (
            "== Port ==\n# '''Un'''\n# Deux\n[[Catégorie:Mer]]",
            ["## Port", ">[-] **Un**", ">[-] Deux"],
        ),
        ("== Port ==\n^ Nom ^ Prix ^\n| Yole | 2 |", ["## Port", ["Nom | Prix", "Yole | 2"]]),
        (
            '{| class="wikitable"\n! Nom !! Prix\n|-\n| Yole\n| align="right" | 2\n|}',
            [["!Nom | Prix", "Yole | 2"]],
        ),
        ("+ Port\n||~ Nom ||~ Prix ||\n|| Yole || 2 ||", ["# Port", ["Nom | Prix", "Yole | 2"]]),
        (
            "== Port ==\nDe 6'' à 12'', voir http://a.example/b",
            ["## Port", "De 6'' à 12'', voir http://a.example/b"],
        ),
        ("#\u00a0Port\n\n##Quai\n\n#1 au port", ["# Port", "## Quai", "#1 au port"]),
    ],
)
def test_wiki_markup(typed, read, suffix):
    assert outline(typed, suffix) == read


def test_homebrewery_blocks_are_boxes_without_their_markup():
    brew = (
        "```metadata\ntitle: Mer\n```\n{{note,wide\n#### Houle\n**Force** :: 2\n\n"
        "Une {{color:blue grosse}} vague.\n}}\n"
        "{{pageNumber,auto}}\n{{footnote PARTIE 1}}\n\\page\nFin."
    )
    assert outline(brew, ".md") == ["#### Houle", "**Force** : 2", "Une grosse vague.", "Fin."]
    assert [block.look.box for block in document(brew, ".md").blocks] == [1, 1, 1, 0]


@pytest.mark.parametrize(
    ("rows", "read"),
    [
        ("|Port|Unnamed: 1|\n|-|-|\n|Nom|Prix|\n|Yole|NaN|", ["Port | ", "Nom | Prix", "Yole | "]),
        ("|Nom|Prix|\n|-|-|\n|Un\\ndeux|2|", ["!Nom | Prix", "Un ¶ ^deux | 2"]),
        ("|Nom|Prix|\n|-|-|\n|Nan|2|", ["!Nom | Prix", "Nan | 2"]),
    ],
)
def test_the_empty_cells_of_pandas_are_empty(rows, read):
    assert outline(rows, ".md") == [read]


def test_a_title_repeated_along_its_row_is_one_cell():
    rows = "|A|B|C|\n|-|-|-|\n|Voiliers|Voiliers|Voiliers|\n|Rare|Rare|3|\n|2|2|2|"
    [table] = document(rows, ".md").blocks
    spans = [[cell.span for cell in row.cells] for row in table.rows[1:]]
    assert spans == [[None, "left", "left"], [None] * 3, [None] * 3]


@pytest.mark.parametrize(
    ("end", "suffix"),
    [
        ("<div class='site-footer'>Fait à Brest</div>", ".html"),
        ("<section><div class=footer><a href=/>Le club</a></div></section>", ".html"),
        ("<p><a href=a>« Le port</a> | <a href=b>Le large »</a><p>© 2020 Le club", ".html"),
        ("[Précédent](a.md) - [Suivant](b.md)", ".md"),
        ("Retour en haut\n\nCopyright 2020, tous droits réservés", ".txt"),
    ],
)
def test_a_sites_footer_is_no_part_of_the_last_rule(end, suffix):
    rule = "Virer : le navire change de cap, et perd un point de vitesse."
    typed = f"<html><p>{rule}</p>{end}" if suffix == ".html" else f"{rule}\n\n{end}"
    assert lines(typed, suffix) == [rule]
    assert document(typed, suffix).furniture


@pytest.mark.parametrize(
    "last",
    [
        "[Retour à la vie](vie.md)",
        "Voir le tour [suivant](a.md).",
        "Contact",
        "[Yole](a.md), [Cotre](b.md)",
    ],
)
def test_a_rules_last_line_is_no_footer(last):
    assert len(lines(f"**Portée**\n\n{last}", ".md")) == 2


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("<table><colgroup><col><tr><td>a<td>b</table>", [["a | b"]]),
        ("<table><tr><td>a<td>b</tr>\n<h2>Suite</h2>\n<p>Fin", [["a | b"], "## Suite", "Fin"]),
        ("<html><tr><td>1<td>2", [["1 | 2"]]),
        ("<html><script src='a'/><title/><p>Un", ["Un"]),
        ("<p><b>Un<p>Deux</b> trois", ["**Un**", "**Deux** trois"]),
    ],
)
def test_sloppy_pages(typed, read):
    assert outline(typed, ".html") == read


def test_lists_nest_to_the_stated_limit():
    def nested(depth):
        return "".join(f"{'  ' * level}- x\n" for level in range(depth))

    assert document(nested(100), ".md").blocks[-1].depth == 100
    with pytest.raises(RuledexError, match="limit-exceeded"):
        document(nested(101), ".md")


def test_bullets_read_as_a_letter():
    found = records(sheet("e Flot : monte.\n\ne Jusant : descend.\n"))
    assert [record["name"] for record in found] == ["Flot", "Jusant"]


def test_the_encoding_setting_is_for_what_cannot_be_guessed():
    data = "Łódź : un port.\n\nPłock : un autre.\n".encode("cp1250")
    stated = sheet(data, beside={"sheet.toml": 'format_version = 1\nencoding = "cp1250"'})
    assert [record["name"] for record in records(stated)] == ["Łódź", "Płock"]
    with pytest.raises(RuledexError, match=r"sheet.toml:2: error invalid-settings"):
        sheet(data, beside={"sheet.toml": 'format_version = 1\nencoding = "base64"'})
