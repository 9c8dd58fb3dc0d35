"""`ruledex review --edit` as a user meets it: the real command, and headless Chromium."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pages.grimoire import SPELLS, grimoire
from pages.sheets import DOUBTFUL
from ruledex.review.editing import pages
from support import run

expect.set_options(timeout=20_000)


@pytest.fixture
def edit(browser, tmp_path, monkeypatch):
    """Starts the command and opens its address. A script's error fails the test."""
    monkeypatch.chdir(tmp_path)
    Path("sorts.pdf").write_bytes(grimoire())
    Path("jeu.md").write_text(DOUBTFUL, "utf-8")
    trouble, started = [], []

    def start(*arguments):
        command = [sys.executable, "-m", "ruledex", "review", "--edit", *arguments]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        page = browser.new_page()
        started.append((page, server))
        page.on("pageerror", trouble.append)
        page.goto(server.stdout.readline().strip())
        return page, server

    yield start
    for page, server in started:
        page.close()
        server.kill()
        server.communicate()
    assert trouble == []


def line(page, words):
    return page.locator("#source [data-first]", has_text=words).first


def names(page):
    return page.locator("article.record .name")


def say(page, words, role):
    line(page, words).click()
    expect(page.locator("#words")).to_contain_text(words)
    page.locator("#words span").nth(0).click()
    page.locator("#words span").nth(len(words.split()) - 1).click(modifiers=["Shift"])
    page.get_by_role("button", name=role, exact=True).click()


def keep(page):
    page.get_by_role("button", name="Garder").click()
    expect(page.locator("#status")).to_contain_text("Correction enregistrée")


def built(sheet):
    assert run("build", sheet, "-o", "out").exit_code == 0
    return Path("out", Path(sheet).stem, "dataset.json").read_bytes()


def test_corrections_outlive_an_undo_a_reload_and_a_killed_server(edit):
    page, server = edit("sorts.pdf")
    say(page, "Marée basse", "Nom")
    expect(page.locator("#preview .added").first).to_contain_text("Marée basse")
    assert not Path("sorts.toml").exists()
    keep(page)
    dataset = built("sorts.pdf")
    expected = names(page).all_text_contents()
    in_dataset = [r["name"] for own in json.loads(dataset)["collections"].values() for r in own]
    assert sorted(expected) == sorted(in_dataset) == sorted([*SPELLS, "Marée basse"])

    page.locator("#page-2").scroll_into_view_if_needed()
    say(page, "Écume vive", "Nom")
    keep(page)
    expect(names(page)).to_have_count(len(expected) + 1)
    page.get_by_role("button", name="Annuler").click()
    expect(names(page)).to_have_text(expected)
    page.reload()
    expect(names(page)).to_have_text(expected)

    server.kill()
    server.wait()
    page.keyboard.press("e")
    expect(page.locator("#status")).to_contain_text("ne répond plus")
    page, _ = edit("sorts.pdf")
    expect(names(page)).to_have_text(expected)
    assert built("sorts.pdf") == dataset

    page.get_by_role("button", name="Corrections").click()
    page.get_by_role("button", name="Retirer").click()
    expect(names(page)).to_have_text(list(SPELLS))


def test_selecting_either_side_of_a_pdf_shows_the_other(edit):
    page, _ = edit("sorts.pdf")
    page.locator("article h4", has_text="Appel du phare").click()
    expect(page.locator("#page-2 .piece.selected")).to_be_in_viewport()
    page.wait_for_function("document.querySelector('#page-2 img').naturalWidth > 1000")
    line(page, "Une brume couvre").click()
    expect(page.locator("#records .selected h4")).to_have_text("Brume rampante")
    expect(page.locator("#records .selected h4")).to_be_in_viewport()


def test_a_frame_drawn_around_lines_ignores_them(edit):
    page, _ = edit("sorts.pdf")
    line(page, "Une brume couvre").scroll_into_view_if_needed()
    top, bottom = (line(page, words).bounding_box() for words in ("Brume ramp", "Une brume"))
    page.mouse.move(top["x"] - 9, top["y"] - 3)
    page.mouse.down()
    page.mouse.move(bottom["x"] + 90, bottom["y"] + 5, steps=3)
    page.mouse.up()
    page.get_by_role("button", name="Ignorer").click()
    expect(page.locator("#preview .removed")).to_contain_text("Brume rampante")
    keep(page)
    expect(names(page)).to_have_text(list(SPELLS)[1:])


def test_a_suggestion_takes_one_click(edit):
    page, _ = edit("jeu.md")
    page.get_by_role("button", name="« Abordage » est un nom de règle").click()
    expect(names(page)).to_contain_text(["Abordage"])
    assert tomllib.loads(Path("jeu.toml").read_text("utf-8"))["layout"] == [
        {"at": "Abordage", "is": "name"}
    ]


def test_it_works_from_the_keyboard_and_in_english(edit):
    page, _ = edit("jeu.md", "--language", "en")
    for key in "nw":
        page.keyboard.press(key)
    expect(page.locator("#tours")).to_contain_text("Nothing to check")
    page.keyboard.press("u")
    expect(page.locator("#tours")).to_contain_text("To check")
    for key in "ne":
        page.keyboard.press(key)
    expect(page.locator("#words .chosen")).to_have_text(["Abordage"])
    for key in ("ArrowDown", "ArrowDown", "0"):
        page.keyboard.press(key)
    expect(page.get_by_label("Corrected")).to_be_focused()
    page.keyboard.press("Control+a")
    page.keyboard.type("Prendre le large")
    expect(page.locator("#preview")).to_contain_text("Fuir → Prendre le large")
    page.keyboard.press("Enter")
    expect(names(page).last).to_have_text("Prendre le large")


def test_a_collection_is_named_and_an_outside_edit_is_reported(edit):
    page, _ = edit("sorts.pdf")
    page.get_by_role("button", name="Collections").click()
    page.locator("#collections input").fill("Sortilèges")
    Path("sorts.toml").write_text("format_version = 1 # à moi\n", "utf-8")
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_contain_text("a été modifié ailleurs")
    with page.expect_navigation():
        page.get_by_role("button", name="Recharger").click()
    page.get_by_role("button", name="Collections").click()
    page.locator("#collections input").fill("Sortilèges")
    page.keyboard.press("Enter")
    expect(page.locator("article.record .id").first).to_contain_text("sortileges/")
    assert "# à moi" in Path("sorts.toml").read_text("utf-8")


def test_a_long_book_loads_as_it_comes_into_view(edit):
    count = pages.MOST_AT_ONCE + 1
    rules = (f"## Manœuvre {n}\n\nLe navire gagne {n} cases.\n\n" for n in range(count))
    Path("livre.md").write_text("# Manœuvres\n\n" + "".join(rules), "utf-8")
    page, _ = edit("livre.md")
    articles = page.locator("article.record")
    expect(articles.first).to_contain_text("gagne 0 cases")
    expect(articles.last).not_to_contain_text("gagne")
    line(page, f"gagne {count - 1} cases").click()
    expect(articles.last).to_contain_text("gagne")
    expect(articles.last).to_be_in_viewport()
