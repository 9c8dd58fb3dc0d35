import pytest

from outline import document, outline
from ruledex.core.diagnostics import RuledexError

RULE = "Le navire vire de bord et perd un point de vitesse."


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (
            "<h2>1. Cap<a href='#c'>¶</a></h2><p>un\nmot<br>deux<p>*a*",
            ["## 1. Cap", "un mot", "^deux", r"\*a\*"],
        ),
        (
            "<ol type=a start=2><li>Un<ul><li>Deux</ul><li>Trois</ol>",
            [">[b.] Un", ">>[-] Deux", ">[c.] Trois"],
        ),
        (
            "<dl><dt>Gîte<dd>Penche.<dt>Erre :<dd>Glisse.</dl>",
            ["**Gîte** : Penche.", "**Erre :** Glisse."],
        ),
        ("<p>4<sup>1</sup> au 2<sup>e</sup> rang, 3 m<sup>2</sup>", ["4[^1] au 2e rang, 3 m²"]),
        ("<style>p.a,.b{font-weight:700}</style><p><span class=b>Un</span> mot", ["**Un** mot"]),
        (
            "<b style='font-weight:normal'><p>Un <span style='font-style:italic'>mot</span></b>",
            ["Un *mot*"],
        ),
        ("<p>Un<script>if(a<b)x='<p>'</script><style>p{}</style> mot", ["Un mot"]),
        ("<pre>A\tB\nx\t1</pre>", [["A | B", "x | 1"]]),
        ("<p>Un <!-- sans fin<p>Deux", [r"Un \<!-- sans fin", "Deux"]),
        ("<p>Coût <del>2</del> 3", ["Coût ~~2~~ 3"]),
        (
            "<p>Pic<sup><a href=#n>1</a></sup><ol><li id=n>Lourd <a href=#r>↩</a></ol>",
            ["Pic[^1]", "note 1: Lourd"],
        ),
        (
            "<table><tr><th rowspan=2>A<th colspan=2>B<tr><th>c<th>d"
            "<tr><th colspan=9>G<tr><th>x<td>1<td><img alt=oui></table>",
            [["!A | B | B", "!A | c | d", "G | G | G", "x | 1 | oui"]],
        ),
        ("<table><tfoot><tr><td>z<tbody><tr><td>a</tr>perdu</table>", ["perdu", [("a"), "z"]]),
        (
            "<table><tr><td><table><tr><td>a<td>b</table><td><table><tr><td>c<td>d</table></table>",
            [["a | b"], ["c | d"]],
        ),
        (
            "<table><tr><td>A<td>B<tr><td>x<td><table><tr><td>1<td>2</table></table>",
            [["A | B", "x | ['1 | 2']"]],
        ),
    ],
)
def test_blocks(typed, read):
    assert outline(typed, ".html") == read


def test_the_site_around_a_page_is_furniture():
    page = (
        "<title>Cap</title><header><h1>Manœuvres</h1>Mon site</header><nav>Accueil</nav>"
        "<div class=menu><a href=/>Index</a></div>"
        f"<article><header><h2>Virer</h2></header><p class=menu>{RULE}</p><footer>1 PA</footer>"
        "</article><footer>Contact</footer>"
    )
    assert outline(page, ".html") == ["# Manœuvres", "## Virer", RULE, "1 PA"]
    read = document(page, ".html")
    assert read.title == "Cap"
    assert [item.text for item in read.furniture] == ["Mon site", "Accueil", "Index", "Contact"]


def test_positions_are_source_lines():
    page = (
        "---\ntitle: Cap\n---\n<p\nid=a>\nun\ndeux</p>"
        + "\n" * 70_000
        + "<table><caption>T<tr><td>a<td>b"
    )
    paragraph, table = document(page, ".html").blocks
    assert paragraph.position[:2] == (6, 7)
    assert table.title.plain == "T"
    assert table.rows[0].cells[1].blocks[0].position[:3] == (70_007, 70_007, 2)


def test_an_external_entity_is_not_followed(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("ailleurs")
    page = f'<!DOCTYPE html [<!ENTITY x SYSTEM "{other.as_uri()}">]><p>Un &x;</p>'
    assert outline(page, ".html")[-1] == r"Un \&x;"


@pytest.mark.parametrize("page", ["<div>" * 500 + "a", "<table><tr><td colspan=99999999>a"])
def test_limits(page):
    with pytest.raises(RuledexError, match=r"sheet.html:1: error limit-exceeded"):
        document(page, ".html")


def test_tags_left_open_are_not_nesting():
    assert outline("<p><font>a" * 500 + "<font>b" * 500, ".html")[-1] == "a" + "b" * 500
