"""These tests run the real engine: `make test-ocr`."""

import pytest

pytest.importorskip("onnxruntime", reason="needs the ocr extra")


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEDEX_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
