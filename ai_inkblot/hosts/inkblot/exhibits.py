"""What a reveal shows on the card, one thing after another: the answer, what else it could have been, and guesses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ai_inkblot.drawings.naming import drawings_of
from ai_inkblot.drawings.pointing import pointing_words
from ai_inkblot.games.inkblot import Reveal, Sight
from ai_inkblot.players.inkblot.wording import place_in_words, sighting_in_words
from ai_inkblot.vision.places import Place
from ai_inkblot.vision.reveal import fit_on_card

Role = Literal["answer", "first", "other", "guess"]  # "first" is what a solo player saw before asking.
Candidates = Sequence[tuple[Role, Sight]]

_TURNS = ("", ", with the card turned left", ", with the card the other way up", ", with the card turned right")
_OPENINGS = {
    "answer": "",
    "first": "You first saw {}. ",
    "other": "It could also have been {}. ",
    "guess": "One guess fits: {}. ",
}


@dataclass(frozen=True)
class Exhibit:
    number: int  # Among the candidates, which is how a page asks for its picture.
    role: Role
    sight: Sight
    caption: str


def candidates(answer: Sight, others: Iterable[Sight], guesses: Iterable[str]) -> Candidates:
    """Listing them costs nothing. Which of them can be drawn is left to `exhibits`."""
    listed: list[tuple[Role, Sight]] = [("answer", answer)]
    listed += [("other", sight) for sight in others]
    listed += [("guess", Sight(text, answer.turn)) for text in guesses]
    return tuple(listed)


def round_candidates(reveal: Reveal) -> Candidates:
    answer = Sight(reveal.secret, reveal.turn, reveal.place)
    return candidates(answer, reveal.others, (guess.text for guess in reveal.guesses))


def exhibits(face: str, listed: Candidates) -> list[Exhibit]:
    """Those with a drawing that fits, each thing once. An AI's answer that has none is outlined."""
    shown, answer_turn = [], listed[0][1].turn
    drawn_names: set[str] = set()
    for number, (role, sight) in enumerate(listed):
        names = {drawing.name for drawing in drawings_of(sight.text)}
        if names & drawn_names:
            continue
        drawn_names |= names
        if fit := fit_on_card(face, sight.turn, sight.text, sight.place):
            seen = sighting_in_words(fit.drawing.name, fit.place) + _TURNS[(sight.turn - answer_turn) % 4]
            shown.append(Exhibit(number, role, sight, _OPENINGS[role].format(seen) + pointing_words(fit)))
        elif role == "answer" and sight.place:
            shown.append(Exhibit(number, role, sight, place_in_words(Place.parse(sight.place))))
    return shown
