"""The layouts of ink2. Each runs two or more motifs together, so that no blot is a picture of one thing."""

from dataclasses import dataclass

from ai_inkblot.cards.chance import Chance
from ai_inkblot.cards.shapes import parts
from ai_inkblot.cards.shapes.motifs import Motif, all_motifs, drawn
from ai_inkblot.cards.shapes.sketch import Patch, Sketch, heading_of, step


def lead_motif(seed: int) -> Motif:
    """Seeds take the motifs in turn, so that a run of them has as many of each."""
    return all_motifs()[seed % len(all_motifs())]


@dataclass(frozen=True)
class Medley:
    patches: list[Patch]
    figure: list[Patch]  # Those of them that are the lead motif.


def compose_medley(seed: int) -> Medley:
    pen, lead = Sketch(Chance(seed, "medley")), lead_motif(seed)
    # Each of a pair has half the card, where the press alone roughens it enough.
    figure = drawn(lead, pen.chance, pen.chance.between(0.7, 1.4) * (1 if lead.pose == "front" else 0.65))
    if lead.pose == "front":
        pen.chance.weighted({_overprinted: 4, _stacked: 2, _flanked: 3, _sprouting: 4})(pen, figure)
        return Medley(pen.patches, figure)
    _paired(pen, figure)
    return Medley(pen.patches, pen.patches[-len(figure) :])


def _overprinted(pen: Sketch, figure: list[Patch]) -> None:
    """A paler figure lies upside down behind it, and comes forward when the card is turned."""
    size = pen.chance.between(0.6, 0.9)
    pen.patches += _moved(_other(pen, "front"), size, pen.chance.within(1.05 - size) * 1j, is_upturned=True, tone=0.6)
    _lay(pen, figure, sprouts=pen.chance.count(0, 1))


def _stacked(pen: Sketch, figure: list[Patch]) -> None:
    """A smaller one grows out of its head or its foot."""
    size, end = pen.chance.between(0.35, 0.55), pen.chance.weighted({-1: 2, 1: 1})
    reach = max(end * point.imag for point in _ink(figure) if point.real < 0.3)
    pen.patches += _moved(_other(pen, "front"), size, end * (reach + 0.1 * size) * 1j, is_upturned=end < 0, tone=0.7)
    _lay(pen, figure, sprouts=pen.chance.count(1, 2))


def _flanked(pen: Sketch, figure: list[Patch]) -> None:
    """A small figure clings to each side."""
    chance = pen.chance
    height, size = chance.within(0.6), chance.between(0.3, 0.45)
    edge = max((point.real for point in _ink(figure) if abs(point.imag - height) < 0.3), default=0.1)
    flank = _other(pen, "side")
    turn = size * step(1, chance.within(35))
    place = complex(edge + size * chance.between(0.4, 0.8), height)
    pen.patches += _moved(
        flank, turn, place, is_reversed=chance.happens(0.6), is_upturned=chance.happens(0.5), tone=0.7
    )
    _lay(pen, figure, sprouts=chance.count(0, 1))


def _sprouting(pen: Sketch, figure: list[Patch]) -> None:
    """Limbs and horns that belong to something else."""
    _lay(pen, figure, sprouts=pen.chance.count(2, 3))
    parts.islands(pen, pen.chance.count(0, 1))


def _paired(pen: Sketch, figure: list[Patch]) -> None:
    """The figure and its twin meet at the fold, and make a third thing there."""
    chance = pen.chance
    figure = _moved(figure, step(1, chance.within(18)), 0, is_reversed=chance.happens(0.6))
    nearest = min(_ink(figure), key=lambda point: point.real)
    figure = _moved(figure, 1, chance.between(-0.12, 0.1) - nearest.real)
    height = chance.between(-1.35, -0.6) if chance.happens(0.8) or nearest.imag > 0.2 else nearest.imag
    if chance.happens(0.6):
        size = chance.between(0.4, 0.65)
        pen.patches += _moved(_other(pen, "front"), size, height * 1j, is_upturned=chance.happens(0.6), tone=0.7)
    else:
        parts.centrepiece(pen, height)
    _lay(pen, figure, sprouts=int(chance.happens(0.3)), most_lumps=1)


def _lay(pen: Sketch, figure: list[Patch], sprouts: int, most_lumps: int = 4) -> None:
    """The figure, over the lumps and appendages that the ink put out along its outer edge."""
    chance, ink = pen.chance, _ink(figure)
    middle = sum(ink) / len(ink)
    for number in range(sprouts + chance.count(most_lumps // 2, most_lumps)):
        height = ink[chance.count(0, len(ink) - 1)].imag
        root = max((point for point in ink if abs(point.imag - height) < 0.05), key=lambda point: point.real)
        outward = heading_of(root - complex(middle.real / 2, middle.imag)) + chance.within(40)
        pen.dip(0.35, 0.8)
        if number < sprouts:
            parts.sprout(pen, root - step(0.05, outward), outward, chance.between(0.3, 0.55))
        else:
            girth = chance.between(0.05, 0.1)
            parts.body(pen, root - step(0.03, outward), girth * 1.6, girth, chance.within(90))
    pen.patches += figure


def _other(pen: Sketch, pose: str) -> list[Patch]:
    motifs = [motif for motif in all_motifs() if motif.pose == pose]
    return drawn(motifs[pen.chance.count(0, len(motifs) - 1)], pen.chance, 1.6)


def _ink(figure: list[Patch]) -> list[complex]:
    return [point for patch in figure if patch.tone for point in patch.outline]


def _moved(
    figure: list[Patch],
    scale: complex,
    shift: complex,
    *,
    is_reversed: bool = False,
    is_upturned: bool = False,
    tone: float = 1,
) -> list[Patch]:
    """A complex `scale` also turns it."""
    across, up = -1 if is_reversed else 1, -1 if is_upturned else 1
    return [
        Patch([complex(across * p.real, up * p.imag) * scale + shift for p in patch.outline], patch.tone * tone)
        for patch in figure
    ]
