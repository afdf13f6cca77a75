"""Seeing and knowing together: the calls that the AI players, the commands and users' programs all share."""

import copy
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ai_inkblot.cards import draw_face, read_blot, turned
from ai_inkblot.cards.blot import MAX_SIZE
from ai_inkblot.cards.files import Source
from ai_inkblot.drawings.fitting import Ink
from ai_inkblot.drawings.naming import drawings_of
from ai_inkblot.drawings.painting import painted
from ai_inkblot.errors import InkblotError
from ai_inkblot.language import Answer, Language, PictureQuestion
from ai_inkblot.language.knowledge.corrections import Lesson, Notebook
from ai_inkblot.language.knowledge.word_lists import read_word_list
from ai_inkblot.language.teaching import taught
from ai_inkblot.readings import suits_of
from ai_inkblot.vision.checkpoint import BEST
from ai_inkblot.vision.deck_looks import deck_looks, with_more_words
from ai_inkblot.vision.deck_sight import deck_sight
from ai_inkblot.vision.evidence import Look, Scores
from ai_inkblot.vision.eye import Eye
from ai_inkblot.vision.factory import load_embedder
from ai_inkblot.vision.places import Place
from ai_inkblot.vision.sighting import Sighting, geometry_says
from ai_inkblot.vision.similarity_answers import answer_by_similarity

ANSWER_MODES = ("facts", "clip")
DOUBT = 0.06  # How often even a truthful person gives the answer that we did not expect.
# Log odds for each step from a rare word to a toddler's. In a vague shape people name the first word that fits.
_FAMILIARITY = 0.2
_FAMILIARITY_IN_INK = 0.3
_DRAWN_SIZE = 768

Clues = Iterable[tuple[str, bool]]
Belief = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Reading:
    """Something the blot may be, and where on it. `place` is None if no image was given."""

    text: str
    probability: float
    place: Place | None


