"""The editing server, asked as its page asks: what it saves, and what it refuses."""

import json
import tomllib
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import pytest
from lxml import html

import ruledex
from pages.grimoire import ADVERT, grimoire
from pages.samples import HOSTILE
from pages.sheets import DOUBTFUL, TABLE, TWO_COPIES
from ruledex.api.editing import editing_server
from ruledex.review.editing.toml_text import with_table, without_table
from support import run

COMMENTED = '# Notre fiche\nformat_version = 1\ntitle   = "Côte"  # à garder\n'


class Client:
    def __init__(self, server):
        self.server, self.url = server, urlsplit(server.address)

    def send(self, method, path, body=None, **headers):
        connection = HTTPConnection(self.url.netloc, timeout=60)
        path = path if path.startswith("/") else self.url.path + path
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode(errors="replace")

    def ask(self, action, step=None, **headers):
        path = f"{action}?version={self.server.session.version}"
        return self.send("POST", path, json.dumps(step), **headers)

    def keep(self, step):
        status, answer = self.ask("keep", step)
        assert status == 200, answer
        return " ".join(html.fromstring(json.loads(answer)["effects"]).text_content().split())

    def page(self):
        return html.fromstring(self.send("GET", "")[1])

    def paragraph(self, opening, rank=0):
        printed = self.server.session.original.transcript.printed
        return [p.number for p in printed if p.text.plain.startswith(opening)][rank]

    def say(self, words, role, rank=0, **more):
        place = {"paragraph": self.paragraph(words, rank), "words": [0, len(words.split()) - 1]}
        return {"type": "say", "role": role, **place, **more}

    def misprint(self, line, printed, corrected, **more):
        words = {"printed": printed, "corrected": corrected}
        return {"type": "misprint", "paragraph": self.paragraph(line), **words, **more}


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    servers = []

    def start(name, content=None, **options):
        if content is not None:
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        servers.append(editing_server(name, **options))
        Thread(target=servers[-1].run, daemon=True).start()
        return Client(servers[-1])

    yield start
    for server in servers:
        server.stop()


def records(sheet):
    collections = ruledex.extract(sheet).dataset.data["collections"]
    return {record["name"]: record for own in collections.values() for record in own}


def saved(name="sorts.toml"):
    return tomllib.loads(Path(name).read_text("utf-8"))


def test_a_trial_shows_its_effects_and_writes_nothing(serve):
    client = serve("sorts.pdf", grimoire())
    _, answer = client.ask("try", client.say("Marée basse,", "name"))
    effects = html.fromstring(json.loads(answer)["effects"])
    assert "Marée basse" in effects.find_class("added")[0].text_content()
    assert "Lanterne des noyés" in effects.find_class("changed")[0].text_content()
    assert [path.name for path in Path().iterdir()] == ["sorts.pdf"]


def test_a_correction_holds_when_pages_are_added_before_it(serve):
    client = serve("sorts.pdf", grimoire())
    client.keep(client.say("Marée basse,", "name"))
    client.keep(client.say("Coût", "text", rank=3))
    client.keep(client.say("Retrouvez nos", "ignore"))
    assert saved()["layout"][0] == {"at": "Marée basse", "is": "name"}
    assert saved()["layout"][1] == {"at": "Coût", "is": "text", "after": "Sel amer"}
    before = records("sorts.pdf")
    assert "Marée basse" in before
    assert "Coût" in before["Sel amer"]["text"]
    assert ADVERT not in before["Appel du phare"]["text"]
    Path("sorts.pdf").write_bytes(grimoire(foreword_pages=2))
    after = records("sorts.pdf")
    assert {n: r["text"] for n, r in after.items()} == {n: r["text"] for n, r in before.items()}


def test_a_passage_ends_where_it_was_chosen_to(serve):
    client = serve("sorts.pdf", grimoire())
    client.keep(client.say("Nœud de vent", "ignore", through=client.paragraph("Écume vive")))
    assert saved()["layout"][0]["until"] == "Appel du phare"
    assert list(records("sorts.pdf")) == ["Brume rampante", "Lanterne des noyés", "Appel du phare"]


@pytest.mark.parametrize("before", [None, COMMENTED, COMMENTED.replace("\n", "\r\n")])
def test_the_users_file_is_only_added_to_and_undo_gives_it_back(serve, before):
    if before:
        Path("armes.toml").write_bytes(before.encode())
    client = serve("armes.txt", TABLE)
    client.keep(client.misprint("Harpon", "Harpon", "Foëne"))
    client.keep(client.misprint("1d6", "1d6", "1d10"))
    assert Path("armes.toml").read_bytes().startswith((before or "").encode())
    assert records("armes.txt")["Foëne"]["degats"]["text"] == "1d10"
    assert [client.ask("undo")[0] for _ in range(3)] == [200, 200, 404]
    left = {path.name: path.read_bytes().decode() for path in Path().iterdir()}
    assert left == {"armes.txt": TABLE} | ({"armes.toml": before} if before else {})


