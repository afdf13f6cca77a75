"""What the table says to people. Advice is fuller the first time they play each part."""

from concurrent.futures import Future
from typing import Any

from ai_inkblot.cli.terminal.screen import Key, Prompt
from ai_inkblot.cli.terminal.text import ACCENT, BLANK, BOLD, Line, line, padded
from ai_inkblot.games.inkblot import Correct, Phase, TakeBack, TakeToken, View
from ai_inkblot.hosts.inkblot import replies
from ai_inkblot.hosts.questions import Named

_GO_ON = Key("enter", "", "go on")
_ALWAYS = (Key("c-o", "open", "open picture"), Key("f1", "help", "help"))
# These wait for Enter: as instant keys, the rest of a typed "yes" would spill into the next prompt.
_YES_NO = (Key(None, "y", "yes"), Key(None, "n", "no"))

_RULES = (
    "The Patient turns the card any way up and secretly writes what it looks like, within the category.",
    "Doctors take turns to ask a yes-or-no question, or pass. “Is it a mammal?” is a question. “Is it a bat?” is a"
    " guess, and you are asked whether to make it.",
    "A Doctor may call “I know it!” at any moment, and must then guess at once. The lap is finished (not in a"
    " cut-throat game), and the others guess.",
    "The Patient shares 3 cubes among the closest guesses, not knowing whose they are. A caller who gets any cube"
    " gets 1 more. 10 cubes win.",
)
_KEYS = (
    ("!", "I know it", "take the token"),
    ("Ctrl-P", "pass", "ask nothing this turn"),
    ("← →", "turn", "as Patient, turn the card"),
    ("← →", "next", "after a round, see each drawing, and the bare ink"),
    ("Ctrl-R", "fix", "as Patient, correct your last answer"),
    ("", "back", "take back a question that was reworded"),
    ("", "wrong", "after a round, correct an AI's answer"),
    ("", "undo", "make it forget that correction"),
    ("Ctrl-O", "open", "open the full picture"),
    ("↑ ↓", "history", "see all the questions, and the scores"),
    ("Tab", "why", "after a round, what everyone was thinking"),
    ("Ctrl-C", "quit", "leave; every move is saved"),
)
HELP: list[Line] = [
    line((ACCENT, "How to play")),
    *(line(f"{number}. {rule}", hang=3) for number, rule in enumerate(_RULES, 1)),
    BLANK,
    line((ACCENT, "Press    or type")),
    *(line((BOLD, padded(key, 9) + padded(typed, 11)), does, hang=20) for key, typed, does in _KEYS),
]


