"""Open the picture of a page: a frame of an image file, or a page of a PDF as it is shown."""

import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from threading import Lock
from typing import cast

from PIL import Image, ImageOps

from ruledex.core import limits
from ruledex.core.diagnostics import RuledexError
from ruledex.readers.pdf import files
from ruledex.readers.pdf.shapes import Rect

_FORMATS = "PNG", "JPEG", "TIFF", "WEBP", "GIF", "BMP"
_WORKING_PIXELS = 12_000_000  # A4 at 350 dots an inch: more shows no more letters
_PDF_SCALES = 200 / 72, 300 / 72  # pixels to a point, at least and at most
_THUMBNAIL = 1  # the bit of a TIFF frame's NewSubfileType (tag 254) that marks a preview
# One large picture at a time; and Pillow's warnings can be silenced only for all threads.
_DECODING = Lock()


def frames_of(data: bytes) -> list[int]:
    """The frames of an image file that are pages. Only TIFF has several: others are animations."""
    with _opened(data) as image:
        if image.format != "TIFF":
            return [0]
        frames = []
        for frame in range(min(getattr(image, "n_frames", 1), limits.PAGES + 1)):
            image.seek(frame)
            _check_size(image)
            if not image.getexif().get(254, 0) & _THUMBNAIL:
                frames.append(frame)
        return frames or [0]


def frame_picture(data: bytes, frame: int) -> Image.Image:
    """A frame in RGB on white, turned as its EXIF data asks."""
    with _opened(data) as image:
        image.seek(frame)
        scale = min((_WORKING_PIXELS / (image.width * image.height)) ** 0.5, 1)
        image.draft(None, (round(image.width * scale), round(image.height * scale)))
        ImageOps.exif_transpose(image, in_place=True)
        picture = _on_white(image)
        # A fax has half as many dots down the page as across it.
        across, down = (float(dots) for dots in image.info.get("dpi", (1, 1)))
    stretch = across / down if down > 0 and 0.3 < across / down < 3 else 1
    scale = min((_WORKING_PIXELS / (picture.width * picture.height * stretch)) ** 0.5, 1)
    size = max(round(picture.width * scale), 1), max(round(picture.height * stretch * scale), 1)
    return picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=2).convert("RGB")


def pdf_picture(
    data: bytes,
    number: int,
    quarters: int = 0,
    part: Rect | None = None,
    scale: float | None = None,
) -> Image.Image:
    """A page of a PDF, turned clockwise; or a `part` of that, in points from its top left."""
    with files.opened(data) as document, closing(document[number - 1]) as page:
        width, height = page.get_size()[:: -1 if quarters % 2 else 1]
        part = part or Rect(0, 0, width, height)
        images = [found for found in page.get_objects(max_depth=3) if hasattr(found, "get_px_size")]
        sizes = [found.get_px_size() for found in images]
        if any(across * down > limits.PIXELS for across, down in sizes):
            raise _too_large()
        # A page that is one picture is best read dot for dot.
        own = max(sizes[0]) / max(width, height) if len(sizes) == 1 else _PDF_SCALES[1]
        scale = scale or min(max(own, _PDF_SCALES[0]), _PDF_SCALES[1])
        scale = min(scale, (_WORKING_PIXELS / max(part.width * part.height, 1)) ** 0.5)
        crop = part.x0, height - part.bottom, width - part.x1, part.top
        # PDFium rounds the size up, and one pixel too many would blur the whole scan.
        bitmap = page.render(scale * (1 - 1e-6), 90 * quarters, crop)
        picture: Image.Image = bitmap.to_pil().convert("RGB")
        return picture


def turned(picture: Image.Image, degrees: float) -> Image.Image:
    """An RGB picture turned anticlockwise, whole. New corners take its most usual colour."""
    quarters = round(degrees / 90)
    if tilt := degrees - 90 * quarters:
        sample = picture.resize((32, 32), Image.Resampling.NEAREST).quantize(4).convert("RGB")
        paper = Counter(zip(*(band.tobytes() for band in sample.split()), strict=True)).most_common(
            1
        )[0][0]
        picture = picture.rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor=paper)
    return picture.rotate(90 * quarters, expand=True)


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    try:
        with (
            _DECODING,
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=_FORMATS) as image,
        ):
            _check_size(image)
            yield image
    except Image.DecompressionBombError:
        raise _too_large() from None
    except (OSError, SyntaxError, ValueError, TypeError, EOFError):  # Pillow raises them all
        message = "this picture is damaged or cut short"
        raise RuledexError("file-damaged", message, "Scan or download it again.") from None


def _check_size(image: Image.Image) -> None:
    if image.width * image.height > limits.PIXELS:
        raise _too_large()


def _too_large() -> RuledexError:
    hint = "Scan the page at 300 dots an inch, or scale the picture down."
    return limits.exceeded("the number of pixels in a picture", limits.PIXELS, hint)


def _on_white(image: Image.Image) -> Image.Image:
    """In 8-bit grey or RGB. Pillow's own conversion clips 16-bit grey and drops transparency."""
    if image.mode.startswith(("I", "F")):
        deep = image.convert("F")
        brightest = cast(float, deep.getextrema()[1]) or 1
        return deep.point(lambda value: value * (255 / brightest)).convert("L")
    if not image.has_transparency_data:
        return image.convert("L" if image.mode in ("1", "L") else "RGB")
    picture, clear = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    picture.paste(clear, mask=clear)
    return picture
