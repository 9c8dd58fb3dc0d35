"""Rich text, ids, cut words and the Markdown of a dataset's prose."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ruledex.core.diagnostics import Position
from ruledex.core.words import flat, slug
from ruledex.document.markdown import plain_text, to_markdown
from ruledex.document.rich import BOLD, ITALIC, Mark, Rich, Run
from ruledex.document.spans import rich
from ruledex.document.tree import Paragraph
from ruledex.text.hyphens import Joiner


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Œil d’aigle", "oeil-d-aigle"),
        ("Mire +2", "mire-plus-2"),
        ("Mire −2", "mire-minus-2"),
        ("Rang 1-3", "rang-1-3"),
        ("Passe-muraille !", "passe-muraille"),
    ],
)
def test_slug_ignores_typography_and_keeps_signs(name, expected):
    assert slug(name) == expected


@given(st.text())
@settings(derandomize=True)
def test_flat_keeps_every_offset(text):
    assert len(flat(text)) == len(text)


def test_emphasis_and_marks_follow_a_deletion():
    text = Rich("a , bb , c", (Run(4, 6, BOLD),), (Mark(10, "x"),))
    assert text.delete(re.compile(" (?=,)")) == Rich(
        "a, bb, c", (Run(3, 5, BOLD),), (Mark(8, "x"),)
    )


@pytest.mark.parametrize(
    ("lines", "elsewhere", "expected"),
    [
        (["une embus-", "cade"], "", "une embuscade"),
        (["un demi-", "tour"], "", "un demi-tour"),
        (["sans contre-", "coup"], "", "sans contrecoup"),
        (["un lance-", "pierre"], "le lance-pierre", "un lance-pierre"),
        (["la Tour-", "Grise"], "", "la Tour-Grise"),
        (["une embus-", "-cade"], "", "une embuscade"),
        (["sur 11-", "12"], "", "sur 11-12"),
        (["un malus -", "sauf"], "", "un malus - sauf"),
        (["razor-", "sharp claws"], "the", "razor-sharp claws"),
        (["a Will-", "o-Wisp"], "the", "a Will-o-Wisp"),
        (["a Will-o-", "Wisp"], "the", "a Will-o-Wisp"),
        (["corps-à-", "corps"], "", "corps-à-corps"),
        (["corps-", "à-corps"], "", "corps-à-corps"),
        (["prenez-", "le"], "", "prenez-le"),
        (["au-", "delà"], "", "au-delà"),
        (["un porte-", "étendard"], "", "un porte-étendard"),
        (["a two-", "handed axe"], "the", "a two-handed axe"),
        (["a 10-", "foot pole"], "the", "a 10-foot pole"),
        (["a level-", "3 spell"], "the", "a level-3 spell"),
        (["one-", "or two-handed"], "the", "one- or two-handed"),
        (["a 5-", "or 10-foot step"], "the", "a 5- or 10-foot step"),
        (["heavy arm-", "or protects"], "the", "heavy armor protects"),
        (["a war-", "lock"], "the", "a warlock"),
        (["la contre-at-", "taque"], "", "la contre-attaque"),
        (["le cou-", "rage"], "", "le courage"),
        (["un Zorba-", "kien"], "", "un Zorbakien"),
        (["a dark-", "sight"], "the darksight", "a darksight"),
        (["a zorb-", "kin"], "the " + "ice-\nborn, ice-born " * 5, "a zorb-kin"),
    ],
)
def test_cut_words(lines, elsewhere, expected):
    assert Joiner(elsewhere).join(map(Rich, lines)).plain == expected


PIECES = st.text("ab 1.*_`[]<>&;#+-=|~\\()!:^", min_size=1, max_size=6)
STYLES = st.sampled_from([0, 0, BOLD, ITALIC, BOLD | ITALIC])


@given(st.lists(st.tuples(PIECES, STYLES), min_size=1, max_size=5))
@settings(derandomize=True, max_examples=400, deadline=None)
def test_markdown_shows_exactly_the_printed_characters(spans):
    text = rich(spans)
    markdown = to_markdown([Paragraph(text, Position(1, 1))])
    tokens = [child for token in MarkdownIt().parse(markdown) for child in token.children or ()]
    assert "".join(token.content for token in tokens if token.type == "text") == text.plain
    assert plain_text(markdown) == text.plain
