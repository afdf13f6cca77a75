"""Making a challenge for a friend, and seeing how friends did."""

import random
import re
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from ai_inkblot.cards import CATEGORIES, draw_face, full_deck, turned
from ai_inkblot.cards.deck import shipped_suits
from ai_inkblot.engine import InvalidActionError
from ai_inkblot.games.inkblot import Sight
from ai_inkblot.games.solo.rules import Puzzle
from ai_inkblot.hosts.solo import schedule
from ai_inkblot.hosts.solo.codes import Challenge, challenge_of, code_of
from ai_inkblot.hosts.solo.host import SoloHost
from ai_inkblot.hosts.solo.lessons import lessons_of_challenge, named_thing
from ai_inkblot.hosts.solo.summary import friends_result, invitation, tidy_name
from ai_inkblot.hosts.solo.wording import secret_in_words
from ai_inkblot.vision.outline import GRID
from ai_inkblot.vision.places import Place, ink_at

if TYPE_CHECKING:
    from ai_inkblot.mind import Mind

Json = dict[str, Any]
_LISTED = 50
_HALVES = {"top": (0, 0.5), "left": (0, 0.5), "bottom": (0.5, 1), "right": (0.5, 1)}
_MIDDLE, _ALL = (0.25, 0.75), (0, 1)
_PLACE_WORDS = {*_HALVES, "middle", "pair", "whole"}
_SAME_WORDS = {"centre": "middle", "center": "middle", "each": "pair", "both": "pair", "sides": "pair", "all": "whole"}


@dataclass(frozen=True)
class Draft:
    """A challenge as far as its maker has got. Nothing is kept until it is whole."""

    face: str
    word: str
    turn: int = 0
    place: str = "whole"
    category: str | None = None
    answers: dict[str, bool | None] = field(default_factory=dict)  # None is "can't say".
    name: str = ""


def card_to_read(host: SoloHost) -> str:
    coming = schedule.coming_faces(host.today)
    return random.choice([card.face for card in full_deck() if card.face not in coming])


def place_from_words(text: str) -> str:
    """The code of a place such as "top left", or "each side at the bottom"."""
    words = {_SAME_WORDS.get(word, word) for word in re.findall(r"\w+", text.lower())} & _PLACE_WORDS
    if "whole" in words or not text.strip():
        return "whole"
    if {"left", "right"} <= words:
        words = words - {"left", "right"} | {"pair"}
    if not words or {"top", "bottom"} <= words:
        raise InvalidActionError(
            "Say where as top, bottom left, middle, each side or the like, or whole for all of it."
        )
    otherwise = _MIDDLE if "middle" in words else _ALL
    top, bottom = next((_HALVES[word] for word in words & {"top", "bottom"}), otherwise)
    left, right = (
        (0, 0.5) if "pair" in words else next((_HALVES[word] for word in words & {"left", "right"}), otherwise)
    )
    return Place("pair" if "pair" in words else "part", (left, top, right, bottom)).code


def next_step(host: SoloHost, draft: Draft) -> Json:
    """What the AI still `needs`: a "category", or an "answer" to its `question`. With neither, it is made."""
    from ai_inkblot.players.solo.stand_in import INTERVIEW, next_question

    mind, sight = host.minds.untaught(), _checked_sight(draft)
    thing, concept = named_thing(mind, sight.text, draft.category or "")
    if concept:
        category = _category_for(concept.categories, draft)
        return _made(host, Challenge(Puzzle("challenge", draft.face, category, thing, sight.turn, sight.place)), draft)
    if draft.category is None:
        return {"needs": "category", "word": thing, "categories": CATEGORIES}
    answers = _checked_answers(mind, draft)
    if question := next_question(mind, draft.category, draft.answers):
        return {"needs": "answer", "word": thing, "question": question, "number": len(answers) + 1, "of": INTERVIEW}
    puzzle = Puzzle("challenge", draft.face, draft.category, thing, sight.turn, sight.place)
    return _made(host, Challenge(puzzle, answers), draft)


def _checked_sight(draft: Draft) -> Sight:
    if shipped_suits(draft.face) is None or draft.category not in (None, *CATEGORIES):
        raise InvalidActionError("That card or category is not of this deck; start the challenge again.")
    sight = Sight(draft.word, draft.turn, (place := Place.parse(draft.place)).code)
    if not all(ink.any() for ink in ink_at(turned(draw_face(draft.face, GRID), sight.turn), place, None)):
        raise InvalidActionError("There is no ink there; point at a part of the blot.")
    return sight


def _checked_answers(mind: "Mind", draft: Draft) -> tuple[tuple[str, bool], ...]:
    if not set(draft.answers) <= set(mind.language.question_bank()[0]):
        raise InvalidActionError("The AI did not ask that; start the challenge again.")
    return tuple((question, yes) for question, yes in draft.answers.items() if yes is not None)


def _category_for(categories: tuple[str, ...], draft: Draft) -> str:
    """The maker's choice if the word fits it, and otherwise the word's main one."""
    return draft.category if draft.category and draft.category in categories else categories[0]


def _made(host: SoloHost, challenge: Challenge, draft: Draft) -> Json:
    from ai_inkblot.players.solo.par import panel_scores, par_of

    par = par_of(panel_scores(host.minds.with_lessons(lessons_of_challenge(challenge)), challenge.puzzle))
    code = code_of(replace(challenge, puzzle=replace(challenge.puzzle, par=par)), host.player)
    with host.record(to_write=True) as record:
        host.room.make_room(record, host.today)
        record.add_challenge(code, host.today.isoformat(), tidy_name(draft.name))
    return {"needs": None} | _about(host, challenge_of(code).puzzle) | {"friends": []} | makers_view(host, code)


def makers_view(host: SoloHost, code: str) -> Json:
    """Empty unless this player made the challenge."""
    puzzle = challenge_of(code).puzzle
    assert puzzle.code is not None
    with host.record() as record:
        _, is_own = record.maker(puzzle.code)
        if not is_own:
            return {}
        friends = record.friends_games(puzzle.code, _LISTED)
    return _about(host, puzzle) | {"friends": list(map(friends_result, friends))}


def made_by(host: SoloHost) -> list[Json]:
    """This player's latest challenges."""
    with host.record() as record:
        listed = record.challenges(_LISTED)
    return [_about(host, challenge_of(code).puzzle) | {"made": made, "played": played} for code, made, played in listed]


def _about(host: SoloHost, puzzle: Puzzle) -> Json:
    return {
        "code": puzzle.code,
        "link": invitation(host.site, "challenge", puzzle.code),
        "face": puzzle.face,
        "turn": puzzle.turn,
        "category": puzzle.category,
        "seen": secret_in_words(puzzle),
        "par": puzzle.par,
    }
