"""Runs one game for the people at the keyboard: shows the table, asks them for moves, and paces the AI's."""

import re
from concurrent.futures import Future, wait

from ai_inkblot.cli.inkblot import notes, scenes
from ai_inkblot.cli.inkblot.lessons import Lessons
from ai_inkblot.cli.inkblot.opponents import Opponents
from ai_inkblot.cli.inkblot.prompts import HELP, Prompts
from ai_inkblot.cli.terminal import commands
from ai_inkblot.cli.terminal.background import Result
from ai_inkblot.cli.terminal.pictures import open_picture
from ai_inkblot.cli.terminal.screen import Prompt, QuitError, Scene, Screen
from ai_inkblot.cli.terminal.slides import Slides
from ai_inkblot.engine import Action, InvalidActionError, Move, RefusedError
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import (
    Answer,
    Ask,
    Award,
    CantSay,
    Correct,
    Guess,
    Pass,
    Phase,
    TakeBack,
    TakeToken,
    View,
    Write,
)
from ai_inkblot.games.inkblot.turns import guess_objection
from ai_inkblot.hosts.inkblot import replies
from ai_inkblot.hosts.inkblot.host import InkblotTable
from ai_inkblot.hosts.inkblot.narration import already_answered, narration
from ai_inkblot.hosts.questions import Asked, Named, Repeated, Unusable

_UNNOTICED_SECONDS = 0.2
_BEAT = 1 / 3  # Of the pause.


class _InterruptedError(Exception):
    """Someone took the token or fixed an answer, so whatever was being asked or thought is out of date."""


