"""An AI player's reasons, as a player would say them. The figures choose what is said; the manner only how."""

from collections.abc import Sequence
from typing import Literal

from ai_inkblot.language import Answer
from ai_inkblot.language.english.words import with_article, words_of
from ai_inkblot.players.personalities import Manner

Ideas = Sequence[tuple[str, float]]  # What a Doctor has in mind, the likeliest first, each with its chance.
Sureness = Literal["sure", "leaning", "torn", "lost"]
Nearness = Literal["right", "close", "some way off", "far"]

_SURE, _LEANING, _LOST = 0.7, 0.35, 0.15  # The chance of the likeliest idea.
_CLEAR_LEAD = 1.5  # An idea must be this many times as likely as the next for the Doctor to lean towards it.
_CLOSE, _FAR = 0.5, 0.25
_SURE_OF_AN_ANSWER, _UNSURE_OF_AN_ANSWER = 0.85, 0.75

# In each table, a bar parts the ways in which one manner says one thing.
_IDEAS: dict[Sureness, dict[Manner, str]] = {
    "sure": {
        "careful": "It all pointed to {first}.|I could see little else but {first}.",
        "bold": "It had to be {first}.|My money was on {first}, all of it.",
        "merry": "I just knew it was {first}!|Oh, it was surely {first}!",
        "dry": "By then it was plainly {first}.|I had it down as {first}.",
    },
    "leaning": {
        "careful": "I leaned towards {first}, without ruling out {second}.|Probably {first}, I thought, or {second}.",
        "bold": "My gut said {first}. Failing that, {second}.|I smelled {first}, or else {second}.",
        "merry": "I had a feeling it was {first}, or maybe {second}!|I was hoping for {first}, or else {second}!",
        "dry": "Most likely {first}. Possibly {second}.|My first choice was {first}, my second {second}.",
    },
    "torn": {
        "careful": "I was weighing {first} against {second}.|I could make a case for {first} or for {second}.",
        "bold": "I had my eye on {first} and {second}.|It was {first} or {second}, for my money.",
        "merry": "I kept going back and forth: {first}? Or {second}?|Maybe {first}! Or no, {second}!",
        "dry": "Could have been {first}. Could have been {second}.|My short list began with {first} and {second}.",
    },
    "lost": {
        "careful": "Too soon to say, though {first} had crossed my mind.|I had little to go on. Perhaps {first}?",
        "bold": "Wide open. I'd have said {first}, if pushed.|I was hunting in the dark, with half an eye on {first}.",
        "merry": "No idea! Maybe {first}?|It could have been anything, even {first}!",
        "dry": "I had nothing much. Perhaps {first}.|Anyone's guess. Mine was {first}.",
    },
}
_TOKEN: dict[Literal["sure", "leaning", "gambling"], dict[Manner, str]] = {
    "sure": {
        "careful": "I had heard enough to be sure.",
        "bold": "I had it, so why wait?",
        "merry": "I knew it, and I couldn't sit still!",
        "dry": "There was little left to ask.",
    },
    "leaning": {
        "careful": "I wasn't certain, but I was ready.",
        "bold": "A good hunch is enough for me.",
        "merry": "I had a hunch, and I jumped!",
        "dry": "The odds were good enough.",
    },
    "gambling": {
        "careful": "It was a risk, and I knew it.",
        "bold": "A pure gamble, and I'd do it again.",
        "merry": "I just went for it!",
        "dry": "A long shot, but the bonus was there.",
    },
}
_PASS: dict[Manner, str] = {
    "careful": "No question that I could think of would have helped.",
    "bold": "Nothing worth asking.",
    "merry": "I'd run out of good questions!",
    "dry": "I had no useful question.",
}
_ANSWERS: dict[Literal["sure", "fairly sure", "unsure"], dict[Manner, str]] = {
    "sure": {
        "careful": "I was confident of that.|That one was clear.|I had no doubt there.|That needed little thought.",
        "bold": "No doubt about it.|Easy.|Dead certain.|I didn't even blink.",
        "merry": "An easy one!|I knew that one!|Ooh, good question!|No trouble at all!",
        "dry": "Plain enough.|A simple one.|A matter of fact.|Not much to ponder.",
    },
    "fairly sure": {
        "careful": "I believe that was right.|I had only a small doubt.",
        "bold": "Sure enough.|I'd bet on it.",
        "merry": "I'm pretty sure!|I think so, anyway!",
        "dry": "Fairly sure.|Near enough certain.",
    },
    "unsure": {
        "careful": "That one could be argued either way.",
        "bold": "A close call, but I made it.",
        "merry": "Ooh, that was a tricky one!",
        "dry": "Debatable.",
    },
}
_SOURCES = {
    "from the picture": "I went by what I saw in the ink.",
    "from the written word": "I went by the spelling.",
    "estimated from similar things": "I went by similar things.",
    "a guess from related words": "I went by related words.",
    "as you corrected it": "I had been taught that.",
}
_VERDICTS: dict[Nearness, dict[Manner, str]] = {
    "right": {"careful": "Just so", "bold": "Nailed it", "merry": "Yes, that's it", "dry": "Correct"},
    "close": {"careful": "Very near", "bold": "Close", "merry": "So close", "dry": "Nearly"},
    "some way off": {"careful": "Some way off", "bold": "Warmish", "merry": "Nice try", "dry": "Not that close"},
    "far": {"careful": "Rather far off", "bold": "Miles off", "merry": "Oh dear, no", "dry": "Hardly"},
}


