"""Which titles name a rule, and where a rule's text ends."""

from support import by_name, codes, records, sheet

PROSE = "La cible perd pied et reste au sol jusqu'à la fin du prochain tour."
RULES = "".join(f"## {name}\n\n{PROSE}\n\n" for name in ("Ramer", "Écoper", "Héler"))


def test_among_rules_one_that_adds_a_table_of_outcomes_keeps_it():
    table = "| Jet | Issue |\n|---|---|\n| 10+ | Vous passez. |\n| 7-9 | Vous passez, trempé. |\n"
    found = by_name(
        sheet(
            f"{RULES}## Passer le gué\n\nLancez deux dés et ajoutez votre Vigueur :\n\n{table}",
            ".md",
        )
    )
    assert list(found) == ["Ramer", "Écoper", "Héler", "Passer le gué"]
    assert found["Passer le gué"]["text"].endswith("| 7-9 | Vous passez, trempé. |")


def test_a_chapter_with_a_number_under_its_title_does_not_swallow_its_rules():
    chapters = (
        f"# {name}\n\n*Chapitre {n} :*\n\n{RULES.replace('## ', f'## {name} ')}"
        for n, name in enumerate(("Lac", "Mer", "Ru", "Gave"), 1)
    )
    assert len(records(sheet("".join(chapters), ".md"))) == 12


def test_captions_are_set_aside():
    text = "".join(
        f"## {name}\n\n{PROSE}\n\nFigure {n} : le pion bleu\n\n"
        for n, name in enumerate(("Ramer", "Héler"), 1)
    )
    compiled = sheet(text, ".md")
    assert [record["text"] for record in records(compiled)] == [PROSE, PROSE]
    assert [found["kind"] for found in compiled.provenance["furniture"]] == ["caption"] * 2


def test_a_remark_under_a_title_of_its_own_goes_on_with_the_rule():
    text = RULES.replace(
        PROSE, f"{PROSE}\n\n**IMPORTANT**\n\nOn ne relance jamais ce dé, quoi qu'il advienne."
    )
    found = by_name(sheet(text, ".md"))
    assert list(found) == ["Ramer", "Écoper", "Héler"]
    assert found["Ramer"]["text"].endswith("quoi qu'il advienne.")


def test_numbered_titles_with_a_colon_are_names():
    titles = [f"Cercle {n // 2} : {name}" for n, name in enumerate(("Ru", "Gave", "Lac", "Mer"), 2)]
    page = "".join(f'<p style="font-size:20pt"><b>{t}</b></p><p>{PROSE}</p>' for t in titles)
    assert list(by_name(sheet(page, ".html"))) == titles


def test_a_name_in_bold_may_hold_a_colon():
    names = ["Rencontre : passeur", "Rencontre : noyé", "Présage : brume"]
    assert list(by_name(sheet("".join(f"- **{n}.** {PROSE}\n" for n in names), ".md"))) == names


SPELLS = "".join(
    f"- **{name}**{sign} Eau, {hours} heures. {PROSE}\n"
    for name, sign, hours in [("Bruine", " :", 2), ("Ressac", " :", 8), ("Trombe", ",", 4)]
)


def test_values_that_open_each_rule_s_text_are_fields():
    last = records(sheet(SPELLS, ".md"))[-1]
    assert [last[key] for key in ("name", "sous_titre", "text")] == [
        "Trombe",
        "Eau, 4 heures",
        PROSE,
    ]


def test_they_stay_in_the_text_for_a_profile_that_does_not_read_them():
    profile = 'format_version = 1\nname = "mer"\n'
    profile += '[collections.sorts]\ntitle = "S"\nselect = { shape = "run_in" }'
    beside = {"sheet.toml": 'format_version = 1\nprofile = "mer.toml"', "mer.toml": profile}
    compiled = sheet(SPELLS, ".md", beside=beside)
    assert (records(compiled)[0]["text"], codes(compiled)) == (f"Eau, 2 heures. {PROSE}", [])


