"""What is decided from the whole document: looks, patterns, kinds, parts and doubts."""

import pytest

from support import by_name, records, sheet

PROSE = "La cible perd pied et reste au sol jusqu'à la fin du prochain tour."


def spell(name, level, title="## {}"):
    return (
        f"{title.format(name)}\n\n**Rang :** {level}\n\n**Portée :** {3 * level} m\n\n{PROSE}\n\n"
    )


def beast(name, life):
    values = f"**Vie** {life}\n\n**Garde** {life + 3}\n\n**Allure** 9 m\n\n"
    bite = "***Coup de bec.*** Il frappe une cible proche.\n\n*Touché :* 3 dégâts.\n\n"
    return f"## {name}\n\n{values}### Actions\n\n{bite}***Envol.*** Il fuit aussitôt.\n\n"


def doubts(compiled):
    return [found for found in compiled.diagnostics if found.code == "doubtful-reading"]


def test_a_look_names_rules_whatever_their_length():
    titles = ["Bise", "Si le vent est du nord vous pouvez lever la grande voile", "Ressac", "Grain"]
    page = "".join(f'<p style="color:#a00">{title}</p><p>{PROSE}</p>' for title in titles)
    assert list(by_name(sheet(page, ".html"))) == titles


def test_a_name_that_lacks_its_bold_is_found_and_doubted():
    text = (
        spell("Bise", 1, "**{}**") + spell("Ressac", 2, "**{}**") + spell("Grand Grain", 3, "_{}_")
    )
    compiled = sheet(
        "# Sorts\n\n## Mer\n\n" + text + spell("Écume", 4, "**{}**") + spell("Houle", 5, "**{}**"),
        ".md",
    )
    found = by_name(compiled)
    assert [(name, record["rang"]) for name, record in found.items()] == [
        ("Bise", 1),
        ("Ressac", 2),
        ("Grand Grain", 3),
        ("Écume", 4),
        ("Houle", 5),
    ]
    assert [doubt.record for doubt in doubts(compiled)] == [found["Grand Grain"]["id"]]


def test_a_pattern_is_one_collection_across_chapters():
    book = "# Sorts de mer\n\n" + spell("Bise", 1) + spell("Ressac", 2) + beast("Héron", 4)
    book += "# Bêtes\n\n" + beast("Butor", 5) + beast("Grue", 6) + spell("Grain", 3)
    groups = sheet(book, ".md").data["collections"].values()
    assert [[record["name"] for record in group] for group in groups] == [
        ["Bise", "Ressac", "Grain"],
        ["Héron", "Butor", "Grue"],
    ]


def test_an_odd_rule_is_of_the_kind_that_it_is_listed_among():
    book = "# Sorts\n\n" + "".join(spell(name, 2) for name in ("Bise", "Ressac", "Grain", "Houle"))
    [group] = sheet(f"{book}## Calme\n\n{PROSE}\n", ".md").data["collections"].values()
    assert len(group) == 5


def test_parts_keep_their_own_lines():
    book = "".join(beast(name, life) for life, name in enumerate(["Héron", "Butor", "Grue"], 4))
    heron = by_name(sheet(book, ".md"))["Héron"]
    assert (heron["vie"], heron["garde"], heron["text"]) == (4, 7, "")
    assert [part["name"] for part in heron["actions"]] == ["Coup de bec", "Envol"]
    assert heron["actions"][0]["text"].endswith("3 dégâts.")


def test_a_label_that_others_have_ends_the_value_before_it():
    lines = ["Allure : 9 m\n\nMoral : 7"] * 3 + [
        "Allure : 6 m à gué, 9 m ailleurs dans les terres Moral : 8"
    ]
    book = "".join(
        f"## Bête {name}\n\n{line}\n\n" for name, line in zip("ABCD", lines, strict=True)
    )
    assert [record["moral"] for record in records(sheet(book, ".md"))] == [7, 7, 7, 8]


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        (["RAMER 1PA", "ÉCOPER 2PA", "HÉLER 1PC"], ["RAMER", "ÉCOPER", "HÉLER"]),
        (["Ramer p. 12", "Écoper", "Héler"], ["Ramer", "Écoper", "Héler"]),
        (["Ramer Seuil 7", "Écoper Seuil 9", "Héler Seuil 5"], ["Ramer", "Écoper", "Héler"]),
        (["Palier 1", "Palier 2", "Palier 3"], ["Palier 1", "Palier 2", "Palier 3"]),
        (
            ["Rame (bois)", "Écope (bois)", "Gaffe (bois)"],
            ["Rame (bois)", "Écope (bois)", "Gaffe (bois)"],
        ),
    ],
)
def test_what_follows_several_names_is_parted_from_them(titles, expected):
    text = "".join(f"## {title}\n\n{PROSE}\n\n" for title in titles)
    assert list(by_name(sheet(text, ".md"))) == expected


