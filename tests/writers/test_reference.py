import re

from ruledex.writers import write
from writer_samples import dataset, record, sample, section


def reference(data):
    return write(data, "markdown")["rules.md"].decode().replace("\u00a0", " ")


def generic(records, sections=None, **fields):
    fields = {key: {"label": key, "type": kind} for key, kind in fields.items()}
    definitions = {"armes": {"title": "Armes", "fields": fields}}
    return reference(
        dataset(definitions, sections or [section("a", "Armes")], records, profile="generic")
    )


def test_sections_keep_their_order_and_an_untitled_one_takes_its_collections_title():
    assert re.findall(r"(?m)^#.*", reference(sample())) == [
        "# Brumeval", "## Tours", "### Tours de duel", "## Sols",
        "## Revers de fortune", "## Notes", "## Glossaire",
    ]  # fmt: skip


def test_short_values_make_a_table_and_rules_make_paragraphs():
    text = reference(sample())
    assert "| Vase <sup>[GL](#notes--gl)</sup> | Meuble | -2 | 0,5 |" in text
    assert "| 5+ | Oubli | Rien ne vient. |" in text
    assert "**Ruée** (Coût : 1+) — +1 par point." in text
    assert "\n- frapper\n- fuir\n" in text


def test_doubts_are_visible():
    text = reference(sample())
    assert "à débattre *(non interprété)*" in text
    assert "> **Variante imprimée (Botte secrète)**\n>\n> Coût : 1-4" in text


def test_rules_notes_and_terms_are_linked_to_anchors_that_exist():
    text = reference(sample())
    targets = set(re.findall(r"\]\(#([^)]+)\)", text))
    assert targets == {"tours--duel--feinte", "notes--gl", "glossary--elan"}
    assert sorted(re.findall(r'<a id="([^"]+)">', text)) == sorted(targets)


def test_a_rule_named_outside_the_text_is_still_linked():
    refs = [{"id": "armes/arc", "text": "Arc"}]
    text = generic(
        [
            record("armes/arc", "Arc", "a", "Tire."),
            record("armes/arc-long", "Arc long", "a", "Loin.", refs=refs),
        ]
    )
    assert "Voir : [Arc](#armes--arc)" in text


def test_an_english_sheet_gets_english_words():
    text = reference(sample() | {"language": "en"})
    assert "## Glossary" in text
    assert "| Meuble | -2 | 0.5 |" in text


def test_group_rows_are_shown_but_not_a_category_that_is_the_heading():
    def listed(*categories):
        records = [
            record(f"armes/{n}", f"Arme {n}", "a", category=c) for n, c in enumerate(categories)
        ]
        return generic(records, category="text")

    assert "***Légères***\n\n- Arme 0\n\n***Lourdes***\n\n- Arme 1" in listed("Légères", "Lourdes")
    assert "***" not in listed("Armes", "Armes")


def test_a_printed_no_is_kept_where_a_profiles_unset_flag_is_not():
    assert "(lourde : non)" in generic(
        [record("armes/arc", "Arc", "a", "Tire.", lourde=False)], lourde="boolean"
    )
    assert "Usage unique : non" not in reference(sample())


def test_a_heading_that_repeats_the_title_is_left_out():
    sections = [section("t", "Brumeval"), section("a", "Armes", "t")]
    text = generic([record("armes/arc", "Arc", "a", "Tire.")], sections)
    assert re.findall(r"(?m)^#.*", text) == ["# Brumeval", "## Armes"]


def test_a_long_sheet_gets_a_table_of_contents():
    text = generic([], [section(f"s{n}", f"Partie {n}", text="Lisez.") for n in range(8)])
    assert "- [Partie 7](#sections--s7)" in text
    assert '## <a id="sections--s7"></a>Partie 7' in text


def test_rows_named_by_their_roll_show_it_once():
    data = sample()
    for row in data["collections"]["revers"]:
        row["name"] = row["roll"]["text"]
    assert "| Dé | Texte |" in reference(data)
    assert "| 5+ | Rien ne vient. |" in reference(data)


def test_a_list_read_from_a_printed_column_is_not_shown_again():
    def header(*kinds):
        data = sample()
        fields = data["definitions"]["sols"]["fields"]
        fields["printed"] = {"label": "Nature", "type": "text"}
        fields["kinds"] = {"label": "Natures", "type": "text", "list": True}
        for row in data["collections"]["sols"]:
            row |= {"printed": "Roche ou boue", "kinds": list(kinds)}
        return re.search(r"\| Sol .*", reference(data))[0]

    assert header("Roche", "Boue").endswith("| Nature |")
    assert header("Roche", "Sable").endswith("| Nature | Natures |")


def test_rules_of_several_paragraphs_get_headings():
    def headings(text):
        rules = [record(f"armes/{name.lower()}", name, "a", text) for name in ("Arc", "Dard")]
        return re.findall(r"(?m)^###.*", generic(rules))

    assert headings("Tirez.\n\n**Une fois** par duel.") == ["### Arc", "### Dard"]
    assert headings("Tirez une fois par duel.") == []


def test_untitled_grids_of_one_collection_share_a_heading_unless_one_has_text():
    def headings(text):
        sections = [section("a", None), section("b", "Repos", text="Dormez.")]
        rules = [
            record("armes/arc", "Arc", "a", "Tirez."),
            record("armes/dard", "Dard", "c", "Hop."),
        ]
        page = generic(rules, [*sections, section("c", None, text=text)])
        return re.findall(r"(?m)^(?:## |\*\*)(\w+)", page)

    assert headings("") == ["Armes", "Arc", "Dard", "Repos"]
    assert headings("En renfort.") == ["Armes", "Arc", "Repos", "Armes", "Dard"]


def test_a_label_that_the_prose_opens_with_is_not_said_twice():
    def page(text):
        return generic([record("armes/arc", "Arc", "a", "Tirez.", exemples=text)], exemples="prose")

    assert "exemples" not in page("Ex. : Maud vise.")
    assert "*exemples* : Exploit : Maud vise." in page("Exploit : Maud vise.")
