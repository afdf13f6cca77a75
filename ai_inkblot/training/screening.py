"""The cheap first pass over generated blots, in which InkCLIP throws out those that look like nothing."""

from collections import defaultdict

import numpy as np

from ai_inkblot.cards import blot_face
from ai_inkblot.cards.deck import medley_seed
from ai_inkblot.cards.shapes.medleys import lead_motif
from ai_inkblot.training.survey import survey
from ai_inkblot.vision.eye import Eye

_INK1_SHARE = 0.245
_KEPT = {"ink1": 0.2, "ink2": 0.42}


def promising_faces(eye: Eye, blots: int) -> list[str]:
    """The ink1 blots with the strongest readings, and for each motif the ink2 blots in which it best survived."""
    plain = round(blots * _INK1_SHARE)
    motifs = {blot_face(seed, "ink2"): lead_motif(seed) for seed in range(blots - plain)}
    faces = [*motifs, *map(blot_face, range(1, plain + 1))]
    named = {motif: eye.describe([motif.name]) for motif in set(motifs.values())}
    rivals: dict[object, dict[str, float]] = defaultdict(dict)
    for face, (views,) in zip(faces, survey(eye, faces, [2], "Screening"), strict=True):
        if motif := motifs.get(face):
            rivals[motif][face] = float(eye.vocabulary.evidence(views, named[motif]).max())
        else:
            rivals[None][face] = float(np.sort(eye.evidence(views).max(axis=0))[-3:].mean())
    return [
        face
        for motif, merits in rivals.items()
        for face in sorted(merits, key=lambda face: -merits[face])[
            : round(len(merits) * _KEPT["ink2" if motif else "ink1"])
        ]
    ]


def is_one_figure(face: str) -> bool:
    """Whether the whole blot is what there is to see, so that a first look can skip its halves."""
    return (seed := medley_seed(face)) is not None and lead_motif(seed).pose == "front"
