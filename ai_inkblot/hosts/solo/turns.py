"""One move by the person, and all that the AI does in reply."""

from typing import TYPE_CHECKING

from ai_inkblot.engine import Action, Player
from ai_inkblot.games.inkblot import Write
from ai_inkblot.games.solo.rules import DOCTOR, PATIENT, Attempt, Begin, FirstLook, Judge, View
from ai_inkblot.hosts.minds import Minds
from ai_inkblot.hosts.solo.codes import challenge_of
from ai_inkblot.hosts.solo.lessons import named_thing
from ai_inkblot.hosts.solo.record import Game

if TYPE_CHECKING:
    from ai_inkblot.mind import Mind


def take_turn(game: Game, action: Action, mind: "Mind", minds: Minds) -> None:
    """Changes the game's table and notes, and saves nothing."""
    if game.table.state.is_stump:
        _against_the_doctor(game, action, mind)
        return
    game.table.act(DOCTOR, action)
    if isinstance(action, FirstLook):
        _, concept = named_thing(minds.untaught(), action.text, game.puzzle.category)
        game.notes["first_word"] = concept and concept.name  # Other players are shown no word but the lexicon's.
    game.table.players = {PATIENT: _patient(game, mind, minds)}
    game.table.run()


def _patient(game: Game, mind: "Mind", minds: Minds) -> Player[View]:
    from ai_inkblot.players.solo.careful import Careful
    from ai_inkblot.players.solo.patient import Patient
    from ai_inkblot.players.solo.stand_in import StandIn

    answers = challenge_of(game.puzzle.code).answers if game.puzzle.code else None
    return Careful(Patient(mind) if answers is None else StandIn(minds.untaught(), mind, dict(answers)))


def _against_the_doctor(game: Game, action: Action, mind: "Mind") -> None:
    """The Doctor is given only its view, which never holds the locked word."""
    from ai_inkblot.players.solo.doctor import Doctor
    from ai_inkblot.players.solo.review import where_it_went_wrong

    table = game.table
    table.act(PATIENT, action)
    if isinstance(action, Begin | Write) and table.state.told:
        game.notes["thing"], _ = named_thing(mind, table.state.told.text, game.puzzle.category)
    table.players = {DOCTOR: Doctor(mind)}
    state = table.run()
    # Nobody can deny the very word that they locked in. A guess that is only near is theirs to judge.
    if state.steps and state.steps[-1] == Attempt(game.notes.get("thing", "")) and not table.is_over:
        table.act(PATIENT, Judge("right"))
    if game.outcome == "missed":
        game.notes["review"] = where_it_went_wrong(mind, table.state, game.notes["thing"])
