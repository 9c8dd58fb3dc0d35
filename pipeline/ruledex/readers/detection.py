"""Tell a file's format from its content."""


def binary_format(data: bytes) -> str | None:
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"PK\x03\x04"):
        from ruledex.readers.archive import zip_format

        return zip_format(data)
    return None


def text_format(name: str, text: str) -> str:
    return "text"
