"""`ai-inkblot simulate`."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ai_inkblot.cli.options import Answers, Deal, DealOption, EncodingOption, ModelOption, WordsOption, mind_options
from ai_inkblot.errors import InkblotError

if TYPE_CHECKING:
    from ai_inkblot.players.inkblot.self_play import Entrant, Estimate

_COLUMNS = {"points": "points a round", "wins": "wins", "named": "names the secret", "unaided": "with no questions"}
_LEVELS_HELP = "Levels for the seats in turn, such as hard,normal,easy. Add :blind or :deaf to one for a handicap."


def simulate(
    games: Annotated[int, typer.Option(help="How many games.")] = 10,
    players: Annotated[int | None, typer.Option(help="Seats, 3 to 10. [default: 4, or one for each level]")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    cutthroat: Annotated[bool, typer.Option("--cutthroat", help="The token ends the questions at once.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print each game as one line of JSON.")] = False,
    levels: Annotated[str, typer.Option("--levels", "--level", metavar="LIST", help=_LEVELS_HELP)] = "normal",
    answers: Annotated[Answers, typer.Option(help="How the Patient answers.")] = Answers.FACTS,
    deal: DealOption = None,
    model: ModelOption = None,
    words: WordsOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Play games among AI players, and report how each kind did."""
    from ai_inkblot.games.inkblot import summarise
    from ai_inkblot.games.inkblot.setup import MAX_SEATS, MIN_SEATS
    from ai_inkblot.hosts.minds import Minds
    from ai_inkblot.players.inkblot.self_play import Entrant, measure, play_game

    kinds = [Entrant.parse(level) for level in levels.split(",")]
    players = (len(kinds) if len(kinds) >= MIN_SEATS else 4) if players is None else players
    if games < 1:
        raise InkblotError(f"--games cannot be {games}; give 1 or more.")
    if not MIN_SEATS <= players <= MAX_SEATS:
        raise InkblotError(f"Inkblot is for {MIN_SEATS} to {MAX_SEATS} players, not {players}; change --players.")
    if len(kinds) > players:
        raise InkblotError(f"{len(kinds)} levels do not fit {players} seats; raise --players or list fewer.")
    mind = Minds(mind_options(model, words, answers, encoding)).untaught()
    for notice in mind.language.notices:
        print(notice, file=sys.stderr)
    played = []
    for number in range(games):
        entrants = [kinds[seat % len(kinds)] for seat in range(players)]
        game = play_game(mind, entrants, (seed, number), cutthroat=cutthroat, deal=(deal or Deal.SUITED).value)
        summary = summarise(game.state)
        if as_json:
            by_name = dict(zip(summary["scores"], map(str, game.entrants), strict=True))
            print(json.dumps({**summary, "levels": by_name}), flush=True)
        else:
            played.append(game)
            scores = ", ".join(f"{name} {score}" for name, score in summary["scores"].items())
            winners, rounds = " and ".join(summary["winners"]), len(summary["rounds"])
            print(f"Game {number + 1}: {winners} won in {rounds} rounds ({scores})")
    if played:
        figures = measure(played)
        _print_figures({kind: figures[kind] for kind in kinds})


def _print_figures(figures: "dict[Entrant, dict[str, Estimate]]") -> None:
    print("\nSelf-play, with 95% confidence intervals. These figures say nothing about people.")
    print(f"{'Doctor':<13}{'  '.join(f'{title:>14}' for title in _COLUMNS.values())}")
    for entrant, estimates in figures.items():
        cells = []
        for name, title in _COLUMNS.items():
            mean, margin = estimates[name].mean, estimates[name].margin
            style = ".2f" if name == "points" else ".0%"
            cells.append(
                f"{mean:{style}}{'' if margin is None else f' +/- {margin:{style}}'}".rjust(max(len(title), 14))
            )
        print(f"{entrant!s:<13}{'  '.join(cells)}")
