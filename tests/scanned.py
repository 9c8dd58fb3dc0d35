"""Print small pages, and scan them."""

import io
from itertools import pairwise

import pypdfium2
from PIL import Image, ImageDraw, ImageFilter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 420, 300
WEAPONS = [
    ["Arme", "Dégâts", "Prix"],
    ["Serpe", "1d4", "2"],
    ["Gaffe", "1d6", "11"],
    ["Faux", "1d10", "9"],
    ["Merlin", "2d6", "140"],
    ["Fronde", "1d4", "-"],
]
SPELLS = {
    "Brume des quais": ("3", "Une brume épaisse couvre le port pendant 2 tours."),
    "Feu de sarments": ("1", "Une flamme claire réchauffe les voyageurs."),
    "Pas du héron": ("12", "Le mage marche sur la vase sans laisser de trace."),
}


def pdf(*pages):
    """A PDF with a page for each function that draws on a canvas."""
    file = io.BytesIO()
    canvas = Canvas(file, (WIDTH, HEIGHT), invariant=True)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def write(canvas, x, y, text, font="Helvetica", size=10):
    canvas.setFont(font, size)
    canvas.drawString(x, HEIGHT - y, text)
    return x + canvas.stringWidth(text, font, size)


def weapons(canvas, rows=WEAPONS, ruled=True):
    edges = [40, 160, 260, 340]
    for at, row in enumerate(rows):
        for (x0, x1), cell in zip(pairwise(edges), row, strict=True):
            write(canvas, x0 + 6, 74 + 22 * at, cell, "Helvetica" if at else "Helvetica-Bold")
            if ruled:
                canvas.rect(x0, HEIGHT - 82 - 22 * at, x1 - x0, 22)


def spells(canvas):
    for at, (name, (cost, text)) in enumerate(SPELLS.items()):
        y = 60 + 70 * at
        write(canvas, 40, y, name, "Helvetica-Bold", 14)
        write(canvas, write(canvas, 40, y + 18, "Coût : ", "Helvetica-Bold"), y + 18, cost)
        write(canvas, 40, y + 36, text)


def scan(draw, tilt=0.0):
    """The picture that a desk scanner gives of a page."""
    picture = pypdfium2.PdfDocument(pdf(draw))[0].render(200 / 72, grayscale=True).to_pil()
    picture = picture.rotate(tilt, Image.Resampling.BICUBIC, fillcolor=255)
    return picture.filter(ImageFilter.GaussianBlur(0.5))


def pasted(picture, box=(0, 0, WIDTH, HEIGHT)):
    """What draws a picture on a page."""
    return lambda canvas: canvas.drawImage(ImageReader(picture), *box)


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def logo():
    picture = Image.new("RGB", (400, 200), "white")
    drawing = ImageDraw.Draw(picture)
    drawing.ellipse((20, 40, 140, 160), "navy")
    drawing.text((160, 70), "HÉRON", "black", font_size=56)
    return picture
