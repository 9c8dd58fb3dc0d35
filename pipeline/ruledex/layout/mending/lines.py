"""Join the lines of running text that were wrapped."""

from itertools import pairwise

from ruledex.document.rich import BOLD, Rich, join
from ruledex.document.tree import Block, Document, PageBreak, Paragraph, texts
from ruledex.layout.mending.rows import has_long_cell
from ruledex.layout.mending.walk import Blocks, Report, rewrite_runs
from ruledex.text.hyphens import Joiner
from ruledex.text.labels import split_label
from ruledex.text.phrases import (
    ends_sentence,
    find_refrains,
    is_capitals,
    is_title,
    may_be_value,
    runs_on,
    word_count,
)

_SHORT_LINE = 25


def rejoin_lines(document: Document, report: Report) -> Document:
    joiner = Joiner(lambda: " ".join(text.plain for text in texts(document.blocks)))
    refrains = find_refrains([b.text.plain for b in document.blocks if isinstance(b, Paragraph)])
    width = _wrap_width(document.blocks, refrains)

    def rewrite(blocks: Blocks) -> Blocks:
        done: list[Block] = []
        for run in _paragraph_runs(blocks, width, refrains):
            block = run[0]
            if len(run) > 1:
                lines = [line for line in run if isinstance(line, Paragraph)]
                position = block.position.through(run[-1].position)
                report(position, f"{len(run)} lines joined")
                text = joiner.join([lines[0].text, *map(_with_marker, lines[1:])])
                block = lines[0]._replace(text=text, position=position)
            done.append(block)
        return tuple(done)

    blocks = rewrite_runs(document.blocks, rewrite, has_long_cell)
    return document._replace(blocks=blocks)


def _with_marker(line: Paragraph) -> Rich:
    return join([Rich(line.marker), line.text]) if line.marker else line.text


def _paragraph_runs(blocks: Blocks, width: int | None, refrains: set[str]) -> list[list[Block]]:
    """The blocks, with the lines of one paragraph together and page breaks gone."""
    runs: list[list[Block]] = []
    for index, block in enumerate(blocks):
        if isinstance(block, PageBreak):
            continue
        is_cut = index > 0 and isinstance(blocks[index - 1], PageBreak)
        last = runs[-1][-1] if runs else None
        if (
            isinstance(block, Paragraph)
            and isinstance(last, Paragraph)
            and refrains.isdisjoint((last.text.plain, block.text.plain))
            and _goes_on(last, _after_page(block) if is_cut else block, len(runs[-1]) == 1, width)
        ):
            runs[-1].append(block)
        else:
            runs.append([block])
    return runs


def _after_page(line: Paragraph) -> Paragraph:
    """Lower case at the top of a page is the line after the last one of the page before."""
    return line._replace(tight=True) if line.text.plain[:1].islower() else line


def _wrap_width(blocks: Blocks, refrains: set[str]) -> int | None:
    """The usual length of the lines that clearly wrap; None if the text is not wrapped."""
    lengths = sorted(
        len(a.text.plain)
        for a, b in pairwise(blocks)
        if isinstance(a, Paragraph) and isinstance(b, Paragraph) and b.tight and not b.marker
        if b.text.plain[:1].islower() and len(a.text.plain) >= _SHORT_LINE
        if not ends_sentence(a.text.plain) and not _opens_label(b.text)
        if b.text.plain not in refrains
    )
    return lengths[len(lengths) // 2] if lengths else None


def _opens_label(text: Rich) -> bool:
    label = split_label(text)
    return (
        label is not None
        and not label.runs_on
        and (label.sure or label.style == "bold" or not label.body)
    )


def _goes_on(above: Paragraph, line: Paragraph, is_first: bool, width: int | None) -> bool:
    """Whether `line` is the rest of `above`, which `is_first` if it opens its paragraph."""
    before, text = above.text.plain, line.text.plain
    if is_first and above.text.face != line.text.face and is_title(before, 12):
        return False
    if line.marker:
        # A number that ends a sentence, or a minus sign, may land at the start of a line.
        is_number = line.marker[0].isdigit() or (line.marker == "-" and text[:1].isdigit())
        return line.tight and is_number and runs_on(before) and not above.marker
    if not line.tight:
        # Across a page or a blank line, only a sentence cut in the middle goes on.
        if not text[:1].islower() or ends_sentence(before) or before.endswith((":", ";")):
            return False
        long = (
            (len(before) >= 2 * _SHORT_LINE or not is_first)
            and not above.marker
            and not is_capitals(before)
        )
        return (runs_on(before) or long) and not _opens_label(line.text)
    if _opens_label(line.text) and (line.text.lead(BOLD) or not text[0].islower()):
        is_first_value = is_first and _opens_label(above.text) and len(before) < (width or 0) * 0.9
        is_cut = width is not None and 0.7 * width <= len(before) <= 1.35 * width
        is_cut = (is_cut and not is_first_value) or runs_on(before) or text[0].islower()
        if is_cut and ":" not in text and not ends_sentence(before):
            return True  # emphasis that happens to start a wrapped line
        return runs_on(before) and not line.text.lead(BOLD) and not before.endswith(",")
    if runs_on(before) or (is_first and _is_bare_field(above, line)):
        return True
    if is_first and _is_set_off(above.text):
        return is_capitals(before) and is_capitals(text) and _wraps_title(before, width)
    if text[:1].islower():
        if _opens_label(line.text) and is_first and _opens_label(above.text):
            return False
        return not is_first or len(before) >= _SHORT_LINE or _opens_label(above.text)
    is_unfinished = (len(before) >= 2 * _SHORT_LINE or not is_first) and before[-1].isalpha()
    return (is_unfinished and text[:1].isdigit()) or _fills_line(above, line, is_first, width)


def _is_bare_field(label: Paragraph, value: Paragraph) -> bool:
    """`Portée :` alone on a line, over its value. In capitals or a list, it may be a title."""
    text = label.text.plain
    is_label = text.endswith(":") and word_count(text) <= 4 and not is_capitals(text)
    return (
        is_label
        and not label.marker
        and not _is_set_off(value.text)
        and may_be_value(text, value.text.plain)
    )


def _is_set_off(text: Rich) -> bool:
    return (is_capitals(text.plain) or text.is_all(BOLD)) and is_title(text.plain, 12)


def _wraps_title(before: str, width: int | None) -> bool:
    """Titles are set larger than the text, so they wrap at about half its width."""
    return width is not None and len(before) >= 0.4 * width and len(before) >= 18


def _fills_line(above: Paragraph, line: Paragraph, is_first: bool, width: int | None) -> bool:
    """Whether the next word would not have fitted on the line above."""
    before, text = above.text.plain, line.text.plain
    if width is None or len(before) > 1.35 * width or before.endswith(":"):
        return False
    if line.position.boxes and is_first and is_title(before, 6):
        return False  # the reader measured this line on its page
    if _is_set_off(line.text) and (ends_sentence(before) or len(before) < 0.8 * width):
        return False
    if ends_sentence(before) and is_title(text, 5) and not ends_sentence(text):
        return False
    if (
        is_first
        and before.endswith((")", "."))
        and split_label(above.text)
        and split_label(line.text)
    ):
        return False  # two lines of a list of names
    if is_first and _opens_label(above.text) and not ends_sentence(before):
        return len(before) >= 0.95 * width
    return len(before) + 1 + len(text.partition(" ")[0]) >= 0.93 * width
