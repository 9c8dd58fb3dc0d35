"""A sheet as lines of rules, for git to compare."""

import hashlib

from ruledex.api.versions import read_version
from ruledex.changes.listing import list_rules
from ruledex.changes.wording import harmless
from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import StrPath, open_source


def textconv(path: StrPath, *, profile: StrPath | None = None) -> str:
    """The rules of a sheet or a dataset. What cannot be read gives a notice and its own text.

    Git stops a whole `git log -p` at the first conversion that fails, so no content is an error.
    """
    try:
        source = open_source(path)
    except RuledexError as error:
        if error.diagnostic.code != "limit-exceeded":
            raise
        return f"(not read as rules: {error.diagnostic.code})\n"
    try:
        return list_rules(read_version(source, profile, "none").data) if source.data else ""
    except Exception as error:
        code = error.diagnostic.code if isinstance(error, RuledexError) else type(error).__name__
        notice = f"(not read as rules: {code})\n"
    if b"\0" in source.data:
        return f"{notice}sha256 {hashlib.sha256(source.data).hexdigest()}\n"
    return notice + harmless(source.data.decode("utf-8", "backslashreplace").replace("\r\n", "\n"))
