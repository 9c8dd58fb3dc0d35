"""The four formats."""

import json

import jsonschema
import lxml.html
import pytest
from markdown_it import MarkdownIt

from changes.handmade import TEXTS, dataset, rule
from ruledex import RuledexError
from ruledex.changes.comparing import compare
from ruledex.changes.model import Report
from ruledex.changes.rendering import render
from ruledex.changes.schema import diff_schema
from ruledex.core.language import phrases
from ruledex.dataset.mechanic_kinds import KINDS

FIELDS = {"cost": {"label": "Coût", "type": "integer"}}


def report(old, new, title="Duel"):
    found = compare(*(dataset(side, fields=FIELDS, profile="duel") for side in (old, new)))
    return Report(tuple(found.changes), found.ids, "v1.txt", "v2.txt", title, "fr")


def blow(cost, count):
    mechanic = {"kind": "dice", "text": f"{count}d6", "count": count, "sides": 6}
    return rule("Assaut", f"Inflige {count}d6 dégâts.", cost=cost, mechanics=[mechanic])


REPORT = report(
    {"Bottes": [rule("Halte", "Il tombe."), blow(5, 2), rule("Estoc"), rule("Volte")]},
    {
        "Bottes": [
            rule("Halte", "Il chute."),
            blow(4, 3),
            rule("Dard", TEXTS["Estoc"]),
            rule("Croc", cost=1),
        ]
    },
)


def show(format_, found=REPORT, language=None, colour=False):
    return render(found, format_, language, colour)


def test_text_is_in_the_games_terms_with_rewordings_last():
    assert show("text") == (
        "Modifications\n"
        "  ~ Assaut : coût 5 → 4 ; dés 2d6 → 3d6  (Bottes)\n"
        "      Inflige [-2d6-]{+3d6+} dégâts.\n\n"
        "Changements de nom\n"
        "  = Estoc → Dard  (Bottes)\n\n"
        "Ajouts\n"
        f"  + Croc : coût 1  (Bottes)\n      {TEXTS['Croc']}\n\n"
        "Suppressions\n"
        f"  - Volte  (Bottes)\n      {TEXTS['Volte']}\n\n"
        "Reformulations\n"
        "  · Halte  (Bottes)\n"
        "      Il [-tombe-]{+chute+}.\n\n"
        "4 changements de règles, 1 reformulation.\n"
    )


def test_english_on_request():
    text = show("text", language="en")
    assert "Assaut: cost 5 → 4; dice 2d6 → 3d6" in text
    assert text.endswith("4 rule changes, 1 rewording.\n")


def test_colour_only_on_request():
    assert "\x1b[31;9mtombe\x1b[0m" in show("text", colour=True)
    assert "\x1b" not in show("text")


def test_a_long_text_is_cut_around_its_edit():
    filler = "Le vent se lève sur la plaine. " * 20
    sides = ({"A": [rule("Halte", f"{filler}Il {verb}. {filler}")]} for verb in ("part", "fuit"))
    line = show("text", report(*sides)).splitlines()[2].strip()
    assert line.startswith("… ") and line.endswith(" …") and len(line) < 130
    assert " Il [-part-]{+fuit+}. Le " in line


def test_json_follows_its_schema():
    jsonschema.Draft202012Validator.check_schema(diff_schema())
    found = json.loads(show("json"))
    jsonschema.validate(found, diff_schema())
    assert found["counts"] == {"rule_changes": 4, "rewordings": 1}
    assert found["ids"] == {"bottes/estoc": "bottes/dard", "bottes/volte": None}
    assert found["changes"][0]["summary"] == "Assaut : coût 5 → 4 ; dés 2d6 → 3d6"
    found["changes"][0]["kinds"] = ["tweaked"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(found, diff_schema())


def from_markdown(text):
    return lxml.html.fromstring(MarkdownIt().enable("strikethrough").render(text))


def test_markdown_marks_words_even_beside_punctuation():
    sides = ({"A": [rule("Halte", text)]} for text in ("Il part vite.", "Il part, vite !"))
    page = from_markdown(show("markdown", report(*sides)))
    assert "~" not in page.text_content() and "*" not in page.text_content()
    assert from_markdown(show("markdown")).xpath("//s/text()") == ["2d6", "tombe"]


def test_the_page_has_both_versions_and_needs_nothing_else():
    page = lxml.html.fromstring(show("html"))
    old, new = page.xpath("(//article)[1]//p[contains(@class, 'prose')]")
    assert (old.text_content(), new.text_content()) == (
        "Inflige 2d6 dégâts.",
        "Inflige 3d6 dégâts.",
    )
    assert (old.findtext("del"), new.findtext("ins")) == ("2d6", "3d6")
    assert not page.xpath("//script | //link | //*[@src]")


def test_text_stays_text():
    name, markup = "<img src=x> *gras* [a](b)", "\\<script>alert(1)\\</script> \x1b\\[2J"
    found = report({name: [rule(name, "Rien.")]}, {name: [rule(name, markup, cost=2)]}, name)
    for page in (lxml.html.fromstring(show("html", found)), from_markdown(show("markdown", found))):
        assert not page.xpath("//img | //script | //a[@href='b']")
        assert name in page.text_content() and "<script>alert(1)" in page.text_content()
    assert "\x1b" not in show("text", found)


@pytest.mark.parametrize("format_", ["text", "markdown", "html"])
def test_no_change_is_said(format_):
    assert "Aucun changement." in show(format_, report({}, {}))


@pytest.mark.parametrize(("format_", "language"), [("pdf", None), ("text", "de")])
def test_an_unknown_format_or_language_is_refused(format_, language):
    with pytest.raises(RuledexError, match="option-invalid"):
        show(format_, language=language)


def test_both_languages_have_every_word():
    french, english = (phrases("changes", language) for language in ("fr", "en"))
    assert french.keys() == english.keys()
    assert french["report"].keys() == english["report"].keys()
    assert KINDS.keys() <= french["report"]["topics"].keys() == english["report"]["topics"].keys()


def test_a_long_value_is_quoted_around_its_edit():
    crew = (
        "Un pilote, un guetteur, deux gabiers et un mousse, plus {} par voile hissée au grand mât"
    )
    sides = ({"Nefs": [rule("Cotre", bord=crew.format(who))]} for who in ("un cadet", "un marin"))
    text = render(report(*sides), "text", None, False)
    assert "… un mousse, plus un cadet par voile hissée au … → … un mousse," in text
