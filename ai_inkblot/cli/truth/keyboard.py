"""Runs one day for the people at the keyboard: shows each their own view, asks for their moves, paces the AI's."""

from ai_inkblot.cli.terminal import commands
from ai_inkblot.cli.terminal.screen import Prompt, QuitError, Scene, Screen
from ai_inkblot.cli.truth import prompts, scenes
from ai_inkblot.engine import Action, InvalidActionError, Move, RefusedError
from ai_inkblot.games.truth import Accuse, Answer, Approach, Confirm, Draw, Mark, StartRound, TimeUp, View, Wait
from ai_inkblot.games.truth.questions import chosen
from ai_inkblot.games.truth.view import OpenApproach
from ai_inkblot.hosts.truth.at_keyboard import KeyboardDay


class Keyboard:
    """People who share a keyboard pass it round. Between their moves the screen shows only what is public."""

    def __init__(self, day: KeyboardDay, screen: Screen, pause: float) -> None:
        self._day, self._table = day, day.table
        self._screen = screen
        self._pause = pause
        self._seats = day.table.state.seats
        self._people = [number for number, seat in enumerate(self._seats) if not seat.is_ai]
        self._is_shared = len(self._people) != 1
        self._viewer = None if self._is_shared else self._people[0]

    def play(self) -> bool:
        """Play to the end. Returns whether the people want another day."""
        if not self._table.moves:
            self._show_and_wait(scenes.welcome(self._table.view()), prompts.go_on("Press Enter to be dealt a card."))
        elif self._table.state.round:
            self._catch_up()
        while not self._table.is_over:
            try:
                step = self._day.step()
                self._tell(step if isinstance(step, Move) else self._day.play(step, self._action_of(step)))
            except RefusedError as refusal:
                self._screen.notify(str(refusal), is_problem=True)
        self._screen.show(scenes.ending(self._table.view()))
        while (reply := self._ask(prompts.rematch())) is not None:
            if (again := commands.yes_or_no(reply)) is not None:
                return again
        return False

    def _tell(self, move: Move) -> None:
        match move.action:
            case StartRound():
                self._show_and_wait(self._table_scene(), prompts.go_on(meaning="start the clock"))
            case Mark():
                self._tell_outcome()
            case Wait():
                self._look_away()
            case TimeUp():
                self._screen.narrate("Time is up.")
                self._show_and_wait(self._table_scene(), prompts.go_on("The Lab Fire guesses…", seconds=self._pause))
            case Accuse():
                self._look_away()
                self._show_and_wait(scenes.reveal(self._table.view()), prompts.after_reveal(self._table.view()))

    def _tell_outcome(self) -> None:
        view = self._table.view(self._viewer)
        if view.encounters and view.encounters[-1].number == view.sightings[-1].number:
            self._show_and_wait(scenes.outcome(view, self._table.now), prompts.go_on())
            self._look_away()
        else:
            self._screen.narrate(str(scenes.happenings(view)[-1]))
            self._show_and_wait(self._table_scene(), prompts.go_on(seconds=self._pause))

    def _action_of(self, seat: int) -> Action:
        view = self._table.view(seat)
        if view.can(Confirm):  # At one keyboard, there is no doubt that the two have met.
            return Confirm()
        self._hand_to(seat)
        if view.approach:
            return self._in_approach(view, view.approach)
        self._screen.show(scenes.table(view, self._table.now, is_own_turn=True))
        if view.can(Accuse):
            return Accuse(prompts.named_player(view, self._ask(prompts.accuse()) or ""))
        reply = self._ask(prompts.turn(view)) or ""
        return Wait() if commands.command(reply) == "pass" else Approach(prompts.named_player(view, reply))

    def _in_approach(self, view: View, approach: OpenApproach) -> Action:
        other = self._seats[approach.other].name
        if view.can(Draw):
            reply = self._ask(prompts.aloud_or_drawn(other))
            return _mark(reply) if reply else Draw()
        self._screen.show(scenes.question(view, self._table.now))
        if approach.is_asker:
            reply = self._ask(prompts.mark(approach, other)) or ""
            return _mark(reply) if reply or approach.is_a_match is None else Mark(approach.is_a_match)
        reply = self._ask(prompts.answer(approach), literal=approach.choices) or ""
        if not approach.choices:
            return Answer(reply)
        if (choice := chosen(reply, approach.choices)) is None:
            raise InvalidActionError("That is none of the choices; type the letter beside one.")
        return Answer(choice)

    def _hand_to(self, seat: int) -> None:
        if self._viewer != seat:
            name = self._seats[seat].name
            advice = f"Pass the keyboard to {name}. Others, look away!"
            self._show_and_wait(self._table_scene(), prompts.go_on(advice, f"show {name}'s card"))
            self._viewer = seat
            self._catch_up()

    def _look_away(self) -> None:
        if self._is_shared and self._viewer is not None:
            self._viewer = None
            self._screen.conceal()

    def _catch_up(self) -> None:
        """For a transcript, the round so far as the viewer knows it."""
        view = self._table.view(self._viewer)
        for each in (*scenes.title(view, self._table.now), *scenes.happenings(view)):
            self._screen.narrate(str(each))

    def _table_scene(self) -> Scene:
        return scenes.table(self._table.view(self._viewer), self._table.now)

    def _show_and_wait(self, scene: Scene, prompt: Prompt) -> None:
        self._screen.show(scene)
        self._ask(prompt)

    def _ask(self, prompt: Prompt, literal: tuple[str, ...] = ()) -> str | None:
        """Ask, and deal with whatever may be said at any prompt. A `literal` reply is never a command."""
        while (reply := self._screen.ask(prompt)) and not chosen(reply, literal):
            command, view = commands.command(reply), self._table.view()
            if command == "quit":
                raise QuitError
            if command == "help":
                self._screen.page(prompts.help_page(view))
            elif command == "scores":
                self._screen.page(scenes.standings(view))
            elif command == "why" and view.history:
                self._screen.page(scenes.round_notes(view, view.history[-1]))
            elif command == "why":
                self._screen.notify("Minds can be read once a round has ended.")
            else:
                break
        return reply


def _mark(reply: str) -> Mark:
    right = {"right": True, "wrong": False}.get(reply.casefold(), commands.yes_or_no(reply))
    if right is None:
        raise InvalidActionError("An answer is right or wrong; type y or n.")
    return Mark(right)
