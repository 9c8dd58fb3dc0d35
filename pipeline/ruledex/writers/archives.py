"""Zip files that are the same bytes wherever and whenever they are made."""

import io
import zipfile
from collections.abc import Mapping


def zipped(files: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)  # dated 1980
            member.create_system = 0
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return out.getvalue()
