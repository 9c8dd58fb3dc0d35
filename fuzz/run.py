"""Fuzz the readers, the value parsers or the whole pipeline. See docs/performance.md.

Anything but a result or a RuledexError is a finding. Options after the target go to libFuzzer.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ruledex"]):
    import ruledex.readers.html.reader
    import ruledex.readers.markdown.reader
    import ruledex.readers.spreadsheet.delimited  # noqa: F401
    from ruledex.core.diagnostics import RuledexError
    from ruledex.core.language import LANGUAGES
    from ruledex.core.source import Source
    from ruledex.dataset.model import to_json_bytes
    from ruledex.engine import compile_sheet
    from ruledex.profiles.parsers import PARSERS
    from ruledex.readers import read
    from ruledex.text.numerals import Notation
    from ruledex.writers import build_files, reference, tabular  # noqa: F401

ROOT = Path(__file__).resolve().parent.parent
SUFFIXES = (".txt", ".md", ".html", ".csv")
PROFILES = (None, "dragon-age", "conan-2d20", "antares")
SEEDS = (
    "RUSES\n\nFeinte : **+1** pendant 2 tours¹.\na) Cor - Trompe : 2d6 de dégâts\n\n¹ Rare.\f3",
    "Nom     Coût   Portée\nCor     2      3 m\nFilet   1-3    6 m\n\n+-+-+\n|a|b|\n+-+-+",
    "---\ntitle: Ruses\n---\n# Cor\n\n> - *Coût* : 2[^1]\n\n"
    "|d6|Effet|\n|-|-|\n|1-5|[a](b)|\n\n[^1]: Rare",
    '<html><style>.a{font-weight:bold}</style><h2>Cor</h2><table><tr><th colspan="2">Nom<tr>'
    '<td rowspan="2" class="a">Filet<sup>1</sup><td><ol start="2"><li>&eacute;</ol></table>'
    "<dl><dt>Coût<dd>2</dl><pre>a\tb</pre>",
    'sep=;\nNom;Coût;Effet\nCor;"1,5";"Un ""son""\nfort"\nFilet;2 ou 3;9"',
    "1-3", "2d6 + 1", "1 500,5 kg", "4 ou plus", "oui",
)  # fmt: skip


def readers(data: bytes) -> None:
    """The first byte chooses the file's suffix."""
    with suppress(RuledexError):
        read(f"sheet{SUFFIXES[data[0] % 4]}", data[1:])


def parsers(data: bytes) -> None:
    notation = Notation(LANGUAGES[data[0] % len(LANGUAGES)])
    for parse in PARSERS.values():
        value = parse(data[1:].decode("utf-8", "replace"), notation)
        json.dumps(value, allow_nan=False)


def pipeline(data: bytes) -> None:
    """The first byte chooses the file's suffix and the profile."""
    source = Source(f"sheet{SUFFIXES[data[0] % 4]}", data[1:], lambda name: None)
    try:
        compiled = compile_sheet(source, profile=PROFILES[data[0] // 4 % 4])
    except RuledexError as error:
        if "invalid-dataset" in str(error):
            raise
        return
    to_json_bytes(compiled.data)
    json.dumps(compiled.provenance)
    build_files(compiled.data)


TARGETS = {target.__name__: target for target in (readers, parsers, pipeline)}


def seed(corpus: Path) -> None:
    """Small sheets of each format, and pieces of those in `raw/`."""
    corpus.mkdir(parents=True, exist_ok=True)
    sheets = [path.read_text("utf-8") for path in sorted((ROOT / "raw").glob("*.txt"))]
    pieces = [sheet[at : at + 600] for sheet in sheets for at in range(0, len(sheet), 1500)]
    seeds = [(choice, content) for content in SEEDS for choice in range(len(SUFFIXES))]
    seeds += [(4 * number % 16, content) for number, content in enumerate(pieces)]
    for number, (choice, content) in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(bytes([choice]) + content.encode())


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"Usage: {sys.argv[0]} {'|'.join(TARGETS)} [-max_total_time=60] [FINDING...]")
    name, *options = sys.argv[1:]
    target, corpus = TARGETS[name], ROOT / "build" / "fuzz" / name
    if all(option.startswith("-") for option in options):
        seed(corpus)
        options.append(str(corpus))
    usual = ["-max_len=1000", "-timeout=10", f"-artifact_prefix={corpus}-", "-print_final_stats=1"]
    usual.append(f"-dict={Path(__file__).with_name('signs.dict')}")
    atheris.Setup([sys.argv[0], *usual, *options], lambda data: target(data or b"\0"))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
