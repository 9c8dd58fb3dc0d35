"""Markup that hides, decorates or breaks a value, each case beside a look-alike."""

import pytest

from outline import document, outline
from ruledex.document.characters import clean


@pytest.mark.parametrize(
    ("css", "read"),
    [
        ("h1.x{font-weight:bold}", "Un"),
        ("P.x{font-weight:bold}", "**Un**"),
        ("p.x{font-weight:normal} .x{font-weight:bold}", "Un"),
        ("@media print{.y{} .x{font-weight:bold}}", "Un"),
        ("@media screen{.x{font-weight:bold}}", "**Un**"),
        ("@import 'a';@page{size:a4} .x{font-style:italic}", "*Un*"),
    ],
)
def test_a_class_rule_applies_only_where_it_says(css, read):
    assert outline(f"<style>{css}</style><p class=x>Un", ".html") == [read]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("<p><span hidden>05</span>5", ["5"]),
        ("<p><span style='visibility: hidden'>0</span>5", ["5"]),
        ("<style>.k{display:none}</style><p><span class=k>05</span>5", ["5"]),
        ("<style>.k{display:none}</style><p><i class=k style=display:inline>5</i>", ["*5*"]),
        ("<p><span aria-hidden=true>1</span>5", ["15"]),
        ("<div hidden>Un</div><x-tab hidden><p>Deux</p></x-tab>", ["Un", "Deux"]),
        ("<p>Coûte 2 <img alt=perles>, ou 3<img alt=or>", ["Coûte 2 perles, ou 3 or"]),
        ("<p>2 <img alt=or> or, 3 <img alt=a.png> 4 <img alt=image>", ["2 or, 3 ⍰ 4 ⍰"]),
        ("<p>Yole <img alt=barque><h2>Rang 2 <img alt=blason></h2>", ["Yole", "## Rang 2"]),
        ("<table><tr><td><img alt=or> 2<td><img alt=mât> Yole</table>", [["or 2 | Yole"]]),
        (
            "<table><tr><td>A<td><input type=checkbox checked><td><input type=checkbox></table>",
            [["A | ✓ | ✗"]],
        ),
        ("<table><tr><td>A<td><input type=checkbox><td>B</table>", [["A |  | B"]]),
        (
            "<dl><dt>Gîte<dt>Bande<dd>Penche.<dd>Gêne.<dt>Erre<dd>Glisse.</dl>",
            ["**Gîte** : Penche.", "Gêne.", "**Bande** : Penche.", "Gêne.", "**Erre** : Glisse."],
        ),
        ("<dl><dt>Gîte<dd></dd><dt>Erre<dd>Glisse.</dl>", ["**Gîte**", "**Erre** : Glisse."]),
    ],
)
def test_what_a_page_shows_is_what_is_read(typed, read):
    assert outline(typed, ".html") == read


def test_hidden_words_are_set_aside():
    [aside] = document("<p><span hidden>05</span>5", ".html").furniture
    assert aside[:2] == ("hidden", "05")


@pytest.mark.parametrize(
    ("title", "read"),
    [
        ("Yole<span class=cost>60</span>", ["Yole", "60"]),
        ("Yole <span class=x>60 po</span>", ["Yole", "60 po"]),
        ("Yole <span><img alt=Coque>Coque</span>\n", ["Yole", "Coque"]),
        ("Yole <small>rare</small> <span class=badge>Neuf</span>", ["Yole", "rare", "Neuf"]),
        ("<div><span>Yole</span><span></span><span class=right>6</span></div>", ["Yole", "6"]),
        ("<span class=c1>Yole </span><span class=c2>6</span>", ["Yole 6"]),
        ("Yole <em class=type>rapide</em>", ["Yole *rapide*"]),
        ("Yole <span class=rouge>Noire</span>", ["Yole Noire"]),
        ("Rang <span class=n>3</span>", ["Rang 3"]),
        ("Y<small>OLE</small>", ["YOLE"]),
        ("Yole <small>de</small> mer", ["Yole de mer"]),
    ],
)
def test_a_badge_is_no_part_of_a_heading(title, read):
    assert outline(f"<h2>{title}</h2>", ".html") == [f"## {read[0]}", *read[1:]]


@pytest.mark.parametrize("suffix", [".md", ".txt"])
@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("**Gîte**** :** penche.", ["**Gîte :** penche."]),
        ("**Gîte**** forte** : penche.", ["**Gîte forte** : penche."]),
        ("**Gî****te** : penche.", ["**Gîte** : penche."]),
        ("****Gîte**** : penche.", ["**Gîte** : penche."]),
        ("**Gîte : penche.", ["**Gîte :** penche."]),
        ("**Gîte* : penche.", ["**Gîte :** penche."]),
        ("**Gîte : penche.\n**Erre :** glisse.", ["**Gîte :** penche.", "^**Erre :** glisse."]),
        ("Yole**\n\n**Rare : au port.", [r"Yole\*\*", r"\*\*Rare : au port."]),
        ("Avis : **** sur cinq", [r"Avis : \*\*\*\* sur cinq"]),
        ("**Gîte\nforte** : penche.", ["**Gîte**", "^**forte** : penche."]),
    ],
)
def test_broken_bold(typed, read, suffix):
    assert outline(typed, suffix) == read


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("La g^ıte d´eg^at d^u", "La gîte dégât dû"),
        ("Le de´ga^t", "Le dégât"),
        ("un d´e[^en] vaut 2^an ou x^2", "un dé[^en] vaut 2^an ou x^2"),
        ("rang^armure ½", "rang^armure ½"),
    ],
)
def test_a_caret_is_an_accent_only_among_detached_accents(typed, read):
    assert clean(typed) == read


@pytest.mark.parametrize(
    ("top", "header", "comments"),
    [
        ("# Tiré le : 3 mai\n# Port\nNom,Prix", "Nom | Prix", ["Tiré le : 3 mai", "Port"]),
        ("# Par Anne, au port\n\nNom,Prix", "Nom | Prix", ["Par Anne, au port"]),
        ("# Port,\n#,Nom", "# | Nom", ["Port"]),
        ("# de coque,Prix", "# de coque | Prix", []),
    ],
)
def test_comments_above_a_header_are_set_aside(top, header, comments):
    typed = f"{top}\nYole,2\n#Cotre,5\n"
    [rows] = outline(typed, ".csv")
    assert [row.replace("\\", "") for row in rows] == [header, "Yole | 2", "#Cotre | 5"]
    read = document(typed, ".csv")
    assert [aside.text for aside in read.furniture] == comments
    assert read.blocks[0].rows[-1].position.line == typed.count("\n")
