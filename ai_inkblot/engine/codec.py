"""Moves as JSON, for logs, for the solo record and for what a page sends."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import cache
from typing import Any, TypeVar

from ai_inkblot.engine.errors import InvalidActionError
from ai_inkblot.engine.game import Action, Move

ActionT = TypeVar("ActionT", bound=Action)

NOT_UNDERSTOOD = "The table does not understand that message; reload the page."
_END_OF_TIME = 1e11


def encode_move(move: Move) -> dict[str, Any]:
    fields = {"seat": move.seat, "action": move.action.kind, **asdict(move.action)}
    if move.reason:
        fields["reason"] = move.reason
    if move.at is not None:
        fields["at"] = move.at
    return fields


def decode_move(fields: Mapping[str, Any], action_types: Mapping[str, type[Action]]) -> Move:
    """Raises KeyError, ValueError or `InvalidActionError` if the fields are no move."""
    action = decode(action_types[fields["action"]], fields)
    at = decode(float | None, fields.get("at"))
    if at is not None and not 0 <= at < _END_OF_TIME:
        raise ValueError(at)
    return Move(decode(int | None, fields["seat"]), action, decode(str, fields.get("reason", "")), at)


def action_from(message: Mapping[str, Any], allowed: Iterable[type[ActionT]]) -> ActionT:
    """The action that a page names in `message["action"]`. Unlike a stored one, no field may have a loose type."""
    action_types: dict[str, Any] = {action_type.kind: action_type for action_type in allowed}
    try:
        adapter = _adapter(action_types[message["action"]])
        action: ActionT = adapter.validate_json(json.dumps(message), strict=True)
    except (KeyError, TypeError, ValueError):
        raise InvalidActionError(NOT_UNDERSTOOD) from None
    return action


def decode(kind: Any, value: object) -> Any:
    """Plain data as an instance of a dataclass or another type."""
    return _adapter(kind).validate_python(value)


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter  # Slow to import, and a new game reads nothing.

    return TypeAdapter(kind)
