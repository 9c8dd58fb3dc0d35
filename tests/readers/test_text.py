import pytest

from outline import document, outline
from ruledex.core.diagnostics import Position


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("**Garde : **pare tout", "**Garde :** pare tout"),
        ("** Garde** : pare", "**Garde** : pare"),
        ("**Garde****haute**", "**Gardehaute**"),
        ("***Garde.*** Pare", "***Garde.*** Pare"),
        ("_Touché :_ 3 et __vif__", "*Touché :* 3 et **vif**"),
        ("*Touché : *3", "*Touché :* 3"),
        ("<B>Garde</B> <em>vive</em> &amp; sûre", "**Garde** *vive* & sûre"),
        ("rang*2 + Vigueur*3", r"rang\*2 + Vigueur\*3"),
        ("Serpe* et Faux*, 2 * 3 * 4", r"Serpe\* et Faux\*, 2 \* 3 \* 4"),
        ("Serpe** et **Faux**", r"Serpe\*\* et **Faux**"),
        ("nom_de_clan : ____", r"nom\_de\_clan : \_\_\_\_"),
        (r"\*rare\*", r"\*rare\*"),
        ("Moral<Peur <script>x</script>", r"Moral\<Peur \<script>x\</script>"),
        ("si x<a ou b>2, or&notes", r"si x\<a ou b>2, or&notes"),
    ],
)
def test_emphasis_and_its_look_alikes(typed, read):
    assert outline(typed) == [read]


def test_emphasis_runs_over_a_wrapped_line_but_not_over_a_blank_one():
    assert outline("un **grand\ncoup** sec") == ["un **grand**", "^**coup** sec"]
    assert outline("un **grand\n\ncoup** sec") == [r"un \*\*grand", r"coup\*\* sec"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (
            "• Un\n  – Deux\n    suite\n* Trois",
            [">[-] Un", "^>>[-] Deux", "^>>suite", "^>[-] Trois"],
        ),
        ("- a. Ramer\n\nb) Écoper\n\n-", [">[a.] Ramer", ">[b)] Écoper", "-"]),
        ("1.\tRamer\n2.\tÉcoper\n•\tVirer", [">[1.] Ramer", "^>[2.] Écoper", "^>[-] Virer"]),
        ("un seuil de\n12. Sinon, rien.", ["un seuil de", "^12. Sinon, rien."]),
        ("-2 au jet\n\n+ 1 au tir", ["-2 au jet", "+ 1 au tir"]),
        ("\tUn alinéa.\n\tUn autre.\t", ["Un alinéa.", "^Un autre."]),
        ("Voiles\n======\n\nUn.\n* * *\nDeux.", ["# Voiles", "Un.", "Deux."]),
        ("## Voiles\n#1 au port", ["## Voiles", "#1 au port"]),
        ("abor\u00ad\ndage ra\u00adpide", ["abor-", "^dage rapide"]),
        ('"Hisse\net ho"', ['"Hisse', '^et ho"']),
        ("<ul>\n<li>Un\n<li>Deux\n</ul>\nFin", [">[-] Un", ">[-] Deux", "Fin"]),
    ],
)
def test_lines_and_lists(typed, read):
    assert outline(typed) == read


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        (
            "A\tB\tC\nGroupe\nx\t1\n\t\t\n\ty",
            ["A | B | C", "Groupe |  | ", "x | 1 | ", " |  | ", " | y | "],
        ),
        ("A\tB\n\nx\t- 1\n\ny\t2", ["A | B", "x | - 1", "y | 2"]),
        ("d4\tVent\n1.\tCalme", ["d4 | Vent", "1. | Calme"]),
        ('A\tB\nx\t"\ny\t9"', ["A | B", 'x | "', 'y | 9"']),
        ('A\tB\nx\t"Ohé"', ["A | B", 'x | "Ohé"']),
        ('A\tB\nx\t"9"""\ny\t"un\ndeux"', ["A | B", 'x | 9"', "y | un ¶ ^deux"]),
        ("<p>Nom</p><ul><li>• un</li></ul>\ta<br>b", ["Nom ¶ >[-] un | a ¶ ^b"]),
        ("<p>Nom</p> <p>Texte</p>", ["Nom ¶ Texte"]),
        ("| A | B |\n|---|---|\n| - | - |", ["!A | B", "- | -"]),
        ("┌───┬───┐\n│ A │ B │\n├───┼───┤\n│ x │ 1 │\n└───┴───┘", ["A | B", "x | 1"]),
        (
            "Navire      Coque   Prix\nGrand cotre    12   40 po\nYole            3   5 po",
            ["Navire | Coque | Prix", "Grand cotre | 12 | 40 po", "Yole | 3 | 5 po"],
        ),
        (
            "        Nord  Sud\nHiver   2     4\nÉté     1     3",
            [" | Nord | Sud", "Hiver | 2 | 4", "Été | 1 | 3"],
        ),
    ],
)
def test_tables(typed, rows):
    assert outline(typed) == [rows]


@pytest.mark.parametrize(
    "typed",
    [
        "Coût :    2\nPortée :  6\nDurée :   1",
        "1.   Ramer\n2.   Écoper\n3.   Virer",
        "Le vent tombe.  On rame alors\nsans relâche vers le port.  Puis\non dort.  Enfin.",
        "PV 3 | CA 12\nFOR 2 | DEX 1\nINT 0 | SAG 1",
    ],
)
def test_spaces_and_bars_that_are_no_table(typed):
    assert [type(block) for block in outline(typed)] == [str] * 3


def test_a_blank_line_parts_two_tables():
    assert outline("A\tB\nx\t1\n\nC\tD\ny\t2") == [["A | B", "x | 1"], ["C | D", "y | 2"]]


def test_positions_give_line_cell_and_page():
    first, _, table, last = document('Un\n\fA\t"b\nc"\nx\ty\n\nFin\n').blocks
    assert first.position == Position(1, 1, None, 1)
    assert [row.position[:2] for row in table.rows] == [(2, 3), (4, 4)]
    assert table.rows[1].cells[1].blocks[0].position == Position(4, 4, 2, 2)
    assert last.position == Position(6, 6, None, 2)


def test_two_columns_of_prose_are_read_in_turn():
    left = [f"le vent pousse la voile {n}" for n in range(6)]
    right = [f"et la mer porte la coque {n}" for n in range(6)]
    page = "\n".join(f"{a:32}{b}" for a, b in zip(left, right, strict=True))
    blocks = document(page).blocks
    assert [block.text.plain for block in blocks] == left + right
    assert blocks[6].position.line == 1
    names = "\n".join(f"{f'Voile {n}':32}{text}" for n, text in enumerate(right))
    assert outline(names)[0][0] == f"Voile 0 | {right[0]}"
