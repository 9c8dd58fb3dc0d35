"""The last lines of two columns of text, shared evenly, just above a table."""

LEFT = [
    "La troupe avance deux fois plus vite sous",
    "la pluie quand son guide connaît le gué et",
    "que personne ne porte de lanterne ni de",
]
RIGHT = [
    "cuirasse pour traverser les marais du sud",
    "avant que la nuit ne tombe sur les tentes",
    "que les passeurs ont dressées sur la rive.",
]
ROWS = [["Bête", "Taille", "Allure"], ["Héron", "Petite", "Lente"], ["Loup", "Grande", "Vive"]]


def test_a_sentence_runs_on_into_the_second_column(pdf):
    pdf.lines(50, 200, LEFT)
    pdf.lines(270, 200, RIGHT)
    for at, row in enumerate(ROWS):
        pdf.row([50, 200, 360], 250 + 14 * at, row, bold=not at)
    assert pdf.outline() == [" ".join(LEFT + RIGHT), ROWS]


def test_two_long_cells_under_their_header_stay_a_row(pdf):
    pdf.row([50, 270], 184, ["Cause", "Effet"], bold=True)
    pdf.row([50, 270], 200, ["\n".join(LEFT), "\n".join(RIGHT)])
    assert pdf.outline() == [[["Cause", "Effet"], [" ".join(LEFT), " ".join(RIGHT)]]]
