"""Games through standard input and output, against AI players whose moves are known."""

import json

import pytest
from PIL import Image, ImageDraw

from ai_inkblot import cards
from ai_inkblot.cli.terminal import pictures
from ai_inkblot.engine import read_log
from ai_inkblot.games.inkblot import Answer, Ask, Correct, Guess, Inkblot, Pass, TakeToken, Write

AS_PATIENT = ["bat", "y", "n", "y", "n", "y", "n", "2 1"]
WHOLE_GAME = ["!bat", "I know it", "bat", *AS_PATIENT, "i know it: bat"]


def record(home):
    return read_log(max((home / "games").iterdir(), key=lambda path: path.stat().st_mtime_ns), Inkblot())


def actions(home, seat=0):
    return [move.action for move in record(home).moves if move.seat == seat]


def test_a_whole_game_as_doctor_and_patient(piped):
    played = piped("play", "--seed", 1, lines=WHOLE_GAME)
    assert (played.status, played.err) == (0, "")
    assert "You won!" in played.out and "replay" in played.out
    assert played.out.isascii() and "\x1b" not in played.out
    game = json.loads(piped("replay", "--json").out)
    assert (game["winners"], game["scores"]["You"]) == (["You"], 12)
    assert [each["patient"] == "You" for each in game["rounds"]] == [False, False, True, False]


def test_secrets_and_reasons_appear_only_at_the_reveal(piped):
    before = piped("play", lines=["Has it wings?"]).out + piped("replay").out
    assert "Has it wings?" in before and "unfinished" in before
    after = piped("play", "--resume", lines=["!bat"]).out
    for text in ("vampire bat", "one on each side", "Wings on both", "Looked for the word", "dusty", "bat earns 3"):
        assert text not in before and text in after and text in piped("replay").out


def test_stopping_after_every_line_gives_the_same_game(piped):
    piped("play", "--seed", 1, lines=WHOLE_GAME)
    whole = piped("replay", "--json").out
    assert "--resume" in piped("play", "--seed", 1).out
    for line in WHOLE_GAME:
        assert piped("play", "--resume", lines=[line]).status == 0
    assert piped("replay", "--json").out == whole
    assert "no unfinished game" in piped("play", "--resume").err


def test_refused_replies_cost_no_turn(piped, home):
    out = piped("play", lines=["Is it a bat?", "n", "", "x" * 201, "fix", "help", "why", "scores", "/PASS"]).out
    for reason in ("That is a guess", "Type a question", "too long", "Only the Patient", "How to play", "once a round"):
        assert reason in out
    assert actions(home) == [Pass()]


def test_a_guess_asked_as_a_question_is_offered_and_need_not_be_typed_again(piped, home):
    assert 'take the token and guess "bat"' in piped("play", lines=["Is it a bat?", "y"]).out
    assert actions(home) == [TakeToken(), Guess("bat")]


def test_a_person_may_take_the_token_between_any_two_ai_turns(piped, home):
    piped("play", "--seed", 1, lines=["", "pass", "", "", "!bat"])
    moves = [move for move in record(home).moves if isinstance(move.action, Ask | TakeToken)]
    assert [(move.seat, move.action.kind) for move in moves[:3]] == [(3, "ask"), (1, "ask"), (3, "take_token")]
    piped("play", "--seed", 1, lines=["", "pass", "", "!bat"])
    assert actions(home) == [Pass(), TakeToken(), Guess("bat")]


def test_the_patient_turns_is_warned_and_corrects(piped, home):
    lines = ["turn", "turn", "turn back", "teapot", "n", "teapot", "what", "y", "!", "maybe", "y", "fix", "no"]
    out = piped("play", "--first", "you", lines=lines).out
    assert "may not fit" in out and "only yes or no" in out
    assert actions(home) == [Write("teapot", 1), Answer(True), Correct(False), Answer(False)]


def test_the_last_answer_can_be_fixed_before_quick_ai_guesses(piped, home):
    piped("play", "--first", "you", "--laps", 1, lines=["bat", "y", "y", "y", "fix"])
    assert actions(home)[-1] == Correct(False)