def test_a_series_of_forms_gives_a_record_each():
    form = (
        '<table><tr><td colspan="3">{}</td></tr><tr><td>Force</td><td>Ruse</td><td>Foi</td></tr>'
        '<tr><td>{}</td><td>2</td><td>1</td></tr><tr><td colspan="3">Paquetage</td></tr>'
        '<tr><td colspan="3">{}</td></tr></table><br>'
    )
    trades = [
        ("Batelier", 5, "une gaffe"),
        ("Rebouteux", 3, "des simples"),
        ("Sonneur", 4, "une corde"),
    ]
    found = records(sheet("".join(form.format(*trade) for trade in trades), ".html"))
    assert [(r["name"], r["force"], r["paquetage"]) for r in found] == trades


def test_statistics_pasted_one_token_a_line_are_fields():
    block = "{}\nBête des marais\nVIG\n{}\nRUS\n11\nFOI\n6\nPoints de vie 9\nAllure de nage 4\n\n"
    found = records(sheet(block.format("Héron gris", 14) + block.format("Butor", 8)))
    assert [(r["name"], r["vig"], r["points_de_vie"]) for r in found] == [
        ("Héron gris", 14, 9),
        ("Butor", 8, 9),
    ]


def test_credits_and_examples_of_play_are_section_text():
    text = f"## Ramer\n\n{PROSE}\n\n## Exemple de jeu\n\nMJ : le vent se lève.\n\nAnne : je rame.\n"
    compiled = sheet(text, ".md")
    assert list(by_name(compiled)) == ["Ramer"]
    assert compiled.data["sections"][-1]["text"] == "MJ : le vent se lève.\n\nAnne : je rame."


def test_a_rule_that_lacks_the_label_of_its_like_is_doubted():
    whole = "".join(spell(name, 2) for name in ("Bise", "Ressac", "Grain", "Houle"))
    assert doubts(sheet(whole, ".md")) == []
    [doubt] = doubts(sheet(whole + spell("Écume", 1).replace("**Portée :** 3 m\n\n", ""), ".md"))
    assert doubt.record.endswith("/ecume")
    assert "Portée" in doubt.message


def test_text_that_no_layout_explains_is_kept_with_a_doubt():
    compiled = sheet(f"{PROSE} " * 12)
    assert compiled.data["sections"][0]["text"].count(PROSE) == 12
    assert len(doubts(compiled)) == 1


def test_a_table_under_a_subheading_keeps_its_section():
    table = "### Prises\n\n| Prise | Poids |\n|---|---|\n| Hareng | 1 |\n| Congre | 9 |\n\n"
    book = "".join(spell(name, 2) for name in ("Bise", "Ressac", "Grain", "Houle", "Filet")) + table
    assert by_name(sheet(book, ".md"))["Congre"]["category"] == "Prises"


def test_a_profile_reads_a_label_that_is_too_rare_to_be_a_field():
    profile = """format_version = 1
    name = "mer"
    [collections.sorts]
    title = "Sorts"
    select = { shape = "heading" }
    fields.ecueil = { label = "Écueil", type = "text" }
    """
    text = f"## Bise\n\n{PROSE}\n\nÉcueil : la voile se déchire.\n\n## Grain\n\n{PROSE}\n"
    beside = {"sheet.toml": 'format_version = 1\nprofile = "mer.toml"', "mer.toml": profile}
    bise = by_name(sheet(text, ".md", beside=beside))["Bise"]
    assert (bise["ecueil"], bise["text"]) == ("la voile se déchire.", PROSE)


def test_rules_after_the_contents_are_read_though_their_title_is_lost():
    rules = "".join(f"- **{name} :** {PROSE}\n" for name in ("Ramer", "Écoper", "Héler"))
    text = f"## Sommaire\n\nManœuvres 2\n\n{rules}"
    assert list(by_name(sheet(text, ".md"))) == ["Ramer", "Écoper", "Héler"]


def test_a_label_in_capitals_over_its_value_is_no_title():
    trades = [("Batelier", "VIGUEUR"), ("Rebouteux", "SAVOIR"), ("Sonneur", "OUÏE")]
    rule = "## {}\n\n" + PROSE + "\n\n**ATOUT DE DÉPART :**\\\n{}\n\n**LIENS :** 3\n\n"
    found = records(sheet("".join(rule.format(*trade) for trade in trades), ".md"))
    assert [(record["name"], record["liens"]) for record in found] == [(n, 3) for n, _ in trades]


@pytest.mark.xfail(reason="a rule that is named only inside a sentence is not found")
def test_a_name_inside_a_sentence():
    text = "# Traits\n\nLa **Vigueur** sert à ramer.\n\nLa **Ruse** sert à marchander.\n"
    assert list(by_name(sheet(text, ".md"))) == ["Vigueur", "Ruse"]
