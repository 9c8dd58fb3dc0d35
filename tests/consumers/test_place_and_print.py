"""The reference page keeps the reader's place and prints what was chosen, in both browsers."""

import json
import re
import time

import pypdfium2
import pytest

from pages import samples
from ruledex.writers.html import write_html

# A sheet is laid out whole, and a book only near the screen.
SIZES = pytest.mark.parametrize("size", [60, 400], ids=["sheet", "book"])
LINK = '[id="beasts/bete-40"] a.to-rule'


@pytest.fixture
def show(tab, tmp_path):
    def open_page(data, address=""):
        (tmp_path / "index.html").write_bytes(write_html(data)["index.html"])
        tab.open("about:blank")
        tab.open((tmp_path / "index.html").as_uri() + address)

    return open_page


def until(tab, script):
    """Wait for a condition, which must still hold once the page has settled."""
    for _ in range(100):
        if tab.run(script):
            time.sleep(0.4)
            if tab.run(script):
                return
        time.sleep(0.1)
    pytest.fail(f"never true: {script}")


def top(id):
    return f"document.getElementById({json.dumps(id)}).getBoundingClientRect().top"


def is_in_sight(id):
    return f"{top(id)} >= controls.getBoundingClientRect().bottom && {top(id)} < innerHeight - 50"


def read_at(tab, id):
    """Scroll to a rule as a reader would, and give its distance from the top of the screen."""
    for _ in range(3):
        tab.run(f"scrollBy(0, {top(id)} - 180)")
        time.sleep(0.3)
    return tab.run(top(id))


def pages(tab):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tab.pdf())]


def names(text):
    return re.findall(r"Bête (\d+)\s+Rang", text, re.IGNORECASE)


@SIZES
@pytest.mark.parametrize("address", ["", "?kind=beasts&beasts.rank=%3D+0"], ids=["all", "filtered"])
def test_back_and_forward_return_to_where_the_reader_was(tab, show, size, address):
    show(samples.bestiary(size), address)
    before = read_at(tab, "beasts/bete-40")
    tab.click(LINK)
    until(tab, is_in_sight("beasts/bete-3"))
    tab.run("history.back()")
    until(tab, f"Math.abs({top('beasts/bete-40')} - {before}) < 3")
    assert tab.run("document.getElementById('beasts/bete-3').checkVisibility()") == (not address)
    tab.run("history.forward()")
    until(tab, is_in_sight("beasts/bete-3"))


@SIZES
def test_a_search_outlives_a_reload_and_escape_keeps_the_rule(tab, show, size):
    show(samples.bestiary(size))
    tab.type("#search", "bete 55")
    tab.press("Enter")
    until(tab, "location.href.endsWith('?q=bete+55#beasts/bete-55')")
    tab.reload()
    until(tab, f"search.value == 'bete 55' && {is_in_sight('beasts/bete-55')}")
    tab.press("Escape")
    until(tab, f"!search.value && !location.search && {is_in_sight('beasts/bete-55')}")
    tab.reload()
    until(tab, is_in_sight("beasts/bete-55"))


@SIZES
@pytest.mark.parametrize("typed", ["", "bete 7"])
def test_escape_returns_to_the_place_before_a_search(tab, show, size, typed):
    show(samples.bestiary(size))
    before = read_at(tab, "beasts/bete-40")
    tab.run("search.focus({preventScroll: true})")
    for key in typed:
        tab.run(f"document.execCommand('insertText', false, '{key}')")
    tab.press("Escape")
    until(tab, f"!search.value && Math.abs({top('beasts/bete-40')} - {before}) < 3")


def test_a_followed_link_is_not_printed_with_the_filtered_list(tab, show):
    show(samples.bestiary(60), "?kind=beasts&beasts.rank=%3D+0")
    tab.click(LINK)
    until(tab, is_in_sight("beasts/bete-3"))
    assert names("\n".join(pages(tab))) == ["0", "10", "20", "30", "40", "50"]


def test_a_link_to_a_rule_that_has_a_subsection_shows_its_heading(tab, show):
    data = samples.bestiary(400)
    beast = data["collections"]["beasts"][41]
    own = samples.section(beast["name"], [], id="own", parent=beast["section"])
    data["sections"].append(own)
    show(data, f"#{beast['id']}")
    until(tab, f"{is_in_sight('sections/own')} && {is_in_sight(beast['id'])}")


def test_cards_are_nine_to_a_page_and_a_long_rule_is_never_clipped(tab, show):
    data = samples.bestiary(60)
    words = [f"mot{number}" for number in range(500)]
    rows = "\n".join(f"| {a} | {b} |" for a, b in zip(words[400::2], words[401::2], strict=True))
    data["collections"]["beasts"][0]["text"] = (
        f"{' '.join(words[:250])}\n\n"
        + "\n".join(f"{n + 1}. {' '.join(words[250 + 15 * n :][:15])}" for n in range(10))
        + f"\n\n| Pile | Face |\n| --- | --- |\n{rows}"
    )
    show(data, "?kind=beasts&beasts.rank=%E2%89%A4+1")
    tab.click("#cards")
    faces = "[...document.querySelectorAll('.face')]"
    cards = tab.run(f"{faces}.length")
    assert cards > 15
    assert tab.run(f"{faces}.every((face) => face.scrollHeight <= face.clientHeight)")
    printed = pages(tab)
    assert [page.count("Chapitre") for page in printed] == [9] * (cards // 9) + [cards % 9]
    assert re.findall(r"mot\d+", "\n".join(printed)) == words
    lists = "[...document.querySelectorAll('.face ol')]"
    numbers = "[...list.children].flatMap((li, at) => li.matches('.cut') ? [] : list.start + at)"
    assert tab.run(f"{lists}.flatMap((list) => {numbers})") == [*range(1, 11)]
    assert len(names("\n".join(printed))) == 12
