"""The reference page and the review page, used in headless Chromium."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from pages import samples
from pages.sheets import SIDE_BY_SIDE, TWO_COPIES, reviewed
from ruledex.core.source import open_source
from ruledex.core.words import flat
from ruledex.engine import compile_sheet
from ruledex.writers.html import write_html
from support import GAMES, RAW

PHONE = {"viewport": {"width": 360, "height": 700}}


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page from a file. An error, a dialog or any other request fails the test."""
    trouble, pages = [], []

    def open_page(content, fragment="", **options):
        file = tmp_path / f"{len(pages)}.html"
        file.write_bytes(content)
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda r: r.url.startswith(file.as_uri()) or trouble.append(r.url))
        page.goto(file.as_uri() + fragment)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


def reference(data=None):
    return write_html(data or samples.mists())["index.html"]


def shown(page):
    return page.locator("main .entry:visible .name").all_text_contents()


def at(page, id):
    return page.locator(f'[id="{id}"]')


def choose(page, kind, label=None, option=None):
    page.get_by_role("radio", name=kind).check()
    if label:
        page.get_by_role("combobox", name=label).select_option(label=option)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("ELAN", ["Élan", "Abordage"]),
        ("coeur d’acier", ["Élan", "Cœur d'acier"]),
        ("steel", ["Cœur d'acier"]),
        ("tempete blessure", ["Cœur d'acier"]),
        ("banquise", ["Banquise", "GL"]),
        ("(.*", []),
        ("coeur-d'acier,", ["Élan", "Cœur d'acier"]),
        ('"prochaine blessure"', ["Cœur d'acier"]),
        ("« blessure prochaine »", []),
        ("coût 3", ["Abordage"]),
        ("bonus 2", ["Fjord"]),
        ("bonus -1", ["Banquise", "GL"]),
    ],
)
def test_search_ignores_accents_case_and_word_order(visit, query, names):
    page = visit(reference())
    page.get_by_role("searchbox").fill(query)
    assert shown(page) == names
    assert page.locator("#nothing").is_visible() == (not names)


def test_search_marks_what_it_found_and_finds_a_sections_text(visit):
    page = visit(reference())
    page.get_by_role("searchbox").fill("coeur")
    marked = """[...CSS.highlights.get("found")].map(
        (range) => range.startContainer.data.slice(range.startOffset, range.endOffset))"""
    assert page.evaluate(marked) == ["Cœur", "Cœur"]
    page.get_by_role("searchbox").fill("droite")
    assert page.evaluate(marked) == ["droite"]
    page.get_by_role("searchbox").fill("barreur")
    expect(page.get_by_text("Chacun joue à son tour")).to_be_visible()
    expect(page.locator("#count")).to_have_text("1 résultat")


@pytest.mark.parametrize(
    ("choice", "names"),
    [
        (("Prouesses", "Coût", "≤ 3"), ["Élan", "Feinte", "Abordage"]),
        (("Compagnons", "Clans", "Loutres"), ["Vigie", "Scalde", "Pilote"]),
        (("Compagnons", "Usage unique", "non"), ["Vigie", "Pilote"]),
        (("Eaux", "Allure", "Houleuse"), ["Banquise", "Haute mer", "GL"]),
        (("Eaux", "Bonus", "≥ 0"), ["Fjord", "Haute mer"]),
    ],
)
def test_filters(visit, choice, names):
    page = visit(reference())
    everything = shown(page)
    choose(page, *choice)
    assert shown(page) == names
    page.get_by_role("button", name="Tout afficher").click()
    expect(page.locator("main .entry:visible")).to_have_count(len(everything))


def test_a_number_belongs_to_the_word_before_it(visit):
    page = visit(reference(samples.bestiary(40)))
    page.get_by_role("searchbox").fill("rang 3")
    assert shown(page) == ["Bête 3", "Bête 13", "Bête 23", "Bête 33"]


def test_a_match_that_the_filters_hide_is_pointed_at(visit):
    page = visit(reference(samples.bestiary(8)))
    choose(page, "Bêtes")
    page.get_by_role("searchbox").fill("perce-armure")
    expect(page.locator("#elsewhere")).to_contain_text("1 résultat hors des filtres (Marées)")
    page.get_by_role("button", name="Chercher partout").click()
    assert shown(page) == ["Perce armure"]
    expect(page.get_by_role("searchbox")).to_have_value("perce-armure")