class Keyboard:
    def __init__(self, table: InkblotTable, opponents: Opponents, screen: Screen, pause: float) -> None:
        self._table = table
        self._opponents = opponents
        self._screen = screen
        self._pause = pause
        self._seats = table.state.setup.seats
        self._people = [number for number, seat in enumerate(self._seats) if not seat.is_ai]
        self._scene = scenes.table(table.view())
        self._turn = 0  # How a Patient is holding the card before writing.
        self._typed_ahead: dict[type[Action], str] = {}
        self._kept_guesses: dict[tuple[int | None, int], str] = {}  # By seat and round.
        self._lessons = Lessons(opponents, screen)

    def play(self) -> bool:
        """Play to the end. Returns whether the people want another game."""
        if all(move.seat is None for move in self._table.moves):
            self._show(scenes.welcome(self._table.view()))
            self._ask(self._prompts().welcome(), is_in_play=False)
        while not self._table.is_over:
            try:
                self._next_move()
            except RefusedError as refusal:
                self._screen.notify(str(refusal), is_problem=True)
            except _InterruptedError:
                pass
        self._show(scenes.ending(self._table.view()))
        while (reply := self._ask(self._prompts().rematch(), is_in_play=False)) is not None:
            if (again := commands.yes_or_no(reply)) is not None:
                return again
        return False

    def _next_move(self) -> None:
        self._show_table()
        has_ai_move = any(seat.is_ai and self._table.view(n).open_actions for n, seat in enumerate(self._seats))
        move = self._await(self._opponents.poll(self._table)) if has_ai_move else None
        if move is not None and move.seat is not None:
            self._pace(move)
            self._tell(self._table.act(move.seat, move.action, move.reason))
        elif people := [seat for seat in self._table.waiting_for if seat in self._people]:
            self._act(people[0], self._action_of(self._table.view(people[0])))
        else:
            raise RuntimeError("An AI player must move but chose nothing.")

    def _act(self, seat: int, action: Action) -> None:
        """A person's move."""
        self._tell(self._opponents.host.play(self._table, seat, action))

    def _tell(self, move: Move) -> None:
        action, text = move.action, narration(self._seats[move.seat or 0], move)
        if isinstance(action, Pass | TakeToken | Correct | CantSay | TakeBack) or getattr(action, "wording", None):
            self._screen.notify(text)
        else:
            self._screen.narrate(text)
        if isinstance(action, Write):
            self._opponents.size_up_next_cards(self._table.state)
        if isinstance(action, Award):
            self._turn = 0
            self._typed_ahead.pop(Ask, None)
            self._reveal()

    def _reveal(self) -> None:
        view = self._table.view()
        slides: Slides | None = notes.slides_of(view.history[-1])
        while slides:
            self._show(scenes.reveal(view, slides))
            reply = self._ask(self._prompts().after_reveal(slides.keys), is_in_play=False)
            if slides := slides.after(commands.command(reply or "")):
                self._screen.narrate(slides.caption)

    def _pace(self, move: Move) -> None:
        """Before an AI moves, give people time to read, and the first chance at the token."""
        view, prompts = self._table.view(), self._prompts()
        if self._who_can(TakeBack):
            prompt = prompts.take_back_chance(2 * self._pause)
        elif self._who_can(TakeToken) and not isinstance(move.action, Answer | CantSay):
            prompt = prompts.token_chance(self._pause * (1 if view.turns else 2))
        elif view.phase is Phase.GUESS:
            if not (self._who_can(Correct) and view.waiting_for == (move.seat,)):
                return
            prompt = prompts.fix_chance(self._pause)
        elif view.phase is Phase.WRITE or self._is_person_leading(view):
            return
        else:
            prompt = prompts.beat(self._pause * (1 if view.phase is Phase.AWARD else _BEAT))
        if Action not in self._typed_ahead:
            self._keep(self._ask(prompt))

    def _keep(self, reply: str | None) -> None:
        """Hold a line typed out of turn: a script's for its next prompt, a Doctor's for their next question."""
        view = self._table.view()
        may_yet_ask = view.phase in (Phase.WRITE, Phase.QUESTIONS) and self._people != [view.patient]
        if reply and self._screen.is_scripted:
            self._typed_ahead[Action] = reply
        elif reply and self._is_person_leading(view):
            self._typed_ahead[Guess] = reply
        elif reply and may_yet_ask:
            self._typed_ahead[Ask] = reply
            self._screen.notify(f"Kept for your turn: {reply}")

    def _await(self, job: Future[Result]) -> Result:
        while not wait([job], _UNNOTICED_SECONDS).done:
            self._keep(self._ask(self._prompts().waiting(job, self._opponents.is_loaded)))
        result = job.result()
        if notices := self._opponents.take_notices():
            self._screen.notify(" ".join(notices))
        return result

    def _action_of(self, view: View) -> Action:
        prompts = self._prompts()
        if view.can(Write):
            return self._write(view)
        if view.can(Answer):
            if commands.command(reply := self._reply(prompts.answer(view), Answer)) == "can't say":
                return CantSay()
            if (yes := commands.yes_or_no(reply)) is None:
                raise InvalidActionError("The Patient says only yes or no; type y or n, or s if you can't say.")
            return Answer(yes)
        if view.can(Award):
            if (cubes := replies.cubes(self._reply(prompts.award(view), Award), len(view.guesses))) is None:
                raise InvalidActionError(f"Type one, two or three guess numbers, from 1 to {len(view.guesses)}.")
            return Award(cubes)
        if view.can(Guess):
            return self._guess(view)
        return self._question(view, self._reply(prompts.question(view), Ask))

    def _question(self, view: View, reply: str) -> Ask | Pass:
        if not reply:
            raise InvalidActionError("Type a question, or type pass.")
        if commands.command(reply) == "pass":
            return Pass()
        question = Ask(dict(zip("12", view.offers, strict=False)).get(reply, reply))
        match self._await(self._opponents.read_typed(question.text, view)):
            case Asked(text):
                return Ask(text)
            case Named() as named:
                return self._offer_guess(view, named)
            case Repeated(earlier):
                self._screen.notify(already_answered(earlier))
                raise _InterruptedError
            case Unusable(reason):
                raise InvalidActionError(reason)

    def _offer_guess(self, view: View, named: Named) -> Ask | Pass:
        """Any reply but the offered ones is taken as the next try at a question."""
        if view.own_guess is not None:
            advice = f"to ask about it, type “{named.question}”" if named.question else "ask what the thing is like"
            raise InvalidActionError(f"That is a guess, and yours is locked; {advice}.")
        guess = Guess(named.name).text
        reply = self._reply(self._prompts().offer_guess(view, named), Ask)
        if named.question and commands.command(reply) == "ask":
            return self._question(view, named.question)
        is_accepted = commands.yes_or_no(reply)
        if is_accepted is None and reply:
            return self._question(view, reply)
        if is_accepted:
            self._kept_guesses[view.seat, view.round_number] = guess
        if is_accepted and view.can(TakeToken):
            self._act(view.seat or 0, TakeToken())
        elif is_accepted:
            self._screen.notify(f"Kept for your guess: {guess}")
        raise _InterruptedError

    def _guess(self, view: View) -> Guess:
        """A guess may be put as a question: "is it a moth?"."""
        kept = self._kept_guesses.pop((view.seat, view.round_number), "")
        guess = Guess(kept or self._reply(self._prompts().guess(view), Guess))
        typed = self._await(self._opponents.read_typed(guess.text, view)) if guess_objection(guess.text) else None
        return Guess(typed.name) if isinstance(typed, Named) and not typed.question else guess

    def _write(self, view: View) -> Write:
        self._opponents.prepare(self._table)
        while quarter := commands.quarter_turn(reply := self._reply(self._prompts().write(view), Write)):
            self._turn = (self._turn + quarter) % 4
            self._show_table()
        if commands.command(reply) == "pass":
            raise InvalidActionError("The Patient cannot pass; turn the card until something appears.")
        written = Write(reply, self._turn)
        if self._await(self._opponents.fits(written.text, view.category)) is False:
            keep = None
            while keep is None:
                keep = commands.yes_or_no(self._reply(self._prompts().keep_answer(view), Answer))
            if not keep:
                raise _InterruptedError
        return written

    def _reply(self, prompt: Prompt, wanted: type[Action]) -> str:
        return self._typed_ahead.pop(wanted, "") or self._typed_ahead.pop(Action, "") or self._ask(prompt) or ""

    def _ask(self, prompt: Prompt, *, is_in_play: bool = True) -> str | None:
        """Ask, and deal with whatever may be said at any prompt."""
        while reply := self._screen.ask(prompt):
            command, guess = commands.command(reply), replies.claim(reply)
            if is_in_play and guess and self._who_can(Guess):  # The token has gone, but the guess is wanted.
                return guess
            if is_in_play and guess is not None:
                self._take_token(guess)
            elif is_in_play and command == "fix":
                self._fix()
            elif is_in_play and (command == "take back" or (command == "undo" and self._who_can(TakeBack))):
                self._act((self._who_can(TakeBack) or [self._table.view(self._people[0])])[0].seat or 0, TakeBack())
                raise _InterruptedError
            elif wrong := re.fullmatch(r"/?wrong\s*(\d*)", reply, re.IGNORECASE):
                history = self._table.view().history
                self._lessons.mark_wrong(history[-1] if history else None, wrong[1])
            elif command == "undo":
                self._lessons.undo()
            elif not self._look_up(command):
                break
        return reply

    def _look_up(self, command: str | None) -> bool:
        view = self._table.view()
        if command == "quit":
            raise QuitError
        if command == "help":
            self._screen.page(HELP)
        elif command == "why" and view.history:
            self._screen.page(notes.round_notes(view.history[-1], notes.slides_of(view.history[-1])))
        elif command == "why":
            self._screen.notify("Minds can be read once a round has ended.")
        elif command == "scores":
            self._screen.page(self._scene.transcript)
        elif command == "open" and self._scene.picture:
            try:
                self._screen.notify(f"The full picture is in {open_picture(self._scene.picture)}")
            except InkblotError as error:
                self._screen.notify(str(error), is_problem=True)
        else:
            return False
        return True

    def _take_token(self, guess: str) -> None:
        able = self._who_can(TakeToken)
        if len(able) > 1:
            reply = (self._screen.ask(self._prompts().who_knows(able)) or "").casefold()
            named = [view for view in able if reply == self._seats[view.seat or 0].name.casefold()]
            able = named or [view for number, view in enumerate(able, 1) if reply == str(number)]
            if not able:
                raise _InterruptedError
        # With nobody able, a person tries all the same, so that the rules give the reason.
        doctors = [seat for seat in self._people if seat != self._table.view().patient]
        self._act((able[0].seat or 0) if able else (doctors or self._people or [0])[0], TakeToken())
        self._typed_ahead[Guess] = guess
        raise _InterruptedError

    def _fix(self) -> None:
        view = self._table.view()
        if view.patient is None or view.patient not in self._people:
            raise InvalidActionError("Only the Patient may correct an answer; wait for your round.")
        self._act(view.patient, Correct(not (view.clues and view.clues[-1][1])))
        raise _InterruptedError

    def _is_person_leading(self, view: View) -> bool:
        """Whether a person has taken the token and has yet to write."""
        return view.lead in self._people and view.lead not in view.guessed

    def _who_can(self, action_type: type[Action]) -> list[View]:
        return [view for view in map(self._table.view, self._people) if view.can(action_type)]

    def _prompts(self) -> Prompts:
        return Prompts(self._table.view(), [self._table.view(seat) for seat in self._people])

    def _show_table(self) -> None:
        # A shared screen shows only what an onlooker may know.
        view = self._table.view(self._people[0] if len(self._people) == 1 else None)
        self._show(scenes.table(view, self._turn if view.phase is Phase.WRITE else None))

    def _show(self, scene: Scene) -> None:
        self._scene = scene
        self._screen.show(scene)
        self._opponents.load(self._screen.progress)