class Mind:
    """Made by `ai_inkblot.load`. An image is a path, a PIL image, or a `Look` that this mind made earlier."""

    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        *,
        words: Iterable[str | os.PathLike[str]] = (),
        answers: str = "facts",
        progress: Callable[[str], None] | None = None,
        corrections: bool = True,
        encoding: str | None = None,
    ) -> None:
        if answers not in ANSWER_MODES:
            raise InkblotError(f"There is no way of answering called {answers!r}; choose facts or clip.")
        progress = progress or partial(print, file=sys.stderr)
        words = tuple(words)
        # A list is refused, or remarked on, before any model loads.
        self._remarks = [remark for path in words for remark in read_word_list(Path(path), encoding).remarks]
        for remark in self._remarks:
            progress(remark)
        lessons = Notebook.of_machine().lessons() if corrections else ()
        clip = load_embedder(model, progress)
        self.answers = answers
        self._uses_deck_sight = model in (None, BEST)
        self._untaught = Language.load(words, progress, corrections=False, encoding=encoding)
        self.eye = Eye(clip, [concept.name for concept in self._untaught.concepts])
        self._looks_at_card = lru_cache(maxsize=256)(self._look_at_card)
        self._learn(lessons)

    def with_lessons(self, lessons: Sequence[Lesson]) -> "Mind":
        """A mind that has had these lessons and no others. It shares this one's models, and loads nothing."""
        pupil = copy.copy(self)
        pupil._learn(lessons)
        return pupil

    def _learn(self, lessons: Sequence[Lesson]) -> None:
        self.language = taught(self._untaught, lessons)
        self.names = [concept.name for concept in self.language.concepts]
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._members = {
            category: np.array([category in concept.categories for concept in self.language.concepts])
            for category in self.language.categories
        }
        self.familiarity = np.array([concept.familiar for concept in self.language.concepts], float)

    @property
    def notices(self) -> list[str]:
        """What the user should be told once. What it says of word lists has also gone to `progress`."""
        return [*self._remarks, *self.language.notices]

    def categories(self) -> list[str]:
        return list(self.language.categories)

    def concepts(self, category: str | None = None) -> list[str]:
        """The names that it can think of."""
        return [self.names[number] for number in np.flatnonzero(self.members(category))]

    def members(self, category: str | None) -> NDArray[np.bool_]:
        """Which of `concepts()` are in the category."""
        if category is None:
            return np.ones(len(self.names), bool)
        wanted = " ".join(category.lower().replace("-", " ").replace("_", " ").split())
        for name in (category, wanted, wanted.removesuffix("s")):
            if name in self._members:
                return self._members[name]
        raise InkblotError(f"There is no category {category!r}; choose from {', '.join(self._members)}.")

    def similarity(self, images: Iterable[Source], texts: Iterable[str]) -> Scores:
        """[images, texts], higher where they are closer. The images are taken as they lie."""
        if isinstance(images, str | os.PathLike) or not isinstance(images, Iterable) or isinstance(texts, str):
            raise InkblotError("similarity takes a list of images and a list of texts; put a single one in a list.")
        return self.eye.similarity(images, list(texts))

    def look(self, image: Source | Look) -> Look:
        """The image as it lies, at each place that a person would look."""
        look = image if isinstance(image, Look) else self.eye.look([read_blot(image, self.eye.card_size)])[0]
        learned_words = self.names[look.evidence.shape[1] :]
        return with_more_words(self.eye, look, learned_words) if learned_words else look

    def has_seen(self, face: str) -> bool:
        """Whether it knows the card through the eye of `best`. A model that was asked for by name uses its own."""
        return self._uses_deck_sight and face in deck_sight()

    def suits(self, face: str) -> dict[str, float]:
        """By category: 0 where the card has a good reading with rivals to rule out, and less where it has not."""
        return suits_of(self, face)

    def look_upright(self, face: str) -> Look:
        return self.look(replace(self.eye.look([draw_face(face, self.eye.card_size)])[0], source=(face, 0)))

    def look_at_card(self, face: str) -> list[Look]:
        """A card's four turns."""
        return [self.look(look) for look in self._looks_at_card(face)]

    def _look_at_card(self, face: str) -> list[Look]:
        if self.has_seen(face):
            return deck_looks(self.eye, face)
        card = draw_face(face, self.eye.card_size)
        looks = self.eye.look([turned(card, turn) for turn in range(4)])
        return [replace(look, source=(face, turn)) for turn, look in enumerate(looks)]

    def draw(self, image: Source | Look, text: str, place: Place | str | None = None) -> Image.Image | None:
        """The picture with the thing drawn over its ink, or None if it has no drawing that fits.

        `place` is a `Place` or its code. Without one, the thing is drawn wherever it fits best.
        """
        if isinstance(image, Look):
            card, ink = image.card, image.ink
        else:
            size = min(max(image.size), MAX_SIZE) if isinstance(image, Image.Image) else _DRAWN_SIZE
            card = read_blot(image, size)
            ink = Ink(card)
        concept = self.language.find(text)
        drawings = drawings_of(text) or (drawings_of(concept.name) if concept else [])
        fit = ink.good_fit(drawings, Place.parse(place) if isinstance(place, str) else place)
        return painted(card, fit) if fit else None

    def rank(self, image: Source | Look | None, category: str | None, clues: Clues = ()) -> list[Reading]:
        """Every candidate, best first, given the picture and the (question, answer) pairs."""
        candidates = np.flatnonzero(self.members(category))
        look = None if image is None else self.look(image)
        belief = normalised(self.evidence(look, clues, category=category)[candidates])
        places = (
            [None] * len(belief) if look is None else [look.places[n] for n in look.evidence[:, candidates].argmax(0)]
        )
        return [
            Reading(self.names[candidates[n]], float(belief[n]), places[n]) for n in np.argsort(-belief, kind="stable")
        ]

    def evidence(
        self, look: Look | None, clues: Clues = (), *, doubt: float = DOUBT, category: str | None = None
    ) -> Belief:
        """For each of `concepts()`, the log odds from its familiarity, the picture and the clues."""
        odds: Belief = (
            _FAMILIARITY * self.familiarity if look is None else _FAMILIARITY_IN_INK * self.familiarity + look.anywhere
        )
        for question, yes in clues:
            chances = self.chances(question, look, category)
            odds += np.log(doubt + (1 - 2 * doubt) * (chances if yes else 1 - chances))
        return odds

    def chances(self, question: str, look: Look | None = None, category: str | None = None) -> NDArray[np.floating]:
        """For each of `concepts()`, the chance of a yes if it were the secret."""
        return self.language.chances(question, None if look is None else partial(_picture_chances, look), category)

    def answer(
        self,
        secret: str,
        question: str,
        image: Source | Look | None = None,
        *,
        place: Place | None = None,
        category: str | None = None,
    ) -> Answer:
        """Questions about the picture are about `place`, or else wherever the secret shows best.

        `category` picks the sense of a word that has several.
        """
        sighting = None if image is None else self._sighting(secret, self.look(image), place, category)
        if self.answers == "clip":
            return answer_by_similarity(self.eye, secret, question, sighting)
        return self.language.answer(secret, question, sighting.chance if sighting else None, category=category)

    def closeness(self, secret: str, guess: str, *, category: str | None = None) -> float:
        """From 0 to 1, which is the same thing."""
        return self.language.closeness(secret, guess, category=category)

    def screen(self, question: str, category: str) -> str | None:
        """Why the question must be handed back, if it must. The secret plays no part in that."""
        return self.language.screen(question, category)

    def fits(self, text: str, category: str) -> bool | None:
        """Whether the answer is in the category; None for a word that it does not know."""
        concept = self.language.find(text, category=category)
        return None if concept is None else category in concept.categories

    def _sighting(self, secret: str, look: Look, place: Place | None, category: str | None) -> Sighting:
        concept = self.language.find(secret, category=category)
        if place is None and concept:
            place = look.place_of(self._numbers[concept.name])
        elif place is None:
            place = look.places[int((look.vectors @ self.eye.describe([secret])[0]).argmax())]
        thing = concept.name if concept else secret
        return Sighting(self.eye, look, place, thing, lambda fact: self.language.answer(thing, fact).yes)


def normalised(log_odds: Belief) -> Belief:
    odds = np.exp(log_odds - log_odds.max())
    belief: Belief = odds / odds.sum()
    return belief


def _picture_chances(look: Look, question: PictureQuestion) -> Scores:
    """A Doctor does not know the Patient's place, only where each concept would be seen."""
    answers: Sequence[bool | None] = [geometry_says(place, question) for place in look.places]
    chances = np.array([0.5 if answer is None else 0.15 + 0.7 * answer for answer in answers], np.float32)
    by_concept: Scores = chances @ np.exp(look.evidence - look.anywhere)
    return by_concept
