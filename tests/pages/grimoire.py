"""A small book of invented spells as a PDF. Two of its names are set as plain text."""

import io

from PIL import Image
from reportlab.lib.pagesizes import A5
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Image as Picture
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

SPELLS = {
    "Brume rampante": "Une brume couvre le sol. Les traces y disparaissent jusqu'à l'aube.",
    "Lanterne des noyés": "Une lueur verte suit le mage. Elle montre ce qui est tombé à l'eau.",
    "Nœud de vent": "Le mage lie une rafale dans une corde, et la libère quand il le veut.",
    "Sel amer": "L'eau douce devient saumâtre. Qui en boit subit 1d6 dégats de poison.",
    "Appel du phare": "Un navire perdu retrouve la côte la plus proche avant la nuit.",
}
# These run on in the text of the spell above them.
HIDDEN = {
    "Lanterne des noyés": "Marée basse, l'eau se retire de dix pas autour du mage pour une heure.",
    "Sel amer": "Écume vive, une vague renverse tous ceux qui se tiennent sur la grève.",
}
ADVERT = "Retrouvez nos autres grimoires chez votre marchand habituel."

_TITLE = ParagraphStyle("title", fontName="Times-Bold", fontSize=22, leading=30)
_NAME = ParagraphStyle("name", fontName="Times-Bold", fontSize=14, leading=18, spaceBefore=14)
_TEXT = ParagraphStyle("text", fontName="Times-Roman", fontSize=10.5, leading=13, spaceBefore=7)


def grimoire(foreword_pages=0, with_picture=False):
    story = []
    for number in range(foreword_pages):
        words = f"Cette édition a été revue {number + 2} fois par la guilde des pilotes du port."
        story += [Paragraph(words, _TEXT), PageBreak()]
    story.append(Paragraph("Sorts de la côte", _TITLE))
    for cost, (name, text) in enumerate(SPELLS.items(), 1):
        story += [PageBreak()] * (cost == 4)
        story += [Paragraph(name, _NAME), Paragraph(f"<b>Coût</b> : {cost}", _TEXT)]
        story += [Paragraph(line, _TEXT) for line in (text, HIDDEN.get(name)) if line]
    story.append(Paragraph(ADVERT, _TEXT))
    if with_picture:
        drawing = io.BytesIO()
        Image.radial_gradient("L").save(drawing, "PNG")
        story.append(Picture(drawing, 120, 90))
    file = io.BytesIO()
    SimpleDocTemplate(file, pagesize=A5, invariant=True).build(story, _footer, _footer)
    return file.getvalue()


def _footer(canvas, document):
    canvas.setFont("Times-Roman", 8)
    canvas.drawCentredString(A5[0] / 2, 25, f"Page {document.page}")
