import shutil

import pytest

import ruledex
from support import RAW, ROOT


@pytest.fixture(scope="session")
def built_checkout(tmp_path_factory):
    """A copy of raw/ and examples/, with output/ built beside them."""
    root = tmp_path_factory.mktemp("checkout")
    shutil.copytree(RAW, root / "raw")
    shutil.copytree(ROOT / "examples", root / "examples")
    sheets = [root / "raw" / name for name in ("dragon-age.txt", "antares.txt")]
    assert ruledex.build(*sheets, output=root / "output").ok
    return root
