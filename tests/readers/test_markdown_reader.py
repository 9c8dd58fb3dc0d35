import pytest

from outline import document, outline
from ruledex.core.diagnostics import RuledexError


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("## 2. Voiles {#v}\nUn **grand\ncoup**", ["## 2. Voiles", "Un **grand**", "^**coup**"]),
        ("Voiles\n---\n\nUne phrase.\n---", ["## Voiles", "Une phrase."]),
        ("### Virer{pa:2}\nTexte", ["### Virer", "{pa:2}", "Texte"]),
        ("**Garde : **pare, rang*2 + For*3", [r"**Garde :** pare, rang\*2 + For\*3"]),
        (r"`*a*` \*b\* **[lien](x.md)** [[Page|nom]]", [r"\*a\* \*b\* **lien** nom"]),
        (
            "3. Un\n   - Deux\n\n   Suite\n4. Trois",
            [">[3.] Un", ">>[-] Deux", ">Suite", ">[4.] Trois"],
        ),
        ("- a. Un\n\nb) Deux", [">[a.] Un", ">[b)] Deux"]),
        ("> Cité\n\n    En retrait", ["Cité", "En retrait"]),
        ("un<br>\ndeux", ["un", "^deux"]),
        ("<div>\n## Titre\n**a** b\n</div>", ["## Titre", "**a** b"]),
        ("Pique[^long]\n\n[^long]: Deux *mains*.", ["Pique[^long]", "note long: Deux *mains*."]),
        (
            "Avant\n|A|B|\n|-|-|\n|x|1|trop|\nAprès",
            ["Avant", ["!A | B | ", "x | 1 | trop"], "Après"],
        ),
        ("| | |\n|-|-|\n|a\\|b|c<br>d|", [[r"a\|b | c ¶ ^d"]]),
        ("A | B\n--- | ---\nx | 1", [["!A | B", "x | 1"]]),
        ("# T\nA\tB\nx\t1", ["# T", ["A | B", "x | 1"]]),
        ("<table>\n<tr><td>**a**</td>\n\n<td>b</td></tr>\n</table>", [["**a** | b"]]),
        ("```\nA   B   C\nx   1   2\n```", [["A | B | C", "x | 1 | 2"]]),
        ("::: tip Variante\nTexte\n:::", ["**Variante**", "Texte"]),
    ],
)
def test_blocks(typed, read):
    assert outline(typed, ".md") == read


def test_what_is_set_aside_is_listed():
    source = (
        '---\ntitle: "Cap"\n---\n<!-- relire -->\n§§§ .large\n![carte](c.png) Un\n\n[Nb]: deux\n'
    )
    read = document(source, ".md")
    assert read.title == "Cap"
    assert [(item.kind, item.text, item.position.line) for item in read.furniture] == [
        ("front-matter", 'title: "Cap"', 2),
        ("comment", "relire", 4),
        ("directive", "§§§ .large", 5),
        ("image", "carte", 6),
        ("link", "Nb: deux", 8),
    ]
    assert [block.position.line for block in read.blocks] == [6]


def test_a_rule_between_two_ruled_lines_is_no_front_matter():
    assert outline("---\nGarde : pare.\n\n---\n", ".md") == ["Garde : pare."]


def test_deep_nesting_is_refused_rather_than_dropped():
    assert outline("> " * 40 + "fond", ".md") == ["fond"]
    with pytest.raises(RuledexError, match="limit-exceeded"):
        document("> " * 500 + "fond", ".md")
