"""What random play checks in every game."""

import pytest
from hypothesis import settings

from ai_inkblot.engine import IllegalActionError, Move, Table

quick = settings(derandomize=True, deadline=None, max_examples=12, database=None)


def check_open_actions(table, seat, actions):
    """The rules take exactly what the seat's view offers, and a refusal changes nothing."""
    state, view = table.state, table.view(seat)
    assert all(table.view(awaited).open_actions for awaited in table.waiting_for)
    for action in actions:
        if view.can(type(action)):
            table.rules.apply(state, Move(seat, action))
        else:
            with pytest.raises(IllegalActionError):
                table.act(seat, action)
    assert table.state is state


def check_replay(table, setup):
    assert Table(table.rules, setup, moves=table.moves).state == table.state
