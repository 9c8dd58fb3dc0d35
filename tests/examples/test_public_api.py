"""The public API is a promise: a failure here means that users' programs would break."""

import dataclasses
import doctest
import inspect
import re

import pytest

import ruledex
from support import ROOT

PAGE = (ROOT / "docs/python.md").read_text("utf-8")
SIGNATURES = {
    "align": "(original, translation, *, settings=None, book=False)",
    "build": "(*paths, output='output', profile=None, settings=None, to=(), jobs=None, "
    "book=False, progress=None)",
    "diff": "(old, new, *, profile=None, settings=None, book=False)",
    "export": "(dataset, to, path)",
    "extract": "(path, *, profile=None, settings=None, book=False, progress=None)",
    "load": "(path)",
    "validate": "(dataset)",
    "Dataset.filter": "(self, collection, where=None, /, **values)",
    "Dataset.get": "(self, id, /)",
    "Dataset.to_json": "(self)",
    "Diagnostic.to_json": "(self)",
    "Diff.render": "(self, format='text', *, language=None, color=False)",
}
ATTRIBUTES = {
    "Alignment": "pairs unpaired diagnostics disagreements render",
    "BuildResult": "sheets skipped ok diagnostics",
    "Change": "kinds collection id name old_id old_name fields subject sheet is_rule_change",
    "Dataset": "data get filter to_json",
    "Diagnostic": "severity code message hint position file record suggestion line to_json",
    "Diff": "changes ids diagnostics rule_changes rewordings render",
    "ExportResult": "format path files",
    "Extraction": "dataset diagnostics schema provenance",
    "FieldChange": "path old new",
    "SheetResult": "path folder profile reason records copies_merged changed diagnostics error",
    "Validation": "diagnostics valid",
}


def test_the_public_names():
    functions = [name for name in SIGNATURES if "." not in name]
    assert sorted(ruledex.__all__) == sorted([*functions, *ATTRIBUTES, "Position", "RuledexError"])
    assert ruledex.Position._fields == ("line", "end_line", "cell", "page")
    assert [name for name in ruledex.__all__ if f"`{name}" not in PAGE] == []


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_signature(name):
    found = ruledex
    for step in name.split("."):
        found = getattr(found, step)
    parameters = inspect.signature(found).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert str(bare) == SIGNATURES[name]


@pytest.mark.parametrize("name", ATTRIBUTES)
def test_a_result_is_frozen_and_documented(name):
    kind = getattr(ruledex, name)
    found = {*vars(kind), *(field.name for field in dataclasses.fields(kind))}
    assert {key for key in found if not key.startswith("_")} == set(ATTRIBUTES[name].split())
    assert kind.__dataclass_params__.frozen
    assert [key for key in ATTRIBUTES[name].split() if f"`{key}" not in PAGE] == []


def test_the_examples_of_the_page_run(built_checkout, monkeypatch):
    monkeypatch.chdir(built_checkout)
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGE, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(sessions, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert (failed, tried > 10) == (0, True)
