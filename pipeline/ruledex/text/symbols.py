"""What is drawn rather than typed: pictures in a line, and the signs of symbol fonts."""

from functools import cache

# Stands for a picture or an icon that a sentence or a cell needs. `readers.read` warns of each.
PICTURE = "⍰"

# Word saves the characters of a symbol font at their code plus this, in a private-use area.
_PRIVATE = 0xF000
# For each font, stretches of signs by the code of their first.
_FONTS = {
    "symbol": {
        0x20: " !∀#∃%&∋()*+,-./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾",
        0x61: "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~",
        0xA0: "€ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
        0xF1: "⟩∫",
    },
    "wingdings": {
        0x20: " ✏✂✁👓🔔📖🕯☎✆✉🖃📪📫📬📭📁📂📄🗏🗐🗄⌛⌨🖰🖲🖳🖴🖫🖬✇✍",
        0x40: "🖎✌👌👍👎☜☞☝☟🖐☺😐☹💣☠🏳🏱✈☼💧❄✝✞🕈✠✡☪☯ॐ☸♈♉♊♋♌♍♎♏♐♑♒♓&&●❍■□",
        0x70: "□❑❒⬧⧫◆❖⬥⌧⮹⌘❀✿❝❞",
        0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿🙢🙠🙡🙣🙞🙜🙝🙟·•",
        0xA0: "▪○○○◉◎❍▪□🟂✦★✶✴✹✵⯐⌖⟡⌑⯑✪✰🕐🕑🕒🕓🕔🕕🕖🕗🕘🕙🕚🕛⮰⮱⮲⮳⮴⮵⮶⮷",
        0xD5: "⌫⌦⮘➢⮙⮛⮈➲⮉⮋←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂▭▫✗✓☒☑",
    },
    "wingdings2": {
        0x20: " ",
        0x4F: "✗✓☒☑☒☒",
        0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0x96: "••●",
        0xA1: "■■☐",
    },
    "wingdings3": {0x20: " ←→↑↓↖↗↙↘", 0x70: "▲▼△▽◀▶◁▷", 0x7C: "◀▶"},
    "webdings": {0x20: " ", 0x33: "◀▶▲▼", 0x61: "✓", 0x63: "□", 0x67: "■", 0x6E: "●", 0x72: "✗"},
}


def as_drawn(text: str, font: str) -> str:
    """The Unicode signs that text shows in a symbol font: `à` in Wingdings is `→`.

    A sign that has no known equivalent becomes a private-use character, never a letter.
    Text in any other font stays as it is.
    """
    signs = _signs(font) if font else None
    return text.translate(signs) if signs else text


@cache
def _signs(font: str) -> dict[int, str]:
    stretches = _FONTS.get(font.lower().replace(" ", "").removesuffix("mt"))
    if not stretches:
        return {}
    signs = {code: chr(_PRIVATE + code) for code in range(0x20, 0x100)}
    for first, stretch in stretches.items():
        signs.update(enumerate(stretch, first))
    return signs | {_PRIVATE + code: sign for code, sign in signs.items()}
