"""What the server sends: the editing page, and the parts of it that are asked for later."""

from collections.abc import Sequence

from msgspec import Struct

from ruledex.core.diagnostics import RuledexError
from ruledex.engine import Compiled
from ruledex.review.editing.effects import effects
from ruledex.review.editing.quoting import chosen_words, offered_words, word_spans
from ruledex.review.editing.session import Session
from ruledex.review.editing.steps import Rank, owner_of, paragraph, required
from ruledex.review.pictures import Leaf, jpeg
from ruledex.review.view import View
from ruledex.review.wording import page_words

_WIDTH = 1700
# With more records and sections than this, each is sent when it comes into view.
MOST_AT_ONCE = 150
_MOST_PARAGRAPHS = 40  # offered from one cell


class Choice(Struct):
    """The paragraphs of a line or a cell, a passage of several, or the first of an item."""

    first: Rank = 0
    last: Rank = 0
    is_passage: bool = False
    item: str = ""


def whole_page(session: Session, nonce: str) -> str:
    view = session.view
    details = {item: f"detail/{session.version}/{item.id}" for item in view.with_details()}
    is_lazy = len(view.items) > MOST_AT_ONCE
    return _render(session, "review.html", details=details, is_lazy=is_lazy, nonce=nonce)


def loaded(session: Session, names: Sequence[str]) -> dict[str, str]:
    """By name, what lies over a page (`page-3`) or inside a record (its id)."""
    view = session.view
    leaves = {f"page-{leaf.number}": leaf for leaf in _leaves(view)}
    return {
        name: _render(session, "part.html", leaf=leaves.get(name), item=view.by_id.get(name))
        for name in names
    }


def editor(session: Session, choice: Choice) -> str:
    """The form that says what some words are."""
    view, transcript = session.view, session.original.transcript
    first, last, words = choice.first, choice.last, ""
    if choice.item and (item := required(view.by_id.get(choice.item))).places:
        position, words = item.places[0]
        there = transcript.at(position)
        there = [printed for printed in there if words in printed.text.plain] or there
        first = last = there[0].number if there else 0
    offered = transcript.printed[first : first + 1 if choice.is_passage else last + 1]
    through = paragraph(view, last) if choice.is_passage else None
    return _render(
        session,
        "editing/editor.html",
        offered=[(printed, word_spans(printed.text)) for printed in offered[:_MOST_PARAGRAPHS]],
        chosen=offered_words(paragraph(view, first).text, words),
        first=first,
        last=last,
        through=through and chosen_words(through.text, 0, len(through.text.plain)),
        owner=owner_of(paragraph(view, first), view),
    )


def shown_effects(session: Session, before: Compiled, after: Compiled) -> str:
    found = effects(before, after, page_words(session.view.language)["edit"]["keys"])
    starts = (session.original.transcript.at(effect.position) for effect in found.get("added", ()))
    lines = [printed[0].number for printed in starts if printed]
    return _render(session, "editing/effects.html", effects=found, lines=lines)


def refusal(session: Session, error: RuledexError) -> str:
    return _render(session, "editing/refusal.html", error=error.diagnostic)


def page_picture(session: Session, number: int) -> bytes:
    leaf = required(next((leaf for leaf in _leaves(session.view) if leaf.number == number), None))
    return jpeg(required(session.original.pages).pictures.image(leaf, _WIDTH))


def detail_picture(session: Session, id: str) -> bytes:
    view = session.view
    leaf, box = required(required(view.frames).first(required(view.by_id.get(id))))
    return jpeg(required(session.original.pages).pictures.detail(leaf, box))


def _leaves(view: View) -> list[Leaf]:
    return view.original.pages.pictures.leaves if view.original.pages else []


def _render(session: Session, template: str, **context: object) -> str:
    pictures = {leaf: f"page/{leaf.number}" for leaf in _leaves(session.view)}
    return session.view.render(template, editing=session, pictures=pictures, **context)
