"""Read pictures of pages with OCR: image files, and what a PDF holds beyond its text layer.

    pictures → ocr (a Scan for each page) → typesetting, ordering → the PDF reader's layout

Only `ocr/` needs the `ocr` extra. Without it, a file that is all pictures is refused with the
command that installs it, and any other is read with a warning.

Errors: `picture-without-text`, `format-unsupported` and `pdf-scanned` (no extra), `file-damaged`,
`limit-exceeded`. Warnings: `page-unread`, `pdf-scanned-pages`, `pdf-picture-unread`.
"""
