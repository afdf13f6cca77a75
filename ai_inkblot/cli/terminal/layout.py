"""Fitting a scene into a window of any size."""

from collections.abc import Sequence

from ai_inkblot.cli.terminal.screen import Scene
from ai_inkblot.cli.terminal.text import FAINT, Line, Span, wrap

GAP = 2
_PANEL_WIDTHS = (24, 34, 72)  # The least, the usual and the most.

Rows = list[list[Span]]


def card_box(columns: int, rows: int, cell_aspect: float = 2.0) -> tuple[int, int]:
    """The columns and rows of the largest square that leaves room for the panel."""
    least, usual, _ = _PANEL_WIDTHS
    panel = max(least, min(usual, columns * 2 // 5 + GAP))
    height = max(0, min(rows, int((columns - panel - GAP) / cell_aspect)))
    return round(height * cell_aspect), height


def panel_rows(scene: Scene, footer: Sequence[Line], width: int, height: int, scroll: int) -> tuple[Rows, int]:
    """The fullest version of the panel that fits above the footer, and `scroll` kept within its body.

    `scroll` counts rows down from where the body rests: its top, or its end if the newest lines come last.
    """
    width = max(2, min(width, _PANEL_WIDTHS[-1] if scene.picture else 100))
    foot = wrap(footer, width)[-height:]
    room = height - len(foot) - bool(foot)
    for head_lines, body_lines in scene.panels:
        head, body = wrap(head_lines, width), wrap(body_lines, width)
        if len(head) + len(body) <= room:
            scroll = 0
            break
    else:
        shown = max(room - len(head) - 1, 1)
        hidden = max(len(body) - shown, 0)
        rest = hidden if scene.newest_last else 0
        top = min(max(rest + scroll, 0), hidden)
        scroll = top - rest
        more = ", ".join(f"{arrow} {count} more" for arrow, count in (("↑", top), ("↓", hidden - top)) if count)
        body = body[top : top + shown]
        body.insert(0 if scene.newest_last else shown, [(FAINT, more)])
    rows = (head + body)[: height - len(foot)]
    return rows + [[] for _ in range(height - len(foot) - len(rows))] + foot, scroll


def side_by_side(card: Rows, card_columns: int, panel: Rows) -> list[Span]:
    spans: list[Span] = []
    for number, row in enumerate(panel):
        if card_columns:
            spans += card[number] if number < len(card) else [("", " " * card_columns)]
            # A styled gap is never "trailing space", so the renderer does not erase a picture to its left.
            spans.append((FAINT, " " * GAP))
        spans += [*row, ("", "\n")]
    return spans[:-1]
