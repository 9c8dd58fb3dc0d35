"""Fill a page's template, with its styles and scripts inlined."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from ruledex.core.language import phrases
from ruledex.writers.values import wording

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: Path, language: str, **context: object) -> str:
    """A template sees the files beside it and beside this module, and its words as `say`."""
    page = _environment(template.parent).get_template(template.name)
    say = wording(language) | phrases("pages", language)
    return page.render(context, language=language, say=say)


def href(id: str) -> str:
    """The link to the element that has a record's, a section's or a term's id."""
    return "#" + quote(id)


@cache
def _environment(folder: Path) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined
    from markupsafe import Markup

    loader = FileSystemLoader([folder, Path(__file__).parent])
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["inline"] = lambda name: Markup(loader.get_source(environment, name)[0])
    environment.filters["href"] = href
    return environment