def test_a_table_of_figures_and_labelled_cells_gives_its_rule_s_values():
    table = (
        "|FOR|DEX|CON|INT|\n|-|-|-|-|\n|{0}D6|2D6|3D6|4|\n|9|7|10|4|\n|Allure : {0}|Vie : 12|||\n"
    )
    text = "".join(
        f"## {name}\n\n{PROSE}\n\n{table.format(n)}\n"
        for n, name in enumerate(("Héron", "Loutre", "Brochet"), 2)
    )
    first, *others = records(sheet(text, ".md"))
    assert (first["for"]["text"], first["for_2"], first["allure"], len(others)) == ("2D6", 9, 2, 2)


def test_the_last_letter_of_an_index_heads_nothing_after_it():
    index = "".join(f"# {letter}\n\n{letter}amer 2, {letter}éler 3\n\n" for letter in "BCDFGHLMPV")
    found = by_name(sheet(index + RULES, ".md"))
    assert [found[name].get("category") for name in ("Ramer", "Écoper", "Héler")] == [None] * 3


FOLK = [
    "Ondins",
    "Tritons",
    "Naïades",
    "Selkies",
    "Vouivres",
    "Kelpies",
    "Nixes",
    "Sirènes",
    "Dracs",
]


def test_a_word_over_a_sentence_every_few_lines_is_a_name():
    folk = "".join(
        f"{name}\\\n{PROSE}\\\n(+1 en nage, rang {n})\\\n" for n, name in enumerate(FOLK)
    )
    assert list(by_name(sheet(f"{RULES}## Peuples\n\n{PROSE}\n\n{folk}", ".md")))[-9:] == FOLK


def test_a_name_in_bold_may_have_an_aside_or_a_label():
    text = "".join(f"**{name}** *(Water folk {n})*\n\n{PROSE}\n\n" for n, name in enumerate(FOLK))
    assert list(by_name(sheet(RULES + text, ".md")))[-9:] == FOLK
    text = "".join(f"**Peuple : {name}**\n\n{PROSE}\n\n" for name in FOLK)
    assert list(by_name(sheet(RULES + text, ".md")))[-9:] == FOLK


def test_signs_that_frame_a_title_are_no_part_of_its_name():
    text = "".join(f"## = {name} =\n\n{PROSE}\n\n" for name in FOLK)
    assert list(by_name(sheet(text, ".md"))) == FOLK


def test_titles_that_two_chapters_share_are_rules():
    folk = "".join(f"### {name}\n\n{PROSE}\n\n" for name in FOLK[:3])
    text = f"## Peuples\n\n{folk}## Noms\n\n{folk.replace('La cible', 'Leur nom')}"
    assert [record["name"] for record in records(sheet(text, ".md"))] == FOLK[:3] * 2


def test_styles_named_by_level_nest_and_subheadings_under_every_name_hold_parts():
    def power(name):
        parts = "".join(f"<p><b>{way} des {name} :</b> {PROSE}</p>" for way in ("Art", "Voie"))
        heads = (f'<p class="Heading-3">{head}</p>{parts}' for head in ("Dons", "Tares", "Liens"))
        title = f'<p class="Heading-2 ParaOverride-{len(name)}">{name}</p>'
        return f"{title}<p>{PROSE}</p>{''.join(heads)}"

    found = by_name(sheet("".join(map(power, FOLK)), ".html"))
    assert list(found) == FOLK
    assert [part["name"] for part in found["Dracs"]["tares"]] == ["Art des Dracs", "Voie des Dracs"]


def test_a_card_that_opens_on_its_suit_is_named_by_its_largest_line():
    card = '<td><p><b>Eau</b></p><p style="font-size:20pt">{}</p><p>' + PROSE + "</p></td>"
    rows = ("".join(map(card.format, FOLK[at : at + 3])) for at in (0, 3, 6))
    assert list(by_name(sheet(f"<table><tr>{'<tr>'.join(rows)}</table>", ".html"))) == FOLK


def test_a_glossary_under_a_title_with_one_value_is_a_list_of_rules():
    terms = "".join(f"**{name} :** {PROSE}\n\n" for name in FOLK[:6])
    text = f"## Ramer\n\nCoût : 1\n\n{PROSE}\n\n## Lexique\n\nCoût : 0\n\n{terms}"
    assert list(by_name(sheet(text, ".md")))[2:] == FOLK[:6]