def test_a_misprint_can_be_corrected_everywhere(serve):
    client = serve("sorts.pdf", grimoire())
    effects = client.keep(client.misprint("Une lueur", "mage", "sorcier", everywhere=True))
    assert "2 règles modifiées" in effects
    assert "id" not in saved()["errata"][0]


def test_a_doubt_is_settled_by_its_suggestion_or_by_a_waiver(serve):
    client = serve("jeu.md", DOUBTFUL)
    (doubt,) = client.page().xpath("//*[@id='checks']/*[@data-kind='doubt']/@id")
    client.keep({"type": "waive", "finding": doubt})
    assert "Rien à vérifier" in client.page().text_content()
    assert run("lint", "jeu.md").stdout.endswith("1 waived\n")
    client.keep({"type": "remove", "key": "waive", "index": 0})
    assert "1 règle ajoutée" in client.keep({"type": "accept", "finding": doubt})
    assert "Abordage" in records("jeu.md")


@pytest.mark.parametrize(
    ("name", "content"), [("a.pdf", grimoire()), ("a.txt", TWO_COPIES)], ids="pt"
)
def test_naming_a_collection_changes_nothing_else(serve, name, content):
    client, before = serve(name, content), records(name)
    (key,) = client.page().xpath("//@data-collection")
    client.keep({"type": "rename", "collection": key, "name": "Règles d'or"})
    assert {record["id"].split("/")[0] for record in records(name).values()} == {"regles_d_or"}
    assert [r["text"] for r in records(name).values()] == [r["text"] for r in before.values()]


def test_options_are_saved_and_a_profile_keeps_its_comments(serve):
    profile = (
        'format_version = 1\nname = "mer"\n[collections.armes] # les nôtres\ntitle = "Armes"\n'
    )
    Path("mer.toml").write_text(profile + 'select = { shape = "row" }\n', "utf-8")
    client = serve("armes.txt", TABLE, profile="mer.toml")
    client.keep({"type": "rename", "collection": "armes", "name": "Arsenal"})
    assert Path("mer.toml").read_text("utf-8").startswith(profile.replace("Armes", "Arsenal"))
    client.keep(client.misprint("Harpon", "Harpon", "Foëne"))
    assert ruledex.extract("armes.txt").dataset.data["definitions"]["armes"]["title"] == "Arsenal"


def test_a_book_is_corrected_in_the_file_that_was_pointed_at(serve):
    Path("livre").mkdir()
    for name in ("mer", "terre"):
        Path(f"livre/{name}.md").write_text(DOUBTFUL.replace("Le ", f"En {name}, le "), "utf-8")
    client = serve("livre", book=True)
    client.keep(client.say("Abordage", "name", rank=1))
    assert saved("livre.toml")["layout"][0]["file"] == "terre.md"
    assert records("livre")["Abordage"]["text"].startswith("En terre")


def test_a_file_edited_meanwhile_is_not_overwritten(serve):
    client = serve("armes.txt", TABLE)
    client.keep(client.misprint("Harpon", "Harpon", "Foëne"))
    Path("armes.toml").write_text(COMMENTED, "utf-8")
    for status, answer in (
        client.ask("keep", client.misprint("Hache", "Hache", "Cognée")),
        client.ask("undo"),
    ):
        assert (status, "a été modifié ailleurs" in answer) == (409, True)
    assert Path("armes.toml").read_text("utf-8") == COMMENTED
    assert "Côte" in client.page().get_element_by_id("about").text_content()
    client.keep(client.misprint("Hache", "Hache", "Cognée"))
    assert Path("armes.toml").read_text("utf-8").startswith(COMMENTED)


def test_a_file_broken_meanwhile_is_reported_with_its_line(serve):
    client = serve("armes.txt", TABLE)
    Path("armes.toml").write_text("format_version = 1\ntitle = \n", "utf-8")
    status, answer = client.send("GET", "")
    assert (status, "armes.toml:2" in answer) == (422, True)


