"""A folder read as one book, and front matter read as fields."""

import json
import subprocess

import pytest

import ruledex
from outline import document, outline
from ruledex.core.diagnostics import RuledexError
from ruledex.document.tree import Heading
from ruledex.engine import compile_sheet
from ruledex.storage.books import open_sheet
from support import by_name, codes, run, sheet

NAMES = ["Brume", "Givre", "Houle"]


def spell(name, level, text="Le sort agit sur une cible proche."):
    return f"---\ntitle: {name}\nlayout: page\nniveau: {level}\nécole: Mer\n---\n{text}\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.fixture
def book(tmp_path):
    files = {f"{name.lower()}/README.md": spell(name, at) for at, name in enumerate(NAMES, 1)}
    return write(tmp_path / "sorts.v2", files | {"logo.png": b"\x89PNG", "site.js": "let a;"})


def settings(book, lines):
    book.with_name(f"{book.name}.toml").write_text(f"format_version = 1\n{lines}\n")


def records(book):
    collections = ruledex.extract(book, book=True).dataset.data["collections"]
    return {record["name"]: record for group in collections.values() for record in group}


def headings(folder):
    blocks = compile_sheet(open_sheet(folder, book=True)).reading.document.blocks
    return [f"{'#' * b.level} {b.text.plain}" for b in blocks if isinstance(b, Heading)]


def test_each_file_is_a_record_with_its_front_matter_as_fields(book):
    found = records(book)
    assert [(name, record["niveau"]) for name, record in found.items()] == [
        ("Brume", 1), ("Givre", 2), ("Houle", 3),
    ]  # fmt: skip
    assert "layout" not in found["Brume"]


def test_a_build_is_named_after_the_folder_and_says_where_each_record_is(book, tmp_path):
    assert run("build", book, "--book", "-o", tmp_path / "out").exit_code == 0
    provenance = json.loads((tmp_path / "out/sorts.v2/provenance.json").read_text("utf-8"))
    files = [origin["position"]["file"] for origin in provenance["records"].values()]
    assert files == ["brume/README.md", "givre/README.md", "houle/README.md"]
    skipped = [each["text"] for each in provenance["furniture"] if each["kind"] == "skipped-file"]
    assert skipped == ["logo.png", "site.js"]


def test_the_settings_make_a_book_of_a_folder_among_sheets(book, tmp_path_factory):
    settings(book, "book = true")
    write(book.parent, {"seule.txt": "Virer : tourne.\n\nFiler : avance.\n"})
    result = ruledex.build(book.parent, output=tmp_path_factory.mktemp("out"))
    assert result.ok
    assert [each.folder.name for each in result.sheets] == ["seule", "sorts.v2"]


@pytest.mark.parametrize("command", ["extract", "lint", "inspect", "init", "review"])
def test_each_command_takes_a_book(book, command):
    assert run(command, book, "--book").exit_code == 0


def test_a_drafted_profile_reads_the_book_without_the_flag(book):
    assert run("init", book, "--book").exit_code == 0
    assert ruledex.extract(book).dataset.data["profile"] == "sorts-v2"


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ('exclude = ["givre"]', ["Brume", "Houle"]),
        ('include = ["{brume,givre}/**"]', ["Brume", "Givre"]),
        ('include = ["*.md"]\nexclude = ["b*/"]', ["Givre", "Houle"]),
    ],
)
def test_include_and_exclude(book, lines, names):
    settings(book, lines)
    assert headings(book) == [f"# {name}" for name in names]


def test_an_include_that_matches_nothing_is_an_error(book):
    settings(book, 'include = ["sorts/*.md"]')
    with pytest.raises(RuledexError, match="matches no file"):
        records(book)


def test_files_come_in_natural_order_under_their_folders_and_titles(tmp_path):
    files = {
        "README.md": "# Le phare\n\nUn jeu.",
        "10-fin_de_nuit.txt": "Le jour se lève.",
        "2-regles.md": "# Les règles\n\n### Tour\n\nChacun joue.",
        "bestiaire/Crabe-geant.html": "<div>Crabe géant</div><p>Il pince.",
        "bestiaire/Raie.md": "## Description\n\nElle plane.\n\n## Actions\n\nElle pique.",
    }
    assert headings(write(tmp_path / "a", files)) == [
        "# Les règles", "## Tour", "# Fin de nuit",
        "# Bestiaire", "## Crabe géant", "## Raie", "### Description", "### Actions",
    ]  # fmt: skip
    assert ruledex.extract(tmp_path / "a", book=True).dataset.data["title"] == "Le phare"