def test_a_filter_joins_cases_and_counts_the_rules_without_a_value(visit):
    page = visit(reference(samples.bestiary(8)))
    choose(page, "Bêtes", "Milieu", "Récif")
    assert shown(page) == ["Bête 0", "Bête 1", "Bête 4", "Bête 5"]
    expect(page.locator("#missing")).to_contain_text("2 règles masquées faute de valeur (Milieu)")
    page.get_by_role("button", name="Inclure").click()
    page.goto(page.url)
    assert len(shown(page)) == 6


def test_limits_of_one_meaning_are_one_choice(visit):
    page = visit(reference(compile_sheet(open_source(RAW / "antares.txt")).data))
    choose(page, "Options", "Maximum", "1")
    assert len(shown(page)) == 4


def test_a_rule_has_a_link_to_copy(visit):
    page = visit(reference(), "?q=acier", permissions=["clipboard-read", "clipboard-write"])
    at(page, "feats/elan").get_by_role("link", name="Copier le lien").click()
    expect(page.locator("#copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith("/0.html#feats/elan")


TOO_SMALL = """() => [...document.querySelectorAll("body *")].filter((element) => {
    if (!element.checkVisibility() || element.matches(".skip")) return false;
    const { width, height } = element.getBoundingClientRect();
    const hasText = [...element.childNodes].some((node) => node.data?.trim());
    if (hasText && parseFloat(getComputedStyle(element).fontSize) < 12) return true;
    return element.matches("a, button, input, select, summary") && Math.min(width, height) < 24;
}).map((element) => element.outerHTML.slice(0, 100))"""


@pytest.mark.parametrize("game", [*GAMES, "book"])
def test_on_a_phone_nothing_is_too_small_to_read_or_to_touch(visit, game):
    if game == "book":
        page = visit(reference(samples.bestiary(400)), **PHONE)
    else:
        page = visit(reference(compile_sheet(open_source(RAW / f"{game}.txt")).data), **PHONE)
    page.get_by_role("button", name="Sommaire").click()
    assert page.evaluate(TOO_SMALL) == []
    page.locator(".kind-links button").first.click()
    page.get_by_role("combobox").first.select_option(index=1)
    assert page.evaluate(TOO_SMALL) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_rules_for_all_can_be_left_out(visit):
    page = visit(reference())
    choose(page, "Compagnons", "Clans", "Loutres")
    page.get_by_role("checkbox", name="règles communes").uncheck()
    assert shown(page) == ["Scalde", "Pilote"]


def test_a_link_reaches_a_rule_that_the_filters_hide(visit):
    page = visit(reference(), **PHONE)
    choose(page, "Prouesses", "Coût", "≤ 3")
    page.get_by_role("link", name="Cœur d'acier").click()
    target = at(page, "feats/coeur-d-acier")
    expect(target).to_be_in_viewport(ratio=1)
    expect(target).to_be_focused()
    bar = page.locator("#controls").bounding_box()
    assert target.bounding_box()["y"] >= bar["y"] + bar["height"]
    assert "Dernier mot" not in shown(page)
    page.get_by_role("link", name="Souffle").click()
    expect(at(page, "glossary/souffle")).to_be_in_viewport()


def test_a_note_shows_on_hover_and_an_address_opens_on_its_rule(visit):
    page = visit(reference(), "#waters/banquise")
    expect(at(page, "waters/banquise")).to_be_in_viewport()
    page.get_by_role("link", name="GL", exact=True).hover()
    expect(page.locator("#peek")).to_contain_text("La glace brise les rames.")
    assert "Fjord" in shown(visit(reference(), "#100%"))


def test_keyboard(visit):
    page = visit(reference())
    page.keyboard.press("/")
    page.keyboard.type("acier")
    page.keyboard.press("Enter")
    expect(at(page, "feats/coeur-d-acier")).to_be_focused()
    page.keyboard.press("Escape")
    expect(at(page, "waters/fjord")).to_be_visible()
    expect(page.get_by_role("searchbox")).to_have_value("")


def test_contents_open_on_a_phone(visit):
    page = visit(reference(), **PHONE)
    expect(page.get_by_role("navigation")).to_be_hidden()
    page.get_by_role("button", name="Sommaire").click()
    page.get_by_role("link", name="Navigation").click()
    expect(page.get_by_role("navigation")).to_be_hidden()
    expect(page.get_by_role("heading", name="Navigation")).to_be_in_viewport()


def is_dark(page):
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    return int(colour.removeprefix("rgb(").split(",")[0]) < 128


def test_the_theme_follows_the_system_until_switched_and_paper_is_light(visit):
    page = visit(reference(), color_scheme="dark")
    assert is_dark(page)
    page.locator("#theme").click()
    page.reload()
    assert not is_dark(page)
    page.locator("#theme").click()
    assert is_dark(page)
    choose(page, "Compagnons")
    page.emulate_media(media="print")
    assert not is_dark(page)
    assert shown(page) == ["Vigie", "Scalde", "Pilote", "Devin"]
    expect(page.locator("#controls")).to_be_hidden()


def test_without_javascript_everything_is_readable(visit):
    page = visit(reference(), java_script_enabled=False, **PHONE)
    assert shown(page) == shown(visit(reference()))
    expect(page.get_by_role("searchbox")).to_be_hidden()
    expect(page.get_by_role("link", name="Navigation")).to_be_visible()


def test_text_stays_text_in_the_reference(visit):
    page = visit(reference(samples.hostile()))
    page.get_by_role("searchbox").fill("<script>alert(1)")
    assert shown(page)[0] == f"{samples.HOSTILE} 0"
    assert page.locator("main img, main script").count() == 0


@pytest.mark.parametrize("game", GAMES)
def test_each_sheet_can_be_searched_filtered_and_followed_on_a_phone(visit, game):
    page = visit(reference(compile_sheet(open_source(RAW / f"{game}.txt")).data), **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    everything = shown(page)
    accented = next(name for name in everything if flat(name) != name.lower())
    page.get_by_role("searchbox").fill(flat(accented))
    assert accented in shown(page) and len(shown(page)) < len(everything)
    page.keyboard.press("Escape")
    link = page.locator("main a.to-rule:visible").first
    link.click()
    expect(at(page, unquote(link.get_attribute("href")[1:]))).to_be_in_viewport()
    page.get_by_role("radio").nth(1).check()
    before = len(shown(page))
    page.get_by_role("combobox").first.select_option(index=1)
    assert 0 < len(shown(page)) < before


def selected_source(page):
    return page.locator("#source .selected:not(.empty)")


def test_review_selection_goes_both_ways_down_to_the_cell(visit):
    page = visit(reviewed(SIDE_BY_SIDE).encode())
    page.locator("#source").get_by_text("+3").click()
    expect(page.locator("#items .selected h4")).to_have_text("Falaise")
    page.locator("#items h4", has_text="Banquise").click()
    expect(selected_source(page)).to_have_text(["Banquise", "Houleuse", "-1"])


@pytest.mark.parametrize("screen", [PHONE, {}], ids=["phone", "desktop"])
@pytest.mark.parametrize("game", GAMES)
def test_review_scrolls_the_other_side(visit, game, screen):
    page = visit(reviewed((RAW / f"{game}.txt").read_bytes()).encode(), **screen)
    page.locator("article.record h4").last.click()
    expect(selected_source(page).first).to_be_in_viewport()
    page.locator("#source .piece.record").first.click()
    expect(page.locator("#items .selected h4")).to_be_in_viewport()


def test_review_steps_through_what_needs_attention_then_through_any_kind(visit):
    page = visit(reviewed(TWO_COPIES).encode())
    page.keyboard.press("n")
    expect(page.locator("#items .selected")).to_contain_text("copies-disagree")
    expect(selected_source(page)).to_have_text(["Harpon", "2d6", "3"])
    expect(page.locator("#progress")).to_have_text("1 / 1")
    page.get_by_role("button", name="Règles").click()
    page.get_by_role("button", name="Précédent").click()
    expect(page.locator("#items .selected h4")).to_have_text("Fronde")
    page.get_by_role("button", name="Réparations").click()
    expect(page.locator("#items .repair.selected")).to_be_visible()


def test_text_stays_text_in_the_review(visit):
    page = visit(reviewed(f"{SIDE_BY_SIDE}\n{samples.HOSTILE}\n").encode())
    expect(page.locator("#source")).to_contain_text(samples.HOSTILE)
