"""Running a day among AI players, and printing what it showed."""

import json
from collections import deque
from dataclasses import asdict

from tqdm import tqdm

from ai_inkblot.games.truth import Setup, State, summarise
from ai_inkblot.hosts.wording import counted
from ai_inkblot.players.truth.self_play import HitRate, hit_rate, play_day


def run(setup: Setup, *, poker_faced: bool, as_json: bool) -> None:
    rounds = play_day(setup, poker_faced=poker_faced)
    (day,) = deque(tqdm(rounds, total=setup.rounds, unit="round", delay=2, leave=False, disable=None), maxlen=1)
    guesses = hit_rate(day.history, len(day.seats))
    if as_json:
        print(json.dumps({**summarise(day), "lab_fire_guesses": asdict(guesses)}))
    else:
        _print_report(day, guesses, poker_faced)


def _print_report(day: State, guesses: HitRate, poker_faced: bool) -> None:
    summary, count = summarise(day), len(day.history)
    scores = ", ".join(f"{name} {score}" for name, score in summary["scores"].items())
    passes = sum(bool(meeting.truth_passed) for reveal in day.history for meeting in reveal.meetings)
    print(f"{' and '.join(summary['winners'])} won a day of {counted(count, 'round')} ({scores}).")
    print(f"The Truth changed hands {passes / count:.1f} times a round before the guess.\n")
    print(f"The Lab Fire guessed right in {guesses.hits} of {count}: {guesses.rate:.1%}", end=" ")
    print(f"(95% confidence interval {guesses.low:.1%} to {guesses.high:.1%}).")
    verdict = "better than" if guesses.low > guesses.chance else "worse than" if guesses.high < guesses.chance else ""
    print(f"Chance is {guesses.chance:.1%}, so this is {verdict or 'not distinguishable from'} chance.\n")
    if poker_faced:
        print("These players ignore their cards, which leaves the Lab Fire nothing to go on.")
    else:
        print("Its only evidence is who approaches whom; --poker-faced takes that away.")
    print("This is self-play, and says nothing about people.")