class Voice:
    """`moment` picks among the ways of saying a thing. They come in turn, so that a player does not parrot itself."""

    def __init__(self, manner: Manner = "dry", moment: int = 0) -> None:
        self._manner, self._moment = manner, moment

    def ideas(self, ideas: Ideas) -> str:
        first, second = (with_article(name) for name, _ in ideas[:2])
        return self._one_of(_IDEAS[_sureness(ideas)]).format(first=first, second=second)

    def taking_the_token(self, chance: float) -> str:
        return self._one_of(_TOKEN["sure" if chance >= _SURE else "leaning" if chance >= _LEANING else "gambling"])

    def passing(self) -> str:
        return self._one_of(_PASS)

    def guessing(self, guess: str, sighting: str, ideas: Ideas) -> str:
        said = [self.ideas(ideas)]
        if guess != ideas[0][0]:
            said.append(f"I wrote {guess}, as it was nearest to most of my ideas.")
        if sighting != with_article(guess):  # It then says where.
            said.append(f"I could see {sighting}.")
        return " ".join(said)

    def answering(self, question: str, answer: Answer) -> str:
        """How sure it was, how it read the question if that is news, and what it went by unless that is the usual."""
        if answer.confidence >= _SURE_OF_AN_ANSWER:
            said = [self._one_of(_ANSWERS["sure"])]
        else:
            said = [self._one_of(_ANSWERS["unsure" if answer.confidence < _UNSURE_OF_AN_ANSWER else "fairly sure"])]
        reading, _, sources = answer.understood.rpartition(": ")
        if not reading:  # As with `--answers clip`.
            said.append(f"I answered {sources}.")
        elif words_of(reading) != words_of(question):
            said.append(_sentence(f"I took it as {reading}"))
        said += [_SOURCES[source] for source in sources.split("; ") if source in _SOURCES]
        return " ".join(said)

    def judging(self, closeness: float, relation: str, *, is_right: bool, drew_lots: bool) -> str:
        nearness: Nearness = "close" if closeness >= _CLOSE else "some way off" if closeness >= _FAR else "far"
        verdict = self._one_of(_VERDICTS["right" if is_right else nearness])
        return _sentence(f"{verdict}: {relation}") + (" It tied with another, so I drew lots." if drew_lots else "")

    def _one_of(self, by_manner: dict[Manner, str]) -> str:
        ways = by_manner[self._manner].split("|")
        return ways[self._moment % len(ways)]


def _sentence(text: str) -> str:
    return text if text.endswith(('?"', "?”")) else f"{text}."


def _sureness(ideas: Ideas) -> Sureness:
    (_, first), (_, second) = ideas[:2]
    if first >= _SURE:
        return "sure"
    if first >= _LEANING and first >= _CLEAR_LEAD * second:
        return "leaning"
    return "torn" if first >= _LOST else "lost"
