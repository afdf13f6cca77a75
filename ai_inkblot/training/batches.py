"""What the image tower is shown: which drawing, how distorted, and with which words as right answers."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray

from ai_inkblot.training.corpus import MESH_FAMILY, OWN_FAMILY, Corpus
from ai_inkblot.training.distort import STYLES, distort
from ai_inkblot.training.vocabulary import Word

HELD_OUT_FAMILIES = frozenset({"fxemoji", "icon-park-solid", "streamline-cyber"})
_OWN_SHARE = 0.2
_MESH_SHARE = 0.1
_UNLISTED_WEIGHT = 0.2


class Batches:
    def __init__(self, corpus: Corpus, lexicon: Mapping[str, Word]) -> None:
        self.corpus = corpus
        answers = [self._answers(naming.things, naming.caption, lexicon) for naming in corpus.namings]
        said = Counter(text for answer in answers for text in answer)
        main = [next(iter(answer)) for answer in answers]
        self.labels = sorted({text for text, count in said.items() if count >= 3 or text in lexicon} | set(main))
        place = {text: number for number, text in enumerate(self.labels)}
        self._targets = [{place[text]: share for text, share in answer.items() if text in place} for answer in answers]
        self.main_label = np.array([place[text] for text in main])
        self.is_listed = np.array([text in lexicon for text in self.labels])
        self.held_out = np.flatnonzero([family in HELD_OUT_FAMILIES for family in corpus.families])
        self._is_mesh = np.array(corpus.families) == MESH_FAMILY
        self._odds = self._sampling_odds(main, lexicon)

    @staticmethod
    def _answers(things: tuple[str, ...], caption: str, lexicon: Mapping[str, Word]) -> dict[str, float]:
        names = [lexicon[thing].name if thing in lexicon else thing for thing in things]
        answers = {names[0]: 1.0}
        kinds = lexicon[names[0]].kinds[:2] if names[0] in lexicon else ()
        for texts, share in ((names[1:], 0.35), ([caption], 0.35), (kinds, 0.25)):
            for text in texts:
                answers.setdefault(text, share)
        return answers

    def _sampling_odds(self, main: list[str], lexicon: Mapping[str, Word]) -> NDArray[np.float64]:
        own, meshes = np.array(self.corpus.families) == OWN_FAMILY, self._is_mesh
        worth = {text: (word.familiar / 4) ** 1.5 * (1 + word.lively) for text, word in lexicon.items()}
        odds = np.array([worth.get(text, _UNLISTED_WEIGHT) for text in main])
        odds[self.held_out] = 0
        odds[own] = _OWN_SHARE / own.sum()
        # A name with many drawings comes up more often, but not in proportion.
        for rows, share, damping in ((~own & ~meshes, 1 - _OWN_SHARE - _MESH_SHARE, 0.3), (meshes, _MESH_SHARE, 0.5)):
            names = np.array(main)[rows]
            counts = Counter(names)
            odds[rows] *= [(counts[name] + 4) ** -damping for name in names]
            odds[rows] *= share / odds[rows].sum()
        return odds

    def label_frequencies(self) -> torch.Tensor:
        frequencies = np.full(len(self.labels), 1e-5)
        for odds, target in zip(self._odds, self._targets, strict=True):
            frequencies[list(target)] += odds * np.array(list(target.values())) / sum(target.values())
        return torch.tensor(frequencies, dtype=torch.float32)

    def batch(self, count: int, size: int, chance: Generator) -> tuple[torch.Tensor, torch.Tensor]:
        """Pictures, and for each a distribution over the labels."""
        drawings = chance.choice(len(self._odds), count, p=self._odds)
        styles = chance.choice(list(STYLES), count, p=list(STYLES.values()))
        # Few meshes, whose worth is their true outline.
        styles[self._is_mesh[drawings] & (chance.random(count) < 0.6)] = "plain"
        targets = torch.zeros(count, len(self.labels))
        for row, drawing in zip(targets, drawings, strict=True):
            row[list(self._targets[drawing])] = torch.tensor(list(self._targets[drawing].values()))
        pictures = self.pictures(drawings, styles.tolist(), size, chance)
        return pictures, targets / targets.sum(dim=1, keepdim=True)

    def pictures(self, drawings: NDArray[np.intp], styles: list[str], size: int, chance: Generator) -> torch.Tensor:
        """Ink is -1 and paper 1, as open_clip's preprocessing will give them."""
        masks = []
        for drawing, style in zip(drawings, styles, strict=True):
            detailed = style in {"plain", "inky"} and chance.random() < 0.35
            mask = (self.corpus.detailed if detailed else self.corpus.solid)[drawing]
            is_flat = self.corpus.families[drawing] not in {OWN_FAMILY, MESH_FAMILY}
            masks.append(distort(mask, style, size, chance, is_flat=is_flat))
        return 1 - torch.from_numpy(np.stack(masks))[:, None] / 127.5
