"""Distils a small open_clip text tower that puts any name or phrase where the image tower expects it."""

import logging
from collections.abc import Mapping

import numpy as np
import open_clip
import torch
from open_clip.model import CLIPTextCfg, _build_text_tower
from torch.nn.functional import normalize

from ai_inkblot.language.english.encoder import Encoder
from ai_inkblot.training.image_tower import EMBED_DIM, ImageTower
from ai_inkblot.training.phrases import Phrase, phrases
from ai_inkblot.training.precision import fast_floats
from ai_inkblot.training.vocabulary import Word

TEXT_CONFIG = {"context_length": 48, "vocab_size": 49408, "width": 192, "heads": 3, "layers": 2, "mlp_ratio": 3}
_BATCH = 512
_NEIGHBOURS = 6
log = logging.getLogger(__name__)


class Teacher:
    """The image tower's label vectors, carried over to other words by their meaning."""

    def __init__(self, tower: ImageTower, labels: list[str], encoder: Encoder, lexicon: Mapping[str, Word]) -> None:
        self._tower, self._encoder, self._lexicon = tower, encoder, lexicon
        self._label_meanings = torch.from_numpy(encoder.encode(labels))
        self._label_vectors = tower.label_vectors().detach()
        self._known = dict(zip(labels, self._label_vectors, strict=True))

    @torch.no_grad()
    def learn(self, words: list[str]) -> None:
        new = sorted(set(words) - set(self._known))
        for start in range(0, len(new), 4096):
            some = new[start : start + 4096]
            meanings = torch.from_numpy(self._encoder.encode(some))
            likeness, nearest = (meanings @ self._label_meanings.T).topk(_NEIGHBOURS)
            borrowed = ((likeness * 12).softmax(dim=1)[..., None] * self._label_vectors[nearest]).sum(dim=1)
            direct = normalize(self._tower.from_meaning(meanings - self._label_meanings.mean(dim=0)))
            for word, vector in zip(some, 0.6 * direct + borrowed, strict=True):
                self._known[word] = normalize(vector + self._from_relatives(word), dim=0)

    def _from_relatives(self, word: str) -> torch.Tensor | float:
        """A synonym looks like its main word, and a thing never drawn looks like its kind."""
        entry = self._lexicon.get(word)
        relatives = [(entry.name, 4.0), *((kind, 0.8) for kind in entry.kinds)] if entry else []
        return next(
            (share * self._known[name] for name, share in relatives if name != word and name in self._known), 0.0
        )

    def knows(self, text: str) -> bool:
        return text in self._known

    def vector(self, phrase: Phrase) -> torch.Tensor:
        parts = {phrase.text: 1.0} if phrase.text in self._known else phrase.parts
        return normalize(torch.stack([share * self._known[word] for word, share in parts.items()]).sum(dim=0), dim=0)


def distil_text_tower(
    tower: ImageTower, labels: list[str], encoder: Encoder, lexicon: Mapping[str, Word], steps: int
) -> torch.nn.Module:
    torch.manual_seed(0)
    tokenizer = open_clip.SimpleTokenizer(context_length=TEXT_CONFIG["context_length"])
    lessons = phrases(labels, lexicon, [token[:-4] for token in tokenizer.encoder if token.endswith("</w>")])
    teacher = Teacher(tower, labels, encoder, lexicon)
    teacher.learn([word.name for word in lexicon.values()])
    teacher.learn([word for phrase in lessons for word in phrase.parts])
    targets = torch.stack([teacher.vector(phrase) for phrase in lessons])
    tokens = tokenizer([phrase.text for phrase in lessons])
    lengths, odds = tokens.argmax(dim=1) + 1, torch.tensor([phrase.weight for phrase in lessons])

    student: torch.nn.Module = _build_text_tower(EMBED_DIM, CLIPTextCfg(**TEXT_CONFIG))
    _start_from_whole_words(student, tokens[lengths == 3, 1], targets[lengths == 3])
    optimizer = torch.optim.AdamW(student.parameters(), 3e-3, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    losses = []
    for step in range(steps):
        optimizer.param_groups[0]["lr"] = 3e-3 * min((step + 1) / 50, 1 - step / steps)
        chosen = torch.multinomial(odds, _BATCH, replacement=True)
        optimizer.zero_grad()
        for rows in chosen[lengths[chosen].argsort()].tensor_split([_BATCH // 2, _BATCH * 7 // 8]):  # Less padding.
            with fast_floats():
                vectors = student(tokens[rows, : int(lengths[rows].max())])
            loss = (1 - (normalize(vectors.float()) * targets[rows]).sum(dim=1)).sum() / _BATCH
            loss.backward()
            losses.append(3 * loss.item())
        optimizer.step()
        if (step + 1) % 200 == 0:
            log.info("text step %d of %d, 1 - cosine %.4f", step + 1, steps, np.mean(losses[-60:]))
    return student.eval()


@torch.no_grad()
def _start_from_whole_words(student: torch.nn.Module, tokens: torch.Tensor, targets: torch.Tensor) -> None:
    """A word that is one token starts out as its own target, so a rare one needs next to no training."""
    weights = dict(student.named_parameters())
    basis = torch.linalg.svd(targets, full_matrices=False).Vh[: TEXT_CONFIG["width"]]
    weights["token_embedding.weight"][tokens] = targets @ basis.T * 3
    weights["text_projection"].copy_(basis / TEXT_CONFIG["width"] ** 0.5)
    for name, weight in weights.items():  # Attention begins by passing the words on to the end token unchanged.
        if name.endswith("attn.in_proj_weight"):
            weight[-TEXT_CONFIG["width"] :] = torch.eye(TEXT_CONFIG["width"])
        elif name.endswith("attn.out_proj.weight"):
            weight.copy_(torch.eye(TEXT_CONFIG["width"]) * 0.3)
