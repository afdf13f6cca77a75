"""Trains the question matcher: `python -m ai_inkblot.training.matcher`, and again with AI_INKBLOT_OFFLINE=1.

The tables are the training data. Each wording in turn plays a typed question, and is hidden from its own row. Its own
row asks the same. Any other row on its shortlist does so only as far as the two rows' answers agree. Some
wordings are also twisted into questions that no row asks.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.encoder import WIDTH, Vectors, load_encoder, unit
from ai_inkblot.language.english.words import GRAMMAR
from ai_inkblot.language.knowledge.facts import fact_columns
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.knowledge.traits import traits_of
from ai_inkblot.language.questions.matcher import MATCHER_DIR
from ai_inkblot.language.questions.meanings import Has, Listed, Meaning, Not
from ai_inkblot.language.questions.pairs import (
    HINTS,
    LIKENESSES,
    MOST_WORDS,
    WORDINGS_COMPARED,
    Comparer,
    Comparison,
    Pairs,
    Side,
    pairs_of,
)
from ai_inkblot.language.questions.phrases import DONE_TO, Phrase
from ai_inkblot.language.questions.sentences import AUXILIARIES
from ai_inkblot.language.questions.shortlist import Shortlist

_NARROW, _HIDDEN = 48, 64
_ROWS = 6  # That each question is set beside.
_SHARE_WITHOUT_OWN_ROW = 0.3  # As in play, where many questions have no row.
_SHARE_NARROWED, _NARROWING = 0.12, ("in", "on", "at", "with", "for", "under")
_EPOCHS, _QUESTIONS_PER_STEP = 3, 32
_ROOM = 10**6  # For every text's vector.


@dataclass(frozen=True)
class Example:
    comparison: Comparison
    targets: Vectors  # For each row, how far it asks the same.


class Network(nn.Module):
    """`score` in language/questions/network.py is the same sum in numpy."""

    def __init__(self) -> None:
        super().__init__()
        self.narrow = nn.Linear(WIDTH, _NARROW)
        self.context = nn.Linear(3 * _NARROW, _NARROW)
        self.compare = nn.Linear(3 * _NARROW + 2 + HINTS, _HIDDEN)
        self.judge = nn.Linear(4 * _HIDDEN + LIKENESSES, _HIDDEN)
        self.verdict = nn.Linear(_HIDDEN, 1)
        nn.init.normal_(self.narrow.weight, std=0.4)

    def forward(self, pairs: Pairs) -> Tensor:
        asked, known = self._in_context(pairs.asked), self._in_context(pairs.known)
        unasked = self._left_over(pairs.known, pairs.asked, known, asked)
        unanswered = self._left_over(pairs.asked, pairs.known, asked, known)
        hidden = self.judge(torch.cat([unanswered, unasked, 8 * torch.from_numpy(pairs.likeness)], 1)).relu()
        scores: Tensor = self.verdict(hidden)[:, 0]
        return scores

    def _in_context(self, side: Side) -> Tensor:
        narrow = self.narrow(torch.from_numpy(side.vectors)).tanh() * torch.from_numpy(side.is_word)[:, :, None]
        padded = nn.functional.pad(narrow, (0, 0, 1, 1))
        placed: Tensor = narrow + self.context(torch.cat([padded[:, :-2], narrow, padded[:, 2:]], 2)).relu()
        return placed

    def _left_over(self, side: Side, other_side: Side, own: Tensor, other: Tensor) -> Tensor:
        cosines = torch.from_numpy(side.vectors) @ torch.from_numpy(other_side.vectors).transpose(1, 2)
        is_padding = torch.from_numpy(~other_side.is_word[:, None, :])
        lined_up = (8 * cosines + own @ other.transpose(1, 2) / 8 - 99 * is_padding).softmax(2) @ other
        nearest, hints = cosines.amax(2, keepdim=True), torch.from_numpy(side.hints)
        inputs = torch.cat([own, own - lined_up, own * lined_up, 3 * nearest, nearest > 0.99, 3 * hints], 2)
        compared = self.compare(inputs).relu() * torch.from_numpy(side.is_word)[:, :, None]
        return torch.cat([compared.amax(1), compared.sum(1) / 3], 1)


def answers_of(meaning: Meaning, names: list[str], knowledge: Knowledge) -> Vectors:
    if isinstance(meaning, Not):
        return 1 - answers_of(meaning.part, names, knowledge)
    if isinstance(meaning, Has):
        return knowledge.things.facts[[knowledge.row_named[name] for name in names], fact_columns()[meaning.fact]]
    assert isinstance(meaning, Listed)
    trait = traits_of(meaning.category).traits[meaning.number]
    return np.array([trait.stated_for(name) for name in names], np.float32)


def agreement(shortlist: Shortlist, category: str, knowledge: Knowledge) -> Vectors:
    """Between each two rows, from 0 to 1. Two questions that merely go together get little."""
    names = sorted(traits_of(category).covered)
    answers = np.array([answers_of(meaning, names, knowledge) for meaning in shortlist.meanings])
    answers = np.where(answers > 0.5, answers, 0)
    centred = unit(answers - answers.mean(axis=1, keepdims=True))
    above_chance = np.clip((centred @ centred.T - 0.5) / 0.45, 0, 1)
    return np.asarray(0.9 * above_chance**2, np.float32)


def typed_wordings(shortlist: Shortlist, chance: random.Random) -> Iterator[tuple[int, Phrase]]:
    """Every wording that is a whole question, as people type them, and one other of each row.

    The general facts are in every category, so each category takes only a share of theirs.
    """
    for row, (meaning, (_, *others)) in enumerate(zip(shortlist.meanings, shortlist.phrases, strict=True)):
        whole = [each for each in others if each.said.partition(" ")[0] in AUXILIARIES]
        clipped = [each for each in others if each not in whole]
        chosen = whole + chance.sample(clipped, min(len(clipped), 1))
        yield from ((row, each) for each in chosen if isinstance(meaning, Listed) or chance.random() < 0.15)


def with_another_meaning(phrase: Phrase, shortlist: Shortlist, chance: random.Random) -> Phrase | None:
    """Nearly the same words, but with the doer and the done-to swapped, or with a phrase that narrows them."""
    match phrase.gist:
        case (doer, verb, "it") if _is_doer(doer) and _is_verb(verb) and (doer != "you" or chance.random() < 0.3):
            return replace(phrase, gist=(verb, doer))
        case (verb, done_to, *rest) if _is_verb(verb) and _is_doer(done_to) and len(rest) < 2 and "it" not in rest:
            return replace(phrase, gist=chance.choice([(done_to, verb, "it"), (DONE_TO, verb, "by", done_to)]))
        case (adjective,) if wordnet.senses(adjective, wordnet.ADJECTIVE):
            return replace(phrase, gist=("in", adjective, "place"))
    if len(phrase.gist) > 3 or chance.random() > _SHARE_NARROWED:
        return None
    endings = (chance.choice(chance.choice(shortlist.phrases)).gist[-2:] for _ in range(20))
    ending = next((words for words in endings if words[0] in _NARROWING and words[-1] not in GRAMMAR), None)
    return replace(phrase, gist=phrase.gist + ending) if ending and ending[-1] not in phrase.gist else None


def _is_verb(word: str) -> bool:
    return word not in GRAMMAR and bool(wordnet.senses(word, wordnet.VERB))


def _is_doer(word: str) -> bool:
    return word == "you" or (word not in GRAMMAR and bool(wordnet.senses(word, wordnet.CONCRETE)))


def examples_of(shortlist: Shortlist, agreeing: Vectors, comparer: Comparer) -> Iterator[Example]:
    chance = random.Random(0)
    comparer.sentences.of([each.sentence for some in shortlist.phrases for each in some])  # Faster all at once.
    for own, phrase in typed_wordings(shortlist, chance):
        near = shortlist.near(phrase, comparer.sentences.of([phrase.sentence])[0], hiding=True)
        rows = {row: [each for each in shortlist.phrases[row] if each.key != phrase.key] for row in near}
        rivals = [row for row in near if row != own and len(rows[row]) == len(shortlist.phrases[row])]
        has_own = bool(rows.get(own)) and chance.random() > _SHARE_WITHOUT_OWN_ROW
        chosen = ([own] * has_own + rivals)[:_ROWS]
        if len(chosen) < _ROWS or len(rivals) < _ROWS - 1:
            continue
        targets = np.array([1 if row == own else agreeing[own, row] for row in chosen], np.float32)
        yield Example(comparer.compare(phrase, shortlist, {row: rows[row] for row in chosen}), targets)
        if twisted := with_another_meaning(phrase, shortlist, chance):
            whole_rows = {row: shortlist.phrases[row] for row in [own, *rivals][:_ROWS]}
            if all(each.key != twisted.key for wordings in whole_rows.values() for each in wordings):
                yield Example(comparer.compare(twisted, shortlist, whole_rows), np.zeros(_ROWS, np.float32))


def batches_of(examples: list[Example], chance: random.Random) -> list[list[Example]]:
    """One epoch. The questions of a batch are of one length."""
    shuffled = chance.sample(examples, len(examples))
    lengths = [[each for each in shuffled if len(each.comparison.asked) == n] for n in range(1, MOST_WORDS + 1)]
    batches = [some[n : n + _QUESTIONS_PER_STEP] for some in lengths for n in range(0, len(some), _QUESTIONS_PER_STEP)]
    return chance.sample(batches, len(batches))


def train(examples: list[Example], comparer: Comparer) -> Network:
    torch.manual_seed(0)
    chance, network = random.Random(0), Network()
    batches = [batch for _ in range(_EPOCHS) for batch in batches_of(examples, chance)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=len(batches), pct_start=0.1)
    for batch in tqdm(batches, mininterval=30):
        pairs = pairs_of([example.comparison for example in batch], comparer.words)
        scores = network(pairs).view(len(batch), _ROWS, WORDINGS_COMPARED).amax(2)
        targets = torch.from_numpy(np.array([example.targets for example in batch]))
        loss = nn.functional.binary_cross_entropy_with_logits(scores, targets)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return network


def main() -> None:
    encoder, _ = load_encoder(print)
    knowledge, comparer = Knowledge(encoder, print), Comparer(encoder, _ROOM)
    examples: list[Example] = []
    for category in tqdm(sorted({category for entry in knowledge.entries for category in entry.categories})):
        shortlist = Shortlist(category, encoder, knowledge.cache)
        examples += examples_of(shortlist, agreement(shortlist, category, knowledge), comparer)
    print(f"Training on {len(examples):,} wordings.")
    weights = train(examples, comparer).state_dict()
    halved = {name: tensor.numpy().astype(np.float16) for name, tensor in weights.items()}
    np.savez_compressed(MATCHER_DIR / f"{encoder.name}.npz", **halved)


if __name__ == "__main__":
    main()
