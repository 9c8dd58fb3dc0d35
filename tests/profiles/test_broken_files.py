"""A broken profile or settings file gives one line with its file, line and place, and exit 2."""

import json
import tomllib
import unicodedata

import pytest

from ruledex.core import limits
from ruledex.core.toml_lines import key_lines
from support import ROOT, run

SHEET = "Nom\tCoût\nEstoc\t2\nParade\t1\n"
HEAD = 'format_version = 1\nname = "duels"\n[collections.moves]\ntitle = "Bottes"\nselect = {}\n'
FIELD = HEAD + '[collections.moves.fields.cost]\nlabel = "Coût"\n'
COST = "collections.moves.fields.cost"
ERRATUM = 'format_version = 1\n[[errata]]\nid = "nom/estoc"\nreason = "r"\n'


@pytest.fixture
def extract(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(option, content, text=SHEET):
        (tmp_path / "duels.tsv").write_text(text, "utf-8")
        (tmp_path / "x.toml").write_bytes(content.encode() if isinstance(content, str) else content)
        return run("extract", "duels.tsv", option, "x.toml")

    return call


def assert_refused(result, start):
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert result.stderr.startswith(f"x.toml:{start}")


@pytest.mark.parametrize(
    ("keys", "line", "said"),
    [
        ('type = "cost"\npatern = "x"', 9, ".patern: unknown key (did you mean 'pattern'?)"),
        ('type = "interger"', 8, ".type: unknown value 'interger' (did you mean 'integer'?)"),
        ("", 6, ": 'type' is missing"),
        ('type = "cost"\nlist = "oui"', 9, ".list: 'oui' is not true or false"),
        ('type = "cost"\npattern = "(a"', 9, ".pattern: not a valid pattern"),
        ('type = "cost"\npattern = "(?au)a"', 9, ".pattern: not a valid pattern"),
        ('type = "cost"\npattern = "(?P<n>a)"', 9, ".pattern: the group 'n'"),
        ('type = "enum"', 8, ".type: an enum needs"),
        ('type = "integer"\ndefault = "un"', 9, ".default: 'un' is not a whole number"),
        ('type = "integer"\nmin = 1\ndefault = 0', 10, ".default: 0 is less"),
        ('type = "text"\ndefault = 2020-01-02', 9, ".default: 2020-01-02 is not text"),
        ('type = "number"\nmax = inf', 9, ".max: inf is not a finite"),
        ('type = "cost"\nmin = 3\nmax = 1', 9, ".min: `min` is above"),
        ('type = "text"\nmax = 1', 9, ".max: only integer"),
        ('type = "boolean"\nvalues.oui = "X"', 9, ".values.oui: a boolean's values"),
        ('type = "integer"\nvalues.free = "X"', 9, ".values.free: this key is not a valid"),
        ('type = "prose"\nvalues.a = "X"', 9, ".values: the type 'prose' has no"),
        ('type = "enum"\nvalues.a = "Épée"\nvalues.b = "epees"', 9, ".values.a: «Épée» also"),
        ('type = "text"\nsource = "opening"', 9, ".source: the source 'opening'"),
        ('type = "text"\nsource = "text"\ncolumn = "C"', 10, ".column: `column` is for"),
        ('type = "text"\nsource = "marks"', 9, ".source: marks are a list"),
        ('type = "text"\nparts.a = {label = "A", type = "text"}', 9, ".parts: the type 'text'"),
        ('type = "cost"\nparts.a = {label = "A", type = "text"}', 9, ".parts.a: a part needs"),
        ('type = "cost"\nparts.min = {label = "A", type = "text"}', 9, ".parts.min: this key is"),
    ],
)
def test_a_broken_field(extract, keys, line, said):
    result = extract("--profile", FIELD + keys)
    assert_refused(result, f"{line}: error invalid-profile: {COST}{said}")


@pytest.mark.parametrize(
    ("content", "line", "said"),
    [
        ("", 1, "the top level: 'format_version' is missing"),
        (HEAD + 'die = "1d6\n', 6, "not valid TOML"),
        (HEAD + "die = [", 6, "not valid TOML"),
        (HEAD.replace("duels", "generic"), 2, "name: 'generic'"),
        (HEAD.replace("duels", "Mon jeu"), 2, "name: 'Mon jeu' is not written like 'my-game'"),
        (HEAD.replace("moves", "refs"), 3, "collections.refs: this name is reserved"),
        (HEAD.replace("moves", '"a/b"'), 3, "collections.a/b: not a valid key"),
        (HEAD + 'die = "1d6"', 6, "collections.moves.die: a roll table needs"),
        (HEAD + 'die = "d0"', 6, "collections.moves.die: 'd0' is not written like"),
        (HEAD + 'fields.id = {label = "a", type = "text"}', 6, "collections.moves.fields.id: this"),
        (HEAD + 'fields.category = {label = "a", type = "dice"}', 6, "collections.moves.fields.ca"),
        (HEAD.replace("{}", '[\n{},\n{section = "["},\n]'), 7, "collections.moves.select[1].sect"),
        (HEAD + '[sections.fields.a]\nlabel = "A"\ntype = "text"', 6, "sections.fields.a: a sect"),
        (HEAD + '[vocabulary]\nterms = [\n["a", "b"],\n]\nstat = {}', 10, "vocabulary.stat: unkn"),
    ],
)
def test_a_broken_profile(extract, content, line, said):
    assert_refused(extract("--profile", content), f"{line}: error invalid-profile: {said}")


@pytest.mark.parametrize(
    ("content", "line", "said"),
    [
        ('format_version = 1\nlicense = "MIT"', 2, "license: unknown key (did you mean 'licence'"),
        ('format_version = 1\nauthors = "Moi"', 2, "authors: 'Moi' is not a list"),
        ('format_version = "1"', 1, "format_version: 1 was expected"),
        ('format_version = 1\n[[waive]]\ncode = "x"', 2, "waive[0]: 'reason' is missing"),
        (ERRATUM, 2, "errata[0]: an erratum needs"),
        (ERRATUM + 'printed = "a"', 2, "errata[0]: 'corrected' is"),
        (ERRATUM + 'printed = "a"\ncorrected = "a"', 6, "errata[0].corrected: it reads the same"),
        (ERRATUM + 'pin = "nom/../x"', 5, "errata[0].pin: 'nom/../x' is not written like"),
        (ERRATUM + 'pin = "a/b"\n[[errata]]\nid = 3\nreason = "r"', 7, "errata[1].id: 3 is not"),
    ],
)
def test_broken_settings(extract, content, line, said):
    assert_refused(extract("--settings", content), f"{line}: error invalid-settings: {said}")


@pytest.mark.parametrize("option", ["--profile", "--settings"])
def test_a_newer_format_asks_for_an_upgrade(extract, option):
    result = extract(option, "# 2030\nformat_version = 2\nnovelty = true")
    assert_refused(result, "2: error format-too-new")


def test_a_missing_profile_is_blamed_on_the_settings(extract):
    result = extract("--settings", 'format_version = 1\nprofile = "absent.toml"')
    assert_refused(result, "")
    assert "profile-missing" in result.stderr


def test_a_slow_pattern_is_stopped(extract, monkeypatch):
    monkeypatch.setattr(limits, "PATTERN_SECONDS", 0.05)
    profile = FIELD + "type = 'text'\npattern = '^(a|aa)+$'"
    result = extract("--profile", profile, f"{SHEET}Feinte\t{'a' * 80}b\n")
    assert_refused(result, f"9: error invalid-profile: {COST}.pattern: the pattern ran for over")


@pytest.mark.parametrize(
    ("encoding", "end", "form"),
    [
        ("utf-8-sig", "\r\n", "NFC"),
        ("utf-16", "\r\n", "NFC"),
        ("cp1252", "\r\n", "NFC"),
        ("utf-8", "\r", "NFD"),
    ],
)
def test_a_file_is_read_however_it_is_saved(extract, encoding, end, form):
    def saved(text):
        return unicodedata.normalize(form, text).replace("\n", end).encode(encoding)

    data = json.loads(extract("--profile", saved(FIELD + 'type = "integer"')).stdout)
    assert [move["cost"] for move in data["collections"]["moves"]] == [2, 1]
    settings = saved('format_version = 1\ntitle = "Épées"\n')
    assert json.loads(extract("--settings", settings).stdout)["title"] == "Épées"
    assert_refused(extract("--profile", saved(FIELD + "type = 3")), "8: ")


def places(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from [(*path, key), *places(item, (*path, key))]


def test_every_key_has_its_line():
    text = (
        "a = '''\n[fake]\nb = 1''''\n#[c]\n\"d.\\u00e9\" . e = [ 1.5, # ]\n { f = \"\\\"}\" },\n]\n"
        '[[g]]\n[[g]]\n[g.h]\ni = 1979-05-27 07:32:00\n[[g.j]]\n"" = """\n"""\nk = []'
    )
    lines = key_lines(text)
    wanted = [("d.é", "e", 1, "f"), ("g", 1), ("g", 1, "h", "i"), ("g", 1, "j", 0, "k")]
    assert [lines[place] for place in wanted] == [6, 9, 11, 15]
    files = (ROOT / "pipeline/ruledex/profiles/builtin").glob("*.toml")
    for each in [text, *(file.read_text("utf-8") for file in files)]:
        assert set(key_lines(each)) == set(places(tomllib.loads(each)))
