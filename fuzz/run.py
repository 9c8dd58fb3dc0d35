"""Fuzz one parser, one stage or the whole pipeline. See docs/performance.md.

Anything but a result or a RuledexError is a finding. Options after the target go to libFuzzer.
"""

import html
import json
import re
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import atheris
import seeds

# Only instrumented modules guide the fuzzer, and ruledex imports these when it first needs them.
LATE = (
    "assembly.provenance", "changes.as_html", "readers.html.reader", "readers.markdown.reader",
    "readers.spreadsheet.delimited", "readers.text.reader", "readers.typed", "writers.reference",
    "writers.tabular",
)  # fmt: skip

with atheris.instrument_imports(include=["ruledex"]):
    from ruledex.changes.comparing import compare
    from ruledex.changes.model import Report
    from ruledex.changes.rendering import FORMATS, render
    from ruledex.core.diagnostics import RuledexError
    from ruledex.core.language import LANGUAGES
    from ruledex.core.source import Source
    from ruledex.dataset.model import to_json_bytes
    from ruledex.engine import Compiled, compile_sheet
    from ruledex.entries import find_entries
    from ruledex.identity.ledger import open_ledger
    from ruledex.layout import lay_out
    from ruledex.layout.corrections.model import ROLES
    from ruledex.layout.mending import repair
    from ruledex.profiles.parsers import PARSERS
    from ruledex.readers import read
    from ruledex.text.numbers import length_mark, number_at
    from ruledex.text.numerals import Notation, column_notation
    from ruledex.writers import build_files

    for module in LATE:
        import_module(f"ruledex.{module}")

ROOT = Path(__file__).resolve().parent.parent
SUFFIXES = (".txt", ".md", ".html", ".csv")
PROFILES = (None, "dragon-age", "conan-2d20", "antares")
TYPES = (
    "<h1>{}</h1>",
    '<p style="font-size:16pt">{}</p>',
    "<p><b>{}</b></p>",
    "<p><i>{}</i></p>",
    "<p><b>{}</b>{}</p>",
    "<p>{}</p>",
    "<ul><li>{}</ul>",
    "<table><tr><td>{}</table>",
)
KEEPING_IDS = b"format_version = 1\nkeep_ids = true\n"


def readers(data: bytes) -> None:
    """The first byte chooses the file's suffix."""
    with suppress(RuledexError):
        read(f"sheet{SUFFIXES[data[0] % 4]}", data[1:])


def parsers(data: bytes) -> None:
    notation = Notation(LANGUAGES[data[0] % len(LANGUAGES)])
    for parse in PARSERS.values():
        value = parse(data[1:].decode("utf-8", "replace"), notation)
        json.dumps(value, allow_nan=False)


def numbers(data: bytes) -> None:
    """A number is looked for at each offset. It must be finite, and lie within the text."""
    text = _text(data)[:200]
    notation = column_notation(text.split("\n"), LANGUAGES[data[0] % len(LANGUAGES)])
    for start in range(len(text)):
        if number := number_at(text, start, notation):
            assert start < number.end <= len(text)
            json.dumps(number.value, allow_nan=False)
            length_mark(text, number.end)


def front_matter(data: bytes) -> None:
    with suppress(RuledexError):
        read("sheet.md", data[1:], in_book=bool(data[0] % 2))


def layout(data: bytes) -> None:
    """Lines in several types, which plain text cannot give, from the repairs to the entries."""
    with suppress(RuledexError):
        *_, last = repair(read("sheet.html", _typeset(_text(data))).document)
        find_entries(lay_out(last.document, ()), LANGUAGES[data[0] % len(LANGUAGES)])


