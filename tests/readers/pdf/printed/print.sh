#!/bin/sh
# Print each source of this folder to PDF, with Chromium and LibreOffice and the DejaVu fonts.
set -e
cd "$(dirname "$0")"
for page in *.html; do
    chromium --headless "$@" --no-pdf-header-footer --generate-pdf-document-outline \
        --print-to-pdf="${page%.html}.pdf" "$page"
done
soffice --headless --convert-to 'pdf:writer_pdf_Export:{"UseTaggedPDF":{"type":"boolean","value":"true"}}' ./*.fodt
