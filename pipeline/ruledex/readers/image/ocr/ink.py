"""Part a page's ink from its paper, and find its rules and shaded areas."""

from collections.abc import Iterator

import cv2
import numpy as np

from ruledex.readers.image.ocr.engine import Pixels
from ruledex.readers.pdf.shapes import Rect

# Lengths are in heights of a small letter, and shades go from 0 to 255.
_WIDEST_STROKE = 1.6
_FAINTEST_LETTER = 40
_FAINTEST_RULE = 10
_SHORTEST_ACROSS, _SHORTEST_DOWN = 3.0, 1.9
_THICKEST_RULE = 0.6
_FAINTEST_FILL = 7
_BLUR = 2  # pixels, at the edge of a dark band


def window(rect: Rect, x: float = 0, y: float = 0) -> tuple[slice, slice]:
    """The rows and columns of a rectangle, with margins."""
    return (
        slice(max(round(rect.top - y), 0), max(round(rect.bottom + y), 1)),
        slice(max(round(rect.x0 - x), 0), max(round(rect.x1 + x), 1)),
    )


def ink_of(grey: Pixels, cores: list[Rect], letter: float) -> Pixels:
    """How far each pixel stands out from the paper around it. Light text on dark is ink too."""
    ink = _darkness(grey, _WIDEST_STROKE * letter)
    bands = {core: _band(grey, core) for core in cores if _is_light_on_dark(grey, core)}
    for core in cores:
        if core not in bands and core.height > 2 * letter:
            place = _surroundings(core)
            ink[place] = _darkness(grey[place], core.height)
    for core, band in bands.items():
        # What is darker than the paper around the band is not ink, nor is that paper.
        rows = slice(max(band.start - 2 * _BLUR, 0), band.stop + 2 * _BLUR)
        ink[rows, window(core, 2 * core.height)[1]] //= 8
        ink[_surroundings(core, band)] = 0
    for core, band in bands.items():
        place = _surroundings(core, band)
        ink[place] = np.maximum(ink[place], _lightness(grey, core, place, letter))
    return ink


def _surroundings(core: Rect, band: slice | None = None) -> tuple[slice, slice]:
    """The rows and columns that a line's letters may reach, within its band if it has one."""
    rows, columns = window(core, 1.2 * core.height, 0.75 * core.height)
    band = band or rows
    return slice(max(rows.start, band.start), min(rows.stop, band.stop)), columns


def _lightness(grey: Pixels, core: Rect, place: tuple[slice, slice], letter: float) -> Pixels:
    """The ink of light type. The paper around its band is as light, but is no stroke."""
    stroke, (rows, columns) = max(core.height, letter), place
    wider = window(Rect(columns.start, rows.start, columns.stop, rows.stop), stroke, stroke)
    light = _darkness(255 - grey[wider], stroke)
    y, x = rows.start - wider[0].start, columns.start - wider[1].start
    height, width = grey[place].shape
    shade = np.median(grey[window(core, core.height / 4, core.height / 4)])
    light = np.where(grey[place] > shade, light[y : y + height, x : x + width], 0)
    # A sliver of paper between the band and a frame runs from the top to the bottom.
    labels = cv2.connectedComponents((light > _FAINTEST_LETTER).astype(np.uint8))[1]
    slivers = np.intersect1d(labels[0], labels[-1])
    light[np.isin(labels, slivers[slivers > 0])] = 0
    return light


def _band(grey: Pixels, core: Rect) -> slice:
    """The rows of the dark band around light type. Past them lie other lines, on other paper."""
    rows, columns = window(core, core.height / 3, 1.5 * core.height)
    middle = np.percentile(grey[window(core)], [3, 97]).mean()
    is_paper = (grey[rows, columns] < middle).mean(axis=1) < 0.1
    outside = rows.start + np.flatnonzero(is_paper)
    top = max(outside[outside < core.top].tolist(), default=rows.start)
    bottom = min(outside[outside >= core.bottom].tolist(), default=rows.stop)
    return slice(min(top + 1 + _BLUR, round(core.top)), max(bottom - _BLUR, round(core.bottom)))


def _darkness(grey: Pixels, stroke: float) -> Pixels:
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _block(stroke, stroke))
    # The lightest grain of a noisy paper is no measure of it.
    darkness = cv2.divide(paper - grey, np.maximum(paper, 64), scale=255)
    return cv2.subtract(darkness, np.full_like(grey, np.median(darkness[::4, ::4])))


