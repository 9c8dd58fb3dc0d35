"""Sheets of any size, in the shapes that could make a stage slower than linear."""

import textwrap
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

_SYLLABLES = [first + second for first in "bcdfglmnprstv" for second in "aeiou"]
_THINGS = ("Lanterne", "Grappin", "Fronde", "Bouclier", "Filet", "Cor", "Torche")
_EFFECTS = (
    "Le porteur gagne un bonus de +{n} contre les {word} pendant 2 tours.",
    "La cible subit {n}d6 de dégâts si un {word} se trouve à moins de 6 mètres.",
    "Jusqu'à la fin de son prochain tour, le {word} ne peut plus reculer de {n} cases.",
)
HEADER = "Nom\tCoût\tPortée\tEffet\n"


def word(number: int) -> str:
    """An invented word, different for each number."""
    parts = []
    while number or len(parts) < 3:
        number, digit = divmod(number, len(_SYLLABLES))
        parts.append(_SYLLABLES[digit])
    return "".join(parts)


def name(number: int) -> str:
    return f"{_THINGS[number % len(_THINGS)]} {word(number)}"


def effect(number: int) -> str:
    return _EFFECTS[number % len(_EFFECTS)].format(n=number % 4 + 1, word=word(number * 7))


def row(number: int, title: str = "") -> str:
    return f"{title or name(number)}\t{number % 9 + 1}\t{number % 5 + 2} m\t{effect(number)}\n"


def _table(number: int) -> str:
    rows = "".join(row(number * 8 + offset) for offset in range(8))
    return f"MARCHÉ DE {word(number).upper()}\n\n{HEADER}{rows}\n"


def _card(number: int) -> str:
    cost = f"<p><b>Coût</b> : {number % 9 + 1} <b>Poids</b> : {number % 4 + 1} kg</p>"
    return f"<p><b>{name(number).upper()}</b></p> {cost} <p>{effect(number)}</p>"


def _wrapped(number: int) -> str:
    return textwrap.fill(" ".join(effect(number * 9 + i)[:-1].lower() for i in range(9)), 72) + "\n"


class Shape(NamedTuple):
    """A sheet is `start`, then a piece for each number, then `end`."""

    piece: Callable[[int], str]
    start: str = ""
    end: str = ""
    suffix: str = ".txt"

    def write(self, stem: Path, size: int) -> Path:
        path = stem.with_suffix(self.suffix)
        path.write_text(self.start + "".join(self._pieces(size)) + self.end, "utf-8")
        return path

    def _pieces(self, size: int) -> Iterator[str]:
        for piece in map(self.piece, count()):
            yield piece
            size -= len(piece.encode())
            if size <= 0:
                return


MAIN_SHAPES = {
    "many tables": Shape(_table),
    "one long table": Shape(row, HEADER),
    "one long paragraph": Shape(lambda n: f"{effect(n)} ", "RUSES\n\nEmbuscade : "),
}
OTHER_SHAPES = {
    "a table of few names": Shape(lambda n: row(n, name(n % 20)), HEADER),
    "a table of one name": Shape(lambda n: row(n, "Grappin"), HEADER),
    "one row repeated": Shape(lambda n: row(1), HEADER),
    "one table repeated": Shape(lambda n: _table(1)),
    "a roll table": Shape(lambda n: f"{2 * n + 1}-{2 * n + 2}\t{effect(n)}\n", "d100\tEffet\n"),
    "a wide table": Shape(lambda n: f"\t{word(n)}", "Nom", f"\n{row(1)}{row(2)}{row(3)}"),
    "a wrapped paragraph": Shape(_wrapped, "RUSES\n\nEmbuscade : "),
    "headings": Shape(lambda n: f"{name(n).upper()}\n\n{effect(n)}\n\n"),
    "one heading repeated": Shape(lambda n: f"## Grappin\n\n{effect(n)}\n\n", suffix=".md"),
    "run-ins": Shape(lambda n: f"{name(n)} : {effect(n)} Voir {name(n // 2)}.\n\n"),
    "one run-in repeated": Shape(lambda n: f"Grappin : {effect(n)} Voir Grappin.\n\n"),
    "list items": Shape(lambda n: f"- {effect(n)}\n", "RUSES\n\n"),
    "cards": Shape(lambda n: f"{_card(2 * n)}\t{_card(2 * n + 1)}\n"),
    "notes": Shape(
        lambda n: f"**{name(n)}** : un essai[^{n}].\n\n[^{n}]: {effect(n)}\n\n", suffix=".md"
    ),
    "labels of their own": Shape(
        lambda n: f"## {name(n)}\n\nCoût : 2\n\nPoids : 1\n\nRang {word(n)} : 3\n\n", suffix=".md"
    ),
    "a Markdown table": Shape(
        lambda n: "|" + row(n).replace("\t", "|").replace("\n", "|\n"),
        "|Nom|Coût|Portée|Effet|\n|---|---|---|---|\n",
        suffix=".md",
    ),
    "a page on one line": Shape(
        lambda n: f"<h2>{name(n)}</h2><p>{effect(n)}</p>", "<html>", suffix=".html"
    ),
    "a run of brackets": Shape(lambda n: "[", "# Ruses\n\nEmbuscade : ", suffix=".md"),
    "a run of stars": Shape(lambda n: "*a ", "Embuscade : "),
    "a run of one letter": Shape(lambda n: "a", "Embuscade : "),
}