def test_a_card_s_name_may_be_wrapped_in_two_colours():
    name = '<span style="font-size:20pt">{}</span><br>'
    name += '<span style="font-size:20pt;color:red">des eaux</span>'
    card = f"<td><p>{name}</p><p>{PROSE}</p></td>"
    rows = ("".join(map(card.format, FOLK[at : at + 2])) for at in (0, 2))
    found = by_name(sheet(f"<table><tr>{'<tr>'.join(rows)}</table>", ".html"))
    assert list(found) == [f"{name} des eaux" for name in FOLK[:4]]


def test_a_long_list_in_a_chapter_of_prose_is_a_kind():
    def rules(count, word):
        return "".join(f"### {word} {'ab'[n % 2] * (n + 2)}\n\n{PROSE}\n\n" for n in range(count))

    topics = "".join(f"## Sujet {name}\n\n{rules(6, name)}" for name in FOLK)
    found = sheet(f"# Combat\n\n{topics}## États\n\n{rules(12, 'Gelé')}# Fin\n\n{RULES}", ".md")
    sizes = {key: len(group) for key, group in found.data["collections"].items()}
    assert sizes == {"combat": 54, "etats": 12, "fin": 3}


def doubted(text):
    return {d.record: d.message for d in sheet(text, ".md").diagnostics}


def test_a_text_that_opens_on_a_price_is_doubted():
    found = doubted(f"{RULES}## Godiller\n\n500 écus pour toute barque à fond plat\n\n{PROSE}\n")
    assert list(found) == ["regles/godiller"]
    assert found["regles/godiller"].endswith("may hold values")


def test_a_name_without_the_figure_of_its_like_is_doubted():
    rules = "".join(f"## {name} ({n} PA)\n\n{PROSE}\n\n" for n, name in enumerate(FOLK))
    assert list(doubted(f"{rules}## Ramer\n\n{PROSE}\n")) == ["regles/ramer"]


def test_a_title_over_nothing_among_names_is_doubted():
    assert list(doubted(f"## Godiller\n\n{RULES}")) == ["sections/godiller"]


def test_a_bullet_before_a_title_in_its_own_font_is_an_ornament():
    rule = '<p style="font-family:Uncial;color:#a00"><b>❱ {}</b></p><p>' + PROSE + "</p>"
    assert list(by_name(sheet("".join(map(rule.format, FOLK)), ".html"))) == FOLK


def test_a_bold_item_names_the_items_under_it():
    text = "".join(f"- **{name}.**\n    - {PROSE}\n" for name in FOLK)
    assert {n: r["text"] for n, r in by_name(sheet(text, ".md")).items()} == dict.fromkeys(
        FOLK, f"- {PROSE}"
    )


def test_titles_in_two_parts_over_prose_are_no_values():
    titles = [
        f"{piece} : {act}" for piece in ("Barque", "Radeau") for act in ("mise à l'eau", "choc")
    ]
    page = "".join(f'<p style="font-size:20pt">{title}</p><p>{PROSE}</p>' for title in titles)
    assert list(by_name(sheet(page, ".html"))) == titles


def test_a_line_before_every_title_is_set_aside():
    text = "".join(f"## {name}\n\n{PROSE}\n\nHaut de page\n\n" for name in FOLK)
    assert [record["text"] for record in records(sheet(f"{text}## Fin\n\n{PROSE}", ".md"))] == [
        PROSE
    ] * 10


def test_many_subheadings_are_rules_and_not_parts():
    def school(name):
        spells = "".join(f"### {name} {other}\n\n{PROSE}\n\n" for other in FOLK[:6])
        return f"## {name}\n\n**Teinte :** bleue\n\n**Astre :** lune\n\n{spells}"

    assert len(records(sheet("".join(map(school, FOLK)), ".md"))) == 9 * 7


def test_a_name_with_a_star_answers_without_it():
    assert records(sheet(RULES.replace("Ramer", "Ramer\\*"), ".md"))[0]["aliases"] == ["Ramer"]
