"""The first sheet: the rules as they are played round a table, and behind them how to print and cut."""

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Frame, KeepInFrame, Paragraph

from ai_inkblot.cards.deck import blot_face
from ai_inkblot.cards.printing.pieces import face
from ai_inkblot.cards.printing.sheets import Duplex

_BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=11, leading=13.8, spaceAfter=3.5)
_ITEM = ParagraphStyle("item", _BODY, leftIndent=18, bulletFontName="Times-Bold", bulletFontSize=11)
_HEADING = ParagraphStyle("heading", _BODY, fontName="Times-Bold", fontSize=14, leading=17, spaceBefore=8)
_TITLE = ParagraphStyle("title", _HEADING, fontSize=36, leading=42)
_MARGIN = 18 * mm
_EMBLEM = blot_face(27)

_RULES = {
    "Setting up": [
        "Shuffle the cards and stack them <b>category side up</b>. Put the “I know it!” token where everyone can reach "
        "it. Everyone needs slips and a pencil. Whoever last saw a doctor is the first <b>Patient</b>, and the rest "
        "are <b>Doctors</b>.",
    ],
    "A round": [
        "The Patient turns over the top card. The round’s category is the one left showing on the stack, on the back "
        "of the <b>next</b> card.",
        "The Patient turns the blot any of its four ways, secretly writes something in the category that it looks "
        "like, and lays the marker at its bottom. The card stays that way up.",
        "From the Patient’s left, each Doctor in turn asks one question about what the Patient sees, or passes. A "
        "question may not be a guess.",
        "The Patient answers <b>yes or no</b>, truthfully, and adds nothing.",
        "At any moment, in or out of turn, a Doctor may take the <b>“I know it!”</b> token. They are the Lead Doctor, "
        "and write a guess at once, before hearing anything more.",
        "The questions go on until all Doctors have had as many turns. In the <b>cut-throat</b> variant they stop at "
        "once.",
        "The other Doctors write their guesses in secret. All are shuffled and shown without names.",
        "The Patient shows the answer and shares exactly <b>3 cubes</b> among the guesses: 3, or 2 and 1, or 1, 1 and "
        "1. The Doctors then claim their guesses, and score a point for each cube.",
        "A Lead Doctor who was given any cube gets <b>1 more</b>. The Patient gets none.",
        "The token goes back, and the next player clockwise becomes the Patient.",
    ],
    "Winning": [
        "The game ends after the round in which someone reaches <b>10 points</b>. The highest score wins, and equal "
        "highest scores share the win.",
    ],
}
_RULINGS = [
    "“Is it a mammal?” is a question and “Is it a bat?” is a guess. A Doctor who guesses, or asks what has no "
    "yes-or-no answer, asks again.",
    "If nobody takes the token, the questions end once every Doctor has passed in the same lap of the table, or after "
    "6 laps. There is then no Lead Doctor.",
    "A token taken between laps ends the questions there. A question already asked is answered first. A Lead Doctor "
    "who is owed a turn may use it, but cannot change the guess.",
    "The Patient decides what fits the category, and may correct the last answer until the guesses are written.",
    "If the cubes run out, use the score sheet. If the stack runs out, shuffle the used cards and put them under it.",
]


def add(duplex: Duplex, paper: str, cards: int) -> None:
    canvas = duplex.canvas
    canvas.saveState()
    canvas.translate(duplex.width - _MARGIN - 17 * mm, duplex.height - _MARGIN - 13 * mm)
    face(_EMBLEM, canvas, 34 * mm, 34 * mm)
    canvas.restoreState()
    _fill_page(duplex, _rules())
    duplex.turn_over()
    _fill_page(duplex, _making(paper, duplex.flip, cards))


def _rules() -> list[Paragraph]:
    story = [
        Paragraph("Inkblot", _TITLE),
        Paragraph("A game by <b>Chris Backe</b> (Entro Games)", _BODY),
        Paragraph("<i>3 to 10 players, ages 8 and up, 20 to 30 minutes</i>", _BODY),
    ]
    for heading, texts in _RULES.items():
        story.append(Paragraph(heading, _HEADING))
        story += _numbered(texts) if len(texts) > 1 else [Paragraph(texts[0], _BODY)]
    credit = (
        "<i>The blots, the categories and these rulings are ai-inkblot’s own, not the designer’s. Inkblot is a party "
        "game and makes no psychological claim.</i>"
    )
    rulings = [Paragraph(text, _ITEM, "–") for text in _RULINGS]
    return [*story, Paragraph("Rulings", _HEADING), *rulings, Paragraph(credit, _BODY)]


def _making(paper: str, flip: str, cards: int) -> list[Paragraph]:
    steps = [
        f"Print on <b>{paper.title()}</b> at <b>actual size</b> (100%), on both sides, flipping on the "
        f"<b>{flip} edge</b>. Use card thick enough that a blot does not show through.",
        "Try this sheet first. Hold it up to the light: the cross at the foot of this page should lie on the cross "
        "behind it. If it does not, see how many millimetres this one must move right and up, and make the file again "
        "with them, as in <font face='Courier'>--shift-backs 1.5 -1</font>.",
        "If your printer takes one side at a time, print the odd pages, turn the pile over, and print the even ones.",
        "Cut the cards from the blot side, along a ruler laid between the marks in the margins. Cut the other pieces "
        "along their outlines.",
    ]
    contents = (
        f"{cards} {'card' if cards == 1 else 'cards'}, the “I know it!” token, a Patient token, a marker for the "
        "bottom of the blot, 40 cubes, a score sheet, and slips for answers and guesses. Coins will do for cubes, and "
        "scrap paper for slips."
    )
    return [
        Paragraph("Making the game", _HEADING),
        *_numbered(steps),
        Paragraph("What you get", _HEADING),
        Paragraph(contents, _BODY),
    ]


def _numbered(texts: list[str]) -> list[Paragraph]:
    return [Paragraph(text, _ITEM, f"{number}.") for number, text in enumerate(texts, 1)]


def _fill_page(duplex: Duplex, story: list[Paragraph]) -> None:
    canvas, middle = duplex.canvas, duplex.width / 2
    width, height = duplex.width - 2 * _MARGIN, duplex.height - 2 * _MARGIN
    Frame(_MARGIN, _MARGIN, width, height).addFromList([KeepInFrame(0, 0, story, mode="shrink")], canvas)
    canvas.setLineWidth(0.6)
    canvas.lines([(middle - 4 * mm, 14 * mm, middle + 4 * mm, 14 * mm), (middle, 10 * mm, middle, 18 * mm)])
    canvas.showPage()
