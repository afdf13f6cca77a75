"""The cards that have been played, in the terminal."""

from pathlib import Path

from ai_inkblot.cli.look import save_picture
from ai_inkblot.cli.solo import scenes
from ai_inkblot.cli.solo.session import local_host
from ai_inkblot.cli.terminal.printing import print_lines, print_picture
from ai_inkblot.cli.terminal.text import ACCENT, BLANK, BOLD, FAINT, line
from ai_inkblot.errors import InkblotError
from ai_inkblot.hosts.solo.keepsakes import keepsake
from ai_inkblot.hosts.solo.summary import summary


def show_gallery(number: int | None, out: Path | None, *, with_answer: bool = False) -> None:
    host = local_host()
    games = dict(enumerate(reversed(host.gallery()), 1))
    if number is not None or out:
        number = len(games) if number is None else number
        if number not in games:
            raise InkblotError(f"You have finished {len(games)} cards; give a number that `ai-inkblot gallery` lists.")
        games = {number: games[number]}
        if out:
            save_picture(keepsake(games[number], with_answer=with_answer).image(), out)
            print(f"Wrote {out}")
            return
        slides = scenes.slides_of(games[number])
        print_picture(slides.picture, is_styled=True)
        print_lines([*slides.lines, BLANK], is_styled=True)
    figures = host.statistics()
    lines = [*scenes.statistics(figures), *scenes.histogram(figures), BLANK]
    for place, shown in ((place, summary(game)) for place, game in games.items()):
        when = (FAINT, f"{place:3}  {shown['day'] or shown['begun']}  {shown['kind']:9} ")
        seer = "  Friend: " if shown["kind"] == "challenge" else "  AI: "
        verdict = (FAINT, f"  ({shown['verdict']})")
        lines.append(line(when, "You: ", (BOLD, shown["yours"]), seer, (ACCENT, shown["theirs"]), verdict, hang=5))
    advice = (
        "To save one as a picture: ai-inkblot gallery NUMBER --out card.png" if games else "Play one: ai-inkblot daily"
    )
    print_lines([*lines, line((FAINT, advice))], is_styled=True)
