"""Run OCR on pages, on all cores, and keep each result for a while."""

import hashlib
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from tempfile import NamedTemporaryFile

import msgspec
from PIL.Image import Image

from ruledex.readers.image.scans import Scan
from ruledex.readers.pdf import Progress, files

_KEPT_SECONDS = 7 * 24 * 3600


def is_installed() -> bool:
    return all(map(find_spec, ("rapidocr", "onnxruntime", "cv2", "platformdirs")))


def scan_all(pictures: Sequence[Callable[[], Image]], progress: Progress | None) -> list[Scan]:
    """What each picture shows. Threads are enough: the engine works outside Python's lock."""
    scans: list[Scan] = []
    if progress:
        progress(0, len(pictures))
    with ThreadPoolExecutor(files.count_workers(len(pictures))) as pool:
        for scan in pool.map(lambda picture: _scan(picture()), pictures):
            scans.append(scan)
            if progress:
                progress(len(scans), len(pictures))
    _forget_old_scans()
    return scans


def _scan(picture: Image) -> Scan:
    """Kept under a hash of the pixels, so a revised file is read again only where it changed."""
    digest = hashlib.sha256(f"{_reader_version()} {picture.size}".encode())
    digest.update(picture.tobytes())
    path = _folder() / f"{digest.hexdigest()}.scan"
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode(path.read_bytes(), type=Scan)
    from ruledex.readers.image.ocr import see

    kept = msgspec.msgpack.encode(see(picture), enc_hook=float)
    # Without a place to write, OCR is only slower.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=path.parent, suffix=".scan", delete=False) as file:
            file.write(kept)
        Path(file.name).replace(path)
    return msgspec.msgpack.decode(kept, type=Scan)


def _folder() -> Path:
    from platformdirs import user_cache_dir

    return Path(os.environ.get("RULEDEX_CACHE") or user_cache_dir("ruledex"), "ocr")


@cache
def _reader_version() -> str:
    """Changes with the engine and with the code that runs it."""
    here = Path(__file__).parent
    code = b"".join(
        path.read_bytes() for path in [here / "scans.py", *sorted(here.glob("ocr/*.py"))]
    )
    return f"{version('rapidocr')} {hashlib.sha256(code).hexdigest()}"


def _forget_old_scans() -> None:
    with suppress(OSError):
        for path in _folder().glob("*.scan"):
            if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                path.unlink()
