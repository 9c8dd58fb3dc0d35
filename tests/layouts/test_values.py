"""Where a value ends, and what is no value: lines that are set like one another."""

from support import by_name, records, sheet

PROSE = "La cible perd pied et reste au sol jusqu'à la fin du prochain tour."
BEASTS = ["Héron", "Loutre", "Brochet", "Ragondin", "Busard"]


def each(template, names=BEASTS, suffix=".md"):
    rules = (template.format(name=name, n=n) for n, name in enumerate(names, 2))
    return records(sheet("".join(rules), suffix))


def test_a_dash_after_a_label_is_an_empty_value_and_no_title():
    block = "## {name}\n\n**Vie** {n}\n\n**Garde** 1{n}\n\n**Langues** %s\n\n**Péril** {n}\n\n"
    block += "***Ouïe de {name}.*** Il entend tout ce qui nage près de lui.\n\n"
    text = "".join(
        (block % ("—" if n % 2 else "palustre")).format(name=name, n=n)
        for n, name in enumerate([*BEASTS, "Foulque"])
    )
    found = records(sheet(text, ".md"))
    assert [record["langues"] for record in found] == ["palustre", None] * 3
    assert [record["capacites"][0]["name"] for record in found] == [
        f"Ouïe de {record['name']}" for record in found
    ]


def test_an_attack_that_most_creatures_have_is_a_part_still():
    found = each(
        "## {name}\n\n**Vie** {n}\n\n**Garde** 1{n}\n\n**Portée :** {n} m\n\n### Actions\n\n"
        "***Morsure.*** Au contact, Portée : 1 m. Dégâts : {n} points.\n\n"
    )
    assert [[part["name"] for part in beast["actions"]] for beast in found] == [["Morsure"]] * 5


def test_a_value_without_a_label_ends_at_the_next_label():
    found = each(
        "## {name}\n\nPortée : {n} m\n\nMage 3, Druide {n} Durée : 1 tour\n\n" + PROSE + "\n\n"
    )
    assert [found[0][key] for key in ("mage", "druide", "text")] == [3, 2, PROSE]
    assert found[0]["duree"]["text"] == "1 tour"


def test_cards_of_values_without_labels_give_lists():
    found = each("## {name}\n\n- {n} PA • 1 assaut\n- Contact • Perce {n} armures\n\n")
    assert found[0]["autre"] == ["2 PA", "1 assaut", "Contact", "Perce 2 armures"]
    assert [record["text"] for record in found] == [""] * 5


def test_a_list_of_short_items_under_a_label_is_a_list():
    found = each("## {name}\n\n**Vie :** {n}\n\n**Proies :**\n\n» Gardon, petit\n\n» Anguille\n\n")
    assert found[0]["proies"] == ["Gardon, petit", "Anguille"]


def test_the_roll_table_of_one_rule_in_a_long_series_is_its_text():
    rule = "## Fiole {}\n\n**Prix :** 3 po\n\n**Poids :** 1 kg\n\n" + PROSE + "\n\n"
    table = "| d4 | Liqueur |\n|---|---|\n| 1-2 | Menthe |\n| 3 | Sureau |\n| 4 | Prunelle |\n\n"
    text = "".join(
        rule.format(letter * 3) + table * (letter == "e") for letter in "abcdefghijklmnopqrst"
    )
    found = by_name(sheet(text, ".md"))
    assert len(found) == 20
    assert found["Fiole eee"]["text"].endswith("| 4 | Prunelle |")


def test_a_number_in_a_badge_is_no_part_of_a_name():
    steps = enumerate(["Plateau", "Pioche", "Réserve"], 1)
    page = "".join(f"<p><span>{n}</span><b>{name} :</b> {PROSE}</p>" for n, name in steps)
    assert list(by_name(sheet(page, ".html"))) == ["Plateau", "Pioche", "Réserve"]


def test_a_name_in_bold_is_not_lengthened_to_the_first_full_stop():
    lines = [
        "**Fiers** marchent droit. Ils toisent.",
        "**Las** traînent le pas tout au long du jour.",
    ]
    lines += ["**Gais** sifflent fort. Ils rient.", "**Sots** suivent le premier qui passe par là."]
    assert list(by_name(sheet("\n\n".join(lines), ".md"))) == ["Fiers", "Las", "Gais", "Sots"]


def test_pandoc_s_anchors_and_sizes_are_no_text():
    text = '## []{#a-1}[Bise]{.smallcaps}\n\n![](b.png){width="3in"}Au 10^e^ rang, elle souffle.\n'
    [(name, record)] = by_name(sheet(text, ".md")).items()
    assert name == "Bise"
    assert record["text"].endswith("Au 10e rang, elle souffle.")
    assert "width" not in record["text"]