@pytest.mark.parametrize(
    ("link", "is_found"),
    [
        ("[ce sort](../givre/README.md)", True),
        ("[ce sort](/docs/sorts.v2/givre/)", True),
        ("[[Givre|ce sort]]", True),
        ("[ce sort](/bestiaire/givre/)", False),
    ],
)
def test_a_link_is_a_reference(book, link, is_found):
    found = records(write(book, {"brume/README.md": spell("Brume", 1, f"Annule {link}.")}))
    assert found["Brume"]["refs"] == [{"id": found["Givre"]["id"], "text": "ce sort"}] * is_found


def test_one_unreadable_file_fails_the_book_by_name(book):
    result = run("extract", write(book, {"vieux.rtf": "{\\rtf1 a}"}), "--book")
    assert result.exit_code == 2
    assert result.stderr.startswith(f"{book}/vieux.rtf: error format-unsupported")


def test_a_diagnostic_names_its_file(book):
    write(book, {"givre/README.md": spell("Givre", 2, "Coûte 2 ![](a.png)."), "vide.md": ""})
    found = {each.code: each for each in ruledex.extract(book, book=True).diagnostics}
    assert str(found["picture-unread"]).startswith(f"{book}/givre/README.md:7: ")
    assert found["file-skipped"].to_json()["file"] == "vide.md"


def test_the_diff_sees_a_changed_level_on_disk_and_in_git(book):
    git = ["git", "-C", book.parent, "-c", "user.name=a", "-c", "user.email=a@example.org"]
    settings(book, "book = true")
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "First"]):
        subprocess.run([*git, *step], check=True)
    write(book, {"givre/README.md": spell("Givre", 4)})
    for side in (book, book.parent):
        assert [change.name for change in ruledex.diff(f"HEAD:{side}", side).rule_changes] == [
            "Givre"
        ]


@pytest.mark.parametrize(
    ("matter", "read"),
    [
        ("durée: 1:30\nrituel: no\nvide:", ["**durée** : 1:30", "**rituel** : no"]),
        ("classes: [Mousse, Pilote]", ["**classes** : Mousse, Pilote"]),
        ("portee:\n  de_nuit: 3", ["**portee de nuit** : 3"]),
        ('voir: "[[Givre]] *vite*"', ["**voir** : Givre *vite*"]),
        ("forceBase:\n- min: 2\n- max: 4", ["**force Base min** : 2", "**force Base max** : 4"]),
        ("a: &a [x]\nb: [*a, *a]", ["**a** : x"]),
    ],
)
def test_front_matter_values_stay_as_typed(matter, read):
    assert outline(f"---\ntitle: Brume\n{matter}\n---\nFin.", ".md") == ["# Brume", *read, "Fin."]


def test_a_lone_file_is_named_by_its_title():
    assert by_name(sheet(spell("Brume", 3), ".md"))["Brume"]["niveau"] == 3


def test_a_list_in_front_matter_is_a_list(book):
    for name in NAMES:
        write(
            book,
            {f"{name.lower()}/README.md": "---\nrôles: [Mousse/Gabier, Pilote]\n---\nIl agit."},
        )
    assert records(book)["Brume"]["roles"] == ["Mousse/Gabier", "Pilote"]


def test_a_folders_own_page_does_not_take_in_its_files(tmp_path):
    files = {f"mer/{name}.md": spell(name, 1) for name in NAMES[:2]}
    assert (
        list(records(write(tmp_path, files | {"mer/index.md": spell("Mer", 0)})))[-2:] == NAMES[:2]
    )


def test_a_value_that_the_text_repeats_is_one_field():
    typed = "---\ntitle: Brume\nprix: 45\nrang: 2\n---\nPrix:: 45\n\nFin."
    assert outline(typed, ".md") == ["# Brume", "**rang** : 2", "**Prix** : 45", "Fin."]


