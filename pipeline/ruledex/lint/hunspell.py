"""Ask the hunspell program which words its dictionaries hold."""

import os
import shutil
import subprocess
from collections.abc import Collection
from typing import NamedTuple

from ruledex.core.diagnostics import RuledexError
from ruledex.core.language import phrases


class Dictionary(NamedTuple):
    program: str
    name: str

    def known(self, words: Collection[str]) -> set[str]:
        """Those of the words that are spelt right."""
        done = self.run(words)
        if done.returncode:
            reason = " ".join(done.stderr.split()) or f"exit status {done.returncode}"
            hint = f"Check that `hunspell -d {self.name}` runs."
            raise RuledexError("dictionary-failed", f"hunspell failed: {reason}", hint)
        return set(done.stdout.split()).intersection(words)

    def run(self, words: Collection[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            # -G prints the right words. The personal dictionary would differ between users.
            [self.program, "-G", "-i", "UTF-8", "-d", self.name, "-p", os.devnull],
            input="".join(f"{word}\n" for word in words),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            check=False,
        )


def find_dictionary(language: str) -> Dictionary | None:
    """The language's dictionary, if it and the program are installed."""
    program = shutil.which("hunspell")
    for name in phrases("lint", language)["dictionaries"] if program else ():
        dictionary = Dictionary(program or "", name)
        if dictionary.run(()).returncode == 0:
            return dictionary
    return None