def test_figures_beside_labels_that_each_creature_has_are_its_values():
    table = "| | | Mod | | Mod |\n|-|-|-|-|-|\n|For|1{n}|+1|Dex 9|-1|\n|Int|4|-3|Sag 12|+1|\n\n"
    found = each("## {name}\n\n**Vie :** {n}\n\n" + table)
    assert [record["name"] for record in found] == BEASTS
    assert [found[0][key] for key in ("for", "for_mod", "dex", "dex_mod")] == [12, 1, 9, -1]


def test_labels_that_recur_inside_a_column_give_fields():
    rows = "".join(
        f"{name}\tIl nage vite et loin du bord.\tDurée : {n} tours. Coût : {n}. Cible : un allié.\n"
        for n, name in enumerate(BEASTS, 2)
    )
    first = records(sheet(f"Nom\tDescription\tRègles\n{rows}"))[0]
    assert (first["duree"], first["cout"], first["cible"]) == ("2 tours", 2, "un allié")
    assert first["regles"].startswith("Durée : 2 tours. Coût")
    assert first["text"] == "Il nage vite et loin du bord."


def test_brackets_that_end_on_a_price_leave_the_name_as_a_list():
    titles = ["Gaffe (longue, 3 po)", "Nasse (+1 en pêche, 5 po)", "Écope (sans malus, 1 po)"]
    found = each("## {name}\n\n" + PROSE + "\n\n", titles)
    assert (found[1]["name"], found[1]["precision"]) == ("Nasse", ["+1 en pêche", "5 po"])


def test_a_qualifier_is_given_once():
    names = [f"{name} (requiert une barque)" for name in BEASTS]
    assert each("**{name} :** " + PROSE + "\n\n", names)[0]["precision"] == "requiert une barque"
    assert each("## {name}\n\n" + PROSE + "\n\n", names)[0]["precision"] == "requiert une barque"


def test_a_value_that_runs_on_into_the_text_is_cut_or_doubted():
    rule = "## Charme {}\n\n**Portée :** 3 m\n\n**Durée :** {}\n\n{}\n\n"
    text = "".join(rule.format(letter * 3, "Un tour", PROSE) for letter in "abcdefghijkl")
    text += rule.format("connu", f"Un tour {PROSE} Elle y reste.", "")
    text += rule.format("inconnu", f"Une nuit {PROSE} Elle y reste.", "")
    compiled = sheet(text, ".md")
    *_, known, unknown = records(compiled)
    assert (known["duree"], known["text"]) == ("Un tour", f"{PROSE} Elle y reste.")
    assert [found.record for found in compiled.diagnostics] == [unknown["id"]]


def test_fields_are_in_printed_order_though_the_first_rule_lacks_one():
    rule = "## {}\n\n**Vie :** 3\n\n{}**Garde :** 2\n\n"
    text = "".join(rule.format(name, "**Nage :** 9\n\n" * (name != "Héron")) for name in BEASTS)
    [definition] = sheet(text, ".md").data["definitions"].values()
    assert list(definition["fields"]) == ["vie", "nage", "garde"]


def test_short_named_lines_that_differ_in_each_creature_are_parts():
    arms = ["Bec", "Griffes", "Mâchoire", "Incisives", "Serres", "Dard", "Pince", "Ruade"]
    rule = "## Bête {0}\n\n**Vie :** 3\n\n**Garde :** 2\n\n**{0} :** +3, 1d6\n\n"
    found = records(sheet("".join(map(rule.format, arms)), ".md"))
    assert [record["capacites"][0]["name"] for record in found] == arms


def test_levels_before_names_are_values_and_a_count_is_none():
    def first_values(numbers):
        names = [f"{n} {name}" for n, name in zip(numbers, [*BEASTS, "Foulque"], strict=True)]
        found = each("## {name}\n\n" + PROSE + "\n\n", names)
        return [(record["name"], record.get("precision")) for record in found[:2]]

    assert first_values([1, 2, 1, 2, 1, 2]) == [("Héron", 1), ("Loutre", 2)]
    assert first_values([1, 2, 3, 1, 2, 3]) == [("Héron", None), ("Loutre", None)]


def test_a_cost_in_brackets_leaves_the_name_though_other_brackets_follow():
    found = each("## {name} ({n} PA) (Water {name})\n\n" + PROSE + "\n\n")
    assert (found[0]["name"], found[0]["precision"]) == ("Héron", ["2 PA", "Water Héron"])