def test_a_table_in_a_rules_file_stays_in_its_text(book):
    table = (
        "Lancez un dé.\n\n| Vent | Portée |\n|-|-|\n| Brise | 3 |\n| Grain | 6 |\n| Rafale | 9 |"
    )
    found = records(write(book, {"houle/README.md": spell("Houle", 3, table)}))
    assert list(found) == NAMES
    assert "Grain" in found["Houle"]["text"]


def test_a_sheet_of_many_rules_is_no_rule_for_its_front_matter():
    rules = "".join(f"## {name}\n\nLe sort agit sur une cible proche.\n\n" for name in NAMES)
    assert list(by_name(sheet(f"---\ntitle: Mer\njoueurs: 4\n---\n{rules}", ".md"))) == NAMES


def test_a_list_of_named_things_follows_the_text():
    typed = "---\nname: Crabe\nactions:\n- name: Pince\n  desc: Serre.\npv: 4\n---\nFin."
    assert outline(typed, ".md") == [
        "# Crabe",
        "**pv** : 4",
        "Fin.",
        "## actions",
        "**Pince** : Serre.",
    ]


def test_a_pages_own_keys_make_no_rule_of_it():
    typed = "---\ntitle: Mer\nauthor: Le club\ntags: [jeu]\npermalink: /mer\n---\nFin."
    assert outline(typed, ".md") == ["Fin."]


def test_toml_front_matter_and_inline_fields():
    typed = '+++\ntitle = "Brume"\nniveau = 2\n+++\nportée:: 9 m\nid:: 12ab\n\nLe nom A::B reste.'
    assert outline(typed, ".md") == [
        "# Brume",
        "**niveau** : 2",
        "**portée** : 9 m",
        "Le nom A::B reste.",
    ]


def test_invalid_front_matter_is_kept_with_a_warning():
    typed = "---\ntitle: Brume\neffet: cache: tout\n---\nFin."
    assert outline(typed, ".md") == ["# Brume", "**effet** : cache: tout", "Fin."]
    assert [(d.code, d.line) for d in document(typed, ".md").diagnostics] == [
        ("front-matter-invalid", 3)
    ]


@pytest.mark.parametrize(("pages", "names"), [('"2-3"', NAMES[1:]), ('[1, "3"]', NAMES[::2])])
def test_pages_selects_part_of_a_pdf(pages, names):
    from reportlab.pdfgen.canvas import Canvas

    pdf = Canvas("unused.pdf")
    for name in NAMES:
        pdf.drawString(72, 500, f"{name} : le sort agit {len(name)} fois sur {name[::-1]}.")
        pdf.showPage()
    beside = {"sheet.toml": f"format_version = 1\npages = {pages}"}
    compiled = sheet(pdf.getpdfdata(), ".pdf", beside=beside)
    assert list(by_name(compiled)) == names
    assert "pages-ignored" not in codes(compiled)


def test_pages_gives_a_notice_where_there_are_none_to_choose(book):
    beside = {"sheet.toml": "format_version = 1\npages = 2"}
    assert codes(sheet("Nom\tPrix\nCorde\t2\nTorche\t1\n", beside=beside)) == ["pages-ignored"]
    settings(book, "pages = 2")
    done = run("extract", book, "--book", "--strict")
    assert done.exit_code == 0
    assert "this book has no PDF" in done.stderr


@pytest.mark.parametrize(
    "matter",
    ['---\nprix: 2\nsigne: "\\UFFFFFFFF"\n---', f"+++\nprix = 2\nsigne = 0x{'f' * 5000}\n+++"],
    ids=["character", "number"],
)
def test_front_matter_out_of_range_is_kept_as_typed(matter):
    assert "front-matter-invalid" in codes(sheet(f"{matter}\nLe cor sonne.", ".md"))


def test_a_subtitle_under_the_front_matter_is_a_field(tmp_path):
    text = "*Eau de rang {}*\n\nLe sort agit sur une cible proche."
    files = {f"{name}.md": spell(name, 1, text.format(at)) for at, name in enumerate(NAMES, 1)}
    found = records(write(tmp_path / "sorts", files))["Houle"]
    assert (found["sous_titre"], found["text"]) == ("Eau de rang 3", text.partition("\n\n")[2])