def test_a_shared_keyboard_never_prints_a_secret(piped, home):
    lines = ["walrus", "I know it", "cy", "otter", "seal"]
    out = piped("play", "-n", "Ann", "-n", "Bo", "-n", "Cy", "--ai", 0, lines=lines).out
    hidden, shown = out.split("The answer:")
    assert all(word not in hidden and word in shown for word in ("walrus", "otter", "seal"))
    assert actions(home, 2) == [TakeToken(), Guess("otter")]


def test_open_writes_the_full_picture(piped, home, monkeypatch):
    monkeypatch.setattr("subprocess.Popen", lambda *_, **__: None)
    assert str(home / "cache" / "card.png") in piped("play", lines=["open"]).out
    with Image.open(home / "cache" / "card.png") as picture:
        assert picture.size == (1024, 1024)


def test_endless_useless_input_stops(piped):
    played = piped("play", "--first", "you", lines=[""] * 2000)
    assert played.status == 1 and "made no move" in played.err


def test_options_reach_the_setup_and_survive_resuming(piped, home):
    options = ["--ai", 9, "--level", "hard", "--cutthroat", "--laps", 2, "--fresh", "--seed", 4, "--answers", "clip"]
    assert piped("play", *options, "--words", "mine.csv").out.count("Answering by clip.") == 1
    setup = record(home).setup
    assert (len(setup.seats), setup.seats[1].level, setup.cutthroat, setup.max_laps) == (10, "hard", True, 2)
    assert [card.face for card in setup.deck] == [card.face for card in cards.fresh_deck(4, generator="ink3")]
    assert sum(card.category == "dinosaur" for card in setup.deck) == 33
    assert "Answering by clip." in piped("play", "--resume").out


def test_own_images_are_dealt_and_a_replay_outlives_them(piped, home):
    (home / "mine").mkdir()
    picture = Image.new("L", (90, 60), 255)
    ImageDraw.Draw(picture).ellipse((20, 10, 70, 50), fill=0)
    picture.save(home / "mine" / "blot.png")
    assert "@@@@" in piped("play", "--images", home / "mine", lines=["!bat"]).out
    assert {card.face for card in record(home).setup.deck} == {str(home / "mine" / "blot.png")}
    (home / "mine" / "blot.png").unlink()
    pictures._drawn.cache_clear()
    replayed = piped("replay")
    assert "vampire bat" in replayed.out and "blot.png" in replayed.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play", "--ai", 1], "3 to 10"),
        (["play", "--ai", 10**9], "3 to 10"),
        (["play", "--ai", -1], "0 or more"),
        (["play", "-n", "Ann", "-n", "ann"], "Two players"),
        (["play", "--first", "Zed\x1b[2J"], "Nobody is called"),
        (["play", "--laps", 0], "1 to 20"),
        (["play", "--pause", "nan"], "0 to 600"),
        (["play", "--fresh", "--images", "."], "only one"),
        (["play", "--model", "missing"], "no such model"),
        (["play", "--resume"], "no unfinished game"),
        (["play", "--resume", "--seed", 0], "keeps its own"),
        (["play", "--resume", "nowhere.jsonl"], "Cannot open"),
        (["play", "game.jsonl"], "Add --resume"),
        (["replay"], "no saved game"),
        (["replay", __file__], "not a saved game"),
        (["deck", "export", "unused", "--count", 10**6], "at most"),
    ],
)
def test_bad_input_gets_one_sentence_and_leaves_no_save(piped, home, arguments, message):
    result = piped(*arguments)
    assert result.status == 1 and message in result.err
    assert result.err.count("\n") == 1 and "\x1b" not in result.err
    assert not list(home.glob("games/*"))


def test_the_guess_prompt_refuses_a_question_and_takes_a_late_claim(piped, home):
    played = piped("play", "--seed", 1, lines=["I know it", "is it alive", "I know it: kitty"])
    assert "not a question" in played.out
    assert actions(home)[:2] == [TakeToken(), Guess("kitty")]