def corrections(data: bytes) -> None:
    """After an even first byte, a settings file. Else a sheet, and corrections that quote it."""
    if data[0] % 2 == 0:
        _build("sheet.txt", seeds.RULES.encode(), {"sheet.toml": data[1:]})
        return
    sheet = data[9:].decode("utf-8", "replace")
    quotes = re.findall(r"\w+(?: \w+)?", sheet) or ["a"]
    settings = "format_version = 1\n"
    for at, role, option, other in zip(
        *[iter(data[1 : 5 + data[0] // 2 % 2 * 4])] * 4, strict=False
    ):
        quote = quotes[other % len(quotes)]
        extra = ("", "alike = true", f'until = "{quote}"', f'after = "{quote}"', 'collection = "a"')
        settings += f'[[layout]]\nat = "{quotes[at % len(quotes)]}"\n'
        settings += f'is = "{ROLES[role % len(ROLES)]}"\n{extra[option % len(extra)]}\n'
    name, content = ("html", _typeset(sheet)) if data[0] & 4 else ("txt", sheet.encode())
    _build(f"sheet.{name}", content, {"sheet.toml": settings.encode()})


def ids(data: bytes) -> None:
    """A file of ids beside a sheet. The one that the build would write must be readable too."""
    beside = {"sheet.toml": KEEPING_IDS, "sheet.ids.json": data[1:]}
    built = _build("sheet.txt", seeds.RULES.encode(), beside)
    if built and built.assembled.ledger:
        open_ledger(Source("sheet.ids.json", built.assembled.ledger.to_bytes()))


def diff(data: bytes) -> None:
    """Two versions, parted by a form feed, down to the report. A sheet must equal itself."""
    old, new = (_compile("sheet.txt", part, {}) for part in data[1:].partition(b"\f")[::2])
    if old and new:
        found = compare(old.data, new.data)
        report = Report(tuple(found.changes), found.ids, "old", "new", "", new.data["language"])
        render(report, FORMATS[data[0] % len(FORMATS)], None, False).encode()
        assert not compare(new.data, new.data).changes


def pipeline(data: bytes) -> None:
    """The first byte chooses the file's suffix and the profile."""
    _build(f"sheet{SUFFIXES[data[0] % 4]}", data[1:], {}, PROFILES[data[0] // 4 % 4])


def _text(data: bytes) -> str:
    return data[1:].decode("utf-8", "replace")


def _typeset(text: str) -> bytes:
    """A page of HTML. The first character of each line chooses its type, and `|` parts cells."""
    page = ""
    for line in filter(None, text.split("\n")):
        form, words = TYPES[ord(line[0]) % len(TYPES)], html.escape(line[1:])
        parts = re.split("(?<=[:.])", f"{words} ", maxsplit=1) if "</b>{}" in form else [words]
        page += form.format(*parts, "").replace("|", "<td>" if "<td>" in form else "|")
    return page.replace("</table><table>", "").replace("</ul><ul>", "").encode()


def _compile(
    name: str, data: bytes, beside: dict[str, bytes], profile: str | None = None
) -> Compiled | None:
    files = {
        other: Source(other, content, lambda n: files.get(n)) for other, content in beside.items()
    }
    try:
        return compile_sheet(Source(name, data, files.get), profile=profile)
    except RuledexError as error:
        if error.diagnostic.code == "invalid-dataset":
            raise
        return None


def _build(
    name: str, data: bytes, beside: dict[str, bytes], profile: str | None = None
) -> Compiled | None:
    if compiled := _compile(name, data, beside, profile):
        to_json_bytes(compiled.data)
        json.dumps(compiled.provenance)
        build_files(compiled.data)
    return compiled


TARGETS = {
    target.__name__: target
    for target in (
        readers,
        parsers,
        numbers,
        front_matter,
        layout,
        corrections,
        ids,
        diff,
        pipeline,
    )
}


def _seeds(name: str) -> list[tuple[int, str]]:
    """A target's first inputs, each as its first byte and its text."""
    own = {
        "numbers": seeds.NUMBERS,
        "front_matter": seeds.FRONT_MATTER,
        "layout": seeds.TYPESET,
        "diff": seeds.REVISIONS,
    }
    if name in own:
        return [(choice, text) for text in own[name] for choice in range(4)]
    if name == "corrections":
        sheets = [(1, seeds.RULES), (3, seeds.RULES), *((7, text) for text in seeds.TYPESET)]
        return [(0, text) for text in seeds.SETTINGS] + [
            (choice, bytes([3 * role, role, role % 2, 0, 20, role, 0, 0]).decode() + text)
            for choice, text in sheets
            for role in range(len(ROLES))
        ]
    if name == "ids":
        earlier = (seeds.RULES, seeds.RULES.replace("Berger", "Pâtre").replace("ARMES", "OUTILS"))
        built = (_compile("sheet.txt", t.encode(), {"sheet.toml": KEEPING_IDS}) for t in earlier)
        files = [b.assembled.ledger.to_bytes().decode() for b in built if b and b.assembled.ledger]
        rare = '"gone": true, "doubt": "armes/cor", "filed": "Cor", "errata": ["a/b"], "name"'
        return [(0, text) for text in (*files, files[1].replace('"name"', rare, 2))]
    sheets = [path.read_text("utf-8") for path in sorted((ROOT / "raw").glob("*.txt"))]
    pieces = [sheet[at : at + 600] for sheet in sheets for at in range(0, len(sheet), 1500)]
    texts = (*seeds.SHEETS, *seeds.FRONT_MATTER, *seeds.NUMBERS)
    small = [(choice, text) for text in texts for choice in range(len(SUFFIXES))]
    return small + [(4 * number % 16, text) for number, text in enumerate(pieces)]


def seed(name: str, corpus: Path) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    for number, (choice, content) in enumerate(_seeds(name)):
        (corpus / f"seed-{number}").write_bytes(bytes([choice]) + content.encode())


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"Usage: {sys.argv[0]} {'|'.join(TARGETS)} [-max_total_time=60] [FINDING...]")
    name, *options = sys.argv[1:]
    target, corpus = TARGETS[name], ROOT / "build" / "fuzz" / name
    if all(option.startswith("-") for option in options):
        seed(name, corpus)
        options.append(str(corpus))
    longest = 2000 if name == "ids" else 1000
    usual = [
        f"-max_len={longest}",
        "-timeout=10",
        f"-artifact_prefix={corpus}-",
        "-print_final_stats=1",
    ]
    usual.append(f"-dict={Path(__file__).with_name('signs.dict')}")
    atheris.Setup([sys.argv[0], *usual, *options], lambda data: target(data or b"\0"))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
