import pytest

from ruledex.writers.prose import Link, text_to_html, to_html, to_markdown, to_plain
from ruledex.writers.values import show, show_field

RULE = Link("rule", "r", "Pas de côté")
NOTE = Link("note", "n", "GL")
TERM = Link("term", "t", "élan")


def markdown_link(link, label):
    return f"[{label}]({link.id})"


def html_link(link, label):
    return f'<a href="{link.id}">{label}</a>'


@pytest.mark.parametrize(
    ("prose", "linked"),
    [
        ("Un Pas de côté, un Pas de côté.", "Un [Pas de côté](r), un Pas de côté."),
        ("Des Pas de côtés.", "Des Pas de côtés."),
        ("Un pas de côté.", "Un pas de côté."),
        ("**Un Pas** de côté.", "**Un [Pas](r)** [de côté](r)."),
        ("Vite!Pas de côté", "Vite\\![Pas de côté](r)"),
        ("Un ELAN, des élans.", "Un [ELAN](t), des élans."),
        ("A[^GL] et B[^GL], C[^X]", "A[GL](n) et B[GL](n), C[X]()"),
        ("\\[^GL\\]", "\\[^GL\\]"),
        ("- un\n  1. Pas de côté", "- un\n  1. [Pas de côté](r)"),
        (
            "| a | élan |\n| --- | --- |\n| \\| | b |",
            "| a | [élan](t) |\n| --- | --- |\n| \\| | b |",
        ),
    ],
)
def test_links(prose, linked):
    assert to_markdown(prose, [TERM, RULE, NOTE], markdown_link) == linked


def test_a_name_inside_a_longer_one_is_linked_where_it_stands_alone():
    links = [Link("rule", "short", "Pas"), RULE]
    linked = to_markdown("Pas de côté, puis Pas.", links, markdown_link)
    assert linked == "[Pas de côté](r), puis [Pas](short)."


def test_tags_nest_where_emphasis_cuts_a_link():
    html = to_html("*Un Pas* de côté", [RULE], html_link)
    assert html == '<p><em>Un <a href="r">Pas</a></em> <a href="r">de côté</a></p>'


def test_prose_edited_by_hand_brings_in_no_markup():
    html = to_html("<b>a</b> [b](0) 2 * 3\n\n# c\n\n> d", [], html_link)
    assert html == "<p>&lt;b&gt;a&lt;/b&gt; [b](0) 2 * 3</p>\n<p># c</p>\n<p>&gt; d</p>"


def test_a_value_is_linked_and_never_parsed():
    html = text_to_html("*<* Pas de côté", [RULE], html_link)
    assert html == '*&lt;* <a href="r">Pas de côté</a>'


def test_plain_prose_keeps_lists_and_marks():
    assert to_plain("**Deux**[^1] \\* 3\n\n- a\n- b") == "Deux[1] * 3\n\n- a\n- b"


@pytest.mark.parametrize(
    ("field", "value", "french", "english"),
    [
        ({"type": "boolean"}, False, "non", "no"),
        ({"type": "number"}, 0.5, "0,5", "0.5"),
        ({"type": "number"}, 2.0, "2", "2"),
        ({"type": "integer"}, 0, "0", "0"),
        ({"type": "text", "values": {"a": "Alpha"}}, ["a", "b"], "Alpha, b", "Alpha, b"),
        ({"type": "cost"}, {"text": "2 ou 4", "min": 2, "max": 4}, "2 ou 4", "2 ou 4"),
        ({"type": "text"}, None, "", ""),
    ],
)
def test_values_for_people(field, value, french, english):
    assert (show(field, value, "fr"), show(field, value, "en")) == (french, english)


def test_an_unparsed_value_shows_as_printed():
    record = {"cost": None, "unparsed": {"cost": "à voir"}}
    assert show_field(record, "cost", {"type": "cost"}, "fr") == "à voir"