class Prompts:
    """Prompts for one moment, made from the views of the people at the keyboard."""

    def __init__(self, public: View, people: list[View]) -> None:
        self._public = public
        self._people = people
        self._is_shared = len(people) > 1
        self._patient = "" if public.patient is None else public.seats[public.patient].name

    def welcome(self) -> Prompt:
        if self._is_shared:
            advice = f"{self._patient} is the first Patient. Secrets are hidden as you type them."
        else:
            advice = "You are the first Patient." if self._people[0].is_patient else "You start as a Doctor."
        return Prompt("Press Enter to begin", advice, [Key("enter", "", "begin"), *_ALWAYS], is_optional=True)

    def write(self, view: View) -> Prompt:
        kind = "thing in nature" if view.category == "nature" else view.category
        advice = f"{self._you(view, 'are')} the Patient. What {kind} does this look like?"
        if self._is_first(view):
            advice += " Turn the card until you see one. It may be all of the blot, or a part."
        keys = [Key("left", "turn", "turn"), Key("right", "turn back", "turn back"), *_ALWAYS]
        return Prompt(self._label(view, "I see"), advice + self._look_away(), keys, is_secret=self._is_shared)

    def keep_answer(self, view: View) -> Prompt:
        advice = f"That may not fit “{view.category}”, and the Doctors will rely on the category. You decide."
        return Prompt("Keep it? (y/n)", advice, [*_YES_NO, *_ALWAYS])

    def question(self, view: View) -> Prompt:
        advice = f"Your turn to ask {self._patient}."
        if view.lead is not None:
            advice = (
                f"Last question! Ask {self._patient}."
                if view.lead != view.seat
                else "Your guess is locked, but you may still ask."
            )
        elif self._is_first(view) and view.lap == 1:
            advice = f"Ask {self._patient} anything with a yes-or-no answer: “Is it big?”, “Is any of it at the top?”"
        elif self._is_first(view) and view.lap == 2:
            advice = "Ask again, or press ! to guess now. If that guess wins any cube, it earns 1 more."
        if view.offers:
            advice = f"Ask something else, or type {' or '.join('12'[: len(view.offers)])} to ask that."
        keys = self._keys(Key("c-p", "pass", "pass"))
        return Prompt(self._label(view, "Your question"), self._take_back_advice() + advice, keys, keeps_draft=True)

    def offer_guess(self, view: View, named: Named) -> Prompt:
        name = named.name
        effect = f"take the token and guess “{name}”" if view.can(TakeToken) else f"keep “{name}” as your guess"
        advice = f"That is a guess, and has cost no turn. Type y to {effect}, or ask something else."
        if named.question:
            advice += f" To ask “{named.question}”, type ask."
        keys = self._keys(*_YES_NO, *([Key(None, "ask", "ask it")] if named.question else []))
        return Prompt(self._label(view, "Guess it? (y/n)"), advice, keys)

    def answer(self, view: View) -> Prompt:
        assert view.pending is not None
        advice = "Answer truthfully, y or n. If neither is true, type s." if self._is_first(view) else ""
        private = f"you wrote: {view.secret}" if self._is_shared else ""
        return Prompt(
            self._label(view, "Yes or no?"), advice, self._keys(*_YES_NO, Key(None, "s", "can't say")), private=private
        )

    def guess(self, view: View) -> Prompt:
        advice = f"{self._you(view, 'have')} the token!" if view.lead == view.seat else "The questions are over."
        advice += f" What does {self._patient} see?" + (" Close guesses score too." if self._is_first(view) else "")
        label = self._label(view, "Your guess")
        return Prompt(
            label, self._take_back_advice() + advice + self._look_away(), self._keys(), is_secret=self._is_shared
        )

    def award(self, view: View) -> Prompt:
        def preview(reply: str) -> str:
            cubes = replies.cubes(reply, len(view.guesses)) or ()
            return "  ".join(f"{'◆' * n} {text}" for n, text in zip(cubes, view.guesses, strict=False) if n)

        advice = "Give 3 cubes to the closest. Type numbers, best first:"
        advice += "\n2      all three to guess 2\n2 1    two cubes, then one"
        advice += "\n2 1 3  one each" if len(view.guesses) > 2 else ""
        return Prompt(self._label(view, "Cubes to"), advice, _ALWAYS, preview=preview)

    def who_knows(self, views: list[View]) -> Prompt:
        names = ", ".join(f"{number} {_name(view)}" for number, view in enumerate(views, 1))
        return Prompt("Who knows it?", f"Type your number or name: {names}", [Key("enter", "", "cancel")])

    def token_chance(self, seconds: float) -> Prompt:
        advice = "Know it? Type ! and your guess."
        if not self._public.history and self._public.lap == 1:
            advice = "Know it already? Type ! and your guess, before anyone else. The table waits while you type."
        if not self._public.turns:
            advice = f"{self._patient} sees something, with the card this way up. What could it be?"
        return Prompt("", advice, self._keys(_GO_ON), keeps_draft=True, seconds=seconds)

    def take_back_chance(self, seconds: float) -> Prompt:
        return Prompt("", self._take_back_advice().strip(), self._keys(_GO_ON), keeps_draft=True, seconds=seconds)

    def fix_chance(self, seconds: float) -> Prompt:
        advice = "The Doctors are writing. This is the last chance to fix your last answer."
        return Prompt("", advice, self._keys(_GO_ON), seconds=seconds)

    def beat(self, seconds: float) -> Prompt:
        """A moment to read one move before the next."""
        advice = f"{self._patient} is weighing the guesses…" if self._public.phase is Phase.AWARD else ""
        return Prompt("", advice, self._keys(_GO_ON), keeps_draft=True, is_optional=True, seconds=seconds)

    def waiting(self, job: Future[Any], is_loaded: bool) -> Prompt:
        advice = "Thinking…" if is_loaded else "The AI is waking up, which takes a few seconds…"
        return Prompt("", advice, self._keys(), keeps_draft=True, until=job)

    def after_reveal(self, drawing_keys: list[Key]) -> Prompt:
        onward = Key("enter", "", "see the result" if self._public.winners else "next round")
        last = self._public.history[-1]
        advice = "If an answer was wrong, type wrong." if last.place and last.questions else ""
        keys = [onward, *drawing_keys[:1], Key("tab", "why", "read their minds"), *_ALWAYS, *drawing_keys[1:]]
        return Prompt("", advice, keys, is_optional=True)

    def rematch(self) -> Prompt:
        return Prompt("Play again? (y/n)", "", [*_YES_NO, *_ALWAYS], is_optional=True)

    def _keys(self, *first: Key) -> list[Key]:
        token = [Key("!", "I know it", "I know it!")] if any(view.can(TakeToken) for view in self._people) else []
        fix = [Key("c-r", "fix", "fix last answer")] if any(view.can(Correct) for view in self._people) else []
        back = [Key(None, "back", "take it back")] if any(view.can(TakeBack) for view in self._people) else []
        return [*first, *back, *token, *fix, *_ALWAYS]

    def _take_back_advice(self) -> str:
        """A line of its own, while someone here may take a question back."""
        asker = next((view for view in self._people if view.can(TakeBack)), None)
        if asker is None:
            return ""
        whose = f"{_name(asker)} meant" if self._is_shared else "you meant"
        return f"Is “{asker.questions[-1].answered}” not what {whose}? Type back, and ask again for free.\n"

    def _label(self, view: View, text: str) -> str:
        return f"{_name(view)} · {text}" if self._is_shared else text

    def _you(self, view: View, verb: str) -> str:
        return f"{_name(view)}, you {verb}" if self._is_shared else f"You {verb}"

    def _look_away(self) -> str:
        return " Others, look away!" if self._is_shared else ""

    def _is_first(self, view: View) -> bool:
        return all((reveal.patient == view.seat) != view.is_patient for reveal in view.history)


def _name(view: View) -> str:
    return view.seats[view.seat or 0].name
