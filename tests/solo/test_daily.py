"""The daily blot and its record, with the shipped model."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta

import pytest

from ai_inkblot.cards.deck import shipped_readings
from ai_inkblot.engine import Decision, RefusedError, SaveError
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import Answer, Ask, Guess, TakeBack
from ai_inkblot.games.solo.rules import DOCTOR, PATIENT, Attempt, FirstLook, GiveUp, Hint, Puzzle, Solo, State
from ai_inkblot.hosts.inkblot.exhibits import exhibits
from ai_inkblot.hosts.solo.keepsakes import drawable, keepsake
from ai_inkblot.hosts.solo.pictures import candidates_of
from ai_inkblot.hosts.solo.replies import doctors_move
from ai_inkblot.hosts.solo.room import Room
from ai_inkblot.language.knowledge.corrections import Notebook
from ai_inkblot.players.solo.patient import Patient


def test_the_hint_says_in_words_where_to_look(host):
    game = host.play(host.daily(date(2026, 12, 2)).id, Hint())
    assert host.shown(game)["hint"] == "There is one on each side."


def test_nothing_shown_names_the_secret_until_the_end_and_the_result_never_does(host):
    game = host.daily()
    for action in (Ask("Is it big?"), Hint(), Guess("dog"), Guess("mansion")):
        shown = host.shown(host.play(game.id, action))
        assert "palace" not in json.dumps(shown)
    assert (shown["questions_left"], shown["guesses_left"]) == (7, 1)
    assert shown["hint"] == "It is the whole blot, and begins with P."
    assert [step["reply"] for step in shown["steps"]] == ["yes", "cold", "hot"]
    shown = host.shown(host.play(game.id, Guess("Palaces")))
    assert shown["is_won"]
    assert "palace" in shown["theirs"]
    assert shown["share"] == "Inkblot 2026-12-07: score 7, 3 over par, with the hint\n⬜💡⬛🟧🟩\nai-inkblot daily"


def test_a_named_thing_a_repeated_guess_and_an_unknown_question_cost_nothing(host):
    game = host.play(host.daily().id, Guess("dog"))
    for action in (Ask("Is it a palace?"), Guess("Dog")):
        with pytest.raises(RefusedError):
            host.play(game.id, action)
    shown = host.shown(host.play(game.id, Ask("Does it frumble the wozzle?")))
    assert (shown["questions_left"], shown["guesses_left"]) == (10, 2)


def test_i_dont_know_stays_in_the_history(host):
    shown = host.shown(host.play(host.daily().id, Ask("Does it frumble the wozzle?")))
    assert [(step["text"], step["reply"]) for step in shown["steps"]] == [
        ("Does it frumble the wozzle?", "doesn't know")
    ]


def test_a_question_is_charged_once_in_any_words(host):
    game = host.play(host.daily().id, Ask("Is it big?"))
    with pytest.raises(RefusedError, match="You have asked that"):
        host.play(game.id, Ask("is it large"))
    assert host.shown(host.daily())["score"] == 1


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("made of bone", Ask("made of bone")),
        ("tower", Guess("tower")),
        ("!is it", Guess("is it")),
        ("first: a crown", FirstLook("a crown")),
        ("back", TakeBack()),
    ],
)
def test_what_a_typed_line_means(host, line, move):
    assert doctors_move(line, host.daily().table.view(DOCTOR), host.minds.untaught) == move


@pytest.mark.parametrize(("asked", "guess"), [("is it a castle?", "castle"), ("castle", "castle"), ("1", None)])
def test_a_name_or_a_stray_number_is_never_charged_as_a_question(host, asked, guess):
    with pytest.raises(RefusedError) as refusal:
        host.play(host.daily().id, Ask(asked))
    assert getattr(refusal.value, "guess", None) == guess
    assert not host.daily().table.moves


def test_a_reworded_question_is_shown_and_taken_back_twice_for_free_and_after_that_only_offered(host, monkeypatch):
    monkeypatch.setattr(Patient, "choose", lambda *_: Decision(Answer(True, "Is it tall?")))
    game = host.daily()
    for typed in ("Is it big?", "Is it old?"):
        (*_, step) = host.shown(host.play(game.id, Ask(typed)))["steps"]
        assert (step["typed"], step["text"], step["reply"]) == (typed, "Is it tall?", "yes")
        shown = host.shown(host.play(game.id, TakeBack()))
        assert (shown["score"], shown["questions_left"]) == (0, 10)
    shown = host.shown(host.play(game.id, Ask("Is it red?")))
    assert (shown["score"], shown["offers"]) == (0, ("Is it tall?",))


def test_a_first_look_is_free_is_drawn_at_the_end_and_is_counted_for_others_only_if_it_is_a_known_word(host):
    host = replace(host, today=date(2027, 1, 4))
    puzzle = host.daily().puzzle
    other = next(each.name for each in shipped_readings(puzzle.face, puzzle.category) if each.name != puzzle.secret)
    for player, seen in (("a", other), ("b", other.upper()), ("c", "my landlord Zed"), ("", other)):
        their = replace(host, player=player)
        shown = their.shown(their.play(their.daily().id, FirstLook(seen)))
        assert shown["score"] == 0
        assert "crowd" not in shown
    game = host.play(host.daily().id, GiveUp())
    assert host.shown(game)["crowd"] == [(other, 2)]
    answer, first, *_ = exhibits(puzzle.face, candidates_of(game))
    assert (answer.sight.text, first.role, first.sight.text) == (puzzle.secret, "first", other)


def test_a_bold_guess_beats_par_and_the_histogram_counts_it(host):
    shown = host.shown(host.play(host.daily().id, Guess("palace")))
    assert (shown["verdict"], shown["bar"]) == ("score 0, 4 under par", "3+ under")
    host.play(host.practice().id, GiveUp())
    assert [bar["count"] for bar in host.statistics()["histogram"]] == [1, 0, 0, 0, 0, 1]


def test_the_hint_does_not_pretend_that_a_letter_begins_with_l():
    state = State(Puzzle("daily", "", "symbol", "letter u", place="whole"), 0, hinted_after=0)
    assert Solo().view(state, DOCTOR).name_clue == "is a letter"


def test_a_move_that_is_sent_again_is_played_once(host):
    game = host.daily()
    for seen, action in ((0, Ask("Is it big?")), (2, Guess("dog")), (4, Hint()), (5, GiveUp())):
        assert host.play(game.id, action, seen).table.moves == host.play(game.id, action, seen).table.moves
    assert host.shown(host.daily())["score"] == 5


def test_an_answer_marked_wrong_changes_practice_for_that_browser_alone_until_it_is_undone(host, tmp_path):
    host = replace(host, browsers_notebook=Notebook.of_browser(tmp_path, "mine"))
    neighbour = replace(host, browsers_notebook=Notebook.of_browser(tmp_path, "theirs"))
    for action in (Ask("Is it big?"), Ask("Is any of it at the top?"), GiveUp()):
        daily = host.play(host.daily().id, action)
    with pytest.raises(RefusedError, match="about this one card"):
        host.mark_wrong(daily.id, 2)
    (lesson,) = host.shown(host.mark_wrong(daily.id, 1))["learned"]

    def is_big(whose, game):
        return whose.mind_for(game).answer("palace", "Is it big?", category="building").yes

    practice = host.practice()
    assert (is_big(host, practice), is_big(host, daily), is_big(neighbour, practice)) == (False, True, True)
    host.forget(lesson["number"])
    assert is_big(host, practice)


def test_a_saved_result_shows_the_answer_only_on_request_and_draws_accents(host):
    host.play(host.daily().id, FirstLook("éclair"))
    game = host.play(host.daily().id, Guess("palace"))
    plain, full = keepsake(game), keepsake(game, with_answer=True)
    assert "palace" not in repr(plain)
    assert plain.card.place is None
    assert [text for text, _ in full.lines] == ["I saw an éclair.", "It was a palace."]
    assert drawable("crème Łódź 猫猫") == "crème Łódź …"


def test_a_full_server_drops_only_games_that_were_never_begun(host):
    host = replace(host, room=Room(games=2))
    begun, idle = host.play(host.daily().id, Hint()), host.practice()
    with pytest.raises(RefusedError, match="no room"):
        host.stump()
    replace(host, today=host.today + timedelta(2)).stump()
    assert host.game(begun.id).table.moves
    with pytest.raises(RefusedError, match="no such game"):
        host.game(idle.id)


def test_a_day_cannot_be_begun_again(host):
    host.play(host.daily().id, GiveUp())
    assert host.daily().table.is_over
    assert not replace(host, player="another browser").daily().table.is_over
    with pytest.raises(InkblotError, match="no such game"):
        replace(host, player="another browser").game(host.daily().id)


def test_a_window_that_is_behind_moves_nothing(host):
    game = host.play(host.daily().id, Guess("dog"), seen=0)
    with pytest.raises(RefusedError, match="another window"):
        host.play(game.id, Guess("cat"), seen=0)
    assert host.shown(host.daily())["guesses_left"] == 2


def test_practice_goes_on_with_its_card_and_then_deals_a_new_one(host):
    first = host.practice()
    assert host.practice().id == first.id
    host.play(first.id, GiveUp())
    assert host.practice().puzzle.face != first.puzzle.face
    assert host.statistics()["played"] == 0


def test_a_later_or_damaged_record_is_refused_and_left_alone(host, tmp_path):
    host.daily()
    with closing(sqlite3.connect(path := tmp_path / "solo.sqlite")) as database:
        database.execute("PRAGMA user_version = 3")
    with pytest.raises(SaveError, match="later version"):
        host.daily()
    path.write_text("not a database, " * 20)
    with pytest.raises(SaveError, match="damaged"):
        host.daily()
    assert path.read_text() == "not a database, " * 20


@pytest.mark.parametrize(
    ("secret", "category", "guess", "warmth"),
    [
        ("letter t", "symbol", "T", "right"),
        ("number eight", "symbol", "a figure 8", "right"),
        ("number eight", "symbol", "number 3", "hot"),
        ("crescent", "symbol", "crescent moon", "right"),
        ("tarantula", "animal", "spider", "right"),
        ("owl", "animal", "bird", "hot"),
        ("lion", "animal", "sea lion", "warm"),
    ],
)
def test_what_counts_as_the_secret(mind, secret, category, guess, warmth):
    state = State(Puzzle("daily", "", category, secret), 0, (Attempt(guess),))
    assert Patient(mind).choose(Solo().view(state, PATIENT)).action.warmth == warmth
