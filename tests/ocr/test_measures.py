"""What is made of the engine's answers and of the measures of ink."""

from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import onnxruntime
import pytest

from ruledex.document.rich import BOLD
from ruledex.readers.image import ocr
from ruledex.readers.image.ocr import engine, ink, measuring, reading
from ruledex.readers.image.ocr.engine import Letter
from ruledex.readers.image.ocr.runs import Run, measured
from ruledex.readers.image.ocr.weights import without_vanishing_weights
from ruledex.readers.image.scans import SeenLine, SeenWord
from ruledex.readers.image.typesetting import Typesetter
from ruledex.readers.pdf.shapes import Rect


def words(printed, blank, odds, late=""):
    """The words of a line of size 100, with `blank` and the engine's `odds` at each space.

    The letters in `late` are placed by the engine past the blank that follows them.
    """
    blots, letters, x = [], [], 0
    for before, char in zip("-" + printed, printed, strict=False):
        if char != " ":
            x += blank if before == " " else 6
            blots.append(Rect(x, 28, x + 40, 100))
            middle = x + 40 + blank if char in late else x + 20
            letters.append(Letter(char, middle, 1, "", odds if before == " " else 0))
            x += 40
    return [word.text for word in reading._words(Run(blots, 100, 100), letters)]


def test_a_letter_placed_past_a_space_makes_no_second_space():
    assert words("le roi des eaux", 28, 1, late="i") == ["le", "roi", "des", "eaux"]


@pytest.mark.parametrize(
    ("printed", "blank", "odds", "expected"),
    [
        ("3 kg", 24, 0, ["3", "kg"]),
        ("1 d6", 28, 0, ["1d6"]),
        ("1 er", 22, 0, ["1er"]),
        ("la vase", 16, 0.05, ["la", "vase"]),
        ("la vase", 16, 0, ["lavase"]),
    ],
)
def test_a_narrow_blank_is_a_space_before_a_unit_or_on_a_hint(printed, blank, odds, expected):
    assert words(printed, blank, odds) == expected


@pytest.mark.parametrize(
    ("heavier", "is_bold"), [([1.27, 1.29, 1.31, 1.33] * 3, True), ([1.18, 1.2, 1.25], False)]
)
def test_a_slight_bold_is_told_from_plain_type_that_prints_heavy(heavier, is_bold):
    stems = [2 * stem for stem in [1, 1.02, 1.05, 1.1] * 20 + heavier]
    lines = [SeenLine([SeenWord("marais", 0, 60, stem=s)], 20, 20, capitals=14) for s in stems]
    setter = Typesetter([(line, 0.5) for line in lines])
    found = [bool(setter.words(line, 0.5)[0].style & BOLD) for line in lines]
    assert found == [False] * 80 + [is_bold] * len(heavier)


def test_a_model_answers_the_same_without_its_vanishing_weights():
    path = distribution("rapidocr").locate_file("rapidocr/models/PP-OCRv6_det_small.onnx")
    model = Path(path).read_bytes()
    cleared = without_vanishing_weights(model)
    assert cleared != model and len(cleared) == len(model)
    picture = {"x": np.random.default_rng(0).uniform(-1, 1, (1, 3, 64, 64)).astype(np.float32)}
    before, after = (onnxruntime.InferenceSession(m).run(None, picture) for m in (model, cleared))
    assert np.array_equal(before, after)


@pytest.mark.parametrize(
    ("frames", "rival"),
    [
        ([{"m": 1}, {"a": 1}, {"n": 0.6, "i": 0.4}, {"n": 1}], "in"),
        ([{"m": 1}, {"a": 1}, {"": 0.6, "n": 0.4}, {"": 1}, {"n": 1}], "an"),
        ([{"m": 1}, {"a": 1}, {"": 0.6, "n": 0.4}, {"n": 1}], None),
    ],
)
def test_a_letter_that_the_engine_nearly_read_lowers_its_confidence(frames, rival):
    odds = np.array([[frame.get(char, 0) for char in engine._ALPHABET] for frame in frames])
    letters = engine.decode(odds)
    assert "".join(letter.char for letter in letters) == "man"
    assert [c.rival for c in letters if c.confidence < 0.7] == ([rival] if rival else [])


@pytest.mark.parametrize(
    ("slant", "around", "text"), [(0.4, -0.2, "/"), (-0.3, -0.2, "1"), (0.4, 0.2, "1")]
)
def test_a_lone_stroke_is_a_slash_only_if_it_leans_and_its_line_does_not(slant, around, text):
    stroke = SeenWord("1", 50, 56, confidence=0.8, rival="/", slant=slant)
    ocr._mend_slashes(
        [SeenWord("GUÉ", 0, 40, slant=around), stroke, SeenWord("BAC", 66, 99, slant=around)]
    )
    assert stroke.text == text


@pytest.mark.parametrize(
    ("heights", "are_larger"),
    [([14.6, 14.7, 14.7, 14.8, 14.9], True), ([13.9, 14, 14.2, 14.7, 14.8], False)],
)
def test_titles_half_a_point_larger_than_the_text_keep_their_size(heights, are_larger):
    lines = [
        SeenLine([SeenWord("Marais", 0, 60, stem=stem)], 20, 20, capitals=height, evidence=3)
        for stem, height in [(2, 14)] * 30 + [(3.4, height) for height in heights]
    ]
    setter = Typesetter([(line, 0.5) for line in lines])
    sizes = [setter.words(line, 0.5)[0].size for line in lines]
    assert len(set(sizes[30:])) == 1 and (sizes[-1] > sizes[0]) == are_larger


def test_an_accent_that_touches_its_capital_does_not_enlarge_the_line():
    heights = [24, 13, 19, 13, 18]  # É c h o 2
    blots = [Rect(20 * at, 30 - height, 20 * at + 12, 30) for at, height in enumerate(heights)]
    page = np.zeros((40, 100), np.uint8)
    for blot in blots:
        page[blot.top : blot.bottom, blot.x0 : blot.x1] = 255
    seen = [SeenWord("Écho", 0, 72), SeenWord("2", 80, 92)]
    line = measuring.measured_line(page, Run(blots, 30, 33), seen)
    assert line.capitals == 18 and line.ascenders < 20


@pytest.mark.parametrize(("ends", "walls"), [(18, 0), (240, 1)])
def test_a_letter_in_a_shaded_row_is_no_wall(ends, walls):
    page = np.zeros((90, 300), np.uint8)
    page[20:22, 10:290] = page[68:70, 10:290] = 240
    page[22:68, 150:153], page[35:54, 150:153] = ends, 240
    assert len(ink.take_rules(page, 255 - page, [Rect(30, 41, 270, 49)], 15)[1]) == walls


def test_blots_that_lie_under_the_baseline_give_a_run_no_size():
    letters = [Rect(x, 0, x + 8, 10) for x in (0, 10)]
    below = [Rect(20 + y, y, 28 + y, y + 10) for y in (20, 30, 40)]
    assert measured(letters + below).size == measured(letters).size
