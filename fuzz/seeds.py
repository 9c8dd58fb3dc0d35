"""The texts from which each target of `run.py` starts."""

SHEETS = (
    "RUSES\n\nFeinte : **+1** pendant 2 tours¹.\na) Cor - Trompe : 2d6 de dégâts\n\n¹ Rare.\f3",
    "Nom     Coût   Portée\nCor     2      3 m\nFilet   1-3    6 m\n\n+-+-+\n|a|b|\n+-+-+",
    "---\ntitle: Ruses\n---\n# Cor\n\n> - *Coût* : 2[^1]\n\n"
    "|d6|Effet|\n|-|-|\n|1-5|[a](b)|\n\n[^1]: Rare",
    '<html><style>.a{font-weight:bold}</style><h2>Cor</h2><table><tr><th colspan="2">Nom<tr>'
    '<td rowspan="2" class="a">Filet<sup>1</sup><td><ol start="2"><li>&eacute;</ol></table>'
    "<dl><dt>Coût<dd>2</dl><pre>a\tb</pre>",
    'sep=;\nNom;Coût;Effet\nCor;"1,5";"Un ""son""\nfort"\nFilet;2 ou 3;9"',
    "1-3", "2d6 + 1", "1 500,5 kg", "4 ou plus", "oui",
)  # fmt: skip
NUMBERS = (
    "1 500,5 kg\n1,500\n0,5\n1.250.000",
    '1½, 2 1/2, 3/4, 1m50, 2 h 30, 5\'11", "rank 6"',
    "quatre-vingt-dix-sept, deux mille trois cents, un mètre cinquante, une heure et demie",
    "one hundred and twenty-four, an hour and a half, two thirds, a dozen",
)
FRONT_MATTER = (
    "---\ntitle: Cor\ncost: 2\ntags: [son, '*rare*']\nrange: {short: 9}\n---\nSonne.",
    "---\nname: &a Filet\nactions:\n  - name: Jet\n    desc: |\n      **1d6**\n  - name: *a\n"
    "    cost: [[Corde]]\neffet: a: b\n...\n# Filet\n\nportée:: 3 m",
    '+++\ntitle = "Cor"\ncost = 1.5\nday = 2020-01-02\n'
    '[[actions]]\nname = "Jet"\nhit = true\n+++\n',
)
# The first character of a line chooses its type: see `_typeset`.
TYPESET = (
    "0RUSES\n1Feinte\n3Botte de rang 1\n4Coût : 2\n4Portée : 3 m\n5La cible recule.\n"
    "1Ruade\n3Botte de rang 2\n4Coût : 3\n4Portée : 6 m\n5Elle tombe.\n4Relance. Une fois.",
    "0Bêtes\n2LOUP\n7FOR|DEX|CON\n712 (+1)|15 (+2)|9\n2OURS\n7FOR|DEX|CON\n718|10|14\n"
    "1Rencontres\n5d6 Effet\n51-3 Rien\n54-6 Un loup\n6Cor : sonne\n6Filet : retient",
    "0Index\n5Cor . . . . 3\n5Filet, 4\n21. Armes\n"
    "7Nom|Coût\n7Lourdes\n7Masse|2\n7Nom|Coût\n7Pic|3",
)
RULES = (
    "RUSES\n\nFeinte : la cible recule de 2 m.\nRuade : elle subit 1d6 dégâts.\n\n"
    "MÉTIERS\n\nBatelier\nCoût : 2\nIl mène une barque.\n\nBerger\nCoût : 3\nIl garde le col.\n\n"
    "ARMES\n\nNom\tCoût\tPortée\nCor\t2\t3 m\nFilet\t1-3\t6 m\n\nPic 4 9\nMasse 5 12\n"
)
SETTINGS = (
    'format_version = 1\n[[layout]]\nat = "Batelier"\nis = "name"\nalike = true\n'
    'collection = "metiers"\n[[layout]]\nat = "Pic"\nis = "table"\nafter = "Filet"\n',
    'format_version = 1\npages = "1-2"\nlayout = [{at = "Cor", is = "header", page = 1},\n'
    '{at = "Feinte", is = "ignore", until = "Berger", file = "a.md"}]\n',
)
# An old version, a form feed, and a new one.
REVISIONS = (
    "RUSES\n\nFeinte : la cible peut reculer de deux mètres.\nRuade : 1d6 dégâts au plus.\f"
    "BOTTES\n\nFeinte : la cible doit reculer de 3 m.\nRuée : au moins 2d6 dégâts, sauf à pied.",
    "TRICKS\n\nFeint: You may not move before you attack.\nKick: Add +1 for half an hour.\f"
    "TRICKS\n\nKick: For 30 minutes, subtract 1.\nFeint: After you attack, you can't move.",
    "Nom\tCoût\tEffet\nCor\t2\tSonne.\nFilet\t1-3\tRetient un ennemi.\f"
    "Nom\tPrix\tEffet\nFilet\t1 à 4\tRetient tous les alliés.\nPic\t2\tSonne.",
)
