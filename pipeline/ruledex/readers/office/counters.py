"""The numbers that a word processor prints before list items and notes."""

_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"),
    (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
_NOTE_SIGNS = "*†‡§"
_LARGEST_SPELT = 1_000
_LONGEST_MARK = 4


def spell(number: int, form: str) -> str:
    """A number in the form of `1`, `01`, `a`, `A`, `i`, `I` or `*`."""
    if not 0 < number <= _LARGEST_SPELT:
        return str(number)
    if form in ("a", "A"):
        return chr(ord(form) + (number - 1) % 26) * ((number + 25) // 26)
    if form == "*":
        return _NOTE_SIGNS[(number - 1) % 4] * ((number + 3) // 4)
    if form in ("i", "I"):
        text = ""
        for value, letters in _ROMAN:
            count, number = divmod(number, value)
            text += letters * count
        return text.upper() if form == "I" else text
    return f"{number:02}" if form == "01" else str(number)


class NoteMarks:
    """Marks that each point to one note, although programs may number each page from 1."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._next = 1

    def unique(self, printed: str) -> str:
        mark = "".join(char for char in printed if char not in "()[],; ")
        while not mark or mark in self._taken or len(mark) > _LONGEST_MARK:
            mark = str(self._next)
            self._next += 1
            if len(mark) > _LONGEST_MARK:
                break
        self._taken.add(mark)
        return mark