def _is_light_on_dark(grey: Pixels, core: Rect) -> bool:
    """Paper covers more of a line than ink does, and runs unbroken above and below it."""
    if core.height <= 0 or not (inside := grey[window(core)]).size:
        return False
    middle = np.percentile(inside, [3, 97]).mean()
    if (grey[window(core, core.height / 4, core.height / 4)] < middle).mean() < 0.5:
        return False
    rows = (grey[window(core, core.height / 3, 0.8 * core.height)] < middle).mean(axis=1)
    return len(rows) > 1 and all(half.max() > 0.93 for half in np.array_split(rows, 2))


def letters_of(ink: Pixels, letter: float) -> Pixels:
    """The pixels that are nearly half as dark as the strokes near them."""
    strongest = cv2.dilate(ink, _block(letter, letter))
    # Beside much darker print, a faint mark is the edge of a shaded row or the grain of a JPEG.
    faintest = np.maximum(cv2.dilate(strongest, _block(2 * letter, letter)) // 3, _FAINTEST_LETTER)
    return ((ink > strongest // 5 * 2) & (strongest > faintest)).astype(np.uint8)


def wipe_badges(ink: Pixels, letter: float) -> None:
    """Wipe the ring or small frame around a number, which is otherwise read as a bracket."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(
        (ink > _FAINTEST_LETTER).astype(np.uint8)
    )
    x, y, width, height, _ = stats.T
    is_sized = (height > 2 * letter) & (height < 6 * letter) & (width < 2 * height)
    for ring in np.flatnonzero(is_sized[1:]) + 1:
        inside = (x > x[ring]) & (x + width < x[ring] + width[ring]) & (height > 0.3 * height[ring])
        inside &= (y > y[ring]) & (y + height < y[ring] + height[ring])
        if inside.any():
            place = window(
                Rect(x[ring], y[ring], x[ring] + width[ring], y[ring] + height[ring]), 1, 1
            )
            own = (labels[place] == ring).astype(np.uint8)
            ink[place][cv2.dilate(own, _block(3, 3)) > 0] = 0


def take_rules(
    ink: Pixels, grey: Pixels, cores: list[Rect], letter: float
) -> tuple[list[Rect], list[Rect]]:
    """The level rules and the upright ones, which are wiped from the ink."""
    text = np.zeros_like(ink)
    for core in cores:
        text[window(core, core.height / 2, core.height / 5)] = 1
    across = list(_rules(ink, grey, text, letter, _SHORTEST_ACROSS))
    flipped = _rules(cv2.transpose(ink), grey.T, cv2.transpose(text), letter, _SHORTEST_DOWN)
    down = [Rect(rule.top, rule.x0, rule.bottom, rule.x1) for rule in flipped]
    # A tall letter or a bracket is no rule: a short one must meet a level rule.
    down = [r for r in down if r.height > 5 * letter or _meets(r, across, text, letter)]
    for rule in down:
        ink[window(rule, 1, 1)] = 0
    for rule in across:
        _wipe_level_rule(ink, rule)
    return [_axis(rule, letter) for rule in across], [_axis(rule, letter) for rule in down]


def _wipe_level_rule(ink: Pixels, rule: Rect) -> None:
    """Leave the strokes that go through it: without its tail, an underlined "q" is an "a"."""
    rows, columns = window(rule, 1, 1)
    above, below = (ink[max(y, 0) : y + 1, columns] for y in (rows.start - 1, rows.stop))
    ink[rows, columns] = np.minimum(above, below) if above.size and below.size else 0


def _axis(rule: Rect, letter: float) -> Rect:
    """The line that a pen followed to draw a rule. Its ink goes further, towards the next box."""
    reach = min(rule.width, rule.height, _THICKEST_RULE * letter) / 2
    if rule.width > rule.height:
        return Rect(rule.x0 + reach, rule.y, rule.x1 - reach, rule.y)
    return Rect(rule.x, rule.top + reach, rule.x, rule.bottom - reach)


def _rules(
    ink: Pixels, grey: Pixels, text: Pixels, letter: float, shortest: float
) -> Iterator[Rect]:
    """Long, thin, level strokes that stand out from what lies above and below them."""
    long = cv2.morphologyEx(ink, cv2.MORPH_OPEN, _block(shortest * letter, 1))
    ridge = cv2.morphologyEx(long, cv2.MORPH_TOPHAT, _block(1, _THICKEST_RULE * letter))
    found = (ridge > _FAINTEST_RULE) & (ridge > cv2.dilate(ridge, _block(1, 5)) // 3)
    joined = cv2.morphologyEx(found.astype(np.uint8), cv2.MORPH_CLOSE, _block(letter / 2, 1))
    joined[ink < _FAINTEST_RULE / 2] = 0  # clean paper parts the sides of two boxes
    for x, y, width, height, area in cv2.connectedComponentsWithStats(joined)[2][1:].tolist():
        rect = Rect(x, y, x + width, y + height)
        is_thin = area < _THICKEST_RULE * letter * width and height < letter / 2 + width / 60
        if is_thin and width >= shortest * letter and _is_clear(rect, ink, grey, text):
            yield rect


def _is_clear(rule: Rect, ink: Pixels, grey: Pixels, text: Pixels) -> bool:
    """Whether a stroke is no row of serifs, stack of letters' stems or edge of a dark band."""
    strengths, in_text = ink[window(rule)].max(axis=0), text[window(rule)].mean()
    strength = np.median(strengths)
    if in_text > 0.8 or (in_text > 0.25 and np.percentile(strengths, 3) < strength / 2):
        return False
    # In a shaded row, the shade above and below an "l" carries it faintly to the row's borders.
    if in_text > 0.1 and np.percentile(strengths, 75) > 4 * np.percentile(strengths, 25):
        return False
    shade = np.median(grey[window(rule)].min(axis=0))
    touching = (grey[window(rule, 0, 3)] < shade + 0.35 * strength).mean(axis=1)
    return bool(max(touching[:3].min(), touching[-3:].min()) < 0.25)


def _meets(wall: Rect, across: list[Rect], text: Pixels, letter: float) -> bool:
    met = [rule.y for rule in across if rule.touches(wall, letter / 3)]
    return bool(met) and (max(met) - min(met) > wall.height / 2 or not text[window(wall)].any())


def fills_of(colours: Pixels, cores: list[Rect], letter: float) -> list[tuple[Rect, int]]:
    """The rectangles of one shade that differ from the paper, the largest first."""
    step = max(round(letter / 6), 1)
    small = cv2.resize(colours, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
    paper = _without_strokes(
        small, [Rect(*(v / step for v in core)) for core in cores], letter / step
    )
    edges = cv2.morphologyEx(paper, cv2.MORPH_GRADIENT, _block(3, 3)).max(axis=2)
    flat = (edges < _FAINTEST_FILL).astype(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(flat, connectivity=4)
    lightest = np.percentile(paper[::4, ::4].reshape(-1, 3), 90, axis=0)
    fills = []
    for label in np.argsort(-stats[1:, 4], kind="stable") + 1:
        x, y, width, height, area = stats[label].tolist()
        if area * step**2 < 2 * letter**2:
            break
        rect = Rect((x - 1) * step, (y - 1) * step, (x + width + 1) * step, (y + height + 1) * step)
        is_page = width * height > 0.8 * flat.size
        cuts_text = any(
            core.touches(rect, -letter / 2) and not rect.covers(core, letter) for core in cores
        )
        if is_page or cuts_text or rect.height < 1.4 * letter or rect.width < 2 * letter:
            continue
        own = labels[y : y + height, x : x + width] == label
        shade = np.median(paper[y : y + height, x : x + width][own], axis=0)
        if _is_rectangle(own) and np.abs(lightest - shade).max() > _FAINTEST_FILL:
            fills.append((rect, packed(shade)))
    return fills


def _without_strokes(colours: Pixels, cores: list[Rect], letter: float) -> Pixels:
    """The page as it would be without its text."""
    paper = cv2.morphologyEx(colours, cv2.MORPH_CLOSE, _block(0.7 * letter, 0.7 * letter))
    grey = cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY)
    for core in cores:
        place, is_light = (
            window(core, core.height / 2, core.height / 4),
            _is_light_on_dark(grey, core),
        )
        if is_light:
            paper[place] = np.percentile(colours[place], 30, axis=(0, 1))
        elif core.height > 1.3 * letter:
            block = _block(core.height, core.height)
            paper[place] = cv2.morphologyEx(colours[place], cv2.MORPH_CLOSE, block)
    return cv2.medianBlur(paper, 5)


def _is_rectangle(area: Pixels) -> bool:
    """Whether an area, holes included, nearly fills its extent."""
    outlines = cv2.findContours(area.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    height, width = area.shape
    return bool(cv2.contourArea(outlines[0][0]) > 0.88 * (width - 1) * (height - 1))


def packed(colour: Pixels) -> int:
    """Red, green and blue as 0xRRGGBB."""
    return int.from_bytes(bytes(int(part) for part in colour))


def _block(width: float, height: float) -> Pixels:
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)
