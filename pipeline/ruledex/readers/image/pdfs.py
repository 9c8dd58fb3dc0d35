"""Read a PDF page by page: from its text layer where that is usable, and else with OCR."""

from collections.abc import Iterable

from ruledex.document.tree import Document
from ruledex.readers import pdf
from ruledex.readers.image.wanted import wanted_in
from ruledex.readers.pdf import findings


def read_any_pdf(
    data: bytes, progress: pdf.Progress | None = None, pages: Iterable[int] | None = None
) -> Document:
    layer = pdf.read_text_layer(data, progress, pages)
    if wanted := wanted_in(layer.pages):
        # Most PDFs never pay for importing this.
        from ruledex.readers.image.mixing import with_ocr

        return with_ocr(data, layer, wanted, progress)
    findings.check_text_layer(layer.pages)
    return pdf.to_document(*layer)
