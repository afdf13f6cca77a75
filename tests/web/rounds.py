"""Rounds of Inkblot, played through clients."""

from tests.web.serving import eventually

PHASES = ("write", "ask", "answer", "lead", "guess", "award", "reveal")


def three(server, **settings):
    """Ann is the host and the first Patient. Ben asks first."""
    return server.gather("Ann", "Ben", "Cat", first="Ann", **settings)


def steps(ann, ben, cat):
    """Plays the first round, and stops with the name of each phase as it begins."""
    yield "write"
    ann.act("write", text="Zebra Secret", turn=1)
    yield "ask"
    ben.act("ask", text="Has it got stripes?")
    yield "answer"
    ann.act("answer", yes=True)
    cat.act("take_token")
    yield "lead"
    cat.act("guess", text="Quagga Guess")
    cat.act("pass")
    yield "guess"
    ben.act("guess", text="Okapi Guess")
    yield "award"
    ann.act("award", cubes=[3 * (guess == "quagga guess") for guess in ann.caught_up().play["guesses"]])
    yield "reveal"


def play_until(people, phase):
    next(each for each in steps(*people) if each == phase)
    for person in people:
        person.caught_up()
        if phase == "reveal":  # Its drawings follow a moment later.
            person.until(lambda state: state["play"]["reveal"]["exhibits"])


def next_move(state):
    """The quickest way on for this person, if the table is waiting for them."""
    play, you = state["play"], state["you"]
    if you["id"] in play.get("reading", ()):
        return {"action": "ready"}
    moves = {
        "write": {"text": "bat"},
        "answer": {"yes": False},
        "guess": {"text": "bat"},
        "pass": {},
        "award": {"cubes": [3] + [0] * (len(state["seats"]) - 2)},
    }
    return next(({"action": kind, **moves[kind]} for kind in moves if kind in play.get("can", ())), None)


def play_on(people, until):
    def step():
        for person in people:
            if not until(person.caught_up().state) and (move := next_move(person.state)):
                person.reply(person.post("act", move=move))  # An AI may have got in first.
        return all(until(person.caught_up().state) for person in people)

    eventually(step)


def is_finished(state):
    return state["stage"] == "finished"