def test_a_step_that_would_stop_the_build_is_not_saved(serve):
    client = serve("sorts.pdf", grimoire())
    client.keep(client.say("Marée basse,", "name"))
    before = Path("sorts.toml").read_bytes()
    for step in (client.say("Marée basse,", "section"), client.misprint("Sel", "poivre", "sel")):
        assert client.ask("keep", step)[0] == 422
    assert Path("sorts.toml").read_bytes() == before


def test_text_stays_text_in_the_settings_and_in_the_answers(serve):
    client = serve("armes.txt", TABLE)
    typed = f'{HOSTILE} """ \\ [[errata]]'
    answer = json.loads(client.ask("keep", client.misprint("Harpon", "Harpon", typed))[1])
    assert [erratum["corrected"] for erratum in saved("armes.toml")["errata"]] == [typed]
    for part in ("effects", "page"):
        assert not html.fromstring(answer[part]).xpath("//main//script | //li//script | //img")


def test_the_server_is_on_loopback_with_a_token_of_its_own(serve):
    one, other = serve("armes.txt", TABLE), serve("armes.txt")
    assert one.url.hostname == one.server._http.socket.getsockname()[0] == "127.0.0.1"
    assert one.send("GET", "")[0] == 200
    for path in ("/", other.url.path, one.url.path[:-2] + "/", "/%C3%A9/"):
        assert one.send("GET", path)[0] == 403


@pytest.mark.parametrize(
    "headers",
    [{"Host": "rules.example"}, {"Origin": "http://rules.example"}, {"Origin": "null"}],
    ids=["host", "origin", "opaque"],
)
def test_a_foreign_host_or_origin_is_refused(serve, headers):
    client = serve("armes.txt", TABLE)
    step = client.misprint("Harpon", "Harpon", "Foëne")
    assert client.send("GET", "", **headers)[0] == client.ask("keep", step, **headers)[0] == 403
    assert not Path("armes.toml").exists()
    assert client.ask("keep", step, Origin=f"http://{client.url.netloc}")[0] == 200


def test_nothing_but_the_sheet_is_served_and_a_bad_request_changes_nothing(serve):
    client = serve("sorts.pdf", grimoire())
    assert client.send("GET", "page/1")[0] == 200
    for path in (
        "page/0",
        "page/3",
        "sorts.pdf",
        "../sorts.pdf",
        "page/..%2Fsorts.pdf",
        "detail/1/x",
    ):
        assert client.send("GET", path)[0] == 404
    step = client.say("Marée basse,", "name")
    assert client.send("GET", "keep")[0] == 405
    assert client.send("POST", "keep?version=0", json.dumps(step))[0] == 409
    assert client.ask("keep", step | {"role": "king"})[0] == 400
    assert client.ask("keep", step | {"paragraph": 999})[0] == 404
    assert client.ask("keep", {"type": "remove", "key": "layout", "index": 0})[0] == 404
    assert not Path("sorts.toml").exists()


@pytest.mark.parametrize(
    "options", [["--settings", "none"], ["-o", "a.html"], ["--settings", "a.txt"]]
)
def test_editing_needs_a_file_to_save_in(tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(TABLE, "utf-8")
    assert run("review", "a.txt", "--edit", *options).exit_code == 2


def test_removing_a_table_keeps_every_comment_and_the_other_tables():
    first = '[[waive]]\ncode = "a"\nreason = """\nsur\n[[deux]] lignes"""\n\n'
    rest = '# La suivante\n[[layout]]\nat = "x"\n\n[[waive]]\ncode = "b"\n'
    assert without_table(f"{COMMENTED}\n{first}{rest}", "waive", 0) == f"{COMMENTED}\n{rest}"


def test_tables_written_inline_stay_so():
    text = with_table('layout = [{at = "a"}] # court\n', "layout", {"at": "b"})
    assert tomllib.loads(text) == {"layout": [{"at": "a"}, {"at": "b"}]}
    assert "# court" in text
    assert tomllib.loads(without_table(text, "layout", 0)) == {"layout": [{"at": "b"}]}


@pytest.mark.parametrize("opening", ["0-1", "Il coule. Puis"])
def test_words_inside_a_line_are_told_from_those_that_open_another(serve, opening):
    text = (
        "# Flotte\n\n## Cotre\n\nIl file sous le vent.\n\n"
        f"{opening} Brûlot : il prend feu.\n\n## Brûlot\n\nIl se loue au port.\n"
    )
    client = serve("jeu.md", text)
    rank = len(opening.split())
    client.keep(client.say(opening, "name") | {"words": [rank, rank]})
    found = ruledex.extract("jeu.md").dataset.data["collections"].values()
    assert [r["name"] for own in found for r in own].count("Brûlot") == 2
